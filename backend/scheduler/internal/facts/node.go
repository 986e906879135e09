package facts

import (
	"fmt"

	v1 "k8s.io/api/core/v1"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/version"
	ndf "k8s.io/component-helpers/nodedeclaredfeatures"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/util"

	"github.com/schedlab/schedlab/backend/trace"
)

func (g *Gatherer) tolerates(tolerations []v1.Toleration, taint *v1.Taint) bool {
	return corev1helpers.TolerationsTolerateTaint(klog.FromContext(g.ctx), tolerations, taint, g.features.EnableTaintTolerationComparisonOperators)
}

// taints lists every taint that keeps the pod off the node. The plugin stops at the first, and names none.
func (g *Gatherer) taints(node *v1.Node) []trace.Fact {
	var facts []trace.Fact
	for i := range node.Spec.Taints {
		taint := &node.Spec.Taints[i]
		if taint.Effect != v1.TaintEffectPreferNoSchedule && !g.tolerates(g.pod.Spec.Tolerations, taint) {
			facts = append(facts, trace.Fact{Kind: trace.Taint, Subject: taint.ToString(), Have: g.nearToleration(taint)})
		}
	}
	return facts
}

// nearToleration says what is covered by a toleration that misses the taint only in effect or in value.
func (g *Gatherer) nearToleration(taint *v1.Taint) string {
	for _, t := range g.pod.Spec.Tolerations {
		anyEffect := t
		anyEffect.Effect = ""
		switch {
		case t.TolerationSeconds != nil && taint.Effect != v1.TaintEffectNoExecute:
			// Admission gives every pod these, so they say nothing about what the user meant.
		case g.tolerates([]v1.Toleration{anyEffect}, taint):
			return "effect " + string(t.Effect)
		case t.Key == taint.Key:
			return fmt.Sprintf("value %q", t.Value)
		}
	}
	return ""
}

func (g *Gatherer) ports(node fwk.NodeInfo) []trace.Fact {
	var facts []trace.Fact
	for _, want := range util.GetHostPorts(g.pod) {
		for _, other := range node.GetPods() {
			taken := fwk.HostPortInfo{}
			for _, p := range util.GetHostPorts(other.GetPod()) {
				taken.Add(p.HostIP, string(p.Protocol), p.HostPort)
			}
			if taken.CheckConflict(want.HostIP, string(want.Protocol), want.HostPort) {
				facts = append(facts, trace.Fact{
					Kind: trace.Port, Subject: fmt.Sprintf("%d/%s", want.HostPort, want.Protocol), Pods: []trace.Share{shareOf(other.GetPod())},
				})
				break
			}
		}
	}
	return facts
}

func (g *Gatherer) missingFeatures(node fwk.NodeInfo) []trace.Fact {
	target, err := utilversion.Parse(version.Get().String())
	if err != nil {
		return nil
	}
	needed, err := ndf.DefaultFramework.InferForPodScheduling(&ndf.PodInfo{Spec: &g.pod.Spec}, target)
	if err != nil {
		return nil
	}
	match, err := ndf.DefaultFramework.MatchNodeFeatureSet(needed, node.GetNodeDeclaredFeatures())
	if err != nil {
		return nil
	}
	var facts []trace.Fact
	for _, name := range match.UnsatisfiedRequirements {
		facts = append(facts, trace.Fact{Kind: trace.Feature, Subject: name})
	}
	return facts
}
