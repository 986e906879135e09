package sessionfile

import (
	"errors"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/store"
)

// State is what a session file holds at one time. A State is never changed: each change publishes a new one,
// so a reader cannot pair the cluster of one snapshot with the settings of another.
type State struct {
	// Settings say how the session's scheduler runs.
	Settings Settings
	// Import is nil unless the cluster was imported.
	Import *model.ImportRecord
	// Lesson is nil unless a guided example has been begun.
	Lesson *model.LessonProgress
	// Paused is whether the scheduler that ran last was paused.
	Paused bool
	// Blank means that the cluster has had no step, and no node, pod or workload.
	Blank bool
	// Generation rises with every change to an object that the what-if engine reads, to the rules of admission, or
	// to pools and prices.
	Generation int64

	// cluster follows the running sandbox. It is replaced when the file returns to another point of its history.
	cluster *cluster.State
	// deferred, unless it is nil, has the whole cluster. The field cluster then has only the nodes.
	deferred *deferredCluster
	// admission is replaced together with cluster.
	admission *admissionCache
}

// Cluster returns an immutable snapshot of the cluster, with all that the sandbox has saved so far.
func (s *State) Cluster() *cluster.Snapshot {
	if s.deferred != nil {
		return s.deferred.snapshot()
	}
	return s.cluster.Snapshot()
}

// Nodes returns a snapshot that has the cluster's nodes, and may lack all else.
func (s *State) Nodes() *cluster.Snapshot {
	return s.cluster.Snapshot()
}

// State returns the session's current state.
func (r *Reader) State() *State {
	return r.state.Load()
}

// publish replaces the state by a changed copy.
func (r *Reader) publish(change func(*State)) {
	r.publishing.Lock()
	defer r.publishing.Unlock()
	var next State
	if last := r.state.Load(); last != nil {
		next = *last
	}
	change(&next)
	r.state.Store(&next)
}

// load reads the whole state from the file, and publishes it. No sandbox may be running.
func (r *Reader) load() error {
	decoded, err := r.decodeAtFirst()
	if err != nil {
		return err
	}
	position, err := r.store.LastPosition()
	if err != nil {
		return err
	}
	loaded := State{cluster: decoded, deferred: r.deferred, admission: &admissionCache{}, Blank: position == 0}
	err = errors.Join(
		r.store.Setting(settingsKey, &loaded.Settings),
		r.store.Setting(pausedKey, &loaded.Paused),
		r.store.Setting(lessonKey, &loaded.Lesson),
		r.store.Document(model.ImportRecordKey, &loaded.Import),
	)
	if err != nil {
		return err
	}
	r.publish(func(state *State) {
		loaded.Generation = state.Generation + 1
		*state = loaded
	})
	return nil
}

// asDamage reports a stored object that cannot be decoded as damage to the file. It returns nil for nil.
func asDamage(err error) error {
	if err == nil {
		return nil
	}
	return store.Damaged(err.Error())
}
