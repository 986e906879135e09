package manifest

import (
	"reflect"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedlab/schedlab/backend/internal/karpenterapi"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/manifest/yamldoc"
	"github.com/schedlab/schedlab/backend/problem"
)

// writtenNodePool has all the fields that the manifest of a NodePool may have.
type writtenNodePool struct {
	metav1.TypeMeta
	Metadata metav1.ObjectMeta         `json:"metadata"`
	Spec     karpenterapi.NodePoolSpec `json:"spec"`
	Status   map[string]any            `json:"status"`
}

// checkNodePool refuses what a cluster with Karpenter would. A sandbox's own definition of the kind takes anything.
func (r *stepReader) checkNodePool(object Object) {
	var pool writtenNodePool
	if !r.Decode(yamldoc.Document{Source: object.Source, Value: object.Object}, &pool) {
		return
	}
	earlier := mistakesBeforeEdit(object)
	for _, mistake := range pool.Spec.Validate() {
		if !slices.ContainsFunc(earlier, func(other *field.Error) bool { return other.Error() == mistake.Error() }) {
			r.Refuse(object.At(mistake.Field, "%s: %s", object, problem.WithSpelling(mistake.Error())))
		}
	}
}

// mistakesBeforeEdit returns what was already wrong with a NodePool of which only the changes are applied.
func mistakesBeforeEdit(object Object) field.ErrorList {
	edits, err := writer.UnpackEdits(object.GetAnnotations()[writer.EditAnnotation])
	if err != nil {
		return nil // it is no edit
	}
	var original karpenterapi.NodePool
	if karpenterapi.Convert(&unstructured.Unstructured{Object: edits[0].Original}, &original) != nil {
		return nil
	}
	return original.Spec.Validate()
}

// checkNodeClass checks those fields of a node class that Schedlab reads, and drops the others. Only its cloud knows
// them, and its userData may hold secrets.
func (r *stepReader) checkNodeClass(kind *kinds.Kind, object Object) {
	r.Check(object.Source, "metadata", object.Object["metadata"], reflect.TypeFor[metav1.ObjectMeta]())
	spec := karpenterapi.Reduce(kind, object.Unstructured).Object["spec"]
	r.Check(object.Source, "spec", spec, reflect.TypeFor[karpenterapi.NodeClassSpec]())
	if spec != nil {
		object.Object["spec"] = spec
	}
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", v1.LastAppliedConfigAnnotation)
}
