package cluster

import (
	"bytes"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/install"
	crdv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/schedlab/schedlab/backend/internal/builtin"
)

// Decode reads an etcd value of a built-in kind into its Go type, without its managed fields.
func Decode(value []byte) (metav1.Object, error) {
	decoded, _, err := builtin.Decoder().Decode(value, nil, nil)
	if err != nil {
		return nil, err
	}
	object, ok := decoded.(metav1.Object)
	if !ok {
		return nil, fmt.Errorf("a %T is not a stored object", decoded)
	}
	object.SetManagedFields(nil)
	return object, nil
}

// Unstructured reads an etcd value of any kind, including a custom resource, into an unstructured object.
func Unstructured(value []byte) (*unstructured.Unstructured, error) {
	// Custom resources and their definitions are stored as JSON, and most other kinds as protobuf.
	if !bytes.HasPrefix(value, []byte("{")) {
		return toUnstructured(Decode, value)
	}
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(value); err != nil {
		return object, err
	}
	if object.GroupVersionKind().Group == crdv1.GroupName {
		return toUnstructured(decodeCRD, value)
	}
	return object, nil
}

func toUnstructured(decode func([]byte) (metav1.Object, error), value []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	typed, err := decode(value)
	if err != nil {
		return object, err
	}
	object.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	return object, err
}

var crdScheme = newCRDScheme()

func newCRDScheme() *runtime.Scheme {
	crds := runtime.NewScheme()
	install.Install(crds)
	return crds
}

// decodeCRD reads a CustomResourceDefinition, and converts it to v1. The API server stores it in a version that it does
// not serve.
func decodeCRD(value []byte) (metav1.Object, error) {
	internal, err := runtime.Decode(serializer.NewCodecFactory(crdScheme).UniversalDecoder(), value)
	if err != nil {
		return nil, err
	}
	served, err := crdScheme.ConvertToVersion(internal, crdv1.SchemeGroupVersion)
	if err != nil {
		return nil, err
	}
	return meta.Accessor(served)
}
