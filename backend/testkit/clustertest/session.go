// Package clustertest builds small sessions for tests, from objects and attempts that are written in Go.
// It starts no process and runs no scheduler, so each test states what the scheduler decided.
package clustertest

import (
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/timeline"
	"github.com/schedlab/schedlab/backend/trace"
)

// Start is when every test session begins, and when its objects are created unless a test says otherwise.
var Start = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

// Object is a Kubernetes object of a built-in kind.
type Object interface {
	metav1.Object
	runtime.Object
}

// Session is a session file in a temporary directory, with the cluster that the file holds.
// Its clock advances by one second with each change and each attempt. Its methods fail the test on any error.
type Session struct {
	Store *store.Store

	t     testing.TB
	state cluster.State
	// revision counts the changes and attempts so far.
	revision int64
}

// NewSession returns a session that holds the objects. It is closed when the test ends.
func NewSession(t testing.TB, objects ...Object) *Session {
	t.Helper()
	s := &Session{t: t}
	var err error
	s.Store, err = store.Open(filepath.Join(t.TempDir(), "test.schedlab"))
	s.check(err)
	t.Cleanup(func() { s.check(s.Store.Close()) })
	s.Put(objects...)
	return s
}

// Snapshot returns the cluster as it is now.
func (s *Session) Snapshot() *cluster.Snapshot { return s.state.Snapshot() }

// Put creates or replaces the objects.
func (s *Session) Put(objects ...Object) {
	s.t.Helper()
	changes := make([]store.Object, len(objects))
	for i, object := range objects {
		changes[i] = s.encode(object)
	}
	s.save(changes)
}

// Delete removes an object. A pod is remembered as it was last put.
func (s *Session) Delete(object Object) {
	s.t.Helper()
	s.save([]store.Object{{Key: s.encode(object).Key}})
}

// Record stores attempts of the pod. It fills in the pod's identity, the profile and the times.
func (s *Session) Record(pod *v1.Pod, attempts ...*trace.Attempt) {
	s.t.Helper()
	for _, attempt := range attempts {
		attempt.Pod.Namespace = pod.Namespace
		attempt.Pod.Name = pod.Name
		attempt.Pod.UID = string(pod.UID)
		attempt.Pod.Priority = corev1helpers.PodPriority(pod)
		attempt.Profile = pod.Spec.SchedulerName
		attempt.Config = "default"
		attempt.Clock = trace.Clock{
			StartUnixNano: s.tick().UnixNano(),
			Total:         1500 * time.Microsecond,
			Steps:         slices.Repeat([]time.Duration{100 * time.Microsecond}, len(attempt.Steps)),
			Extenders:     slices.Repeat([]time.Duration{time.Millisecond}, len(attempt.Extenders)),
		}
		blob, digest, err := trace.Encode(attempt)
		s.check(err)
		encoded := wire.Attempt{
			PodUID: string(pod.UID), Namespace: pod.Namespace, Name: pod.Name,
			Outcome: string(attempt.Outcome), UnixNano: attempt.Clock.StartUnixNano, Digest: digest, Blob: blob,
		}
		s.check(s.Store.SaveAttempts([]wire.Attempt{encoded}, func(wire.Attempt) int64 { return s.revision }))
	}
}

// Schedule creates the pod and records its attempts. If the last one has the outcome Bound, it binds the pod too.
func (s *Session) Schedule(pod *v1.Pod, attempts ...*trace.Attempt) {
	s.t.Helper()
	s.Put(pod)
	s.Record(pod, attempts...)
	if len(attempts) == 0 {
		return
	}
	last := attempts[len(attempts)-1]
	if last.Outcome == trace.Bound {
		OnNode(last.Node)(pod)
		s.Put(pod)
	}
}

// save applies changes to the cluster, and writes them to the file with their entries of the timeline.
func (s *Session) save(changes []store.Object) {
	s.t.Helper()
	var entries []timeline.Entry
	for _, change := range changes {
		before, after, err := s.state.Set(change.Key, change.Value)
		s.check(err)
		now := s.tick()
		for _, entry := range timeline.Of(before, after) {
			entry.Position = s.revision
			entry.Time = now
			entries = append(entries, entry)
		}
	}
	s.check(s.Store.SaveObjects(changes, entries...))
}

func (s *Session) tick() time.Time {
	s.revision++
	return Start.Add(time.Duration(s.revision) * time.Second)
}

// encode returns the key and the value that etcd would hold for the object.
func (s *Session) encode(object Object) store.Object {
	s.t.Helper()
	gvks, _, err := builtin.Scheme().ObjectKinds(object)
	s.check(err)
	object.GetObjectKind().SetGroupVersionKind(gvks[0])
	value, err := runtime.Encode(builtin.Encoder(), object)
	s.check(err)

	plural, _ := meta.UnsafeGuessKindToResource(gvks[0])
	prefix := kinds.EtcdRoot + plural.Resource
	if kind := kinds.ForGVK(gvks[0]); kind != nil {
		prefix = kind.EtcdPrefix
	}
	return store.Object{Key: path.Join(prefix, object.GetNamespace(), object.GetName()), Value: value}
}

func (s *Session) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
