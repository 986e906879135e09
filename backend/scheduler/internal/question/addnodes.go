package question

import (
	"cmp"
	"fmt"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicAddNodes] = handler{answer: answerAddNodes}
}

// answerAddNodes says how many copies of a node the Pending pods need.
func answerAddNodes(r *request) (whatif.Result, error) {
	original, err := r.nodeToCopy()
	if err != nil {
		return whatif.Result{}, err
	}
	if health, isDown := r.sim.DownZones()[original.Labels[v1.LabelTopologyZone]]; isDown {
		return r.answerZoneDown(original, health), nil
	}
	options := r.placeOptions()
	options.Trace = true
	addition, err := operation.AddFewestNodes(r.sim, original, options, r.progress)
	if err != nil {
		return whatif.Result{}, err
	}

	answer := &whatif.AddNodesResult{
		AnswerSummary: whatif.AnswerSummary{
			Title:    "Add nodes like " + original.Name,
			Headline: addNodesHeadline(addition, original.Name),
			Notes:    r.daemonSetNotes(addition.DaemonPods),
			Manifest: createAtOnce(addition.Added.Objects),
		},
		NodesNeeded: len(addition.Added.Names),
		Daemons:     addition.Spare.DaemonOverhead(),
		Placed:      r.outcomes(addition.Placed),
	}
	addCost(&answer.AnswerSummary, r.sim.Catalog().CostIfTyped(addition.Added.Nodes(), nil))
	for _, result := range addition.Unhelped {
		outcome := r.namePod(result.Pod)
		outcome.Why = r.whyNotOn(addition.Spare.Names[0], result)
		outcome.Cause, outcome.Headline = r.causeOf(result)
		outcome.Tried = result.Record != nil
		answer.Unhelped = append(answer.Unhelped, outcome)
	}
	return whatif.Result{Answer: whatif.Answer{AddNodes: answer}}, nil
}

// answerZoneDown is the answer for a node whose zone is down, where no new node would come up.
func (r *request) answerZoneDown(original *v1.Node, health standin.ZoneHealth) whatif.Result {
	zone := original.Labels[v1.LabelTopologyZone]
	answer := &whatif.AddNodesResult{}
	answer.Title = "Add nodes like " + original.Name
	evidence := fmt.Sprintf("%d of the %d nodes in %s are down", health.Down, health.Total, zone)
	if health.Total == 1 {
		evidence = "The only node in " + zone + " is down"
	}
	answer.Headline = evidence + ", so Schedlab takes the zone to be down and adds no node there. " +
		"Choose a node in another zone."
	for _, pod := range r.sim.PendingPods() {
		outcome := r.namePod(pod)
		outcome.Why = "No node is added in " + zone + "."
		answer.Unhelped = append(answer.Unhelped, outcome)
	}
	return whatif.Result{Answer: whatif.Answer{AddNodes: answer}}
}

// nodeToCopy returns the node that the question names, or else the one in its manifest.
func (r *request) nodeToCopy() (*v1.Node, error) {
	if r.task.Like != "" {
		node := r.sim.Node(r.task.Like)
		if node == nil {
			return nil, r.noSuchNode(r.task.Like)
		}
		return node, nil
	}
	object, err := sim.Decode(r.task.Objects[0])
	node, isNode := object.(*v1.Node)
	if !isNode {
		return nil, problem.Invalid("the manifest cannot be read as a Node: %v", err)
	}
	if node.Status.Allocatable.Pods().IsZero() {
		return nil, problem.Invalid("the Node has room for no pod: give it status.capacity with cpu, memory and pods")
	}
	node.Name = cmp.Or(node.Name, "new")
	return node, nil
}

// whyNotOn says what keeps a Pending pod off one node. If its attempt does not tell, it says why the pod is Pending.
func (r *request) whyNotOn(node string, result operation.PodResult) string {
	if result.Node != "" {
		return r.why(result)
	}
	if result.Record != nil {
		if why := result.Record.WhyNot(node); why != "" {
			return why
		}
	}
	return r.whyPending(result)
}

// daemonSetNotes names the first DaemonSet whose pod does not fit on a new node, if there is one.
func (r *request) daemonSetNotes(daemonPods []operation.PodResult) []string {
	for _, result := range daemonPods {
		if result.Node == "" {
			owner := r.sim.OwnerName(result.Pod)
			return []string{fmt.Sprintf("%s does not fit on a new node. %s", owner, r.whyPending(result))}
		}
	}
	return nil
}

// createAtOnce returns a step that creates the objects while the scheduler is paused.
func createAtOnce(objects []runtime.Object) string {
	var script writer.Script
	for _, object := range objects {
		script.Create(writer.AsWritten(writer.ToUnstructured(object)))
	}
	return script.WithSchedulerPaused().String()
}

func addNodesHeadline(addition operation.NodeAddition, original string) string {
	placed, unhelped := len(addition.Placed), len(addition.Unhelped)
	if placed+unhelped == 0 {
		return "No pod is Pending, so no node is needed."
	}
	if placed == 0 {
		pods := phrase.Agree(unhelped, "the Pending pod", fmt.Sprintf("any of the %d Pending pods", unhelped))
		return fmt.Sprintf("No number of nodes like %s places %s.", original, pods)
	}
	pods := phrase.Agree(placed, "the Pending pod", fmt.Sprintf("all %d Pending pods", placed))
	others := ""
	if unhelped > 0 {
		pods = fmt.Sprintf("%d of the %d Pending pods", placed, placed+unhelped)
		others = " No number of them helps the " + phrase.Agree(unhelped, "other one.", fmt.Sprintf("other %d.", unhelped))
	}
	count := len(addition.Added.Names)
	if count == 0 {
		return "The nodes that there are have room for " + pods + "." + others
	}
	return fmt.Sprintf("%s like %s %s %s.%s",
		phrase.Count(count, "node"), original, phrase.Agree(count, "places", "place"), pods, others)
}
