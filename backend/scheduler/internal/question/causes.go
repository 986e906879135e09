package question

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/budget"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file gives each outcome its cause. Package budget has those of a blocked pod, and package explain those of a pod
// that is Pending or was never created. The others are here, and in docs/drains.md.

const (
	causeRefused          = string(explain.CauseRefused)
	causeStuckTerminating = "stuck-terminating"
	causeNamesNode        = "template-names-node"
)

var reasonCauses = map[operation.Reason]string{
	operation.DiskAttachedElsewhere: "disk-attached-elsewhere",
	operation.PlacedOnDeadNode:      "placed-on-dead-node",
	operation.NotEvicted:            "evictions-stopped",
	operation.WaitsForPredecessor:   string(explain.CauseEarlierReplica),
	operation.ToleratesCordon:       "tolerates-cordon",
	operation.ToleratesFailure:      "tolerates-failure",
	operation.TemplateNamesNode:     causeNamesNode,
}

var absenceCauses = map[sim.AbsenceCause]string{
	sim.NoController:      string(explain.CauseNoController),
	sim.JobFailed:         string(explain.CauseJobFailed),
	sim.StillTerminating:  causeStuckTerminating,
	sim.Refused:           causeRefused,
	sim.NamedNodeUnusable: causeNamesNode,
}

// causeOf returns the code and the headline for a pod that is blocked or does not run. Both are empty for any other.
func (r *request) causeOf(result operation.PodResult) (cause, headline string) {
	switch {
	case result.Reason == operation.BlockedByBudget:
		diagnosis := result.Refusal.Diagnose()
		return string(diagnosis.Cause), diagnosis.Headline()
	case result.Reason == operation.Unschedulable && result.Record != nil:
		diagnosis := result.Record.Diagnosis()
		if why := r.whyNoNewNode(result); why != "" {
			return string(diagnosis.Cause), phrase.Headline(why + " " + diagnosis.Headline)
		}
		return string(diagnosis.Cause), diagnosis.Headline
	case result.Reason == operation.Unschedulable:
		cause = string(r.causeOfUntried(result.Pod))
	case result.Reason == operation.NotReplaced:
		cause = absenceCauses[result.Absence.Cause]
	default:
		cause = reasonCauses[result.Reason]
	}
	if cause == "" {
		return "", ""
	}
	return cause, phrase.Headline(r.why(result))
}

// causeOfUntried returns the code for a Pending pod that has no traced attempt.
func (r *request) causeOfUntried(pod *v1.Pod) explain.Cause {
	switch {
	case !r.sim.HasProfileFor(pod):
		return explain.CauseOtherScheduler
	case len(pod.Spec.SchedulingGates) > 0:
		return explain.CauseSchedulingGate
	case pod.Spec.SchedulingGroup != nil:
		return explain.CauseGroupIncomplete
	case len(pod.Spec.ResourceClaims) > 0:
		return explain.CauseDeviceClaim
	default:
		return explain.CauseNotTriedYet
	}
}

// whyBlocked gives the cause of a refusal. If the budget waits for a pod that has no node, it says why that is.
func (r *request) whyBlocked(refusal *budget.Refusal) string {
	diagnosis := refusal.Diagnose()
	diagnosis.Details = slices.Insert(diagnosis.Details, 0, r.whyAwaitedPodIsPending(diagnosis))
	return diagnosis.Why()
}

// whyAwaitedPodIsPending is about the first such pod. It is empty if there is none, or its attempt was not traced.
func (r *request) whyAwaitedPodIsPending(diagnosis budget.Diagnosis) string {
	if len(diagnosis.Unplaced) == 0 {
		return ""
	}
	result := operation.ResultOf(r.sim, diagnosis.Unplaced[0])
	if result.Reason != operation.Unschedulable || result.Record == nil {
		return ""
	}
	why := cmp.Or(r.whyNoNewNode(result), result.Record.Diagnosis().Headline)
	if len(diagnosis.Unplaced) > 1 {
		return "For " + result.Pod.Name + ": " + why
	}
	return why
}

