package apply

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Editable returns what a person can set of an object: no status but a node's size, and none of the
// server's bookkeeping. It keeps the UID, by which Apply knows the result for an edit of that object.
func Editable(object *unstructured.Unstructured) *unstructured.Unstructured {
	object = object.DeepCopy()
	dropBookkeeping(object)
	status, _ := object.Object["status"].(map[string]any)
	delete(object.Object, "status")
	for _, field := range []string{"capacity", "allocatable"} {
		if size := status[field]; size != nil && object.GetKind() == nodes.kind {
			_ = unstructured.SetNestedField(object.Object, size, "status", field) // status is a map, or absent
		}
	}
	return object
}

func dropBookkeeping(object *unstructured.Unstructured) {
	for _, field := range []string{"resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "managedFields", "selfLink"} {
		unstructured.RemoveNestedField(object.Object, "metadata", field)
	}
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", v1.LastAppliedConfigAnnotation)
	if annotations, found, _ := unstructured.NestedMap(object.Object, "metadata", "annotations"); found && len(annotations) == 0 {
		object.SetAnnotations(nil)
	}
}
