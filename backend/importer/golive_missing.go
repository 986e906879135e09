package importer

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/store"
)

// addMissingFor makes up the objects that an object refers to and that the import lacks. Admission and the controllers
// ask for them when pods are made again.
func (p *livePreparation) addMissingFor(object apiObject) error {
	switch o := object.(type) {
	case *v1.Pod:
		if err := p.addPriorityClass(o); err != nil {
			return err
		}
		if err := p.addRuntimeClass(&o.Spec); err != nil {
			return err
		}
	case *appsv1.StatefulSet, *appsv1.DaemonSet:
		if err := p.addControllerRevision(cluster.WorkloadOf(o)); err != nil {
			return err
		}
	}
	if spec := podSpecOf(object); spec != nil {
		return p.addServiceAccount(object.GetNamespace(), spec)
	}
	return nil
}

// podSpecOf returns the spec of a pod, or of the pods that an object makes. It returns nil for any other object.
func podSpecOf(object apiObject) *v1.PodSpec {
	switch o := object.(type) {
	case *v1.Pod:
		return &o.Spec
	case *batchv1.CronJob:
		return &o.Spec.JobTemplate.Spec.Template.Spec
	}
	if workload := cluster.WorkloadOf(object); workload != nil && workload.Template != nil {
		return &workload.Template.Spec
	}
	return nil
}

// addPriorityClass leaves out a class that the API server makes itself, and one that the source has deleted.
func (p *livePreparation) addPriorityClass(pod *v1.Pod) error {
	spec := &pod.Spec
	areKnown := slices.ContainsFunc(p.priorityClasses, func(class *schedulingv1.PriorityClass) bool {
		return cluster.ShowsClassesAreKnown(class, pod)
	})
	if areKnown || cluster.IsSystemPriorityClass(spec.PriorityClassName) {
		return nil
	}
	return p.addIfMissing(kinds.PriorityClass, cluster.PriorityClassOf(spec), "made up from the pods that name one.")
}

func (p *livePreparation) addRuntimeClass(spec *v1.PodSpec) error {
	if p.hasRuntimeClasses {
		return nil
	}
	return p.addIfMissing(kinds.RuntimeClass, cluster.RuntimeClassOf(spec), "made up from the pods that name one.")
}

func (p *livePreparation) addServiceAccount(namespace string, spec *v1.PodSpec) error {
	name := cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	if name == "default" {
		return nil // a controller makes it
	}
	account := &v1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	return p.addIfMissing(kinds.ServiceAccount, account, "made up, empty, for the pods that name one.")
}

// addIfMissing adds an object, and counts it under a note with the given text. It does nothing if the object exists
// already, or has no name because nothing named one.
func (p *livePreparation) addIfMissing(kind *kinds.Kind, object apiObject, text string) error {
	if object.GetName() == "" {
		return nil
	}
	key := kind.Key(object.GetNamespace(), object.GetName())
	if p.keys.Has(key) {
		return nil
	}
	o, err := madeUp(kind, object)
	if err != nil {
		return err
	}
	p.keys.Insert(key)
	p.changes = append(p.changes, store.Object{Key: key, Value: o.value})
	p.noteCounts[liveNote{noun: kind.Name, text: text}]++
	return nil
}
