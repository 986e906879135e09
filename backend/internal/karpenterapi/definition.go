package karpenterapi

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// Definition returns a CustomResourceDefinition that lets a sandbox serve one of Karpenter's kinds. Unlike Karpenter's
// own, it takes any fields and has no defaults.
func Definition(kind *kinds.Kind) *unstructured.Unstructured {
	var versions []any
	for i, version := range kind.Versions {
		anyFields := map[string]any{"type": "object", "x-kubernetes-preserve-unknown-fields": true}
		versions = append(versions, map[string]any{
			"name": version, "served": true, "storage": i == 0, "schema": map[string]any{"openAPIV3Schema": anyFields},
		})
	}
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "apiextensions.k8s.io/v1",
		"kind":       "CustomResourceDefinition",
		"metadata":   map[string]any{"name": kind.DefinitionName()},
		"spec": map[string]any{
			"group":      kind.Group,
			"scope":      "Cluster",
			"names":      namesOf(kind),
			"versions":   versions,
			"conversion": map[string]any{"strategy": "None"},
		},
	}}
}

// EstablishedDefinition is Definition with the status that the API server gives it, to be written straight to etcd.
func EstablishedDefinition(kind *kinds.Kind) *unstructured.Unstructured {
	definition := Definition(kind)
	definition.SetGeneration(1)
	definition.Object["status"] = map[string]any{
		"acceptedNames":  namesOf(kind),
		"storedVersions": []any{kind.Versions[0]},
		"conditions": []any{
			map[string]any{"type": "NamesAccepted", "status": "True", "reason": "NoConflicts", "message": "no conflicts found"},
			map[string]any{"type": "Established", "status": "True", "reason": "InitialNamesAccepted"},
		},
	}
	return definition
}

func namesOf(kind *kinds.Kind) map[string]any {
	return map[string]any{
		"kind": kind.Name, "listKind": kind.Name + "List", "plural": kind.Resource, "singular": strings.ToLower(kind.Name),
	}
}
