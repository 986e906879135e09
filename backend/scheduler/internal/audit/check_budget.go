package audit

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/budget"
	"github.com/schedlab/schedlab/backend/scheduler/internal/drainfix"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	register(check{
		code: whatif.CodeBudgetBlocksDrain, stage: Trials, ofWorkload: findBlockedDrain, fix: fixBlockedDrain,
		waits: "A drain waits for a new node for %s.",
	})
}

// findBlockedDrain finds a workload with a pod that its budgets do not let go, and drains that pod's node to show it.
func findBlockedDrain(a *Auditor, w *Workload) *Finding {
	i := slices.IndexFunc(w.pods, func(pod *v1.Pod) bool {
		return a.sim.Node(pod.Spec.NodeName) != nil && !w.isDaemonSet() && a.sim.RefusesEviction(pod)
	})
	if i < 0 {
		return nil
	}
	node := w.pods[i].Spec.NodeName
	blocked := a.drain(w, node).Blocked
	if len(blocked) == 0 {
		return nil
	}
	f := newFinding(whatif.SeverityMedium, "A drain of %s would stop at %s.", node, w.Name)
	switch blocked[0].Refusal.Diagnose().Cause {
	case budget.WaitsForOperator, budget.Stale:
		return nil // the budget's controller is about to let the pod go
	case budget.NeverAllows, budget.SeveralBudgets, budget.CannotCount:
		f.Message = "No node with a pod of " + w.Name + " can be drained."
		if !w.IsJob {
			f.Severity = whatif.SeverityHigh
		}
	}
	a.show(f, blocked...)
	f.Evidence.Question = &whatif.Question{Topic: whatif.TopicDrain, Nodes: []string{node}, Seed: a.seed}
	return f
}

// drain drains a node. Of the blocked pods, the result has only those of the workload.
func (a *Auditor) drain(w *Workload, node string) operation.EvacuationResult {
	evacuation := operation.Evacuation{Nodes: []string{node}, Method: operation.Drain}
	result := operation.Evacuate(a.sim, evacuation, a.restart(a.seed))
	result.Blocked = slices.DeleteFunc(result.Blocked, func(blocked operation.PodResult) bool {
		return operation.WorkloadOf(a.sim, blocked.Pod).Key() != w.Key()
	})
	return result
}

func fixBlockedDrain(a *Auditor, f *Finding) (*whatif.Fix, error) {
	nodes := f.Evidence.Question.Nodes
	found, err := drainfix.Find(a.sim, drainfix.Drain{
		Nodes:       nodes,
		Result:      a.drain(f.about, nodes[0]),
		IsOneOfMany: true,
		Reset:       func() sim.PlaceOptions { return a.restart(a.seed) },
	}, ignoreProgress)
	return bestOf(found.Fixes), err
}
