package writer

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/internal/builtin"
)

// ToUnstructured converts an object of a built-in type, and sets its apiVersion and kind. It panics on any other type.
func ToUnstructured(object runtime.Object) *unstructured.Unstructured {
	kinds, _, kindErr := builtin.Scheme().ObjectKinds(object)
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if kindErr != nil || err != nil {
		panic(fmt.Sprintf("manifest: a %T is no built-in object", object))
	}
	converted := &unstructured.Unstructured{Object: fields}
	converted.SetGroupVersionKind(kinds[0])
	return converted
}

// Annotate sets one annotation of an object.
func Annotate(object *unstructured.Unstructured, key, value string) {
	annotations := object.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[key] = value
	object.SetAnnotations(annotations)
}

// ConditionOf returns the entry of that type in an object's status.conditions, or nil if there is none.
func ConditionOf(object *unstructured.Unstructured, conditionType string) map[string]any {
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	for _, entry := range conditions {
		condition, _ := entry.(map[string]any)
		if condition["type"] == conditionType {
			return condition
		}
	}
	return nil
}
