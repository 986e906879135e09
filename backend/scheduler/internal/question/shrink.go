package question

import (
	"fmt"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicShrink] = handler{answer: answerShrink, nominatedFirst: true}
}

// answerShrink says which nodes can be removed together with every pod still placed.
func answerShrink(r *request) (whatif.Result, error) {
	nodes, err := r.selectedNodes()
	if err != nil {
		return whatif.Result{}, err
	}
	if err := r.checkSurvivable(); err != nil {
		return whatif.Result{}, err
	}
	options := r.placeOptions()
	options.Trace = true
	asked := r.pools.Shrink(nodes, r.task.Survive)
	before := lists.Map(nodes, r.sim.Node)
	asked.OnRemoved = func(removed int) {
		r.soFar(fmt.Sprintf("So far %s can go, one after the other.", phrase.Count(removed, "node")))
	}
	removal := operation.RemoveSpareNodes(r.sim, asked, options, r.progress)

	shrink := &whatif.ShrinkResult{Removable: removal.Removed, Moved: r.outcomes(removal.Moved)}
	for _, node := range removal.Kept {
		needed := whatif.Needed{Node: node.Name, Why: r.whyKept(node)}
		if node.Harmed != nil {
			needed.Cause, needed.Headline = r.causeOf(*node.Harmed)
		}
		shrink.Kept = append(shrink.Kept, needed)
	}
	shrink.Title = "Shrink the cluster"
	removed := lists.Filter(before, func(node *v1.Node) bool { return r.sim.Node(node.Name) == nil })
	leftSpot := operation.CountLeavingSpot(r.sim, removed, removal.Moved)
	shrink.Headline = phrase.Sentences(r.shrinkHeadline(removal, len(nodes)), leftSpotSentence(leftSpot))
	shrink.Notes = []string{"The emptiest nodes were tried first, and no pod was preempted. " +
		"Another choice might free more. " + r.headroomSentences(removal)}
	addCost(&shrink.AnswerSummary, r.sim.Catalog().CostIfTyped(nil, removed))
	var evicted evictions
	evicted.add(operation.EvacuationResult{Moved: removal.Moved, Terminating: removal.Terminating})
	shrink.Notes = append(shrink.Notes, r.evictionNotes(evicted)...)
	if n := len(options.OtherPending); n > 0 {
		shrink.Notes = append(shrink.Notes, pendingAlreadyNote(n))
	}
	shrink.Manifest = actOnNodes(removal.Removed, action.Cordon, action.Drain, action.Delete)
	return whatif.Result{Answer: whatif.Answer{Shrink: shrink}}, nil
}

// checkSurvivable refuses to leave room for the loss of a zone in a cluster that has no other.
func (r *request) checkSurvivable() error {
	if r.task.Survive != whatif.SurviveZone {
		return nil
	}
	zones := sets.New(lists.Map(r.sim.Nodes(), func(node *v1.Node) string { return r.sim.ZoneOf(node.Name) })...)
	switch zones.Delete("").Len() {
	case 0:
		return problem.Invalid("no node has a zone, so no room can be left for the loss of one; leave room for a node")
	case 1:
		return problem.Invalid("the only zone is %s, so the cluster cannot survive the loss of a zone; "+
			"leave room for a node", sets.List(zones)[0])
	default:
		return nil
	}
}

func pendingAlreadyNote(pods int) string {
	return fmt.Sprintf("%s %s Pending already, and not counted.",
		phrase.Count(pods, "pod"), phrase.Agree(pods, "is", "are"))
}

// headroomSentences say how much room the shrink leaves.
func (r *request) headroomSentences(removal operation.NodeRemoval) string {
	if r.task.Survive == "" {
		return "No room is left spare for growth or failure."
	}
	sentence := "The other nodes have room for the pods of any one " + r.task.Survive + " that is lost, with no new node."
	if stranded := removal.StrandedAnyway; len(stranded) > 0 {
		workloads := lists.Map(stranded, func(w operation.Workload) whatif.WorkloadImpact {
			return whatif.WorkloadImpact{Namespace: w.Namespace, Workload: w.Name}
		})
		names := lists.Map(workloads, whatif.NamerOf(workloads))
		sentence += " That leaves out " + phrase.List(names) + ", which such a loss strands already."
	}
	return sentence
}

func (r *request) shrinkHeadline(removal operation.NodeRemoval, tried int) string {
	if len(removal.Removed) == 0 && r.task.Survive != "" {
		return "No node can go with room left for the loss of a " + r.task.Survive + "."
	}
	if len(removal.Removed) == 0 {
		return "No node can go with every pod still placed."
	}
	moved := len(removal.Moved)
	return fmt.Sprintf("%d of %s can go: %s. %s %s.", len(removal.Removed), phrase.Count(tried, "node"),
		phrase.List(removal.Removed), phrase.Count(moved, "pod"), phrase.Agree(moved, "moves", "move"))
}

func (r *request) whyKept(node operation.KeptNode) string {
	if protection := node.Protection; protection != nil {
		holder := "It"
		if protection.Pod != nil {
			holder = sim.Key(protection.Pod)
		}
		return fmt.Sprintf("%s has the annotation %s: %q, so an autoscaler keeps the node.",
			holder, protection.Key, protection.Value)
	}
	switch headroom := node.Headroom; {
	case node.PoolAtMinimum != "":
		least := phrase.Count(r.pools.Group(node.PoolAtMinimum).Min, "node")
		return "Pool " + node.PoolAtMinimum + " is at its minimum of " + least + "."
	case node.LocalData != nil:
		return sim.Key(node.LocalData) + " has an emptyDir or a hostPath volume, so by default Cluster Autoscaler keeps " +
			"the node. The pod's annotation " + operation.SafeToEvict + ": \"true\" would let it go."
	case headroom != nil && headroom.Pod == nil:
		return "It could go, but the search was cut short before the headroom without it was checked."
	case headroom != nil:
		return "Without it, the loss of " + headroom.Loss + " would strand " + sim.Key(headroom.Pod) + "."
	case node.Harmed == nil:
		return "It is part of the control plane."
	}
	harm := "would be stranded"
	if node.Harmed.IsLost() {
		harm = "would be lost"
	}
	switch node.Harmed.Reason {
	case operation.NoNodesLeft:
		return "It is the last node that is left."
	case operation.BlockedByBudget:
		harm = "cannot be evicted"
	case operation.TemplateNamesNode:
		harm = "cannot move"
	}
	return phrase.Sentences(sim.Key(node.Harmed.Pod)+" "+harm+".", r.why(*node.Harmed))
}
