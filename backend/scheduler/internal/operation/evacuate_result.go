package operation

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// EvacuationResult sorts the pods by what has become of them.
type EvacuationResult struct {
	// Workloads are those of which a Ready pod has stopped, the worst first. DaemonSets and mirror pods are none.
	Workloads []WorkloadImpact
	// Moved have a replacement that runs on another node.
	Moved []PodResult
	// Stranded have no place to run. Their replacement is Pending, never starts, is back on one of the nodes or has yet
	// to be created, or they cannot leave at all.
	Stranded []PodResult
	// Blocked are still on their nodes because of a PodDisruptionBudget.
	Blocked []PodResult
	// Lost were deleted and will never be replaced. The pods of a Job that has failed are among them, on any node.
	Lost []PodResult
	// Preempted are pods of other nodes that had to make room.
	Preempted []PodResult
	// Staying are the DaemonSet pods and the mirror pods.
	Staying []PodResult
	// Terminating are the pods that are still on the nodes although they have been deleted.
	Terminating []*v1.Pod
	// FreedByDeleting are the pods that would run once the failed nodes were deleted, on the given nodes. They are from
	// Stranded, or had been waiting already.
	FreedByDeleting []PodResult
	// HarmedByDeleting are the pods that those would preempt, and the pods of the Jobs that the deletion would fail.
	HarmedByDeleting []PodResult
	// AssumedReady are pods that were not Ready. A budget has allowed an eviction only because their replacements are.
	AssumedReady []*v1.Pod
	// Health is that of the zones after a failure. It is nil for any other method.
	Health standin.ClusterHealth
}

// Harmed returns the pods that have stopped, and have not simply moved.
func (r EvacuationResult) Harmed() []PodResult { return slices.Concat(r.Stranded, r.Lost, r.Preempted) }

func (e *evacuator) result() EvacuationResult {
	r := e.podResults()
	r.Workloads = worstFirst(e.meter.impacts(r.Harmed()))
	return r
}

// podResults returns the result without its Workloads.
func (e *evacuator) podResults() EvacuationResult {
	r := EvacuationResult{Health: e.health, AssumedReady: e.meter.assumedReady}
	for _, pod := range e.evicted {
		result := e.resultOf(pod)
		switch {
		case result.IsLost():
			r.Lost = append(r.Lost, result)
		case !result.Runs():
			r.Stranded = append(r.Stranded, result)
		case slices.Contains(e.nodes, result.Node):
			result.Reason = ToleratesCordon
			r.Stranded = append(r.Stranded, result)
		default:
			r.Moved = append(r.Moved, result)
		}
	}
	listed := e.evictedKeys.Clone()
	r.Preempted = e.preempted(listed)
	r.Lost = append(r.Lost, e.lostWithTheirJobs(listed)...)
	for _, pod := range e.blocked {
		if !listed.Has(sim.Key(pod)) {
			r.Blocked = append(r.Blocked, e.resultOfBlocked(pod))
		}
	}
	for _, pod := range e.staying {
		if sim.IsDaemonOrMirrorPod(pod) {
			r.Staying = append(r.Staying, e.resultOfStaying(pod))
		} else if !listed.Has(sim.Key(pod)) {
			r.Stranded = append(r.Stranded, e.resultOfStaying(pod))
		}
	}
	for _, node := range e.nodes {
		r.Terminating = append(r.Terminating, e.sim.TerminatingOn(node)...)
	}
	return r
}

// preempted returns the victims of the evacuation's preemptions that are not listed yet, and adds their keys to listed.
func (e *evacuator) preempted(listed sets.Set[string]) []PodResult {
	var results []PodResult
	for _, preemption := range e.sim.Preemptions()[e.earlierPreemptions:] {
		if key := sim.Key(preemption.Victim); !listed.Has(key) {
			listed.Insert(key)
			result := e.resultOf(preemption.Victim)
			result.PreemptedBy = preemption.By
			results = append(results, result)
		}
	}
	return results
}

// lostWithTheirJobs is like preempted, for the pods of the Jobs that the evacuation has made fail.
func (e *evacuator) lostWithTheirJobs(listed sets.Set[string]) []PodResult {
	var results []PodResult
	for _, absence := range e.sim.Absences() {
		key := sim.Key(absence.Pod)
		if absence.Cause == sim.JobFailed && !listed.Has(key) && !e.earlierAbsences.Has(absence) {
			listed.Insert(key)
			results = append(results, ResultOf(e.sim, absence.Pod))
		}
	}
	return results
}

// resultOf is ResultOf for a pod that was deleted, whose replacement a StatefulSet may not have created yet.
func (e *evacuator) resultOf(pod *v1.Pod) PodResult {
	result := ResultOf(e.sim, pod)
	if result.Reason != Unschedulable {
		return result
	}
	result.Predecessor = e.sim.UnreadyPredecessor(e.sim.Pod(sim.Key(pod)))
	if result.Predecessor != nil {
		result.Reason = WaitsForPredecessor
	}
	return result
}

func (e *evacuator) resultOfBlocked(pod *v1.Pod) PodResult {
	result := ResultOf(e.sim, pod)
	result.Reason = BlockedByBudget
	result.Refusal = e.refusals[sim.Key(pod)]
	return result
}

func (e *evacuator) resultOfStaying(pod *v1.Pod) PodResult {
	result := ResultOf(e.sim, pod)
	switch {
	case sim.IsMirrorPod(pod):
		result.Reason = MirrorPod
	case sim.IsDaemonOrMirrorPod(pod):
		result.Reason = DaemonSetPod
	case e.health != nil && !e.evictsFrom(pod.Spec.NodeName):
		result.Reason = NotEvicted
	case e.sim.TemplateNamesNode(pod):
		result.Reason = TemplateNamesNode
	default:
		result.Reason = ToleratesFailure
	}
	return result
}
