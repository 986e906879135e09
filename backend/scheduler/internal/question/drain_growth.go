package question

import (
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/drainfix"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// growDrain takes the nodes away again, while the pools grow.
func growDrain(r *request, outcome *whatif.Outcome) error {
	today := outcome.Drain
	if len(today.Stranded)+len(today.Blocked)+len(today.Preempted) == 0 {
		return nil
	}
	r.reset()
	var lostZones []string
	if r.task.Lose {
		lostZones = r.zonesLostWith(today.Nodes, r.task.Selector)
	}
	isOnDemand := func(node string) bool { return !cluster.IsSpot(r.sim.Node(node)) }
	losesOnlySpot := r.task.Lose && len(today.Nodes) > 1 && !slices.ContainsFunc(today.Nodes, isOnDemand)

	g := r.growingWith(losing(lostZones...))
	result := g.evacuateGrowing(today.Nodes, r.autoscales())
	var fixes drainfix.Found
	if len(result.Blocked) > 0 && r.autoscales() {
		var needNodes bool
		var err error
		if fixes, needNodes, err = r.findGrowingFixes(today.Nodes, result); err != nil {
			return err
		}
		r.reset()
		g = r.growingWith(nil)
		g.fixesNeedNodes = needNodes
		result = g.evacuateGrowing(today.Nodes, true)
	}
	grown := g.grownDrain(today, result)
	if grown == nil {
		return nil
	}
	grown.Fixes = fixes.Fixes
	if err := g.addGrown(outcome, grown); err != nil {
		return err
	}

	isSpot := func(l autoscale.Launch) bool { return cluster.IsSpot(l.Node) }
	needsSpot := losesOnlySpot && slices.ContainsFunc(g.growing.Launches(), isSpot)
	if err := g.addDrainLimitFixes(grown, today.Nodes, result); err != nil {
		return err
	}
	if needsSpot {
		r.reset()
		withoutSpot := r.growingWith(func(s *autoscale.Settings) { s.NoSpot = true })
		grown.Headline += " " + withoutSpot.withoutSpotSentence(today.Nodes)
	}
	return nil
}

// grownDrain sums up an evacuation that has just ended while the pools grew. It returns nil as grown does.
func (r *request) grownDrain(today *whatif.DrainResult, result operation.EvacuationResult) *whatif.Grown {
	workloads := lists.Map(result.Workloads, r.workloadImpact)
	shortenWhyAllStop(workloads, len(today.Nodes))
	outcome := phrase.Sentences(impactSentences(workloads), drainCounts(result))
	grown := r.grown(outcome, drainOnTodaysNodes(today, workloads), result.Harmed())
	if grown == nil {
		return nil
	}
	grown.Workloads = workloads
	grown.Held = r.outcomes(result.Blocked)
	grown.Stranded = len(result.Stranded)
	grown.Blocked = len(result.Blocked)
	grown.Lost = len(result.Lost)
	grown.Preempted = len(result.Preempted)
	return grown
}

// addDrainLimitFixes puts the higher limits first that the pods of an evacuation need, which has just ended.
func (r *request) addDrainLimitFixes(grown *whatif.Grown, nodes []string, result operation.EvacuationResult) error {
	limited := r.podsAtLimits(result.Harmed())
	if r.evacuationMethod() == operation.Fail {
		grown.Notes = append(grown.Notes, r.failedNodesNotes(nodes, limited)...)
	}
	search := r.searchLimits(func(scaler *autoscale.Scaler) (int, error) {
		r.reset()
		trial := r.growingBy(scaler).evacuateGrowing(nodes, false)
		return len(trial.Stranded) + len(trial.Blocked), nil
	})
	raises, err := search.fixes(limited)
	grown.Fixes = slices.Concat(raises, grown.Fixes)
	return err
}

// drainOnTodaysNodes counts the pods that have no place without new nodes. It names the workloads that stay down only
// then. Grown has the workloads' impacts with new nodes.
func drainOnTodaysNodes(today *whatif.DrainResult, grown []whatif.WorkloadImpact) string {
	clauses := []string{countedAs(len(today.Stranded), "stranded")}
	if len(today.Blocked) > 0 {
		clauses = append(clauses, countedAs(len(today.Blocked), "held back by a budget"))
	}
	stillDown := whatif.WithImpact(grown, whatif.ImpactStaysDown)
	down := lists.Filter(whatif.WithImpact(today.Workloads, whatif.ImpactStaysDown), func(w whatif.WorkloadImpact) bool {
		return !slices.ContainsFunc(stillDown, func(other whatif.WorkloadImpact) bool { return other.Key() == w.Key() })
	})
	if names := lists.Map(down, whatif.NamerOf(today.Workloads)); len(names) > 0 {
		clauses = append(clauses, phrase.List(names)+phrase.Agree(len(names), " stays down", " stay down"))
	}
	return strings.Join(clauses, ", and ")
}

// countedAs reads like "no pod is stranded" or "2 pods are stranded".
func countedAs(pods int, state string) string {
	if pods == 0 {
		return "no pod is " + state
	}
	return phrase.Count(pods, "pod") + phrase.Agree(pods, " is ", " are ") + state
}

// findGrowingFixes tries changes that let the blocked pods go while the pools grow. It reports whether any trial has
// needed a new node, and leaves the simulator in the state of the last.
func (r *request) findGrowingFixes(
	nodes []string, result operation.EvacuationResult,
) (_ drainfix.Found, needNodes bool, _ error) {
	var trial *request
	noteNeed := func() { needNodes = needNodes || trial != nil && trial.growing.WasAsked() }
	reset := func() sim.PlaceOptions {
		noteNeed()
		r.reset()
		trial = r.growingWith(nil)
		return trial.placeOptions()
	}
	drain := drainfix.Drain{Nodes: nodes, Selector: r.task.Selector, Result: result, Reset: reset, PoolsGrow: true}
	found, err := drainfix.Find(r.sim, drain, r.progress)
	noteNeed()
	return found, needNodes, err
}

// evacuateGrowing takes the nodes away while the pools grow, and traces each attempt if it is asked to.
func (r *request) evacuateGrowing(nodes []string, trace bool) operation.EvacuationResult {
	total := operation.CountPodsToMove(r.sim, nodes)
	onPod := func(tried, _ int) { r.progress("Moving pods while the pools grow", min(tried, total), total) }
	return r.playEvacuation(operation.Evacuation{Nodes: nodes, OnPod: onPod}, trace)
}

// withoutSpotSentence loses the nodes with a scaler that gets no spot node, and says how that ends.
func (r *request) withoutSpotSentence(nodes []string) string {
	stranded := len(r.evacuateGrowing(nodes, false).Stranded)
	launches := r.growing.Launches()
	outcome := countedAs(stranded, "stranded")
	if len(launches) > 0 {
		outcome += ", with " + phrase.Count(len(launches), "new on-demand node")
		if cost := r.sim.Catalog().CostOf(autoscale.NodesOf(launches)); cost.Hourly != nil {
			outcome += " for " + cost.Amount
		}
	}
	return "If the cloud has no spot nodes left, " + outcome + "."
}
