package importer

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/view"
)

// What a session knows about its source is JSON among its objects, so that snapshots and undo cover it. Etcd never gets it.
const (
	// RecordKey holds a Record, and WordPrefix with a pod's UID holds a Word.
	RecordKey  = "/source/import"
	WordPrefix = "/source/pods/"
)

// Say is where a scheduler put a pod, or else why it did not. Both are empty if it has said nothing.
type Say struct {
	Node    string `json:"node,omitempty"`
	Message string `json:"message,omitempty"`
}

// SayOf reads it from the pod.
func SayOf(pod *v1.Pod) Say {
	if pod.Spec.NodeName != "" {
		return Say{Node: pod.Spec.NodeName}
	}
	// An error, such as a conflict while binding, is tried again and decides nothing.
	if c := cluster.Condition(pod, v1.PodScheduled); c != nil && c.Reason != v1.PodReasonSchedulerError {
		return Say{Message: c.Message}
	}
	return Say{}
}

// Word is what the source said about one pod.
type Word struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Waited means that the pod had no node when it was first seen, so that our scheduler has a say too.
	Waited bool `json:"waited,omitempty"`
	Source Say  `json:"source"`
	// Last is our scheduler's say, once the pod is gone.
	Last *Say `json:"last,omitempty"`
	// Events are by name.
	Events map[string]view.PodEvent `json:"events,omitempty"`
}

// History is the events, oldest first. Those in a row that say the same are one.
func (w Word) History() []view.PodEvent {
	events := []view.PodEvent{}
	for _, name := range slices.Sorted(maps.Keys(w.Events)) {
		events = append(events, w.Events[name])
	}
	slices.SortStableFunc(events, func(a, b view.PodEvent) int { return view.TimeOf(a.Time).Compare(view.TimeOf(b.Time)) })
	folded := events[:0]
	for _, e := range events {
		if last := len(folded) - 1; last >= 0 && folded[last].Message == e.Message && folded[last].Source == e.Source {
			e.Count, folded = e.Count+folded[last].Count, folded[:last]
		}
		folded = append(folded, e)
	}
	return folded
}

// subjectOf returns the pod that a pod or an event tells of.
func subjectOf(object typed) types.UID {
	if event, ok := object.(*v1.Event); ok {
		return event.InvolvedObject.UID
	}
	return object.GetUID()
}

// hear takes an event about the pod, or the source's state of a pod that waited.
func (w *Word) hear(object typed) {
	switch o := object.(type) {
	case *v1.Pod:
		w.Namespace, w.Name, w.Waited, w.Source = o.Namespace, o.Name, true, SayOf(o)
	case *v1.Event:
		if w.Events == nil {
			w.Events = map[string]view.PodEvent{}
		}
		w.Events[o.Name] = view.EventOf(o)
	}
}

// Objects are all that a session stores of the import.
func (i *Import) Objects() ([]store.Object, error) {
	var objects []store.Object
	pods, words := map[types.UID]bool{}, map[types.UID]*Word{}
	for _, o := range i.objects {
		if pods[o.uid] = o.kind == podKind; o.kind != eventKind {
			objects = append(objects, store.Object{Key: o.key(), Value: o.value})
		}
		if o.kind != eventKind && !o.pending() {
			continue
		}
		object, err := decode(o.value)
		if err != nil {
			return nil, err
		}
		if words[subjectOf(object)] == nil {
			words[subjectOf(object)] = &Word{}
		}
		words[subjectOf(object)].hear(object)
	}
	values := map[string]any{RecordKey: i.Record}
	for uid, word := range words {
		if pods[uid] {
			values[WordPrefix+string(uid)] = word
		}
	}
	for key, value := range values {
		text, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		objects = append(objects, store.Object{Key: key, Value: text})
	}
	return objects, nil
}

// HasPending reports whether any pod waits for a node.
func (i *Import) HasPending() bool { return slices.ContainsFunc(i.objects, Object.pending) }

// HasPodGroups reports whether the source has any.
func (i *Import) HasPodGroups() bool {
	return slices.ContainsFunc(i.objects, func(o Object) bool { return o.kind.name == "PodGroup" })
}

// Schedulers returns the names that unfinished pods ask for, in the import or in the changes that follow it.
func (i *Import) Schedulers(later []Change) []string {
	names := map[string]bool{}
	for _, o := range i.objects {
		names[o.scheduler] = true
	}
	for _, c := range later {
		names[c.scheduler] = true
	}
	delete(names, "")
	return slices.Sorted(maps.Keys(names))
}

// Words yields every word of a session, with its pod's UID.
func Words(file *store.Store, yield func(types.UID, Word) error) error {
	return file.ObjectsUnder(WordPrefix, func(o store.Object) error {
		var word Word
		if err := json.Unmarshal(o.Value, &word); err != nil {
			return store.Damaged(err.Error())
		}
		return yield(types.UID(strings.TrimPrefix(o.Key, WordPrefix)), word)
	})
}
