package sessionfile

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/timeline"
)

// Journal saves what happens in one run of a sandbox, each thing at its place on the timeline.
// Etcd's revisions begin again in each run, so each run has a journal of its own.
type Journal struct {
	file *Writer
	// base is the timeline's last position before this run.
	base int64
	// revision is the latest of etcd's revisions that has been saved.
	revision atomic.Int64
	// unsaved is set while the cluster in memory is ahead of the file.
	unsaved atomic.Bool
}

// Change is an etcd key with its new value, which is nil if the key was deleted.
type Change struct {
	Key      string
	Value    []byte
	Revision int64
}

// NewJournal begins a run. It first finishes the checks that must precede any write to the file.
func (w *Writer) NewJournal() (*Journal, error) {
	if err := w.store.Writable(); err != nil {
		return nil, err
	}
	base, err := w.store.LastPosition()
	return &Journal{file: w, base: base}, err
}

// Revision returns the latest of etcd's revisions that has been saved.
func (j *Journal) Revision() int64 {
	return j.revision.Load()
}

// HasUnsaved reports whether the last changes reached the cluster in memory, but not the file.
func (j *Journal) HasUnsaved() bool {
	return j.unsaved.Load()
}

// positionOf returns the place of a change on the timeline, which is always even.
func (j *Journal) positionOf(revision int64) int64 {
	return j.base + 2*revision
}

// positionAfter returns the place of what follows from a change, such as an attempt: the odd one after the change's.
func (j *Journal) positionAfter(revision int64) int64 {
	return j.positionOf(revision) + 1
}

// SaveChanges applies changes to the cluster in memory and in the file, and puts them on the timeline.
func (j *Journal) SaveChanges(changes []Change) error {
	objects := make([]store.Object, len(changes))
	var entries []timeline.Entry
	now := time.Now()
	engineReadsOne := false
	for i, change := range changes {
		objects[i] = store.Object{Key: change.Key, Value: change.Value}
		before, after, err := j.file.State().cluster.Set(change.Key, change.Value)
		if err != nil {
			return err
		}
		for _, entry := range timeline.Of(before, after) {
			entry.Position = j.positionOf(change.Revision)
			entry.Time = now
			entries = append(entries, entry)
		}
		engineReadsOne = engineReadsOne || altersAnswers(change.Key, before == nil)
		j.revision.Store(change.Revision)
	}
	err := j.file.store.SaveObjects(objects, entries...)
	j.unsaved.Store(err != nil)
	j.file.publish(func(state *State) {
		if len(entries) > 0 {
			state.Blank = false
		}
		if engineReadsOne {
			state.Generation++
		}
	})
	return err
}

// altersAnswers reports whether a change to a key may alter what the engine answers. What every API server makes as it
// starts does not, so that an answer from before the start stays current.
func altersAnswers(key string, isNew bool) bool {
	kind := kinds.ForKey(key)
	switch {
	case !kind.Has(kinds.ReadByEngine):
		return kinds.KarpenterForKey(key) != nil
	case kind == kinds.Namespace:
		return !isNew || !slices.Contains(cluster.SystemNamespaces, strings.TrimPrefix(key, kind.EtcdPrefix))
	case kind == kinds.PriorityClass, kind == kinds.Service:
		return !kinds.IsSystemKey(key)
	default:
		return true
	}
}

// SaveAttempts saves scheduling attempts, each after the last change that the scheduler had seen.
func (j *Journal) SaveAttempts(attempts []wire.Attempt) error {
	return j.file.store.SaveAttempts(attempts, func(a wire.Attempt) int64 { return j.positionAfter(a.Revision) })
}

// SaveDryAttempts saves the attempts that the engine has made on a frozen import, after all that is saved so far.
func (j *Journal) SaveDryAttempts(attempts []wire.Attempt) error {
	outcomes, err := dryOutcomesDocument(attempts)
	if err != nil {
		return err
	}
	position := j.positionAfter(j.Revision())
	if err := j.file.store.SaveAttempts(attempts, func(wire.Attempt) int64 { return position }); err != nil {
		return err
	}
	return j.file.store.SaveObjects([]store.Object{outcomes})
}

// NoteSchedulerChange puts a sentence about the scheduler on the timeline.
func (j *Journal) NoteSchedulerChange(text string) error {
	return j.file.store.AddEntry(timeline.Entry{
		Position: j.positionAfter(j.Revision()),
		Time:     time.Now(),
		Event:    timeline.Changed,
		Kind:     "Scheduler",
		Text:     text,
	})
}
