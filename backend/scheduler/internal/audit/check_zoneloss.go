package audit

import (
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	register(check{
		code: whatif.CodeZoneLossOutage, stage: ZoneLosses, ofWorkload: findZoneOutage, fix: fixZoneOutage,
		waits: "%s is down until new nodes come, if its zone fails.",
	})
}

// maxTracedPerZone is how many of the workloads that stay down without a zone get the scheduler's reason for it.
const maxTracedPerZone = 50

// Loss is what the loss of one zone does to one workload.
type Loss struct {
	Zone string
	whatif.WorkloadImpact
	// OnTodaysNodes is the impact with no new nodes, if that differs.
	OnTodaysNodes whatif.Impact
	// shown has the evidence for a workload of which no replica survives.
	shown Finding
}

// LoseZone has the nodes of a zone fail, and returns the impact on each workload that this affects.
func (a *Auditor) LoseZone(zone string) []Loss {
	defer a.restart(a.seed)
	evacuation := operation.Evacuation{Nodes: a.zones[zone], Method: operation.Fail}
	result := operation.Evacuate(a.sim, evacuation, a.restart(a.seed))
	var losses []Loss
	traced := 0
	for _, impact := range result.Workloads {
		loss := Loss{Zone: zone}
		if culprit := impact.Culprit; culprit != nil && impact.Surviving == 0 {
			if culprit.Reason == operation.Unschedulable && traced < maxTracedPerZone {
				traced++
				culprit.Record = a.traceFailure(culprit.Pod)
			}
			if culprit.Reason != operation.Unschedulable || culprit.Record != nil {
				a.show(&loss.shown, *culprit)
			}
		}
		loss.WorkloadImpact = a.words.Impact(impact)
		losses = append(losses, loss)
	}
	return losses
}

// NoteLosses gives each workload those of the losses that are about it.
func NoteLosses(workloads []*Workload, losses []Loss) {
	byKey := map[string][]Loss{}
	for _, loss := range losses {
		key := operation.Workload{Namespace: loss.Namespace, Name: loss.Workload}.Key()
		byKey[key] = append(byKey[key], loss)
	}
	for _, w := range workloads {
		w.Losses = byKey[w.Key()]
	}
}

// traceFailure tries the Pending replacement of a pod again, and returns that attempt if it fails.
func (a *Auditor) traceFailure(pod *v1.Pod) *sim.Record {
	defer a.sim.Rollback(a.sim.Savepoint())
	options := sim.PlaceOptions{Seed: a.seed, Trace: true, NoPreemption: true}
	if placed, _ := a.sim.Place(a.sim.Pod(sim.Key(pod)), options); placed {
		return nil
	}
	return a.sim.Records()[sim.Key(pod)]
}

func (a *Auditor) lossOf(zone string) *whatif.Question {
	selector := v1.LabelTopologyZone + "=" + zone
	return &whatif.Question{Topic: whatif.TopicDrain, Selector: selector, Lose: true, Seed: a.seed}
}

// findZoneOutage finds a workload that stays down after the loss of one zone.
func findZoneOutage(a *Auditor, w *Workload) *Finding {
	i := slices.IndexFunc(w.Losses, func(loss Loss) bool { return loss.Impact == whatif.ImpactStaysDown })
	if i < 0 || w.IsJob || w.isBarePod() {
		return nil
	}
	loss := w.Losses[i]
	f := newFinding(whatif.SeverityHigh, "%s stays down if zone %s fails.", w.Name, loss.Zone)
	f.Cause = loss.Cause
	f.Why = loss.Why
	switch {
	case !w.isReplicated():
		f.Severity = whatif.SeverityMedium
		if a.onlyZoneOf(w) == loss.Zone {
			f.Why = "Its only Ready replica is there. " + f.Why
		}
	case a.onlyZoneOf(w) == loss.Zone:
		f.Why = "Every Ready replica is there. " + f.Why
		f.covers = []string{whatif.CodeOneZone, whatif.CodeSpreadDrifted}
	}
	// A pod that gives way to more important ones does what its priority asks of it.
	if a.onlyZoneOf(w) != loss.Zone {
		f.Severity = whatif.SeverityMedium
	}
	f.lacksNode = true
	f.lostZone = loss.Zone
	f.Records = loss.shown.Records
	f.Evidence = whatif.Evidence{Pods: slices.Clone(loss.shown.Evidence.Pods), Question: a.lossOf(loss.Zone)}
	if len(f.Evidence.Pods) == 0 {
		f.showPlacements(w)
	}
	return f
}

func fixZoneOutage(a *Auditor, f *Finding) (*whatif.Fix, error) {
	switch {
	case a.spansZones(f.about):
		return nil, nil
	case f.about.isReplicated():
		return fixOneZone(a, f)
	default:
		const title = "Run a second replica in another zone, if the application allows it"
		return &whatif.Fix{Title: title, Risk: model.RiskMedium}, nil
	}
}
