package tracer

import (
	"context"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	policy "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/preemption"

	"github.com/schedlab/schedlab/backend/trace"
)

func (p *profile) RunPostFilterPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, statuses fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	r, start := p.tracer.cycle.Load(), time.Now()
	result, status := p.Framework.RunPostFilterPlugins(ctx, state, pod, statuses)
	r.step("PostFilter", namesOf(p.plugins.PostFilter, nil), status, start)
	if r.Preemption == nil {
		return result, status
	}
	slices.SortFunc(r.Preemption.Candidates, func(a, b trace.Candidate) int { return strings.Compare(a.Node, b.Node) })
	if status.IsSuccess() && result != nil && result.NominatingInfo != nil {
		for _, c := range r.Preemption.Candidates {
			if c.Node == result.NominatedNodeName {
				r.Preemption.Node, r.Preemption.Victims = c.Node, c.Victims
			}
		}
	}
	return result, status
}

// victimFinder watches DefaultPreemption's dry runs.
type victimFinder struct {
	preemption.Interface
	tracer *Tracer
}

// PodEligibleToPreemptOthers is where every preemption begins.
func (f *victimFinder) PodEligibleToPreemptOthers(ctx context.Context, pod *v1.Pod, nominated *fwk.Status) (bool, string) {
	eligible, why := f.Interface.PodEligibleToPreemptOthers(ctx, pod, nominated)
	found := &trace.Preemption{}
	switch {
	case eligible:
	case pod.Spec.PreemptionPolicy != nil && *pod.Spec.PreemptionPolicy == v1.PreemptNever:
		found.Ineligible = trace.PolicyNever
	default:
		found.Ineligible = trace.AwaitingVictims
	}
	if r := f.tracer.cycle.Load(); r != nil {
		r.Preemption = found
	}
	return eligible, why
}

func (f *victimFinder) SelectVictimsOnNode(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo, possible []*preemption.DomainVictim, budgets []*policy.PodDisruptionBudget) ([]*v1.Pod, int, *fwk.Status) {
	victims, violations, status := f.Interface.SelectVictimsOnNode(ctx, state, pod, node, possible, budgets)
	r := f.tracer.cycle.Load()
	if r == nil {
		return victims, violations, status
	}
	c := trace.Candidate{Node: node.Node().Name, BudgetViolations: violations}
	if violations == 0 {
		budgets = nil
	}
	c.Victims = victimsOf(victims, budgets)
	if !status.IsSuccess() && status.Plugin() != "" {
		c.Obstacle = findingOf(status.Plugin(), status)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Preemption.Candidates = append(r.Preemption.Candidates, c)
	return victims, violations, status
}

// victimsOf names, for each pod, the budgets that the whole set of evictions overdraws.
func victimsOf(pods []*v1.Pod, budgets []*policy.PodDisruptionBudget) []trace.Victim {
	var victims []trace.Victim
	for _, pod := range pods {
		victims = append(victims, trace.Victim{Pod: pod.Namespace + "/" + pod.Name, UID: string(pod.UID), Priority: corev1helpers.PodPriority(pod)})
	}
	for _, budget := range budgets {
		selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
		if err != nil || selector.Empty() {
			continue
		}
		var covered []int
		for i, pod := range pods {
			if pod.Namespace == budget.Namespace && selector.Matches(labels.Set(pod.Labels)) {
				covered = append(covered, i)
			}
		}
		if len(covered) > int(budget.Status.DisruptionsAllowed) {
			for _, i := range covered {
				victims[i].Budgets = append(victims[i].Budgets, budget.Name)
			}
		}
	}
	return victims
}
