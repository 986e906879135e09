package question

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicConsolidate] = handler{answer: answerConsolidate, nominatedFirst: true}
}

// consolidation is the answer to the question consolidate, while it is being worked out.
type consolidation struct {
	*request
	scaler *autoscale.Scaler
	scope  autoscale.Scope
	result autoscale.Consolidation
	answer *whatif.ConsolidateResult
	// edited are the NodePools of the question that are new or differ.
	edited []*autoscale.NodePool
	// unjudgedPool is an edited pool that allows no instance type which Schedlab knows.
	unjudgedPool string
}

// answerConsolidate says which nodes the autoscalers would remove or replace, and what keeps the others.
func answerConsolidate(r *request) (whatif.Result, error) {
	if _, err := r.selectedNodes(); err != nil {
		return whatif.Result{}, err
	}
	if err := r.checkSurvivable(); err != nil {
		return whatif.Result{}, err
	}
	selector, err := labels.Parse(r.task.Selector)
	if err != nil {
		return whatif.Result{}, err
	}
	c := &consolidation{request: r, answer: &whatif.ConsolidateResult{}, scaler: r.newScaler(nil)}
	c.scope.Includes = func(node *v1.Node) bool { return selector.Matches(labels.Set(node.Labels)) }
	c.scope.Survive = r.task.Survive
	// A Pending pod that fits takes its room before any node goes.
	r.sim.ScheduleAll(r.sim.PendingPods(), sim.PlaceOptions{Seed: r.task.Seed, NoPreemption: true})
	pending := len(r.sim.PendingPods())
	initial := r.sim.Nodes()
	if len(r.task.Objects) > 0 {
		if err := c.startEdit(); err != nil {
			return whatif.Result{}, err
		}
	}
	c.scope.OnAction = func(a autoscale.Action) {
		c.answer.Actions = append(c.answer.Actions, c.describeAction(a))
		r.soFar(fmt.Sprintf("So far %s found.", phrase.Count(len(c.answer.Actions), "round")))
	}
	c.result = c.scaler.Consolidate(c.scope, r.task.Seed, r.progress)

	removed := lists.Filter(initial, func(node *v1.Node) bool { return r.sim.Node(node.Name) == nil })
	launches := c.scaler.Launches()
	answer := c.answer
	answer.Title = "Consolidate the cluster"
	answer.Headline = c.headline(initial, removed, launches)
	answer.HourlySaving = new(0.0)
	if cost := r.sim.Catalog().CostOfChange(autoscale.NodesOf(launches), removed); len(removed) > 0 {
		answer.HourlySaving = nil
		if cost.Hourly != nil {
			answer.HourlySaving = new(0 - *cost.Hourly)
		}
		addCost(&answer.AnswerSummary, r.sim.Catalog().CostIfTyped(autoscale.NodesOf(launches), removed))
	} else if cost := r.sim.Catalog().CostIfTyped(initial, nil); cost != nil {
		answer.Notes = append(answer.Notes, cost.Source)
	}
	answer.Manifest = c.manifest(removed, launches)
	if answer.Edit != nil {
		c.finishEdit()
	}
	if err := c.listBlockers(); err != nil {
		return whatif.Result{}, err
	}
	answer.Headline = phrase.Sentences(answer.Headline, c.harmSentences(), c.bestFixSentence())
	answer.Notes = append(answer.Notes, c.notes(pending)...)
	r.sim.ClearRecords()
	return whatif.Result{Answer: whatif.Answer{Consolidate: answer}}, nil
}

func nodeNames(nodes []*v1.Node) []string {
	return lists.Map(nodes, func(node *v1.Node) string { return node.Name })
}

// describeAction puts an action into words, while the simulator is at its end.
func (c *consolidation) describeAction(a autoscale.Action) whatif.Consolidation {
	described := whatif.Consolidation{
		Round:  len(c.answer.Actions) + 1,
		By:     whatif.ByModel,
		Reason: map[string]string{"Empty": "empty", "Underutilized": "underutilized", "Drifted": "drifted"}[string(a.Reason)],
		Remove: nodeNames(a.Removed),
		Launch: c.listLaunches(a.Launched),
		Cost:   c.sim.Catalog().CostOfChange(autoscale.NodesOf(a.Launched), a.Removed),
		Moves:  len(a.Moved),
	}
	if a.ByKarpenter {
		described.By = whatif.ByKarpenter
	}
	effects := []string{leftSpotSentence(a.LeftSpot), lostSentence(a.Lost)}
	described.Effects = lists.Filter(effects, func(effect string) bool { return effect != "" })
	if a.Unplanned > 0 {
		c.answer.Disagreements = append(c.answer.Disagreements, fmt.Sprintf(
			"Round %d: The scheduler places the pods in another way than Karpenter plans, so Karpenter launches %s.",
			described.Round, phrase.Count(a.Unplanned, "more node")))
	}
	return described
}

