package tracer

import (
	"context"
	"maps"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedlab/schedlab/backend/trace"
)

// wait is a stretch of the binding cycle whose length is up to something outside the scheduler.
type wait struct {
	point, node string
	since       time.Time
}

// timed runs one extension point and adds it to the pod's attempt.
func (p *profile) timed(pod *v1.Pod, point string, plugins []string, run func() *fwk.Status) *fwk.Status {
	r, start := p.tracer.find(pod.UID), time.Now()
	if r == nil {
		return run()
	}
	r.waiting.Store(&wait{point: point, node: r.Node, since: start})
	status := run()
	r.waiting.Store(nil)
	r.step(point, plugins, status, start)
	return status
}

func (p *profile) RunReservePluginsReserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	if state.IsPodGroupSchedulingCycle() {
		return p.Framework.RunReservePluginsReserve(ctx, state, pod, node) // it is taken back, and done again if the group is whole
	}
	status := p.timed(pod, "Reserve", namesOf(p.plugins.Reserve, nil), func() *fwk.Status {
		return p.Framework.RunReservePluginsReserve(ctx, state, pod, node)
	})
	if r := p.tracer.find(pod.UID); r != nil && status.IsSuccess() {
		r.Remarks = append(r.Remarks, p.facts.Allocations(pod, node)...)
	}
	return status
}

func (p *profile) RunReservePluginsUnreserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) {
	if state.IsPodGroupSchedulingCycle() {
		p.Framework.RunReservePluginsUnreserve(ctx, state, pod, node)
		return
	}
	p.timed(pod, "Unreserve", namesOf(p.plugins.Reserve, nil), func() *fwk.Status {
		p.Framework.RunReservePluginsUnreserve(ctx, state, pod, node)
		return nil
	})
}

func (p *profile) RunPermitPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) (waits map[string]time.Duration, _ *fwk.Status) {
	status := p.timed(pod, "Permit", namesOf(p.plugins.Permit, nil), func() (status *fwk.Status) {
		waits, status = p.Framework.RunPermitPlugins(ctx, state, pod, node)
		return status
	})
	if r := p.tracer.find(pod.UID); r != nil {
		for _, plugin := range slices.Sorted(maps.Keys(waits)) {
			r.Waits = append(r.Waits, trace.Wait{Plugin: plugin, Timeout: waits[plugin]})
		}
	}
	return waits, status
}

func (p *profile) WaitOnPermit(ctx context.Context, pod *v1.Pod) *fwk.Status {
	if !p.WillWaitOnPermit(ctx, pod) {
		return p.Framework.WaitOnPermit(ctx, pod)
	}
	return p.timed(pod, "WaitOnPermit", namesOf(p.plugins.Permit, nil), func() *fwk.Status {
		return p.Framework.WaitOnPermit(ctx, pod)
	})
}

func (p *profile) RunPreBindPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	return p.timed(pod, "PreBind", namesOf(p.plugins.PreBind, state.GetSkipPreBindPlugins()), func() *fwk.Status {
		return p.Framework.RunPreBindPlugins(ctx, state, pod, node)
	})
}

func (p *profile) RunBindPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	r, start := p.tracer.find(pod.UID), time.Now()
	status := p.Framework.RunBindPlugins(ctx, state, pod, node)
	if r != nil {
		r.step("Bind", namesOf(p.plugins.Bind, nil), status, start)
	}
	return status
}

// RunPostBindPlugins closes a successful attempt. RunBindPlugins cannot, since an extender's bind bypasses it.
func (p *profile) RunPostBindPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) {
	p.Framework.RunPostBindPlugins(ctx, state, pod, node)
	r := p.tracer.take(p, pod)
	defer p.tracer.closed()
	r.Outcome, r.Node = trace.Bound, node
	p.tracer.finish(r)
}
