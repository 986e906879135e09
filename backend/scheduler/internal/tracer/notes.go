package tracer

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/trace"
)

// An attempt keeps so many notes, each of so many characters.
const (
	maxNotes     = 200
	maxNoteRunes = 2000
)

// note keeps an attempt's notes in order, and each once: filters run in parallel, and again for preemption.
func (t *Tracer) note(pod *v1.Pod, key, text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.open[pod.UID]
	if r == nil || t.rehearsing.Load() {
		return
	}
	note := trace.Note{Key: fmt.Sprintf("%.*s", maxNoteRunes, key), Text: fmt.Sprintf("%.*s", maxNoteRunes, text)}
	i, known := slices.BinarySearchFunc(r.Notes, note, func(a, b trace.Note) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Text, b.Text)) })
	if !known {
		r.Notes = trimmed(slices.Insert(r.Notes, i, note))
	}
}

// trimmed takes a note too many from a key that has others, so that one for each node does not push out the rest.
func trimmed(notes []trace.Note) []trace.Note {
	for i := len(notes) - 1; i > 0 && len(notes) > maxNotes; i-- {
		if notes[i].Key == notes[i-1].Key {
			notes = slices.Delete(notes, i, i+1)
		}
	}
	return notes[:min(len(notes), maxNotes)]
}

// rehearse marks calls to plugins that are no part of any attempt, until what it returns is called.
func (t *Tracer) rehearse() (end func()) {
	before := t.rehearsing.Swap(true)
	return func() { t.rehearsing.Store(before) }
}
