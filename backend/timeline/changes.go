package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

func (l *log) pod(was, is *v1.Pod) {
	if was == nil {
		text := "Created with no workload behind it."
		if owner := metav1.GetControllerOfNoCopy(is); owner != nil {
			text = "Created by " + owner.Kind + " " + owner.Name + "."
		}
		l.add(true, Created, text)
		was = &v1.Pod{}
	}
	leaving := func(pod *v1.Pod) bool {
		return pod == nil || pod.DeletionTimestamp != nil || cluster.Disruption(pod) != nil
	}
	if is != nil {
		l.add(len(is.Spec.SchedulingGates) < len(was.Spec.SchedulingGates), Changed, "A scheduling gate was removed.")
		l.add(was.Spec.NodeName != is.Spec.NodeName, Bound, "Bound to "+is.Spec.NodeName+".")
		l.add(!cluster.Finished(was) && cluster.Finished(is) && !leaving(is), Finished, string(is.Status.Phase)+", and holds no resources now.")
	}
	switch {
	case leaving(was) || !leaving(is):
	case is != nil && cluster.Disruption(is) != nil:
		l.add(true, Evicted, cluster.Disruption(is).Message)
	default:
		l.add(true, Deleted, "Deleted.")
	}
}

func (l *log) node(was, is *v1.Node) {
	switch {
	case is == nil:
		l.add(true, Deleted, "Deleted.")
	case was == nil:
		l.add(true, Created, "Added with "+sizeOf(is)+".")
	default:
		// A new node has no conditions until its kubelet reports, which is no recovery.
		reported := len(was.Status.Conditions) > 0
		l.add(reported && cluster.Ready(was) && !cluster.Ready(is), Changed, "Became NotReady.")
		l.add(reported && !cluster.Ready(was) && cluster.Ready(is), Changed, "Became Ready again.")
		l.add(!was.Spec.Unschedulable && is.Spec.Unschedulable, Changed, "Cordoned.")
		l.add(was.Spec.Unschedulable && !is.Spec.Unschedulable, Changed, "Uncordoned.")
		l.add(!equality.Semantic.DeepEqual(was.Status.Allocatable, is.Status.Allocatable), Changed, "Resized to "+sizeOf(is)+".")
		l.marks("taint", taintsOf(was), taintsOf(is))
		if !maps.Equal(was.Labels, is.Labels) {
			l.marks("label", labelsOf(was), labelsOf(is))
		}
	}
}

func sizeOf(node *v1.Node) string {
	var amounts []string
	for _, name := range []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory} {
		amounts = append(amounts, phrase.Quantity(string(name), trace.Amount(name, node.Status.Allocatable[name])))
	}
	return phrase.List(amounts)
}

// taintsOf leaves out those that only mirror a cordon or a condition, and evict nothing.
func taintsOf(node *v1.Node) (taints []string) {
	for _, taint := range node.Spec.Taints {
		if !strings.HasPrefix(taint.Key, "node.kubernetes.io/") || taint.Effect == v1.TaintEffectNoExecute {
			taints = append(taints, taint.ToString())
		}
	}
	return taints
}

// labelsOf leaves out the deprecated twins that the node controller adds by itself.
func labelsOf(node *v1.Node) (labels []string) {
	for _, key := range slices.Sorted(maps.Keys(node.Labels)) {
		if !strings.HasPrefix(key, "beta.kubernetes.io/") {
			labels = append(labels, key+"="+node.Labels[key])
		}
	}
	return labels
}

func (l *log) marks(noun string, was, is []string) {
	for _, mark := range was {
		l.add(!slices.Contains(is, mark), Changed, "Lost the "+noun+" "+mark+".")
	}
	for _, mark := range is {
		l.add(!slices.Contains(was, mark), Changed, "Got the "+noun+" "+mark+".")
	}
}

func (l *log) workload(was, is *cluster.Workload) {
	// The others' counts are not settings: they follow from nodes and from completions.
	scalable := cmp.Or(was, is).Scalable()
	switch {
	case is == nil:
		l.add(true, Deleted, "Deleted.")
	case was == nil && scalable:
		l.add(true, Created, "Created with "+phrase.Count(is.Desired, "replica")+".")
	case was == nil:
		l.add(true, Created, "Created.")
	case was.GetGeneration() != is.GetGeneration():
		l.add(scalable && was.Desired != is.Desired, Changed, fmt.Sprintf("Scaled from %d to %d.", was.Desired, is.Desired))
		l.add(!equality.Semantic.DeepEqual(was.Template, is.Template), Changed, "Its pod template changed.")
	}
}
