// Package cluster decodes the mirror of etcd into the objects that views and explanations read.
// A live session and a stored one feed it the same bytes, so they cannot disagree.
package cluster

import (
	"fmt"
	"sync"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedlab/schedlab/backend/manifest"
)

// followed are the etcd directories that are worth decoding. "minions" holds nodes, and
// "controllers" holds ReplicationControllers.
var followed = map[string]bool{
	"minions": true, "pods": true, "events": true, "resourceclaims": true, "podgroups": true, "controllers": true,
	"deployments": true, "replicasets": true, "statefulsets": true, "daemonsets": true, "jobs": true,
}

// resourceClaim hides the version that a claim is stored in, which depends on the emulated one.
type resourceClaim struct{ metav1.Object }

// State follows a stream of etcd changes. The zero value is an empty cluster, safe for concurrent use.
type State struct {
	// Alter, if it is not nil, may change each object as it is decoded.
	Alter func(object any)

	mu       sync.Mutex
	objects  map[string]metav1.Object
	departed []*v1.Pod
	// snapshot is kept until the next change.
	snapshot *Snapshot
}

// Set stores the value of an etcd key, which a nil value deletes. It returns the object as it was
// and as it is. Either is nil if there is none, and both are for a kind that is not followed.
func (s *State) Set(key string, value []byte) (before, after metav1.Object, err error) {
	directory := DirectoryOf(key)
	if !followed[directory] {
		return nil, nil, nil
	}
	if value != nil {
		if after, err = s.decode(value); err != nil {
			return nil, nil, fmt.Errorf("decoding %s: %w", key, err)
		}
		if event, ok := after.(*v1.Event); ok && event.Reason != "FailedCreate" {
			return nil, nil, nil
		}
		switch directory {
		case "resourceclaims":
			after = resourceClaim{after}
		case "podgroups":
			after = podGroup{after}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.snapshot, before = nil, s.objects[key]
	if after == nil {
		if pod, ok := before.(*v1.Pod); ok {
			s.departed = append(s.departed, pod)
		}
		delete(s.objects, key)
		return before, nil, nil
	}
	if s.objects == nil {
		s.objects = map[string]metav1.Object{}
	}
	s.objects[key] = after
	return before, after, nil
}

// AddDeparted remembers a pod that was deleted before the stream began.
func (s *State) AddDeparted(value []byte) error {
	object, err := s.decode(value)
	if err != nil {
		return fmt.Errorf("decoding a deleted pod: %w", err)
	}
	if pod, ok := object.(*v1.Pod); ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.snapshot, s.departed = nil, append(s.departed, pod)
	}
	return nil
}

func (s *State) decode(value []byte) (metav1.Object, error) {
	object, err := Decode(value)
	if err != nil {
		return nil, err
	}
	if manifest.DropResults(object.GetAnnotations()); s.Alter != nil {
		s.Alter(object)
	}
	return object, nil
}

// Decode reads an etcd value of a built-in kind.
func Decode(value []byte) (metav1.Object, error) {
	decoded, _, err := scheme.Codecs.UniversalDeserializer().Decode(value, nil, nil)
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

// Snapshot returns the cluster as it is now. Later changes do not affect it.
func (s *State) Snapshot() *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.snapshot == nil {
		s.snapshot = newSnapshot(s.objects, s.departed)
	}
	return s.snapshot
}
