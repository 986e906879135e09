package cluster

import (
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// Group is a PodGroup that exists, or that pods name. MinCount is 0 unless it is a gang.
type Group struct {
	Name              string
	Exists            bool
	MinCount, Members int
}

// podGroup hides the version that one is stored in.
type podGroup struct{ metav1.Object }

func (s *Snapshot) group(namespace, name string) *Group {
	key := types.NamespacedName{Namespace: namespace, Name: name}
	if s.groups[key] == nil {
		s.groups[key] = &Group{Name: name}
	}
	return s.groups[key]
}

func (s *Snapshot) addGroup(stored podGroup) {
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(stored.Object) // it has just been decoded
	minCount, _, _ := unstructured.NestedInt64(fields, "spec", "schedulingPolicy", "gang", "minCount")
	g := s.group(stored.GetNamespace(), stored.GetName())
	g.Exists, g.MinCount = true, int(minCount)
}

func groupNameOf(pod *v1.Pod) string {
	return ptr.Deref(ptr.Deref(pod.Spec.SchedulingGroup, v1.PodSchedulingGroup{}).PodGroupName, "")
}

// GroupOf returns nil for a pod that is in none.
func (s *Snapshot) GroupOf(pod *v1.Pod) *Group {
	return s.groups[types.NamespacedName{Namespace: pod.Namespace, Name: groupNameOf(pod)}]
}
