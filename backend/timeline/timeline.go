// Package timeline says what a change to the cluster meant for scheduling.
package timeline

import (
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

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

// Between returns what the nodes, workloads and pods of one moment have come to at a later one. A change that was
// undone in between is left out, such as the taint that the node controller takes off and puts back as it starts.
func Between(before, after *cluster.Snapshot) (entries []Entry) {
	members := func(s *cluster.Snapshot) (objects []metav1.Object) {
		for _, node := range s.Nodes {
			objects = append(objects, node)
		}
		for _, w := range s.Workloads {
			objects = append(objects, w.Object)
		}
		for _, pod := range s.Pods {
			objects = append(objects, pod)
		}
		return objects
	}
	earlier := map[types.UID]metav1.Object{}
	for _, object := range members(before) {
		earlier[object.GetUID()] = object
	}
	for _, object := range members(after) {
		entries = append(entries, Of(earlier[object.GetUID()], object)...)
		delete(earlier, object.GetUID())
	}
	for _, object := range members(before) {
		if earlier[object.GetUID()] == nil {
			continue
		}
		// A pod's last state says whether it was evicted. One that was Terminating before has no entry for that.
		var last []Entry
		if pod, _ := after.Pod(object.GetNamespace(), object.GetName(), object.GetUID()); pod != nil {
			last = Of(object, pod)
		}
		if len(last) == 0 {
			last = Of(undeleted(object), nil)
		}
		entries = append(entries, last...)
	}
	return entries
}

func undeleted(object metav1.Object) metav1.Object {
	if pod, ok := object.(*v1.Pod); ok {
		return &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}}
	}
	return object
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
