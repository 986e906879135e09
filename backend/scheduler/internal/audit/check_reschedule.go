package audit

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	register(check{
		code: whatif.CodeCannotReschedule, stage: Trials, ofWorkload: findNoWayBack, fix: fixNoWayBack,
		waits: "A pod of %s that has to move waits for a new node.",
	})
}

// findNoWayBack finds a workload whose pods run now, and would not run again if they were deleted or had to move.
func findNoWayBack(a *Auditor, w *Workload) *Finding {
	if w.IsJob || len(w.ready) == 0 {
		return nil
	}
	if w.isBarePod() {
		f := newFinding(whatif.SeverityLow, "%s is lost for good if its node is drained or fails.", w.Name)
		f.Cause = string(explain.CauseNoController)
		f.Why = "No controller owns it, so nothing makes it again."
		f.showPlacements(w)
		f.Evidence.Question = &whatif.Question{Topic: whatif.TopicDrain, Nodes: w.nodes(), Seed: a.seed}
		return f
	}
	if f := a.findFailedRestarts(w); f != nil || w.isDaemonSet() || len(a.nodes) < 2 {
		return f
	}
	return a.findNoOtherNode(w)
}

// findFailedRestarts deletes each pod by itself.
func (a *Auditor) findFailedRestarts(w *Workload) *Finding {
	pods := w.ready
	if w.isDaemonSet() {
		pods = sim.Filter(pods, func(pod *v1.Pod) bool { return !isInPassingState(a.sim.Node(pod.Spec.NodeName)) })
	}
	f := &Finding{}
	failed, isRefused := 0, false
	for i, pod := range pods {
		// The pods of a workload are all valid, or none is.
		result, isStuck := a.replace(pod, replacing{validates: i == 0 && w.object != nil, traces: failed < maxTracedPods})
		if !isStuck {
			continue
		}
		if failed < maxTracedPods {
			a.show(f, result)
		}
		failed++
		if i == 0 && result.Absence != nil {
			f.Cause, f.Why = a.words.Refusal(result.Absence.Refusal)
			isRefused = true
			failed = len(pods)
			break
		}
	}
	switch {
	case failed == 0:
		return nil
	case failed < len(pods):
		f.Severity = whatif.SeverityMedium
		f.Message = fmt.Sprintf("%d of the %d running pods of %s would not come back after a restart.",
			failed, len(w.ready), w.Name)
	default:
		f.Severity = whatif.SeverityHigh
		f.Message = w.Name + " runs now, but a pod that is deleted or evicted would not come back."
		f.covers = []string{whatif.CodeRolloutDeadlock, whatif.CodeHPAMaxDoesNotFit, whatif.CodeZoneLossOutage}
		f.GetsNoPod = whatif.CodeNewPending
		if isRefused {
			f.GetsNoPod = whatif.CodeNeverCreated
		}
	}
	if !w.isDaemonSet() {
		node := f.Evidence.Pods[0].From
		f.Evidence.Question = &whatif.Question{Topic: whatif.TopicDrain, Nodes: []string{node}, Seed: a.seed}
	}
	return f
}

// isInPassingState reports whether a node is starting, failing or leaving. It need not take a DaemonSet's pod again.
func isInPassingState(node *v1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint v1.Taint) bool {
		return cluster.StateOfTaint(taint.Key) != cluster.NoPassingState
	})
}

// findNoOtherNode moves one pod off its node. A replica that waits for its node because of its own disk or its own rule
// on spreading works as intended, as long as other replicas serve.
func (a *Auditor) findNoOtherNode(w *Workload) *Finding {
	pod := w.ready[0]
	result, isStuck := a.replace(pod, replacing{leavesNode: true, traces: true})
	if !isStuck {
		return nil
	}
	f := newFinding(whatif.SeverityMedium, "%s can run on no other node than %s.", w.Name, pod.Spec.NodeName)
	a.show(f, result)
	if len(w.nodes()) > 1 {
		if !isForLackOfRoom(f.Cause) || slices.ContainsFunc(w.pods, sim.IsUnbound) {
			return nil
		}
		f.Severity = whatif.SeverityLow
		f.Message = fmt.Sprintf("No other node has room for the pod of %s on %s.", w.Name, pod.Spec.NodeName)
	}
	f.Why = "During a drain of that node: " + f.Why
	f.leavesNode = true
	f.Evidence.Question = &whatif.Question{Topic: whatif.TopicDrain, Nodes: []string{pod.Spec.NodeName}, Seed: a.seed}
	return f
}

// replacing says how a pod is replaced.
type replacing struct{ leavesNode, validates, traces bool }

// replace deletes one pod of the audited cluster, and places its replacement. It reports whether the API server refuses
// that or no node takes it. A pod that waits for anything else, such as another scheduler, is not judged.
func (a *Auditor) replace(pod *v1.Pod, how replacing) (result operation.PodResult, isStuck bool) {
	options := a.restart(a.seed)
	if how.leavesNode {
		if a.sim.TemplateNamesNode(pod) {
			return operation.PodResult{Pod: pod, Reason: operation.TemplateNamesNode}, true
		}
		a.sim.UpdateNode(pod.Spec.NodeName, sim.Cordon)
	}
	replacement := a.sim.Evict(a.sim.Pod(sim.Key(pod)))
	if replacement == nil {
		result = operation.ResultOf(a.sim, pod)
		return result, result.Absence.Cause == sim.Refused
	}
	if how.validates {
		if err := a.sim.Validate(replacement); err != nil {
			absence := &sim.Absence{Pod: pod, Cause: sim.Refused, Refusal: err}
			return operation.PodResult{Pod: pod, Reason: operation.NotReplaced, Absence: absence}, true
		}
	}
	if !sim.IsUnbound(replacement) || a.sim.IsGated(replacement) && !a.hasLostItsProfile(replacement) {
		return result, false
	}
	options.MinimalScoring = true
	if placed, _ := a.sim.Place(replacement, options); placed {
		return result, false
	}
	if a.Autoscaler != nil && a.Autoscaler.Grow([]*v1.Pod{replacement}, options) {
		return result, false
	}
	if how.traces {
		options.Trace = true
		a.sim.Place(replacement, options)
	}
	result = operation.ResultOf(a.sim, pod)
	return result, result.Reason == operation.Unschedulable
}

// hasLostItsProfile reports whether a new scheduler configuration has no profile for an ordinary pod.
func (a *Auditor) hasLostItsProfile(pod *v1.Pod) bool {
	return a.HasNewConfig && pod.Spec.SchedulerName == v1.DefaultSchedulerName && !a.sim.HasProfileFor(pod)
}

func fixNoWayBack(a *Auditor, f *Finding) (*whatif.Fix, error) {
	if f.about.isBarePod() {
		return &whatif.Fix{Title: "Run the pod from a Deployment, a StatefulSet or a Job", Risk: model.RiskLow}, nil
	}
	result, _ := a.replace(a.sim.Pod(f.pod), replacing{leavesNode: f.leavesNode, validates: f.about.object != nil})
	if result.Reason == operation.Unschedulable {
		found, err := a.fixesFor(f.pod)
		// The cordon is only the audit's, and to lift it mends nothing.
		i := slices.IndexFunc(found, func(candidate whatif.Fix) bool {
			return candidate.Tested && (!f.leavesNode || !strings.Contains(candidate.Commands, "uncordon"))
		})
		if i < 0 {
			return nil, err
		}
		return &found[i], err
	}
	if !f.about.canRollOut() {
		return nil, nil
	}
	return a.fixChange(f.about, edited(f.about, restartTemplate(f.about)))
}
