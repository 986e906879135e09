package cluster

import (
	"bytes"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
)

// DirectoryOf returns where in etcd a key is, such as "pods", "minions" or a custom resource's group.
func DirectoryOf(key string) string {
	directory, _, _ := strings.Cut(strings.TrimPrefix(key, "/registry/"), "/")
	return directory
}

// machinery begins the keys of what Kubernetes makes for its own running.
var machinery = []string{
	"events/", "leases/", "ranges/", "ipaddresses/", "servicecidrs/kubernetes", "apiregistration.k8s.io/", "flowschemas/", "prioritylevelconfigurations/",
	"controllerrevisions/", "services/specs/default/kubernetes", "services/endpoints/default/kubernetes", "priorityclasses/system-",
	"configmaps/kube-system/kube-apiserver-",
}

// IsMachinery reports whether the key is of an object that no user thinks of as part of their cluster.
func IsMachinery(key string) bool {
	rest, inRegistry := strings.CutPrefix(key, "/registry/")
	return !inRegistry || slices.ContainsFunc(machinery, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
}

// Unstructured reads an etcd value of any kind. Custom resources are stored as JSON, and most others as protobuf.
func Unstructured(value []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if bytes.HasPrefix(value, []byte("{")) {
		return object, object.UnmarshalJSON(value)
	}
	typed, kind, err := scheme.Codecs.UniversalDeserializer().Decode(value, nil, nil)
	if err != nil {
		return nil, err
	}
	if object.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(typed); err == nil {
		object.SetGroupVersionKind(*kind)
	}
	return object, err
}
