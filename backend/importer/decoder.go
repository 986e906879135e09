package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	kjson "sigs.k8s.io/json"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// decoder turns the JSON of one object into an importedObject. Every object passes through it, whether it comes from
// a server or from a file, so none escapes the filter or the redaction.
type decoder struct {
	filter       *filter
	redactionKey []byte
}

// decode reads, checks and redacts one object. Now stands in for a missing creation time. If the filter leaves the
// object out, the result has a name and no value.
func (d decoder) decode(kind *kinds.Kind, version string, raw []byte, now time.Time) (importedObject, error) {
	if kind.Has(kinds.OfKarpenter) {
		return decodeOfKarpenter(kind, version, raw, now)
	}
	object, unknownFields, err := unmarshal(kind.GVK(version), raw)
	if err != nil {
		return importedObject{}, err
	}
	if err := completeMetadata(kind, object, now); err != nil {
		return importedObject{}, err
	}
	o := importedObject{
		kind:            kind,
		namespace:       object.GetNamespace(),
		name:            object.GetName(),
		uid:             object.GetUID(),
		resourceVersion: object.GetResourceVersion(),
	}
	if !d.filter.keeps(object) {
		return o, nil
	}
	o.unknownFields = unknownFields

	adaptToSandbox(object)
	if err := checkLimits(object); err != nil {
		return importedObject{}, err
	}
	o.desiredPods = desiredPods(object)

	stated := statedSpec(object)
	redactor := newRedactor(d.redactionKey)
	redactor.redact(object)
	o.redactedValues = redactor.count
	o.wasRedacted = redactor.metPlaceholder
	if err := recordStatedSpec(object, stated); err != nil {
		return importedObject{}, err
	}

	o.noteFacts(object)
	o.value, err = encodeStored(object)
	return o, err
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// unmarshal reads JSON into the Go type of its kind. It also returns the sorted paths of the fields that the type does
// not have, without the indexes of lists.
func unmarshal(gvk schema.GroupVersionKind, raw []byte) (_ apiObject, unknownFields []string, _ error) {
	blank, err := builtin.Scheme().New(gvk)
	if err != nil {
		return nil, nil, err
	}
	object := blank.(apiObject)
	strictErrors, err := kjson.UnmarshalStrict(raw, object, kjson.DisallowUnknownFields)
	if err != nil {
		return nil, nil, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	object.GetObjectKind().SetGroupVersionKind(gvk)
	for _, strictError := range strictErrors {
		if field, ok := errors.AsType[kjson.FieldError](strictError); ok {
			unknownFields = append(unknownFields, listIndex.ReplaceAllString(field.FieldPath(), "[]"))
		}
	}
	slices.Sort(unknownFields)
	return object, slices.Compact(unknownFields), nil
}

// decodeName reads only what names an object, from JSON that decode may have refused. The result has no name if the
// JSON has none.
func decodeName(kind *kinds.Kind, raw []byte) importedObject {
	var object struct {
		Metadata struct{ Namespace, Name, ResourceVersion string }
	}
	_ = json.Unmarshal(raw, &object) // whatever could be decoded will do
	meta := object.Metadata
	return importedObject{kind: kind, namespace: meta.Namespace, name: meta.Name, resourceVersion: meta.ResourceVersion}
}

// completeMetadata checks an object's name, and adds what the API server gives every object but a cleaned-up dump may
// lack: a namespace, a UID and a creation time.
func completeMetadata(kind *kinds.Kind, object apiObject, now time.Time) error {
	namespace := ""
	if kind.Namespaced {
		namespace = cmp.Or(object.GetNamespace(), v1.NamespaceDefault)
	}
	object.SetNamespace(namespace)
	name := object.GetName()
	if name == "" {
		return errors.New("it has no metadata.name")
	}
	for _, segment := range []string{namespace, name} {
		if faults := content.IsPathSegmentName(segment); len(faults) > 0 {
			return fmt.Errorf("the name %q %s", segment, faults[0])
		}
	}
	if object.GetUID() == "" {
		// The UID follows from the key, so that it is the same in every import.
		uid := uuid.NewSHA1(uuid.NameSpaceURL, []byte(kind.Key(namespace, name)))
		object.SetUID(types.UID(uid.String()))
	}
	if object.GetCreationTimestamp().Time.IsZero() {
		object.SetCreationTimestamp(metav1.NewTime(now))
	}
	return nil
}

// adaptToSandbox changes the little that cannot stay as the source had it, and fills in the defaults that the views
// rely on.
func adaptToSandbox(object apiObject) {
	object.SetResourceVersion("") // the sandbox's etcd gives it one
	switch o := object.(type) {
	case *v1.Service:
		makeHeadless(o)
	case *v1.Pod:
		o.Spec.SchedulerName = cmp.Or(o.Spec.SchedulerName, v1.DefaultSchedulerName)
		o.Status.Phase = cmp.Or(o.Status.Phase, v1.PodPending)
	case *v1.Node:
		if o.Status.Allocatable == nil {
			o.Status.Allocatable = o.Status.Capacity
		}
	case *v1.ReplicationController:
		if o.Spec.Template == nil {
			o.Spec.Template = &v1.PodTemplateSpec{}
		}
	}
}

// makeHeadless removes a Service's addresses and node ports, which would upset the sandbox's allocator. The scheduler
// reads only the selector.
func makeHeadless(service *v1.Service) {
	for i := range service.Spec.Ports {
		service.Spec.Ports[i].NodePort = 0
	}
	service.Spec = v1.ServiceSpec{
		Selector:   service.Spec.Selector,
		Ports:      service.Spec.Ports,
		Type:       v1.ServiceTypeClusterIP,
		ClusterIP:  v1.ClusterIPNone,
		ClusterIPs: []string{v1.ClusterIPNone},
	}
	service.Status = v1.ServiceStatus{}
	// The API server refuses this annotation on any Service but a LoadBalancer.
	delete(service.Annotations, v1.AnnotationLoadBalancerSourceRangesKey)
}

// madeUp completes and encodes an object that the source must have had, but that the import lacks. The result is the
// same each time, so that two imports compare equal.
func madeUp(kind *kinds.Kind, object apiObject) (importedObject, error) {
	object.GetObjectKind().SetGroupVersionKind(kind.PreferredGVK())
	if err := completeMetadata(kind, object, time.Unix(1, 0)); err != nil {
		return importedObject{}, err
	}
	value, err := encodeStored(object)
	if err != nil {
		return importedObject{}, err
	}
	return importedObject{
		kind:      kind,
		namespace: object.GetNamespace(),
		name:      object.GetName(),
		uid:       object.GetUID(),
		value:     value,
	}, nil
}
