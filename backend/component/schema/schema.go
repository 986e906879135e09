// Package schema describes the fields of Kubernetes' kinds for the YAML editor.
// It reads the OpenAPI definitions that are compiled into Kubernetes.
package schema

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
	configv1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/kubernetes/pkg/generated/openapi"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/model"
)

// Of returns the schema of a kind: its fields, and those of every type that it refers to.
//
// It knows the built-in kinds, KubeSchedulerConfiguration, and the arguments of the scheduler's plugins,
// such as NodeResourcesFitArgs. For any other kind the schema is empty.
func Of(apiVersion, kind string) (model.Schema, error) {
	result := model.Schema{Types: map[string]map[string]model.Field{}}
	known := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(builtin.AddToScheme, configv1.AddToScheme)
	if err := builder.AddToScheme(known); err != nil {
		return result, err
	}
	object, err := known.New(runtimeschema.FromAPIVersionAndKind(apiVersion, kind))
	if runtime.IsNotRegisteredError(err) {
		return result, nil
	}
	if err != nil {
		return result, err
	}
	// The definitions take tens of megabytes, and an editor asks about few kinds. So they are not kept between calls.
	definitions := openapi.GetOpenAPIDefinitions(spec.MustCreateRef)
	result.Root = util.GetCanonicalTypeName(object)
	converter{definitions: definitions, types: result.Types}.addType(result.Root)
	return result, nil
}

// converter turns OpenAPI definitions into the types of a model.Schema.
type converter struct {
	definitions map[string]common.OpenAPIDefinition
	// types holds the fields of each type that has been converted.
	types map[string]map[string]model.Field
}

// addType converts the named type, and every type that it refers to.
func (c converter) addType(name string) {
	if c.types[name] != nil {
		return
	}
	definition := c.definitions[name].Schema
	c.types[name] = map[string]model.Field{}
	for key, property := range definition.Properties {
		field := c.fieldOf(&property)
		field.Required = slices.Contains(definition.Required, key)
		// The field's Choices already hold the enum values.
		field.Description, _, _ = strings.Cut(property.Description, "\n\nPossible enum values:")
		c.types[name][key] = field
	}
}

// fieldOf describes the type of one property.
func (c converter) fieldOf(property *spec.Schema) model.Field {
	var field model.Field
	ref := property.Ref.String()
	switch {
	case property.Items != nil:
		field = c.fieldOf(property.Items.Schema)
		field.Type = "list of " + field.Type
		field.List = true
	case property.AdditionalProperties != nil && property.AdditionalProperties.Schema != nil:
		field = c.fieldOf(property.AdditionalProperties.Schema)
		field.Type = "map to " + field.Type
		field.Map = true
	case ref == "":
		field.Type = strings.Join(property.Type, " or ")
		for _, choice := range property.Enum {
			field.Choices = append(field.Choices, fmt.Sprint(choice))
		}
	default:
		field.Type = ref[strings.LastIndex(ref, ".")+1:]
		// Some types, such as Quantity, are written as plain values and so have no properties.
		if len(c.definitions[ref].Schema.Properties) > 0 {
			field.Ref = ref
			c.addType(ref)
		}
	}
	return field
}
