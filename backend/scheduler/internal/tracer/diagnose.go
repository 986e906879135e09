package tracer

import (
	"context"
	"slices"

	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedlab/schedlab/backend/scheduler/internal/facts"
	"github.com/schedlab/schedlab/backend/trace"
)

// probe is one filter, prepared for the diagnostic pass.
type probe struct {
	fwk.FilterPlugin
	// order is the filter's place in the profile.
	order int
	// early is set if the plugin's PreFilter rejects the pod for every node.
	early      *trace.Finding
	extensions fwk.PreFilterExtensions
}

// diagnose runs the filters that the scheduler did not reach, and returns the state it used.
//
// That state is new, never a clone: the device and volume plugins' entries clone to themselves,
// and an extra Filter call on them can make PostFilter deallocate a claim.
func (r *record) diagnose(ctx context.Context, all, nodes []fwk.NodeInfo) fwk.CycleState {
	defer r.profile.tracer.rehearse()()
	state := framework.NewCycleState()
	probes := r.prepare(ctx, state, all)
	r.profile.Parallelizer().Until(ctx, len(nodes), func(i int) {
		first := r.Nodes[i].Rejection
		if first == nil {
			return
		}
		reached := slices.Index(r.Filters, first.Plugin)
		if reached < 0 && !first.Early {
			return // an extender, so every filter passed
		}
		nodeState, node := r.withNominated(ctx, state, probes, nodes[i])
		for _, p := range probes {
			switch {
			case p.Name() == first.Plugin, p.order < reached && !first.Early:
			case p.early != nil:
				r.Nodes[i].Also = append(r.Nodes[i].Also, *p.early)
			default:
				if status := p.Filter(ctx, nodeState, r.pod, node); status.IsRejected() {
					r.Nodes[i].Also = append(r.Nodes[i].Also, *findingOf(p.Name(), status))
				}
			}
		}
	}, "Diagnosis")
	return state
}

// prepare calls each PreFilter by itself, so that one that rejects the pod does not hide the rest.
func (r *record) prepare(ctx context.Context, state fwk.CycleState, all []fwk.NodeInfo) []probe {
	preFilters := namesOf(r.profile.plugins.PreFilter, nil)
	var probes []probe
	for order, name := range r.Filters {
		filter, ok := r.profile.instances[name].(fwk.FilterPlugin)
		if !ok {
			continue
		}
		p := probe{FilterPlugin: filter, order: order}
		if pre, ok := filter.(fwk.PreFilterPlugin); ok && slices.Contains(preFilters, name) {
			switch _, status := pre.PreFilter(ctx, state, r.pod, all); {
			case status.IsSuccess():
				p.extensions = pre.PreFilterExtensions()
			case !status.IsRejected():
				continue
			default:
				p.early = findingOf(name, status)
				p.early.Early = true
			}
		}
		probes = append(probes, p)
	}
	return probes
}

// withNominated counts in the pods that the node is kept for, as the scheduler does.
func (r *record) withNominated(ctx context.Context, state fwk.CycleState, probes []probe, node fwk.NodeInfo) (fwk.CycleState, fwk.NodeInfo) {
	node, nominated := facts.WithNominated(r.profile, r.pod, node)
	if len(nominated) == 0 {
		return state, node
	}
	state = state.Clone()
	for _, other := range nominated {
		for _, p := range probes {
			if p.extensions != nil {
				p.extensions.AddPod(ctx, state, r.pod, other, node)
			}
		}
	}
	return state, node
}
