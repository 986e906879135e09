package apply

import (
	"context"
	"reflect"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/manifest/writer"
)

// isImported reports whether an import has stored the object. The API server tracks the managed fields of each object
// that it creates, and never starts to for one that has none.
func isImported(object *unstructured.Unstructured) bool {
	fields, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "managedFields")
	return fields == nil
}

// adaptToImport changes the object as an import has changed the current one, which is nil if there is none.
// So the manifest that the source was given is no change here either.
func (r *stepRun) adaptToImport(ctx context.Context, p *plannedObject, current *unstructured.Unstructured) error {
	if current == nil || p.adapted {
		return nil
	}
	p.adapted = true
	if err := r.matchRedacted(ctx, p, current); err != nil {
		return err
	}
	if p.edit == nil && isImported(current) {
		switch {
		case p.resource.name() == "services" && isHeadless(current):
			makeHeadless(p.wanted(current))
			p.note = "only the selector and the ports of an imported Service are compared"
		case p.overwrites(current):
		case p.is(pods):
			keepAdmittedTolerations(p.Unstructured, current)
		case p.is(nodePools):
			r.warnOfUnstatedPoolFields(p, current)
		default:
			r.warnOfUnstatedFields(p, current)
		}
	}
	return p.recordLastApplied()
}

// isSameToUser reports whether two objects differ only in what no person sets.
func isSameToUser(a, b *unstructured.Unstructured) bool {
	return reflect.DeepEqual(writer.Editable(a), writer.Editable(b))
}

// isDeployedPod reports whether a dry run has changed an imported pod only by the tolerations that the sandbox's
// admission adds at any write. The pod must then not be written, not even to record its manifest.
func (p *plannedObject) isDeployedPod(current, updated *unstructured.Unstructured) bool {
	if !p.is(pods) || p.edit != nil || !isImported(current) {
		return false
	}
	stored, _, _ := unstructured.NestedSlice(current.Object, "spec", "tolerations")
	written, _, _ := unstructured.NestedSlice(p.wanted(current).Object, "spec", "tolerations")
	if written != nil && !reflect.DeepEqual(written, stored) {
		return false
	}
	current, updated = current.DeepCopy(), updated.DeepCopy()
	unstructured.RemoveNestedField(current.Object, "spec", "tolerations")
	unstructured.RemoveNestedField(updated.Object, "spec", "tolerations")
	return isSameToUser(current, updated)
}

func isHeadless(service *unstructured.Unstructured) bool {
	address, _, _ := unstructured.NestedString(service.Object, "spec", "clusterIP")
	return address == v1.ClusterIPNone
}

var serviceTypes = []v1.ServiceType{
	"", v1.ServiceTypeClusterIP, v1.ServiceTypeNodePort, v1.ServiceTypeLoadBalancer, v1.ServiceTypeExternalName,
}

// makeHeadless leaves a Service only its selector and its ports, as an import does.
// A field or a type that Services do not have stays, for the API server to refuse.
func makeHeadless(service *unstructured.Unstructured) {
	spec, hasSpec := service.Object["spec"].(map[string]any)
	if !hasSpec {
		return
	}
	written, hasType := spec["type"].(string)
	if hasType && !slices.Contains(serviceTypes, v1.ServiceType(written)) {
		return
	}
	for field := range reflect.TypeFor[v1.ServiceSpec]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "selector" && name != "ports" {
			delete(spec, name)
		}
	}
	spec["type"] = string(v1.ServiceTypeClusterIP)
	spec["clusterIP"] = v1.ClusterIPNone
	spec["clusterIPs"] = []any{v1.ClusterIPNone}
	ports, _ := spec["ports"].([]any)
	for _, item := range ports {
		port, _ := item.(map[string]any)
		delete(port, "nodePort")
	}
	unstructured.RemoveNestedField(service.Object, "metadata", "annotations", v1.AnnotationLoadBalancerSourceRangesKey)
}

// keepAdmittedTolerations gives a pod's manifest the current pod's tolerations, if those include all of its own.
// The source's admission has added the others, and a patch would replace the whole list.
func keepAdmittedTolerations(written, current *unstructured.Unstructured) {
	var wanted, stored v1.Pod
	converter := runtime.DefaultUnstructuredConverter
	if converter.FromUnstructured(written.Object, &wanted) != nil ||
		converter.FromUnstructured(current.Object, &stored) != nil || len(wanted.Spec.Tolerations) == 0 {
		return // the API server says what is wrong with a manifest
	}
	for _, toleration := range wanted.Spec.Tolerations {
		isSame := func(other v1.Toleration) bool { return reflect.DeepEqual(other, toleration) }
		if !slices.ContainsFunc(stored.Spec.Tolerations, isSame) {
			return
		}
	}
	tolerations, _, _ := unstructured.NestedSlice(current.Object, "spec", "tolerations")
	_ = unstructured.SetNestedSlice(written.Object, tolerations, "spec", "tolerations") // the spec is a mapping
}
