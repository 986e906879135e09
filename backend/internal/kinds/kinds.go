// Package kinds has the table of the built-in Kubernetes kinds that Schedlab works with. A row says what a kind is
// called in the API, where etcd stores it, and which parts of Schedlab use it.
package kinds

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is one row of the table. Each kind has one *Kind, so pointers can be compared. A row must not be changed.
type Kind struct {
	// Name is the kind as a manifest writes it, such as "Deployment".
	Name string
	// Group is the API group. It is empty for the core group.
	Group string
	// Versions are the API versions that Schedlab can decode, the preferred one first.
	Versions []string
	// Resource is the lower-case plural that URLs and RBAC rules use, such as "deployments".
	Resource string
	// Namespaced is false for a cluster-scoped kind.
	Namespaced bool
	// EtcdPrefix begins the etcd key of every object of the kind. It ends in a slash.
	EtcdPrefix string
	// Flags say which parts of Schedlab use the kind.
	Flags Flags
	// IfMissing tells the user how verdicts and what-if answers go wrong if an import lacks the kind. It completes a
	// sentence that ends in "..., so". It is empty if none of them depends on the kind.
	IfMissing string
}

// Flags is a set of the uses that Schedlab has for a kind.
type Flags uint8

const (
	// Imported marks a kind that an import reads from a cluster, a dump or a recording.
	Imported Flags = 1 << iota
	// ReadByEngine marks a kind that the what-if engine gets: one that the scheduler reads, or that makes or shapes
	// pods. A change to such an object makes earlier what-if answers out of date.
	ReadByEngine
	// FollowedByViews marks a kind that is kept decoded in memory, for the views and the explanations.
	FollowedByViews
	// QuotedInMessages marks a kind whose contents a scheduler's message or a trace may quote. A pseudonymous report
	// reads these objects to learn which words to replace.
	QuotedInMessages
	// Optional marks an imported kind that no verdict and no controller depends on. An import without it is still whole.
	Optional
	// OfKarpenter marks one of Karpenter's custom resources.
	OfKarpenter
)

// The kinds that other packages treat specially.
var (
	Pod                   = mustBeNamed("Pod")
	Node                  = mustBeNamed("Node")
	Namespace             = mustBeNamed("Namespace")
	Event                 = mustBeNamed("Event")
	Service               = mustBeNamed("Service")
	ServiceAccount        = mustBeNamed("ServiceAccount")
	PriorityClass         = mustBeNamed("PriorityClass")
	RuntimeClass          = mustBeNamed("RuntimeClass")
	ControllerRevision    = mustBeNamed("ControllerRevision")
	PersistentVolumeClaim = mustBeNamed("PersistentVolumeClaim")
	PersistentVolume      = mustBeNamed("PersistentVolume")
	StorageClass          = mustBeNamed("StorageClass")
	CSINode               = mustBeNamed("CSINode")
	DeviceClass           = mustBeNamed("DeviceClass")
	ResourceSlice         = mustBeNamed("ResourceSlice")
	ResourceClaim         = mustBeNamed("ResourceClaim")
	PodGroup              = mustBeNamed("PodGroup")

	HorizontalPodAutoscaler = mustBeNamed("HorizontalPodAutoscaler")
)

// With returns the kinds that have all of the given flags, in the order in which they are shown to users.
func With(flags Flags) []*Kind {
	var found []*Kind
	for _, kind := range table {
		if kind.Has(flags) {
			found = append(found, kind)
		}
	}
	return found
}

// Named returns the kind with a name such as "Deployment", or nil if the table has none.
func Named(name string) *Kind {
	for _, kind := range table {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

func mustBeNamed(name string) *Kind {
	kind := Named(name)
	if kind == nil {
		panic(fmt.Sprintf("the table of kinds has no row for %s", name))
	}
	return kind
}

// ForGVK returns the kind of an object with the given group, version and kind. It returns nil for a kind that is not
// in the table, for a kind of the same name in another group, and for a version that Schedlab cannot decode.
func ForGVK(gvk schema.GroupVersionKind) *Kind {
	kind := Named(gvk.Kind)
	if kind == nil || kind.Group != gvk.Group || !slices.Contains(kind.Versions, gvk.Version) {
		return nil
	}
	return kind
}

// Has reports whether the kind has all of the given flags. A nil kind has none, so the result of a lookup needs no
// check.
func (k *Kind) Has(flags Flags) bool {
	return k != nil && k.Flags&flags == flags
}

// GVK returns the kind's group and name, together with the given version.
func (k *Kind) GVK(version string) schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: k.Group, Version: version, Kind: k.Name}
}

// PreferredGVK returns the kind's group and name, together with its preferred version.
func (k *Kind) PreferredGVK() schema.GroupVersionKind {
	return k.GVK(k.Versions[0])
}
