package karpenterapi

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// New returns a pointer to an empty NodePool, NodeClaim or NodeClass, for one of Karpenter's kinds.
func New(kind *kinds.Kind) any {
	switch kind {
	case kinds.NodePool:
		return &NodePool{}
	case kinds.NodeClaim:
		return &NodeClaim{}
	default:
		return &NodeClass{}
	}
}

// Reduce returns a copy of an object of one of Karpenter's kinds, with only the fields that this package's types have.
// Values stay as they were written, so a limit of 1000 does not become 1k. Of the conditions it keeps only Ready.
func Reduce(kind *kinds.Kind, object *unstructured.Unstructured) *unstructured.Unstructured {
	fields, _ := knownPart(object.DeepCopy().Object, reflect.TypeOf(New(kind))).(map[string]any)
	status, _ := fields["status"].(map[string]any)
	if conditions, isList := status["conditions"].([]any); isList {
		status["conditions"] = slices.DeleteFunc(conditions, func(item any) bool {
			condition, _ := item.(map[string]any)
			return condition["type"] != "Ready"
		})
	}
	return &unstructured.Unstructured{Object: fields}
}

// knownPart removes from a value of JSON the fields that a Go type lacks. A value of the wrong type stays.
func knownPart(value any, t reflect.Type) any {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := value.(type) {
	case []any:
		if t.Kind() == reflect.Slice {
			for i, item := range value {
				value[i] = knownPart(item, t.Elem())
			}
		}
	case map[string]any:
		if _, parsesItself := reflect.New(t).Interface().(json.Unmarshaler); t.Kind() == reflect.Struct && !parsesItself {
			return knownFields(value, t)
		}
	}
	return value
}

func knownFields(fields map[string]any, t reflect.Type) map[string]any {
	known := map[string]any{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous {
			maps.Copy(known, knownFields(fields, field.Type))
		} else if fields[name] != nil {
			known[name] = knownPart(fields[name], field.Type)
		}
	}
	return known
}

// Convert fills one of this package's types from an object. It fails if a field has the wrong type.
func Convert(object *unstructured.Unstructured, into any) error {
	text, err := json.Marshal(object.Object)
	if err != nil {
		return err
	}
	return kjson.Unmarshal(text, into)
}
