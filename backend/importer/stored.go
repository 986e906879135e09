package importer

import (
	"bytes"
	"errors"
	"fmt"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/internal/builtin"
)

// apiObject is a Kubernetes object in its Go type, such as a *v1.Pod.
type apiObject interface {
	metav1.Object
	runtime.Object
}

// encodeStored returns the value that the API server would write to etcd. The object's kind and version must be set.
func encodeStored(object runtime.Object) ([]byte, error) {
	var value bytes.Buffer
	err := builtin.Encoder().Encode(object, &value)
	return value.Bytes(), err
}

// decodeStored reads an etcd value of an imported kind. The object has its kind and version set.
func decodeStored(value []byte) (apiObject, error) {
	decoded, gvk, err := builtin.Decoder().Decode(value, nil, nil)
	if err != nil {
		return nil, err
	}
	object, ok := decoded.(apiObject)
	if !ok {
		return nil, fmt.Errorf("a %s is not a stored object", gvk.Kind)
	}
	object.GetObjectKind().SetGroupVersionKind(*gvk)
	return object, nil
}

// decodeStoredPod reads the etcd value of a pod. It returns nil for a nil value.
func decodeStoredPod(value []byte) (*v1.Pod, error) {
	if value == nil {
		return nil, nil
	}
	object, err := decodeStored(value)
	if err != nil {
		return nil, err
	}
	pod, ok := object.(*v1.Pod)
	if !ok {
		return nil, errors.New("what is stored as a pod is none")
	}
	return pod, nil
}
