// Package timeline says what a change to the cluster meant for scheduling.
package timeline

import (
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// Entry is one line of a session's history.
type Entry struct {
	// Position orders the entries. Their times cannot: changes and attempts arrive by different roads.
	Position int64
	Time     time.Time
	Event    Event
	// Kind, Namespace, Name and UID are those of the object. All but Kind are empty for the session itself.
	Kind, Namespace, Name, UID string
	// Text is empty for an attempt, whose trace tells more.
	Text string
	// Attempt counts the pod's stored attempts from 1. It is 0 unless the entry is a failed attempt.
	Attempt int
}

// Of returns the entries for one change, without position or time. Before is nil for an object
// that was created, and after for one that was deleted.
func Of(before, after metav1.Object) []Entry {
	object := after
	if object == nil {
		object = before
	}
	l := &log{object: object}
	switch object.(type) {
	case nil:
	case *v1.Pod:
		l.kind = "Pod"
		was, _ := before.(*v1.Pod)
		is, _ := after.(*v1.Pod)
		l.pod(was, is)
	case *v1.Node:
		l.kind = "Node"
		was, _ := before.(*v1.Node)
		is, _ := after.(*v1.Node)
		l.node(was, is)
	default:
		// A ReplicaSet's doings are its Deployment's.
		if w := cluster.WorkloadOf(object); w != nil && (w.Kind != "ReplicaSet" || metav1.GetControllerOfNoCopy(w) == nil) {
			l.kind = w.Kind
			l.workload(cluster.WorkloadOf(before), cluster.WorkloadOf(after))
		}
	}
	return l.entries
}

// log collects the entries about one object.
type log struct {
	object  metav1.Object
	kind    string
	entries []Entry
}

func (l *log) add(happened bool, event Event, text string) {
	if happened {
		l.entries = append(l.entries, Entry{
			Event: event, Kind: l.kind, Namespace: l.object.GetNamespace(), Name: l.object.GetName(), UID: string(l.object.GetUID()), Text: text,
		})
	}
}
