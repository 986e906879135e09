package kinds

import (
	"path"
	"slices"
	"strings"
)

// EtcdRoot begins the etcd key of every object that the API server stores.
const EtcdRoot = "/registry/"

// Key returns the etcd key of an object of the kind. The namespace is empty for a cluster-scoped kind.
func (k *Kind) Key(namespace, name string) string {
	return path.Join(k.EtcdPrefix, namespace, name)
}

// byDirectory finds a row in one step, because ForKey is called for every change in etcd.
var byDirectory = indexByDirectory()

func indexByDirectory() map[string]*Kind {
	index := map[string]*Kind{}
	for _, kind := range table {
		index[DirectoryOf(kind.EtcdPrefix)] = kind
	}
	return index
}

// ForKey returns the kind of the object that is stored at an etcd key, or nil if that kind is not in the table.
func ForKey(key string) *Kind {
	kind := byDirectory[DirectoryOf(key)]
	// Services share their directory with Endpoints.
	if kind == nil || !strings.HasPrefix(key, kind.EtcdPrefix) {
		return nil
	}
	return kind
}

// DirectoryOf returns the first part of an etcd key after EtcdRoot, such as "pods" or a custom resource's API group.
func DirectoryOf(key string) string {
	directory, _, _ := strings.Cut(strings.TrimPrefix(key, EtcdRoot), "/")
	return directory
}

// ResourceOf returns the resource of the object that is stored at an etcd key, such as "nodes". For a kind that is not
// in the table it returns the key's directory, which for most built-in kinds is the resource too.
func ResourceOf(key string) string {
	if kind := ForKey(key); kind != nil {
		return kind.Resource
	}
	return DirectoryOf(key)
}

// These are the keys, and the prefixes of keys, of the objects that Kubernetes makes for its own use. They are given
// without EtcdRoot.
var (
	systemKeys = []string{
		"servicecidrs/kubernetes",
		"services/specs/default/kubernetes",
		"services/endpoints/default/kubernetes",
	}
	systemPrefixes = []string{
		"events/",
		"leases/",
		"ranges/",
		"ipaddresses/",
		"apiregistration.k8s.io/",
		"flowschemas/",
		"prioritylevelconfigurations/",
		"controllerrevisions/",
		"karpenter.sh/nodeclaims/",
		"priorityclasses/system-",
		"configmaps/kube-system/kube-apiserver-",
	}
)

// IsSystemKey reports whether a key holds something that Kubernetes makes for its own use, such as an Event, a Lease
// or a default ServiceAccount. Users do not think of these as part of their cluster, so comparisons and exports leave
// them out. It is also true for a key outside EtcdRoot, where a session keeps its own records, for
// NodeClaims, and for the definitions of Karpenter's kinds, which Schedlab supplies.
func IsSystemKey(key string) bool {
	rest, isObject := strings.CutPrefix(key, EtcdRoot)
	if !isObject || slices.Contains(systemKeys, rest) || isKarpenterDefinition(key) {
		return true
	}
	if strings.HasPrefix(key, ServiceAccount.EtcdPrefix) && strings.HasSuffix(key, "/default") {
		return true
	}
	return slices.ContainsFunc(systemPrefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
}