// traceAwaitedPods tries the pods that were Pending before the drain and that a budget waits for, so that the answer
// can say why they have no node. It places none of them.
func (r *request) traceAwaitedPods(blocked []operation.PodResult, options sim.PlaceOptions) {
	options.NoPreemption = true
	for _, result := range blocked {
		unplaced := result.Refusal.Diagnose().Unplaced
		if len(unplaced) == 0 || !r.sim.HasUnchanged(unplaced[0]) || r.sim.Records()[sim.Key(unplaced[0])] != nil {
			continue
		}
		before := r.sim.Savepoint()
		if placed, _ := r.sim.Place(unplaced[0], options); placed {
			delete(r.sim.Records(), sim.Key(unplaced[0]))
		}
		r.sim.Rollback(before)
	}
}

// blockingBudgets sums the blocked pods up by budget and cause.
func blockingBudgets(blocked []operation.PodResult) []whatif.BlockingBudget {
	var budgets []whatif.BlockingBudget
	for _, result := range blocked {
		diagnosis := result.Refusal.Diagnose()
		key, cause := sim.Key(result.Refusal.Budget()), string(diagnosis.Cause)
		i := slices.IndexFunc(budgets, func(b whatif.BlockingBudget) bool { return b.Budget == key && b.Cause == cause })
		if i < 0 {
			i = len(budgets)
			budgets = append(budgets, whatif.BlockingBudget{Budget: key, Cause: cause, Headline: diagnosis.Headline()})
		}
		budgets[i].Pods++
	}
	return budgets
}

// drainCause returns the code and the headline of the worst thing that an evacuation runs into. What keeps a drain from
// finishing comes first. Both are empty if every pod moves.
func (r *request) drainCause(result operation.EvacuationResult) (cause, headline string) {
	needsAction := slices.DeleteFunc(slices.Clone(result.Blocked), func(blocked operation.PodResult) bool {
		return blocked.Refusal.Diagnose().Cause == budget.WaitsForOperator
	})
	// Pods that wait for their predecessor only follow it.
	stranded := slices.DeleteFunc(slices.Clone(result.Stranded), func(stranded operation.PodResult) bool {
		return stranded.Reason == operation.WaitsForPredecessor
	})
	var pods []operation.PodResult
	var lead string
	switch {
	case len(needsAction) > 0:
		pods, lead = needsAction, "The drain stops at "+needsAction[0].Pod.Name+"."
	case len(result.Terminating) > 0 && r.evacuationMethod() == operation.Drain:
		return causeStuckTerminating, phrase.Headline(r.whyTerminating(result.Terminating[0]))
	case len(stranded) > 0:
		pods, lead = stranded, stranded[0].Pod.Name+" has no place to run."
	case len(result.Stranded) > 0:
		pods, lead = result.Stranded, result.Stranded[0].Pod.Name+" stays down."
	case len(result.Lost) > 0:
		pods, lead = result.Lost, result.Lost[0].Pod.Name+" is lost for good."
	case len(result.Blocked) > 0:
		pods, lead = result.Blocked, "The drain waits at "+result.Blocked[0].Pod.Name+"."
	default:
		return "", ""
	}
	cause, headline = r.causeOf(pods[0])
	if refusal := pods[0].Refusal; refusal != nil {
		headline = phrase.Headline(phrase.Sentences(headline, r.whyAwaitedPodIsPending(refusal.Diagnose())))
	}
	// The pod's name gives way to its cause, if both do not fit.
	if withLead := phrase.Headline(lead + " " + headline); len(withLead) > len(lead) {
		headline = withLead
	}
	return cause, headline
}

// whyTerminating says why a drain waits in vain for a pod to go.
func (r *request) whyTerminating(pod *v1.Pod) string {
	waits := "The drain does not finish: " + pod.Name + " stays Terminating"
	finalizer := slices.IndexFunc(pod.Finalizers, standin.IsForeignFinalizer)
	switch {
	case r.sim.IsDown(pod.Spec.NodeName):
		return waits + ", because its node is down. Delete the node, or give it the taint " + v1.TaintNodeOutOfService + "."
	case finalizer >= 0:
		return waits + " until the finalizer " + pod.Finalizers[finalizer] + " is removed."
	default:
		return waits + ", long after its grace period. Its kubelet has not stopped it."
	}
}
