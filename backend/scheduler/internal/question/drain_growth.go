package question

import (
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// growDrain takes the nodes away again, while the pools grow.
func growDrain(r *request, answer *whatif.Answer) (*whatif.Grown, error) {
	today := answer.Drain
	if len(today.Stranded)+len(today.Blocked)+len(today.Preempted) == 0 {
		return nil, nil
	}
	r.reset()
	var lostZones []string
	if r.task.Lose {
		lostZones = r.zonesLostWith(today.Nodes, r.task.Selector)
	}
	isOnDemand := func(node string) bool { return !cluster.IsSpot(r.sim.Node(node)) }
	losesOnlySpot := r.task.Lose && len(today.Nodes) > 1 && !slices.ContainsFunc(today.Nodes, isOnDemand)

	g := r.growingWith(losing(lostZones...))
	result := g.evacuateGrowing(today.Nodes)
	workloads := lists.Map(result.Workloads, g.workloadImpact)
	shortenWhyAllStop(workloads, len(today.Nodes))
	grown := g.grown(phrase.Sentences(impactSentences(workloads), drainCounts(result)), result.Harmed())
	if grown == nil {
		return nil, nil
	}
	grown.Workloads = workloads
	countPods(grown, result)
	isSpot := func(l autoscale.Launch) bool { return cluster.IsSpot(l.Node) }
	if losesOnlySpot && slices.ContainsFunc(g.growing.Launches(), isSpot) {
		r.reset()
		withoutSpot := r.growingWith(func(s *autoscale.Settings) { s.NoSpot = true })
		grown.Headline += " " + withoutSpot.withoutSpotSentence(today.Nodes)
	}
	return grown, nil
}

func (r *request) evacuateGrowing(nodes []string) operation.EvacuationResult {
	total := operation.CountPodsToMove(r.sim, nodes)
	onPod := func(tried, _ int) { r.progress("Moving pods while the pools grow", min(tried, total), total) }
	evacuation := operation.Evacuation{Nodes: nodes, Method: r.evacuationMethod(), OnPod: onPod}
	return operation.Evacuate(r.sim, evacuation, r.growthOptions())
}

func countPods(grown *whatif.Grown, result operation.EvacuationResult) {
	grown.Stranded += len(result.Stranded)
	grown.Blocked += len(result.Blocked)
	grown.Lost += len(result.Lost)
	grown.Preempted += len(result.Preempted)
}

// withoutSpotSentence loses the nodes with a scaler that gets no spot node, and says how that ends.
func (r *request) withoutSpotSentence(nodes []string) string {
	stranded := len(r.evacuateGrowing(nodes).Stranded)
	launches := r.growing.Launches()
	outcome := "no pod is stranded"
	if stranded > 0 {
		outcome = phrase.Count(stranded, "pod") + phrase.Agree(stranded, " is", " are") + " stranded"
	}
	if len(launches) > 0 {
		outcome += fmt.Sprintf(", with %s", phrase.Count(len(launches), "on-demand node"))
		if cost := r.sim.Catalog().CostOf(autoscale.NodesOf(launches)); cost.Hourly != nil {
			outcome += " for " + cost.Amount
		}
	}
	return "If the cloud has no spot nodes left, " + outcome + "."
}
