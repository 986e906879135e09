package explain

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// gap is the nodes that a DaemonSet selects but has no pod for, because of a taint.
type gap struct {
	daemonSet string
	// nodes read like "node-c (dedicated=db:NoSchedule)".
	nodes []string
}

func (g gap) sentence() string {
	if len(g.nodes) == 0 {
		return ""
	}
	return fmt.Sprintf("DaemonSet %s has no pod at all, not even a Pending one, for %s: it makes none where it does not tolerate a taint.", g.daemonSet, phrase.List(g.nodes))
}

// daemonGap is empty for any other workload, and for none.
func (e *Explainer) daemonGap(w *cluster.Workload) gap {
	if w == nil || w.Kind != "DaemonSet" || !w.Observed {
		return gap{}
	}
	if known, ok := e.daemonGaps.Load(w.GetUID()); ok {
		return known.(gap)
	}
	// The controller adds tolerations to the template's, so a pod that it made knows best.
	tolerations, served := w.Template.Spec.Tolerations, map[string]bool{}
	for _, pod := range e.cluster.PodsOf(w.GetUID()) {
		tolerations, served[pod.Spec.NodeName] = pod.Spec.Tolerations, true
	}
	selects := nodeaffinity.NewRequiredNodeAffinity(w.Template.Spec.NodeSelector, w.Template.Spec.Affinity)
	result := gap{daemonSet: w.GetName()}
	for _, node := range e.cluster.Nodes {
		if selected, _ := selects.Match(node); !selected || served[node.Name] {
			continue
		}
		i := slices.IndexFunc(node.Spec.Taints, func(t v1.Taint) bool {
			return t.Effect != v1.TaintEffectPreferNoSchedule && t.Key != v1.TaintNodeUnschedulable &&
				!corev1helpers.TolerationsTolerateTaint(klog.Background(), tolerations, &t, true)
		})
		if i >= 0 {
			result.nodes = append(result.nodes, fmt.Sprintf("%s (%s)", node.Name, node.Spec.Taints[i].ToString()))
		}
	}
	e.daemonGaps.Store(w.GetUID(), result)
	return result
}
