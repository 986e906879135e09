package apply

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// Stored yields the etcd keys that begin with a prefix, and their values.
type Stored func(prefix string, yield func(key string, value []byte) error) error

// storedCluster is a stored cluster, with the writes that have been planned so far. The objects that it returns must
// not be changed.
type storedCluster struct {
	stored Stored
	// known has the objects that have been read or written, by key. One that has been deleted is nil.
	known map[string]*unstructured.Unstructured
	// loaded has the prefixes whose objects are all known.
	loaded map[string]bool
}

func newStoredCluster(stored Stored) *storedCluster {
	return &storedCluster{stored: stored, known: map[string]*unstructured.Unstructured{}, loaded: map[string]bool{}}
}

// load makes those objects under a prefix known whose keys are wanted.
func (c *storedCluster) load(prefix string, isWanted func(key string) bool) error {
	return c.stored(prefix, func(key string, value []byte) (err error) {
		if _, isKnown := c.known[key]; !isKnown && isWanted(key) {
			c.known[key], err = cluster.Unstructured(value)
		}
		return err
	})
}

// get returns the object that has an etcd key, or nil.
func (c *storedCluster) get(key string) (*unstructured.Unstructured, error) {
	err := c.load(key, func(other string) bool { return other == key })
	return c.known[key], err
}

// list is a stepRun's list, for a kind that storedKind knows. The objects come in order of key.
func (c *storedCluster) list(
	_ context.Context, resource *apiResource, namespace, selector string,
) ([]unstructured.Unstructured, error) {
	matcher, err := labels.Parse(selector)
	if err != nil {
		return nil, err
	}
	prefix := storedKind(resource.kind).Key(resource.scope(namespace), "") + "/"
	if !c.loaded[prefix] {
		if err := c.load(prefix, func(string) bool { return true }); err != nil {
			return nil, err
		}
		c.loaded[prefix] = true
	}
	var found []unstructured.Unstructured
	for _, key := range slices.Sorted(maps.Keys(c.known)) {
		object := c.known[key]
		if object != nil && strings.HasPrefix(key, prefix) && matcher.Matches(labels.Set(object.GetLabels())) {
			found = append(found, *object)
		}
	}
	return found, nil
}

// namespacesWith returns the namespaces in which the stored cluster has an object of that kind and name.
func (c *storedCluster) namespacesWith(kind *kinds.Kind, name string) ([]string, error) {
	var found []string
	err := c.stored(kind.EtcdPrefix, func(key string, _ []byte) error {
		if namespace, hasName := strings.CutSuffix(strings.TrimPrefix(key, kind.EtcdPrefix), "/"+name); hasName {
			found = append(found, namespace)
		}
		return nil
	})
	return found, err
}

// storedKind returns the kind of that name, which is in the table of kinds or is one of Karpenter's.
func storedKind(name string) *kinds.Kind {
	return cmp.Or(kinds.Named(name), kinds.KarpenterNamed(name))
}

// plannedKindOf returns the kind of an object that a check can write, or nil.
func plannedKindOf(object *unstructured.Unstructured) *kinds.Kind {
	return cmp.Or(kinds.ForGVK(object.GroupVersionKind()), poolKindOf(object))
}

// keyOf returns the etcd key of an object whose kind storedKind knows.
func keyOf(object *unstructured.Unstructured) string {
	return storedKind(object.GetKind()).Key(object.GetNamespace(), object.GetName())
}

func resourceOf(kind *kinds.Kind) *apiResource {
	version := kind.PreferredGVK().GroupVersion()
	if kind.Namespaced {
		return namespaceScoped(version, kind.Resource, kind.Name)
	}
	return clusterScoped(version, kind.Resource, kind.Name)
}
