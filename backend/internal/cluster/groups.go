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

// IsGang is false for nil.
func (g *Group) IsGang() bool { return g != nil && g.MinCount > 0 }

// podGroup hides the version that one is stored in.
type podGroup struct {
	metav1.Object
	minCount int
}

func podGroupOf(stored metav1.Object) podGroup {
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(stored) // it has just been decoded
	minCount, _, _ := unstructured.NestedInt64(fields, "spec", "schedulingPolicy", "gang", "minCount")
	return podGroup{stored, int(minCount)}
}

func groupKeyOf(pod *v1.Pod) types.NamespacedName {
	return types.NamespacedName{Namespace: pod.Namespace, Name: ptr.Deref(ptr.Deref(pod.Spec.SchedulingGroup, v1.PodSchedulingGroup{}).PodGroupName, "")}
}

// GroupOf returns nil for a pod that is in none.
func (s *Snapshot) GroupOf(pod *v1.Pod) *Group {
	key := groupKeyOf(pod)
	minCount, exists := s.groups[key]
	if !exists && s.members[key] == 0 {
		return nil
	}
	return &Group{Name: key.Name, Exists: exists, MinCount: minCount, Members: s.members[key]}
}
