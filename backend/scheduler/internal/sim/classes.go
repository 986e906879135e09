package sim

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	schedulinghelpers "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// This file supplies the classes that the real cluster has and that an import may lack. Admission would otherwise
// refuse every new pod that names one.

// addSystemPriorityClasses adds the classes that every API server makes itself.
func (s *Simulator) addSystemPriorityClasses() {
	informer := s.informers.Scheduling().V1().PriorityClasses().Informer()
	for _, class := range schedulinghelpers.SystemPriorityClasses() {
		if getObject[schedulingv1.PriorityClass](informer, class.Name) == nil {
			class.PreemptionPolicy = new(v1.PreemptLowerPriority)
			storeObject(informer, class.Name, class)
		}
	}
}

// addMissingClasses makes up the PriorityClass and the RuntimeClass of a pod of the initial cluster, if the import has
// left out that kind. If it has not, a missing class has been deleted, and stays missing.
func (s *Simulator) addMissingClasses(pod *v1.Pod) {
	if pod.Spec.PriorityClassName != "" {
		s.addMissingPriorityClass(pod)
	}
	if ptr.Deref(pod.Spec.RuntimeClassName, "") != "" {
		s.addMissingRuntimeClass(pod)
	}
}

func (s *Simulator) addMissingPriorityClass(pod *v1.Pod) {
	informer := s.informers.Scheduling().V1().PriorityClasses().Informer()
	name := pod.Spec.PriorityClassName
	if getObject[schedulingv1.PriorityClass](informer, name) != nil {
		return
	}
	if slices.ContainsFunc(listObjects[*schedulingv1.PriorityClass](informer), func(c *schedulingv1.PriorityClass) bool {
		return isStored(c) && cluster.ShowsClassesAreKnown(c, pod)
	}) {
		return
	}
	s.hasDerivedObjects = true
	storeObject(informer, name, cluster.PriorityClassOf(&pod.Spec))
}

func (s *Simulator) addMissingRuntimeClass(pod *v1.Pod) {
	informer := s.informers.Node().V1().RuntimeClasses().Informer()
	name := *pod.Spec.RuntimeClassName
	if getObject[nodev1.RuntimeClass](informer, name) != nil {
		return
	}
	if slices.ContainsFunc(listObjects[metav1.Object](informer), isStored) {
		return
	}
	s.hasDerivedObjects = true
	storeObject(informer, name, cluster.RuntimeClassOf(&pod.Spec))
}

// isStored reports whether an object comes from the session, and was not made up in this file.
func isStored(object metav1.Object) bool { return object.GetResourceVersion() != "" }
