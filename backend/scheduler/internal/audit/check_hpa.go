package audit

import (
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	register(check{
		code: whatif.CodeHPAMaxDoesNotFit, stage: Trials, ofWorkload: findMaxTooHigh, fix: fixMaxTooHigh,
		waits: "%s reaches the maximum of its HPA only with new nodes.",
	})
}

// firstGrowth is the most replicas that the first trial of a workload adds. Each further trial adds four times as many,
// since maxReplicas is often far above anything that could fit. maxFixedShortfall is the most replicas without a place
// for which a fix is searched.
const firstGrowth, maxFixedShortfall = 200, 100

// maxGrownShortfall is the most replicas without a place for which the pools are asked for nodes.
const maxGrownShortfall = 2000

// findMaxTooHigh finds a workload that cannot grow to the maximum of its HorizontalPodAutoscaler, even if no other
// workload grows.
func findMaxTooHigh(a *Auditor, w *Workload) *Finding {
	target, most := a.autoscaled(w)
	if target == nil {
		return nil
	}
	fault, fitting := a.grow(w, target, most)
	if fault == nil {
		return nil
	}
	f := newFinding(whatif.SeverityMedium, "%s can grow to only %d of the %d replicas that its HPA allows.",
		w.Name, fitting, most)
	if !a.showFault(f, *fault) {
		return nil
	}
	f.lacksNode = f.lacksNode && most-fitting <= maxGrownShortfall
	scaled := []whatif.ScaleTarget{{Workload: target.Path(), Replicas: min(most, fitting+firstGrowth)}}
	f.Evidence.Question = &whatif.Question{Topic: whatif.TopicScale, Scale: scaled, Seed: a.seed}
	return f
}

// grow scales a workload up to at most that many replicas. If they do not all fit, it returns why, and how many do.
func (a *Auditor) grow(w *Workload, target *operation.Scalable, most int) (_ *operation.Fault, fitting int) {
	for replicas, growth := target.Replicas, firstGrowth; replicas < most; growth *= 4 {
		replicas = min(most, target.Replicas+growth)
		if fault := a.faultOf(w, target.With(replicas), a.seed, true); fault != nil {
			return fault, fault.Rollout.After.Placed + target.Replicas - target.Current.Desired
		}
	}
	return nil, most
}

// autoscaled returns the workload as its autoscaler scales it, and that one's maximum. It returns nil if there is none.
func (a *Auditor) autoscaled(w *Workload) (target *operation.Scalable, most int) {
	if a.autoscalers == nil {
		a.autoscalers = append([]*autoscalingv2.HorizontalPodAutoscaler{}, a.sim.Autoscalers()...)
	}
	for _, autoscaler := range a.autoscalers {
		ref := autoscaler.Spec.ScaleTargetRef
		if autoscaler.Namespace != w.Namespace || w.object == nil {
			continue
		}
		if ref.Kind+" "+ref.Name == w.Name || ref.Kind == w.object.Kind && ref.Name == w.object.GetName() {
			return operation.ScalableOf(a.sim, w.object), int(autoscaler.Spec.MaxReplicas)
		}
	}
	return nil, 0
}

func fixMaxTooHigh(a *Auditor, f *Finding) (*whatif.Fix, error) {
	target, most := a.autoscaled(f.about)
	if _, fitting := a.grow(f.about, target, most); most-fitting > maxFixedShortfall {
		title := fmt.Sprintf("Make sure that %d more replicas can get a place, or lower maxReplicas", most-fitting)
		return &whatif.Fix{Title: title, Risk: model.RiskLow}, nil
	}
	return a.fixChange(f.about, target.With(most))
}
