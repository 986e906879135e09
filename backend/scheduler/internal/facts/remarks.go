package facts

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/dynamic-resource-allocation/resourceclaim"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// Remarks returns what is worth knowing about the chosen node and its runner-up. Scoring may be nil.
func (g *Gatherer) Remarks(chosen string, scoring *trace.Scoring) []trace.Remark {
	var remarks []trace.Remark
	add := func(node string, facts []trace.Fact) {
		for _, fact := range facts {
			remarks = append(remarks, trace.Remark{Node: node, Fact: fact})
		}
	}
	winner := g.node(chosen)
	if winner == nil {
		return nil // an extender may name a node that does not exist
	}
	add(chosen, g.tolerated(winner.Node()))
	add(chosen, g.outOfScope(winner))
	add(chosen, g.lateClaims())
	add(chosen, g.standing(winner))
	if scoring == nil {
		return remarks
	}
	if len(g.pod.Spec.TopologySpreadConstraints) == 0 && !slices.Contains(scoring.Skipped, names.PodTopologySpread) {
		add(chosen, []trace.Fact{{Kind: trace.DefaultSpread}})
	}
	if i := scoring.RunnerUp(chosen); i >= 0 {
		if runnerUp := g.node(scoring.Nodes[i]); runnerUp != nil {
			add(scoring.Nodes[i], g.standing(runnerUp))
		}
	}
	return remarks
}

func (g *Gatherer) tolerated(node *v1.Node) []trace.Fact {
	var facts []trace.Fact
	if node.Spec.Unschedulable {
		facts = append(facts, trace.Fact{Kind: trace.Cordoned})
	}
	for _, taint := range node.Spec.Taints {
		if taint.Key != v1.TaintNodeUnschedulable && taint.Effect != v1.TaintEffectPreferNoSchedule && g.tolerates(g.pod.Spec.Tolerations, &taint) {
			facts = append(facts, trace.Fact{Kind: trace.Taint, Subject: taint.ToString()})
		}
	}
	return facts
}

// standing gathers what the in-tree score plugins look at.
func (g *Gatherer) standing(info fwk.NodeInfo) []trace.Fact {
	node := info.Node()
	facts := []trace.Fact{room(trace.Room, v1.ResourceCPU, info), room(trace.Room, v1.ResourceMemory, info)}
	for _, taint := range node.Spec.Taints {
		if taint.Effect == v1.TaintEffectPreferNoSchedule && !g.tolerates(g.pod.Spec.Tolerations, &taint) {
			facts = append(facts, trace.Fact{Kind: trace.SoftTaint, Subject: taint.ToString()})
		}
	}
	if a := g.pod.Spec.Affinity; a != nil && a.NodeAffinity != nil {
		for _, term := range a.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			if all := requirementsOf(term.Preference, "", 0); len(all) > 0 && len(unmet([][]requirement{all}, node)) == 0 {
				facts = append(facts, trace.Fact{Kind: trace.Preferred, Want: describeTerm(term.Preference), Total: int64(term.Weight)})
			}
		}
	}
	return facts
}

// Allocations are the devices that Reserve has just set aside for the pod.
func (s *Source) Allocations(pod *v1.Pod, node string) (remarks []trace.Remark) {
	for i := 0; i < len(pod.Spec.ResourceClaims) && s.handle.SharedDRAManager() != nil; i++ {
		claims := s.handle.SharedDRAManager().ResourceClaims()
		name, _, err := resourceclaim.Name(pod, &pod.Spec.ResourceClaims[i])
		if err != nil || name == nil {
			continue
		}
		claim, err := claims.Get(pod.Namespace, *name)
		if err != nil {
			continue
		}
		if allocation := cmp.Or(claim.Status.Allocation, claims.GetPendingAllocation(claim.UID)); allocation != nil && len(allocation.Devices.Results) > 0 {
			var devices []string
			for _, result := range allocation.Devices.Results {
				devices = append(devices, result.Device)
			}
			remarks = append(remarks, trace.Remark{Node: node, Fact: trace.Fact{
				Kind: trace.Allocated, Subject: pod.Spec.ResourceClaims[i].Name, Have: phrase.Every(devices), Source: allocation.Devices.Results[0].Driver,
			}})
		}
	}
	return remarks
}
