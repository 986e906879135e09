package question

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/drainfix"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fix"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fixdraft"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func ignoreProgress(string, int, int) {}

// testFixes plays the batch again with changes that may remove each group's obstacle. It leaves the simulator in the
// state of its last trial.
func (u *upgrade) testFixes(batch operation.Batch, groups []*obstacleGroup) error {
	for _, g := range groups {
		if u.fixEffort <= 0 {
			return nil
		}
		g.wasTested = true
		g.surgeHelps = u.surgeHelps(batch, g)
		find := u.budgetFixes
		if g.first.Kind == operation.NoPlace {
			find = u.placementFixes
		}
		var err error
		if g.fixes, err = find(batch, g); err != nil {
			return err
		}
	}
	return nil
}

// chargeFixEffort returns a function that takes the attempts from now until its call off the effort left for fixes.
func (u *upgrade) chargeFixEffort() func() {
	before := u.sim.Attempts()
	return func() { u.fixEffort -= u.sim.Attempts() - before }
}

// surgeHelps reports whether the obstacle goes if each node of the batch has its replacement before it is drained.
func (u *upgrade) surgeHelps(batch operation.Batch, g *obstacleGroup) bool {
	if batch.Surge == len(batch.Nodes) || !lacksRoom(g.first) {
		return false
	}
	batch.Surge = len(batch.Nodes)
	isSame := func(o operation.Obstacle) bool { return o.ObstacleKey == g.first.ObstacleKey }
	return !slices.ContainsFunc(u.run.Replace(batch).Obstacles, isSame)
}

// moreSurgeFixes offers the least surge that is known to remove the obstacle, and to stick at fewer nodes in all.
func (u *upgrade) moreSurgeFixes(g *obstacleGroup, trials []surgeTrial) []whatif.Fix {
	i := slices.IndexFunc(trials, func(t surgeTrial) bool {
		isBetter := t.replaced == len(u.Nodes) && t.stuck < countStuckNodes(u.run.Done)
		return t.surge > 0 && isBetter && lacksRoom(g.first) && !t.obstacles.Has(g.first.ObstacleKey)
	})
	surge := u.Surge + u.MaxUnavailable
	rest := "This was tested only at the first node that needs it, so other nodes may still stick."
	if i >= 0 {
		surge = trials[i].surge
		rest = "The upgrade then completes."
		if stuck := trials[i].stuck; stuck > 0 {
			rest = "The upgrade then still sticks at " + phrase.Count(stuck, "node") + ", for other reasons."
		}
	} else if !g.surgeHelps {
		return nil
	}
	return []whatif.Fix{{
		Title:   fmt.Sprintf("Upgrade with a surge of %d, and with no node unavailable", surge),
		Risk:    model.RiskLow,
		Tested:  true,
		Effects: []string{rest, "The cloud's quota must allow " + phrase.Count(surge, "more node") + " during the upgrade."},
	}}
}

// budgetFixes returns the fixes of the batch's drain for the pods that the group's budget holds.
func (u *upgrade) budgetFixes(batch operation.Batch, g *obstacleGroup) ([]whatif.Fix, error) {
	_, options := u.run.Prepare(batch)
	drained := operation.Evacuate(u.sim, operation.Evacuation{Nodes: batch.Nodes}, options)
	drained.Blocked = slices.DeleteFunc(drained.Blocked, func(blocked operation.PodResult) bool {
		return operation.ObstacleKeyOf(blocked) != g.first.ObstacleKey
	})
	if len(drained.Blocked) == 0 {
		return nil, nil
	}
	// Only at the end of the drain can the answer say why a pod that the budget waits for has no node.
	u.traceAwaitedPods(drained.Blocked, options)
	g.Why = u.why(drained.Blocked[0])
	u.noteLimit(g, drained.Blocked[0])

	defer u.chargeFixEffort()()
	reset := func() sim.PlaceOptions {
		_, options := u.run.Prepare(batch)
		u.sim.ForgetHarms()
		options.Trace = false
		return options
	}
	drain := drainfix.Drain{Nodes: batch.Nodes, Result: drained, Reset: reset, IsOneOfMany: true}
	drain.PoolsGrow = u.growing != nil
	found, err := drainfix.Find(u.sim, drain, ignoreProgress)
	return found.Fixes, err
}

// placementFixes returns the fixes for the group's first pod, which is Pending once the batch has been replaced.
func (u *upgrade) placementFixes(batch operation.Batch, g *obstacleGroup) ([]whatif.Fix, error) {
	u.run.Replace(batch)
	key := sim.Key(g.first.Pods[0].Pod)
	if pod := u.sim.Pod(key); pod == nil || !sim.IsUnbound(pod) {
		return nil, nil
	}
	defer u.chargeFixEffort()()
	u.sim.ForgetHarms()
	found, err := fix.Find(u.sim, key, u.task.Seed, ignoreProgress)
	if err != nil {
		return nil, err
	}
	for i := range found.Fixes {
		effects := &found.Fixes[i].Effects
		*effects = append(*effects, "This was tested on the cluster as it is once "+g.first.Node+" has been replaced.")
	}
	return found.Fixes, nil
}

