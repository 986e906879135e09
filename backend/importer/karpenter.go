package importer

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/schedlab/schedlab/backend/internal/karpenterapi"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/store"
)

// This file imports Karpenter's custom resources. What package karpenterapi does not list is dropped, and not redacted.

// decodeOfKarpenter is decode for one of Karpenter's kinds.
func decodeOfKarpenter(kind *kinds.Kind, version string, raw []byte, now time.Time) (importedObject, error) {
	whole := &unstructured.Unstructured{}
	if err := kjson.Unmarshal(raw, &whole.Object); err != nil {
		return importedObject{}, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	whole.SetGroupVersionKind(kind.GVK(version))
	object := karpenterapi.Reduce(kind, whole)
	if err := karpenterapi.Convert(object, karpenterapi.New(kind)); err != nil {
		return importedObject{}, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	if err := completeMetadata(kind, object, now); err != nil {
		return importedObject{}, err
	}
	o := importedObject{
		kind:            kind,
		name:            object.GetName(),
		uid:             object.GetUID(),
		resourceVersion: whole.GetResourceVersion(),
		created:         object.GetCreationTimestamp().Time,
	}
	if kind == kinds.NodePool && !reflect.DeepEqual(withoutNulls(whole.Object["spec"]), object.Object["spec"]) {
		o.hasUnreadFields = true
	}
	dropUnlistedAnnotations(object, "metadata", "annotations")
	dropUnlistedAnnotations(object, "spec", "template", "metadata", "annotations")
	err := recordStatedSpec(object, statedSpec(whole))
	if err == nil {
		o.value, err = json.Marshal(object.Object)
	}
	return o, err
}

// withoutNulls removes the fields that are null from a value of JSON, in place.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, field any) bool { return withoutNulls(field) == nil })
	case []any:
		for _, item := range value {
			withoutNulls(item)
		}
	}
	return value
}

func dropUnlistedAnnotations(object *unstructured.Unstructured, path ...string) {
	field, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	annotations, _ := field.(map[string]any)
	maps.DeleteFunc(annotations, func(key string, _ any) bool { return !keptAnnotations.Has(key) })
	if len(annotations) == 0 {
		unstructured.RemoveNestedField(object.Object, path...)
	}
}

// withoutAbsentKarpenterKinds spares a cluster without Karpenter a list of the kinds that it does not have.
func withoutAbsentKarpenterKinds(rows []model.KindCount) []model.KindCount {
	return slices.DeleteFunc(rows, func(row model.KindCount) bool {
		return row.State == model.KindAbsent && kinds.KarpenterNamed(row.Kind) != nil
	})
}

// karpenterDefinitions returns a CustomResourceDefinition for each of Karpenter's kinds that the source has, with which
// the sandbox serves that kind.
func (i *Import) karpenterDefinitions() ([]store.Object, error) {
	var stored []store.Object
	for _, row := range i.Kinds {
		kind := kinds.KarpenterNamed(row.Kind)
		if kind == nil || row.State != model.KindRead {
			continue
		}
		definition := karpenterapi.EstablishedDefinition(kind)
		if err := completeMetadata(kind, definition, time.Unix(1, 0)); err != nil {
			return nil, err
		}
		value, err := json.Marshal(definition.Object)
		if err != nil {
			return nil, err
		}
		stored = append(stored, store.Object{Key: kind.DefinitionKey(), Value: value})
	}
	return stored, nil
}

// noteKarpenter says what the import lacks of a cluster that uses Karpenter. The import is whole all the same.
func (c *collector) noteKarpenter(counts map[*kinds.Kind]int) {
	nodes := 0
	var newerPools []string
	for _, o := range c.objects {
		if o.isKarpenterNode {
			nodes++
		}
		if o.hasUnreadFields {
			newerPools = append(newerPools, o.name)
		}
	}
	if len(newerPools) > 0 {
		slices.Sort(newerPools)
		c.addChanged("Fields that Schedlab's version of Karpenter does not have were dropped from %s %s.",
			phrase.Agree(len(newerPools), "NodePool", "NodePools"), phrase.List(newerPools))
	}
	if counts[kinds.NodePool] > 0 {
		return
	}
	const effect = " Answers do not know which nodes Karpenter would launch or remove."
	const onlyV1 = " Schedlab reads NodePools only as karpenter.sh/v1, which Karpenter has had since version 1.0."
	switch {
	case c.states[kinds.NodePool] == model.KindForbidden:
		c.addSkipped("Karpenter's NodePools, which the login may not list." + effect)
	case c.otherKinds["karpenter.sh/v1beta1 NodePool"]+c.otherKinds["karpenter.sh/v1alpha5 Provisioner"] > 0:
		c.addSkipped("Karpenter's pools, which are of an older API version." + onlyV1 + effect)
	case nodes > 0 && c.states[kinds.NodePool] == model.KindAbsent:
		c.addSkipped("Karpenter's pools, which the server does not list as karpenter.sh/v1." + onlyV1 + effect)
	case nodes > 0 && c.mayHaveLeftOut():
		c.addSkipped("Karpenter's NodePools, which the file lacks although it has Karpenter's nodes." + effect)
	}
}