func lostSentence(lost []operation.PodResult) string {
	if len(lost) == 0 {
		return ""
	}
	return listNames(operation.PodsOf(lost)) + phrase.Agree(len(lost), " is", " are") + " lost for good."
}

// harmSentences say what all actions together do to pods, beyond moving them.
func (c *consolidation) harmSentences() string {
	leftSpot := 0
	var lost []operation.PodResult
	for _, a := range c.result.Actions {
		leftSpot += a.LeftSpot
		lost = append(lost, a.Lost...)
	}
	return phrase.Sentences(leftSpotSentence(leftSpot), lostSentence(lost))
}

func (c *consolidation) headline(initial, removed []*v1.Node, launches []autoscale.Launch) string {
	isKarpenters := func(node *v1.Node) bool { return c.scaler.PoolOf(node) != nil }
	own := lists.Filter(lists.Filter(initial, c.scope.Includes), isKarpenters)
	ownRemoved := lists.Filter(removed, isKarpenters)
	others := slices.DeleteFunc(slices.Clone(removed), isKarpenters)
	rounds := len(lists.Filter(c.result.Actions, func(a autoscale.Action) bool { return a.ByKarpenter }))
	var sentences []string
	switch {
	case len(ownRemoved) > 0:
		sentence := "Karpenter would remove " +
			phrase.Agree(len(own), "its node", fmt.Sprintf("%d of its %d nodes", len(ownRemoved), len(own)))
		if len(launches) > 0 {
			several := fmt.Sprint(len(launches), " others")
			sentence += " and launch " + phrase.Agree(len(launches), describeMachines(launches), several)
		}
		if rounds > 1 {
			sentence += ", in " + phrase.Count(rounds, "round")
		}
		sentences = append(sentences, sentence+".")
	case len(own) > 0:
		kept := phrase.Agree(len(own), "its node", fmt.Sprintf("its %d nodes", len(own)))
		sentences = append(sentences, "Karpenter would keep "+kept+".")
	case len(others) == 0:
		sentences = append(sentences, "No node can go with every pod still placed.")
	}
	if len(others) > 0 {
		noun := "node"
		if len(own) > 0 {
			noun = "other node"
		}
		how := " can go, by a model of Cluster Autoscaler."
		if len(own) > 0 && len(c.unmanagedNodes()) == len(others) {
			how = " could be removed by hand."
		}
		sentences = append(sentences, phrase.Count(len(others), noun)+how)
	}
	return phrase.Sentences(sentences...)
}

// unmanagedNodes returns the removed nodes that no autoscaler is known to manage.
func (c *consolidation) unmanagedNodes() []string {
	var unmanaged []string
	for _, a := range c.result.Actions {
		for _, node := range a.Removed {
			group := c.scaler.Group(c.scaler.GroupOf(node))
			if !a.ByKarpenter && (group == nil || !group.IsKnown) {
				unmanaged = append(unmanaged, node.Name)
			}
		}
	}
	return unmanaged
}

func (c *consolidation) notes(pending int) []string {
	var notes []string
	if len(c.scaler.Pools) > 0 {
		notes = append(notes, karpenterNote,
			"Each node's consolidateAfter is taken to have run out, and the pods of one round to be Ready before the next.")
	}
	if c.scaler.HasScheduledBudgets() {
		notes = append(notes, "Disruption budgets with a schedule are judged as of "+
			c.scaler.Time().UTC().Format("2006-01-02 at 15:04")+" UTC.")
	}
	if unmanaged := c.unmanagedNodes(); len(unmanaged) > 0 {
		notes = append(notes, "No autoscaler is known to manage "+phrase.List(unmanaged)+", so you would remove "+
			phrase.Agree(len(unmanaged), "it", "them")+" yourself.")
	}
	if c.task.Survive != "" && len(c.scaler.Pools) > 0 {
		notes = append(notes, "Karpenter keeps no headroom, so --survive holds only for the other pools.")
	}
	if c.result.IsCutShort {
		notes = append(notes, "The search was cut short, so more nodes may go. Select one pool at a time to find those.")
	}
	if pending > 0 {
		notes = append(notes, pendingAlreadyNote(pending))
	}
	return append(notes, assumedLabelNotes(c.scaler)...)
}

// manifest returns the step that writes the edited pools, adds the new nodes and removes the old ones.
func (c *consolidation) manifest(removed []*v1.Node, launches []autoscale.Launch) string {
	var script writer.Script
	for _, pool := range c.edited {
		script.Add(pool.Written)
	}
	for _, object := range objectsOf(launches) {
		script.Create(writer.AsWritten(writer.ToUnstructured(object)))
	}
	slices.SortFunc(removed, cluster.ByName)
	addActions(&script, nodeNames(removed), action.Cordon, action.Drain, action.Delete)
	return script.String()
}
