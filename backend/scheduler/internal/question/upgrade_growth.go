package question

import (
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// growUpgrade plays an upgrade again while the pools grow, if some pod has lacked a node in it.
func growUpgrade(r *request, outcome *whatif.Outcome) error {
	if !outcome.Upgrade.LacksRoom {
		return nil
	}
	r.reset()
	selected, err := r.selectedNodes()
	if err != nil {
		return err
	}
	u, _ := r.newUpgrade(selected)
	u.request = r.growingWith(nil)
	if !r.autoscales() {
		u.fixEffort = 0
	}
	if err := u.play(); err != nil {
		return err
	}
	if err := u.listObstacles(nil); err != nil {
		return err
	}
	result := u.result
	result.Completes = len(result.Stuck) == 0
	result.Workloads = lists.Map(u.run.Workloads(), u.workloadImpact)

	headline := phrase.Sentences(u.headline(), u.servicesSentences())
	grown := u.grown(headline, upgradeOnTodaysNodes(outcome.Upgrade), u.podsWithoutRoom())
	if grown == nil {
		return nil
	}
	grown.Stuck = countStuckNodes(u.run.Done)
	grown.Unhelped = slices.CompactFunc(grown.Unhelped, func(a, b whatif.UnhelpedPod) bool { return a.Pod == b.Pod })
	grown.Workloads = result.Workloads
	if err := u.addGrown(outcome, grown); err != nil || !grown.Leads {
		return err
	}
	if err := u.findLimitFixes(); err != nil {
		return err
	}
	err = u.listObstacles(nil)
	grown.Obstacles = result.Obstacles
	grown.Fixes = result.Fixes
	return err
}

// podsWithoutRoom returns the pods of the obstacles that are about room, as they are now.
func (u *upgrade) podsWithoutRoom() []operation.PodResult {
	var results []operation.PodResult
	for _, group := range u.groups {
		for _, obstacle := range lists.Filter(group.all, lacksRoom) {
			for _, pod := range operation.PodsOf(obstacle.Pods) {
				results = append(results, operation.ResultOf(u.sim, pod))
			}
		}
	}
	return results
}

// noteLimit notes the growing pool at whose limit the first pod of the group's obstacle is Pending, if there is one.
// For a pod that a budget holds, it looks at the pod which the budget waits for.
func (u *upgrade) noteLimit(g *obstacleGroup, first operation.PodResult) {
	g.limitedPod = first.Pod
	if first.Refusal != nil {
		unplaced := first.Refusal.Diagnose().Unplaced
		if len(unplaced) == 0 {
			return
		}
		g.limitedPod = unplaced[0]
	}
	g.limitedPool = u.limitedPool(operation.ResultOf(u.sim, g.limitedPod))
}

// findLimitFixes gives the obstacles that are at a pool's limit a higher one as their first fix, if the upgrade then no
// longer meets them. It leaves the simulator in the state of its last trial.
func (u *upgrade) findLimitFixes() error {
	byPool := map[string][]*obstacleGroup{}
	for _, g := range u.groups {
		if g.limitedPool != "" {
			byPool[g.limitedPool] = append(byPool[g.limitedPool], g)
		}
	}
	var trial surgeTrial
	search := u.searchLimits(func(scaler *autoscale.Scaler) (int, error) {
		u.reset()
		run := operation.StartUpgrade(u.sim, u.growingBy(scaler).placeOptions())
		batches := u.Batches(u.sim)
		for i, batch := range batches {
			u.progress("Trying a higher limit", i, len(batches))
			run.Accept(run.Replace(batch))
		}
		trial = newSurgeTrial(u.Surge, run)
		return trial.stuck, nil
	})
	for _, pool := range slices.Sorted(maps.Keys(byPool)) {
		fix, err := search.fixFor(pool, lists.Map(byPool[pool], func(g *obstacleGroup) *v1.Pod { return g.limitedPod }))
		if err != nil {
			return err
		}
		if fix == nil {
			continue
		}
		fix.Effects = slices.Insert(fix.Effects, 0, "The upgrade then no longer sticks here.")
		for _, g := range byPool[pool] {
			if !trial.obstacles.Has(g.first.ObstacleKey) {
				g.fixes = slices.Insert(g.fixes, 0, *fix)
			}
		}
	}
	return nil
}

// upgradeOnTodaysNodes says in brief how an upgrade ends without new nodes.
func upgradeOnTodaysNodes(today *whatif.UpgradeResult) string {
	if today.Completes {
		return "the upgrade completes, and " + countedAs(len(today.Waiting), "Pending until a replacement node is there")
	}
	nodes := lists.Map(today.Stuck, func(stuck whatif.StuckNode) string { return stuck.Node })
	slices.Sort(nodes)
	return fmt.Sprintf("the upgrade sticks at %s, for %s",
		phrase.Count(len(slices.Compact(nodes)), "node"), phrase.Count(len(today.Obstacles), "reason"))
}
