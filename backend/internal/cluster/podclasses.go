package cluster

import (
	"strings"

	v1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// IsSystemPriorityClass reports whether the name is that of a PriorityClass which the API server makes itself.
func IsSystemPriorityClass(name string) bool {
	return strings.HasPrefix(name, "system-")
}

// ShowsClassesAreKnown reports whether a PriorityClass shows that the classes of the pod's cluster were imported. If
// they were, a class that the pod names and that is not there has been deleted. A system class that is younger than the
// pod shows nothing, since it comes from the sandbox's own API server.
func ShowsClassesAreKnown(class *schedulingv1.PriorityClass, pod *v1.Pod) bool {
	return !IsSystemPriorityClass(class.Name) || !class.CreationTimestamp.After(pod.CreationTimestamp.Time)
}

// PriorityClassOf makes up the PriorityClass that a pod names, from what admission has given the pod.
func PriorityClassOf(spec *v1.PodSpec) *schedulingv1.PriorityClass {
	return &schedulingv1.PriorityClass{
		ObjectMeta:       metav1.ObjectMeta{Name: spec.PriorityClassName},
		Value:            ptr.Deref(spec.Priority, 0),
		PreemptionPolicy: new(ptr.Deref(spec.PreemptionPolicy, v1.PreemptLowerPriority)),
	}
}

// RuntimeClassOf makes up the RuntimeClass that a pod names, in the same way.
func RuntimeClassOf(spec *v1.PodSpec) *nodev1.RuntimeClass {
	class := &nodev1.RuntimeClass{
		ObjectMeta: metav1.ObjectMeta{Name: ptr.Deref(spec.RuntimeClassName, "")},
		Handler:    "imported",
	}
	if spec.Overhead != nil {
		class.Overhead = &nodev1.Overhead{PodFixed: spec.Overhead}
	}
	return class
}
