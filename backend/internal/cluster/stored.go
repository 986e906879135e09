package cluster

import (
	"bytes"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/install"
	crdv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
)

// DirectoryOf returns where in etcd a key is, such as "pods", "minions" or a custom resource's group.
func DirectoryOf(key string) string {
	directory, _, _ := strings.Cut(strings.TrimPrefix(key, "/registry/"), "/")
	return directory
}

// ResourceOf is DirectoryOf, but says "nodes" where etcd has their old name.
func ResourceOf(key string) string {
	if directory := DirectoryOf(key); directory != "minions" {
		return directory
	}
	return "nodes"
}

// What Kubernetes makes for its own running has one of these keys, or one that begins with such a prefix.
var (
	machineryKeys     = []string{"servicecidrs/kubernetes", "services/specs/default/kubernetes", "services/endpoints/default/kubernetes"}
	machineryPrefixes = []string{
		"events/", "leases/", "ranges/", "ipaddresses/", "apiregistration.k8s.io/", "flowschemas/", "prioritylevelconfigurations/",
		"controllerrevisions/", "priorityclasses/system-", "configmaps/kube-system/kube-apiserver-",
	}
)

// SystemNamespaces are in every cluster.
var SystemNamespaces = []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, v1.NamespaceNodeLease}

// IsMachinery reports whether the key is of an object that no user thinks of as part of their cluster.
func IsMachinery(key string) bool {
	rest, inRegistry := strings.CutPrefix(key, "/registry/")
	return !inRegistry || slices.Contains(machineryKeys, rest) || strings.HasPrefix(rest, "serviceaccounts/") && strings.HasSuffix(rest, "/default") ||
		slices.ContainsFunc(machineryPrefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
}

// Unstructured reads an etcd value of any kind. Custom resources are stored as JSON, and most others as protobuf.
func Unstructured(value []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	decode := Decode
	if bytes.HasPrefix(value, []byte("{")) {
		if err := object.UnmarshalJSON(value); err != nil || object.GroupVersionKind().Group != crdv1.GroupName {
			return object, err
		}
		decode = decodeDefinition
	}
	typed, err := decode(value)
	if err == nil {
		object.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	}
	return object, err
}

var definitions = runtime.NewScheme()

func init() { install.Install(definitions) }

// decodeDefinition reads a CustomResourceDefinition, which the API server stores in a version that it does not serve.
func decodeDefinition(value []byte) (metav1.Object, error) {
	internal, err := runtime.Decode(serializer.NewCodecFactory(definitions).UniversalDecoder(), value)
	if err != nil {
		return nil, err
	}
	served, err := definitions.ConvertToVersion(internal, crdv1.SchemeGroupVersion)
	if err != nil {
		return nil, err
	}
	return meta.Accessor(served)
}

// scheduling are the directories that the scheduler reads, and those of what makes or shapes pods.
var scheduling = []string{
	"minions", "pods", "namespaces", "services", "controllers", "replicasets", "statefulsets", "poddisruptionbudgets",
	"persistentvolumes", "persistentvolumeclaims", "storageclasses", "csinodes", "csidrivers", "csistoragecapacities", "volumeattachments",
	"deviceclasses", "resourceclaims", "resourceslices", "devicetaintrules", "podgroups", "compositepodgroups",
	"deployments", "daemonsets", "jobs", "priorityclasses", "runtimeclasses", "limitranges", "resourcequotas", "resourceclaimtemplates",
}

// BearsOnScheduling reports whether the engine needs the object at that key.
func BearsOnScheduling(key string) bool {
	return slices.Contains(scheduling, DirectoryOf(key)) && !strings.HasPrefix(key, "/registry/services/endpoints/")
}
