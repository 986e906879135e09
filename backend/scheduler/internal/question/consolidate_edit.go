package question

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file sets the NodePools of a question's manifest against the present ones.

// startEdit consolidates under the present pools, and finds the pods that the edit strands. It then gives the
// consolidation the edited pools, and the nodes that drift.
func (c *consolidation) startEdit() error {
	pools, refused := autoscale.ParseNodePools(c.task.Objects)
	if len(refused) > 0 {
		return problem.Invalid("%v", refused[0])
	}
	present := c.scaler
	c.edited = lists.Filter(pools, func(pool *autoscale.NodePool) bool {
		return present.Pool(pool.Name) == nil || !present.Pool(pool.Name).HasSameSpec(pool)
	})
	all := present.With(func(s *autoscale.Settings) {
		for _, pool := range c.edited {
			s.SetPool(pool)
		}
	})
	c.scaler = present.WithPools(all.Pools, all.Classes)
	*c.scalers = append(*c.scalers, c.scaler)
	edit := &whatif.PoolEdit{Pools: lists.Map(c.edited, func(pool *autoscale.NodePool) string { return pool.Name })}
	c.answer.Edit = edit

	start := c.sim.Savepoint()
	present.Consolidate(c.scope, c.task.Seed, c.progress)
	edit.Before = c.sim.Catalog().CostOf(c.sim.Nodes())
	c.sim.Rollback(start)
	c.sim.RestoreNodeOrder()

	c.progress("Replacing the nodes of the edited pools", 0, 0)
	stranded := present.StrandedUnder(c.scaler, c.task.Seed)
	slices.SortFunc(stranded, func(a, b autoscale.Stranded) int { return cluster.ByName(a.Pod, b.Pod) })
	for _, one := range stranded {
		if pool := one.PoolWithoutKnownTypes(); pool != "" {
			c.unjudgedPool = pool
			continue
		}
		edit.Stranded = c.appendUnhelped(edit.Stranded, one.Pod, one.Refusals)
	}
	c.scope.Drifted = lists.Filter(present.DriftedUnder(c.scaler), func(name string) bool {
		return c.scope.Includes(c.sim.Node(name))
	})
	return nil
}

// finishEdit compares the cost at the end of the consolidation with that under the present pools.
func (c *consolidation) finishEdit() {
	edit := c.answer.Edit
	edit.After = c.sim.Catalog().CostOf(c.sim.Nodes())
	c.answer.Title = "Consolidate the cluster with edited NodePools"
	if len(edit.Pools) == 0 {
		edit.Message = "The NodePools are the same as the present ones."
		return
	}
	if c.unjudgedPool != "" {
		edit.Message = "The edit cannot be judged. " + noKnownTypeSentence(c.unjudgedPool)
		return
	}
	strands := "The edit strands no pod."
	if n := len(edit.Stranded); n > 0 {
		workloads := slices.Compact(lists.Map(edit.Stranded, func(pod whatif.UnhelpedPod) string {
			return cmp.Or(pod.Workload, "Pod "+pod.Pod)
		}))
		strands = fmt.Sprintf("The edit strands %s of %s, once %s replaced.", phrase.Count(n, "pod"), phrase.List(workloads),
			phrase.Agree(n, "its node is", "their nodes are"))
	}
	var drifts string
	if n := len(c.scope.Drifted); n > 0 {
		drifts = phrase.Count(n, "node") + phrase.Agree(n, " drifts.", " drift.")
	}
	difference := autoscaling.Difference(edit.Before, edit.After)
	costs := difference.Message
	switch {
	case difference.Hourly == nil:
	case *difference.Hourly == 0:
		costs = "Once consolidated, the cluster costs " + edit.After.Amount + " with the edit or without."
	default:
		costs = fmt.Sprintf("Once consolidated, the cluster costs %s with the edit, and %s without.",
			edit.After.Amount, edit.Before.Amount)
	}
	edit.Message = phrase.Sentences(strands, drifts, costs)
}
