package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxEvidencePods is how many pods a finding lists, and maxTracedPods how many of them have a decision to open.
const (
	maxEvidencePods = 20
	maxTracedPods   = 3
)

// Finding is a finding with what the audit needs to rank it, to fix it and to open its evidence.
type Finding struct {
	whatif.Finding
	// Records has the attempts of the evidence pods that found no node, by key.
	Records map[string]*sim.Record
	// GetsNoPod is set if no pod of the workload would come back after a restart. It is the code that a check of a
	// change has for such pods.
	GetsNoPod string
	// LimitedPool is the pool whose limit keeps the first pod of the evidence Pending, or "".
	LimitedPool string

	// about is nil for a finding about the whole cluster.
	about *Workload
	// covers are the codes of the workload's findings that would only say the same again.
	covers []string
	// pod is the key of the pod that shows the finding, if a single one does.
	pod string
	// leavesNode means that the finding shows only while the node of that pod is cordoned.
	leavesNode bool
	// lacksNode means that the finding comes of a pod with no node. lostZone is the zone whose loss it is about, or "".
	lacksNode bool
	lostZone  string
}

func newFinding(severity whatif.Severity, format string, args ...any) *Finding {
	return &Finding{Finding: whatif.Finding{Severity: severity, Message: fmt.Sprintf(format, args...)}}
}

// showPlacements lists pods as evidence, each on the node that it has.
func (f *Finding) showPlacements(w *Workload) {
	for _, pod := range w.ready[:min(len(w.ready), maxEvidencePods)] {
		outcome := whatif.PodOutcome{Pod: sim.Key(pod), Workload: w.Name, From: pod.Spec.NodeName, To: pod.Spec.NodeName}
		f.Evidence.Pods = append(f.Evidence.Pods, outcome)
	}
}

// show adds what has become of pods to a finding's evidence. The first pod gives the finding its cause.
func (a *Auditor) show(f *Finding, results ...operation.PodResult) {
	for _, result := range results[:min(len(results), maxEvidencePods-len(f.Evidence.Pods))] {
		outcome := a.words.Outcome(result)
		outcome.Tried = result.Reason == operation.Unschedulable && result.Record != nil && len(f.Records) < maxTracedPods
		if outcome.Tried {
			if f.Records == nil {
				f.Records = map[string]*sim.Record{}
			}
			f.Records[outcome.Pod] = result.Record
		}
		waitsForPod := result.Refusal != nil && len(result.Refusal.Diagnose().Unplaced) > 0
		f.lacksNode = f.lacksNode || result.Reason == operation.Unschedulable || waitsForPod
		if f.pod == "" {
			f.LimitedPool = a.words.LimitedPool(result)
			f.pod = outcome.Pod
			f.Cause = outcome.Cause
			f.Why = outcome.Headline
		}
		f.Evidence.Pods = append(f.Evidence.Pods, outcome)
	}
}

// isForLackOfRoom reports whether more or larger nodes would remove the cause.
func isForLackOfRoom(cause string) bool {
	causes := []explain.Cause{
		explain.CauseNodesFull, explain.CausePinnedNodeFull, explain.CausePodLimit, explain.CausePodTooLarge,
	}
	return slices.Contains(causes, explain.Cause(cause))
}

// Ranked returns copies of the findings, the most urgent first. A finding that another one covers is left out, and its
// code is among that one's OtherCodes.
func Ranked(findings []*Finding) []*Finding {
	byWorkload := map[*Workload][]*Finding{}
	var ranked []*Finding
	for _, f := range findings {
		byWorkload[f.about] = append(byWorkload[f.about], f)
	}
	for _, f := range findings {
		siblings := byWorkload[f.about]
		if slices.ContainsFunc(siblings, func(other *Finding) bool { return other.standsFor(f) }) {
			continue
		}
		copied := *f
		for _, other := range siblings {
			if f.standsFor(other) {
				copied.OtherCodes = append(copied.OtherCodes, other.Code)
			}
		}
		ranked = append(ranked, &copied)
	}
	Sort(ranked)
	return ranked
}

// Sort puts the most urgent findings first.
func Sort(findings []*Finding) {
	codes := whatif.AuditCodes()
	slices.SortFunc(findings, func(a, b *Finding) int {
		return cmp.Or(a.Severity.Rank()-b.Severity.Rank(), slices.Index(codes, a.Code)-slices.Index(codes, b.Code),
			cmp.Compare(b.about.priority(), a.about.priority()), b.about.size()-a.about.size(),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Workload, b.Workload))
	})
}

// standsFor reports whether the finding says all that another finding about the same workload does.
func (f *Finding) standsFor(other *Finding) bool {
	return slices.Contains(f.covers, other.Code) && f.Severity.Rank() <= other.Severity.Rank()
}
