package tracer

import (
	"context"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/trace"
)

// A PodGroup's members are tried one after the other in one cycle, and then all bound or all turned down.
// Their attempts share one trace.Group, which is complete before the first of them is closed.

// RunPlacementFeasiblePlugins is called before the first member, and after each.
func (p *profile) RunPlacementFeasiblePlugins(ctx context.Context, state fwk.PlacementCycleState, group fwk.PodGroupInfo, progress framework.PlacementProgress) *fwk.Status {
	status := p.Framework.RunPlacementFeasiblePlugins(ctx, state, group, progress)
	t, waiting := p.tracer, len(group.GetUnscheduledPods())
	if t.rehearsing.Load() || group.GetPodGroup() == nil {
		return status
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if progress.Remaining == waiting {
		t.group = &trace.Group{Name: group.GetName(), Waiting: waiting, Running: progress.Scheduled}
		if gang := group.GetPodGroup().Spec.SchedulingPolicy.Gang; gang != nil {
			t.group.MinCount = int(gang.MinCount)
		}
	}
	t.group.Tried, t.group.Fit, t.group.Whole = waiting-progress.Remaining, progress.Scheduled-t.group.Running, status.IsSuccess()
	return status
}

// RunPodGroupPostFilterPlugins tries the members again and again, without victims in the way.
func (p *profile) RunPodGroupPostFilterPlugins(ctx context.Context, state *framework.CycleState, group fwk.PodGroupInfo, again fwk.PodGroupSchedulingFunc) (*fwk.PodGroupPostFilterResult, *fwk.Status) {
	defer p.tracer.rehearse()()
	result, status := p.Framework.RunPodGroupPostFilterPlugins(ctx, state, group, again)
	p.tracer.mu.Lock()
	defer p.tracer.mu.Unlock()
	if g := p.tracer.group; g != nil && g.Name == group.GetName() {
		g.Preempts = status.IsSuccess()
	}
	return result, status
}

// groupOf returns nil unless the pod's group is the one that was tried last. The lock is held.
func (t *Tracer) groupOf(pod *v1.Pod) *trace.Group {
	if pod.Spec.SchedulingGroup != nil && t.group != nil && t.group.Name == ptr.Deref(pod.Spec.SchedulingGroup.PodGroupName, "") {
		return t.group
	}
	return nil
}