// isTiedToNode reports whether the group's pod runs on no other node, whichever fix or surge was tried.
func (g *obstacleGroup) isTiedToNode() bool {
	if g.first.Kind != operation.NoPlace || !g.wasTested || len(g.fixes) > 0 || g.surgeHelps {
		return false
	}
	reason := g.first.Pods[0].Reason
	return reason == operation.Unschedulable || reason == operation.TemplateNamesNode
}

// fixesWithoutTrials returns the fixes that need no trial of their own, and advice for an obstacle that has no other.
func (u *upgrade) fixesWithoutTrials(g *obstacleGroup) ([]whatif.Fix, error) {
	switch {
	case g.first.Kind == operation.Protected:
		return u.protectionFixes(g)
	case g.first.Kind == operation.NeverTerminates:
		pod := g.first.Pods[0].Pod
		return []whatif.Fix{{
			Title: "Find out what keeps " + pod.Name + " Terminating",
			Risk:  model.RiskLow,
			Effects: []string{"Repair the controller of its finalizer, or the node's kubelet. " +
				"Removing a finalizer by hand skips the clean-up that it stands for."},
			Commands: fixdraft.Kubectl("-n", pod.Namespace, "describe", "pod", pod.Name),
		}}, nil
	case g.isTiedToNode():
		return []whatif.Fix{{
			Title:   "Upgrade " + g.first.Node + " in place, and keep its name",
			Risk:    model.RiskMedium,
			Effects: []string{"A pod that is tied to the node then comes back to it, and is down until it has."},
		}}, nil
	default:
		return nil, nil
	}
}

// protectionFixes offers to remove the annotation. The upgrade has been played on as if that had been done, which is
// the fix's test.
func (u *upgrade) protectionFixes(g *obstacleGroup) ([]whatif.Fix, error) {
	var draft fixdraft.Draft
	key := g.first.Annotation
	removal := whatif.Fix{Risk: model.RiskMedium, Tested: true}
	var names []string
	remove := func(before, after metav1.Object, args ...string) {
		delete(after.GetAnnotations(), key)
		draft.Edit("configured", before, after)
		draft.AddKubectl(append(args, before.GetName(), key+"-")...)
		names = append(names, before.GetName())
	}
	if len(g.forced) == 0 {
		for _, node := range g.Nodes {
			remove(u.oldNodes[node], u.oldNodes[node].DeepCopy(), "annotate", "node")
		}
	}
	destinations := sets.New[string]()
	for _, result := range g.forced {
		if slices.Contains(names, result.Pod.Name) {
			continue
		}
		remove(result.Pod, result.Pod.DeepCopy(), "-n", result.Pod.Namespace, "annotate", "pod")
		removal.Of++
		if result.Runs() {
			removal.Places++
			destinations.Insert(result.Node)
		}
	}
	removal.Title = "Remove the annotation " + key + " from " + phrase.List(names)
	removal.Nodes = sets.List(destinations)
	removal.Where = phrase.Count(destinations.Len(), "node")
	removal.Effects = []string{"Someone has asked for no disruption, so ask them first."}
	removal.Changes = draft.Diffs
	removal.MoreChanges = draft.OmittedDiffs
	removal.Manifest = draft.Script.String()
	removal.Commands = strings.Join(draft.Commands, "\n")
	if len(g.forced) == 0 {
		return []whatif.Fix{removal}, draft.Err
	}

	pod := g.forced[0].Pod
	if harm := u.harmOfDisrupting(pod, g, removal.Of-removal.Places); harm != "" {
		removal.Risk = model.RiskHigh
		removal.Effects = slices.Insert(removal.Effects, 0, harm)
	}
	if workload := u.sim.WorkloadOf(pod); removal.Places > 0 && workload != nil &&
		workload.Template.Annotations[key] != "" {
		removal.Effects = append(removal.Effects, "A replacement gets the annotation from its template. "+
			"Remove it again if the replacement goes to an old node.")
	}
	if !isOfJob(pod) {
		return []whatif.Fix{removal}, draft.Err
	}
	wait := whatif.Fix{
		Title:   "Wait for " + u.sim.OwnerName(pod) + " to finish",
		Risk:    model.RiskLow,
		Effects: []string{"A pod that has finished no longer protects its node."},
	}
	return []whatif.Fix{wait, removal}, draft.Err
}

// harmOfDisrupting says what the eviction of a group's protected pods costs, of which some may not run again. It is
// empty if they simply move.
func (u *upgrade) harmOfDisrupting(pod *v1.Pod, g *obstacleGroup, notRunning int) string {
	name := operation.WorkloadOf(u.sim, pod).Name
	switch {
	case sim.IsDaemonOrMirrorPod(pod):
		return ""
	case notRunning > 0:
		return fmt.Sprintf("%s then loses %s for good.", name, phrase.Count(notRunning, "pod"))
	case isOfJob(pod):
		return name + " loses the work that it has done so far."
	case g.takesDown:
		return name + " is down until a replacement is Ready."
	default:
		return ""
	}
}
