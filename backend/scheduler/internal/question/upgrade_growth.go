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
	u, _ := r.newUpgrade(selected)
	u.request = r.growingWith(nil)
	if !r.autoscales() {
		u.fixEffort = 0
	}
	if err := u.play(); err != nil {
		return nil, err
	}
	if err := u.listObstacles(nil); err != nil {
		return nil, err
	}
	result := u.result
	result.Completes = len(result.Stuck) == 0
	result.Workloads = lists.Map(u.run.Workloads(), u.workloadImpact)

	var stranded []operation.PodResult
	for _, group := range u.groups {
		for _, obstacle := range lists.Filter(group.all, lacksRoom) {
			for _, pod := range operation.PodsOf(obstacle.Pods) {
				stranded = append(stranded, operation.ResultOf(r.sim, pod))
			}
		}
	}
	grown := u.grown(phrase.Sentences(u.headline(), u.servicesSentences()), upgradeOnTodaysNodes(answer.Upgrade), stranded)
	if grown == nil {
		return nil, nil
	}
	grown.Stuck = countStuckNodes(u.run.Done)
	grown.Unhelped = slices.CompactFunc(grown.Unhelped, func(a, b whatif.UnhelpedPod) bool { return a.Pod == b.Pod })
	grown.Workloads = result.Workloads
	if grown.Leads {
		grown.Obstacles = result.Obstacles
		grown.Fixes = result.Fixes
		for _, obstacle := range grown.Obstacles {
			untried(obstacle.Pods)
		}
	}
	return grown, nil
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
