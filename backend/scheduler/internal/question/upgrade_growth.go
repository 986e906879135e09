package question

import (
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// growUpgrade plays an upgrade again while the pools grow, if some pod has lacked a node in it.
func growUpgrade(r *request, answer *whatif.Answer) (*whatif.Grown, error) {
	if !answer.Upgrade.LacksRoom {
		return nil, nil
	}
	r.reset()
	selected, err := r.selectedNodes()
	if err != nil {
		return nil, err
	}
	nodes, _, _ := r.nodesToUpgrade(selected)
	g := r.growingWith(nil)
	run := operation.StartUpgrade(r.sim, g.growthOptions())
	batches := operation.Upgrade{Nodes: nodes, Surge: r.task.Surge, MaxUnavailable: r.task.MaxUnavailable}.Batches(r.sim)
	var harmed []operation.PodResult
	for i, batch := range batches {
		r.progress("Replacing nodes while the pools grow", i, len(batches))
		result := run.Replace(batch)
		run.Accept(result)
		harmed = append(harmed, result.Result.Stranded...)
	}
	stuck := countStuckNodes(run.Done)
	outcome := "The upgrade completes."
	if stuck > 0 {
		outcome = fmt.Sprintf("The upgrade sticks at %d of %s.", stuck, phrase.Count(len(nodes), "node"))
	}
	harmed = lists.Map(harmed, func(result operation.PodResult) operation.PodResult {
		return operation.ResultOf(r.sim, result.Pod)
	})
	grown := g.grown(outcome, harmed)
	if grown != nil {
		grown.Stuck = stuck
		grown.Unhelped = slices.CompactFunc(grown.Unhelped, func(a, b whatif.UnhelpedPod) bool { return a.Pod == b.Pod })
		grown.Workloads = lists.Map(run.Workloads(), g.workloadImpact)
	}
	return grown, nil
}
