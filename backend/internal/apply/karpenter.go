package apply

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedlab/schedlab/backend/internal/karpenterapi"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
)

// This file lets a step have Karpenter's NodePools and node classes in a sandbox that lacks their definitions.

var (
	nodePools   = resourceOf(kinds.NodePool)
	definitions = clusterScoped(
		schema.GroupVersion{Group: "apiextensions.k8s.io", Version: "v1"},
		"customresourcedefinitions", "CustomResourceDefinition")
)

// poolKindOf returns the kind of a NodePool or a node class, and nil for any other object. Only Karpenter makes
// NodeClaims.
func poolKindOf(object *unstructured.Unstructured) *kinds.Kind {
	if kind := kinds.KarpenterForGVK(object.GroupVersionKind()); kind != kinds.NodeClaim {
		return kind
	}
	return nil
}

// planPoolDefinitions plans a definition for each NodePool and node class among the unserved objects that has none.
// It returns the objects that are still to be planned. A preview writes no definition, and so plans these as new.
func (r *stepRun) planPoolDefinitions(ctx context.Context, unserved []manifest.Object) ([]manifest.Object, error) {
	var rest []manifest.Object
	for _, object := range unserved {
		kind := poolKindOf(object.Unstructured)
		if kind == nil || r.hasCRDFor(object) {
			rest = append(rest, object)
			continue
		}
		isDefined, err := r.exists(ctx, definitions, "", kind.DefinitionName())
		switch {
		case err != nil:
		case isDefined: // the user's own definition, which lacks this version
			rest = append(rest, object)
		case r.previewing:
			err = r.previewAsNew(object, kind)
		default:
			rest = append(rest, object)
			err = r.planDefinition(object, kind)
		}
		if err != nil {
			return nil, err
		}
	}
	return rest, nil
}

func (r *stepRun) previewAsNew(object manifest.Object, kind *kinds.Kind) error {
	p, err := r.addToPlan(object, resourceOf(kind))
	if p != nil {
		p.after = p.Unstructured
	}
	return err
}

func (r *stepRun) planDefinition(neededBy manifest.Object, kind *kinds.Kind) error {
	definition := manifest.Object{Unstructured: karpenterapi.Definition(kind), Source: neededBy.Source}
	p, err := r.addToPlan(definition, definitions)
	if p != nil {
		p.implied = true
		p.note = "a stand-in for Karpenter's own"
	}
	return err
}

// whyPoolIsSkipped explains that one of Karpenter's objects has an API version that Schedlab does not read. It is empty
// for any other object.
func whyPoolIsSkipped(object manifest.Object) string {
	kind := kinds.KarpenterNamed(object.GetKind())
	gvk := object.GroupVersionKind()
	if kind == nil || kind.Group != gvk.Group || slices.Contains(kind.Versions, gvk.Version) {
		return ""
	}
	return fmt.Sprintf("Schedlab reads the kind %s only as %s", kind.Name, kind.PreferredGVK().GroupVersion())
}

// undefaultedPoolFields are the fields of a NodePool's spec that decide which nodes it launches, and have no default.
var undefaultedPoolFields = []string{
	"limits", "weight", "replicas", "template.metadata.labels", "template.spec.taints", "template.spec.startupTaints",
}

// warnOfUnstatedPoolFields is warnOfUnstatedFields for a NodePool.
func (r *stepRun) warnOfUnstatedPoolFields(p *plannedObject, current *unstructured.Unstructured) {
	if current.GetAnnotations()[v1.LastAppliedConfigAnnotation] != "" {
		return
	}
	var unstated []string
	for _, name := range undefaultedPoolFields {
		path := strings.Split("spec."+name, ".")
		stored, _, _ := unstructured.NestedFieldNoCopy(current.Object, path...)
		written, isStated, _ := unstructured.NestedFieldNoCopy(p.Object.Object, path...)
		storedFields, isMapping := stored.(map[string]any)
		storedItems, isList := stored.([]any)
		switch {
		case stored == nil, isList && len(storedItems) == 0, isStated && written == nil:
		case isMapping:
			fields, _ := written.(map[string]any)
			keys := slices.Sorted(maps.Keys(storedFields))
			unstated = append(unstated, unstatedFields(storedFields, fields, name+".", keys)...)
		case !isStated:
			unstated = append(unstated, name)
		}
	}
	if len(unstated) > 0 {
		r.warnings.add(p.Object, "spec", fmt.Sprintf("it keeps %s, which the manifest lacks. ", phrase.List(unstated))+
			adviceOnUnstatedFields)
	}
}
