package facts

import (
	"cmp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedlab/schedlab/backend/trace"
)

// shortages takes the list of resources from the plugin's reasons, so that it honours the
// profile's ignored resources and those served by device claims.
func (g *Gatherer) shortages(f *trace.Finding, node fwk.NodeInfo) []trace.Fact {
	var facts []trace.Fact
	for _, r := range g.requests {
		if !slices.Contains(f.Reasons, "Insufficient "+r.Resource) {
			continue
		}
		fact := room(trace.Shortage, v1.ResourceName(r.Resource), node)
		fact.Need = r.Amount
		if g.itemised++; g.itemised <= maxItemised {
			fact.Pods = largestRequests(v1.ResourceName(r.Resource), node)
		}
		facts = append(facts, fact)
	}
	if slices.Contains(f.Reasons, "Too many pods") {
		limit := int64(node.GetAllocatable().GetAllowedPodNumber())
		facts = append(facts, trace.Fact{
			Kind: trace.Shortage, Subject: string(v1.ResourcePods), Need: 1, Free: limit - int64(len(node.GetPods())), Total: limit,
		})
	}
	return facts
}

func room(kind trace.Kind, name v1.ResourceName, node fwk.NodeInfo) trace.Fact {
	total := amountIn(node.GetAllocatable(), name)
	return trace.Fact{Kind: kind, Subject: string(name), Free: total - amountIn(node.GetRequested(), name), Total: total}
}

func amountIn(r fwk.Resource, name v1.ResourceName) int64 {
	switch name {
	case v1.ResourceCPU:
		return r.GetMilliCPU()
	case v1.ResourceMemory:
		return r.GetMemory()
	case v1.ResourceEphemeralStorage:
		return r.GetEphemeralStorage()
	default:
		return r.GetScalarResources()[name]
	}
}

func largestRequests(name v1.ResourceName, node fwk.NodeInfo) []trace.Share {
	amount := func(p fwk.PodInfo) int64 { return amountIn(p.CalculateResource().Resource, name) }
	pods := slices.SortedFunc(slices.Values(node.GetPods()), func(a, b fwk.PodInfo) int {
		return cmp.Or(cmp.Compare(amount(b), amount(a)), strings.Compare(a.GetPod().Name, b.GetPod().Name))
	})
	var shares []trace.Share
	for _, p := range pods[:min(len(pods), maxShares)] {
		share := shareOf(p.GetPod())
		if share.Amount = amount(p); share.Amount == 0 {
			break
		}
		peak, running := partsOf(p.GetPod(), name)
		if i := slices.IndexFunc(peak, func(p trace.Part) bool { return p.Role == trace.Init }); i >= 0 {
			share.Init, share.Running = peak[i].Container, running
		}
		shares = append(shares, share)
	}
	return shares
}
