package engine

import (
	"context"
	"errors"
	"time"

	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/scheduler/internal/settings"
	"github.com/schedlab/schedlab/backend/scheduler/internal/tracer"
	"github.com/schedlab/schedlab/backend/trace"
)

// errFits ends a scheduling cycle once it has chosen a node, before anything is reserved.
var errFits = errors.New("the pod fits")

// judge sends a dry attempt for each Pending pod that the scheduler would try. Each sees the cluster as it
// was given: a pod that fits takes no room from the next. So pods that are alike get the same attempt, which
// spares a search for victims that takes a tenth of a second among 30,000 pods.
func judge(ctx context.Context, parent *wire.Parent, cfg *settings.Config, w *world) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	w.order()
	b, err := build(ctx, cfg, w)
	if err != nil {
		return err
	}
	b.FailureHandler = func(context.Context, framework.Framework, *framework.QueuedPodInfo, *fwk.Status, *fwk.NominatingInfo, time.Time) {
	}
	var last *trace.Attempt
	tracer.Install(b.Scheduler, cfg.Profiles, parent.Start.Scheduler.ConfigID, func(a *trace.Attempt) { last = dry(a) })
	choose := b.SchedulePod
	b.SchedulePod = func(ctx context.Context, f framework.Framework, state fwk.CycleState, info *framework.QueuedPodInfo) (scheduler.ScheduleResult, error) {
		result, err := choose(ctx, f, state, info)
		if err == nil {
			err = errFits
		}
		return result, err
	}
	if err := b.start(ctx, w); err != nil {
		return err
	}
	for _, twins := range twinsAmong(b.SchedulingQueue.PodsInActiveQ(), len(cfg.Extenders) == 0) {
		// A term that cannot be parsed is left out, as the queue does it.
		info, _ := framework.NewPodInfo(twins[0])
		b.NextEntity = func(klog.Logger) (framework.QueuedEntityInfo, error) {
			return &framework.QueuedPodInfo{PodInfo: info}, nil
		}
		last = nil
		b.ScheduleOne(ctx)
		for i := 0; last != nil && i < len(twins); i++ {
			last.Pod.Name, last.Pod.UID = twins[i].Name, string(twins[i].UID)
			if err := parent.SendAttempt(last, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func dry(a *trace.Attempt) *trace.Attempt {
	a.Dry = true
	switch a.Outcome {
	case trace.Refused:
		a.Outcome, a.Message = trace.Fits, ""
	case trace.Preempting:
		a.Outcome = trace.WouldPreempt
	}
	return a
}
