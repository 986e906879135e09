package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/schedlab/schedlab/backend/importer"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/timeline"
	"github.com/schedlab/schedlab/backend/view"
)

// admit makes the import the session's cluster, and keeps it as a snapshot. So it does with a cluster that was worked on.
func (f *File) admit(a *Arrival) (err error) {
	origin := &a.read.Origin
	if origin.Snapshot, err = f.importName(); err != nil {
		return err
	}
	objects, err := a.read.Objects()
	if err != nil {
		return err
	}
	says, err := a.judged.says()
	if err != nil {
		return err
	}
	if a.inflow != nil {
		if err := a.inflow.open(a.read); err != nil {
			return err
		}
		defer func() { err = a.inflow.closeAfter(err) }()
	}
	if !f.Blank() && f.settings.Load().Mode != wire.ModeFrozen {
		if err := f.CreateSnapshot("before-" + origin.Snapshot); err != nil {
			return err
		}
	}
	err = f.undoable("importing "+origin.Name, func() (bool, error) {
		err := f.store.Replace(store.Replacement{
			Objects: append(objects, says), Attempts: a.judged.attempts,
			Entry:    timeline.Entry{Position: 2, Time: time.Now(), Event: timeline.Changed, Kind: "Cluster", Text: "Imported from " + origin.Name + "."},
			Settings: map[string]any{settingsKey: a.setup.settings, configKey + a.setup.ID: a.setup.settings, lessonKey: nil},
		})
		return err == nil, err
	})
	if err = cmp.Or(err, f.reload()); err != nil {
		return err
	}
	if err = f.CreateSnapshot(origin.Snapshot); err != nil || a.inflow == nil {
		return err
	}
	var changes []store.Object
	if a.inflow.follower, changes, err = a.read.Follow(a.setup.Profiles); err != nil {
		return err
	}
	return f.enter(wire.ModeFollowing, append(changes, store.Object{Key: saysKey}))
}

// enter changes the mode, after the changes to the objects that it needs. No sandbox may be running.
func (f *File) enter(mode wire.Mode, changes []store.Object) error {
	next := *f.settings.Load()
	if next.Mode = mode; mode == wire.ModeLive {
		next.WentLive = time.Now()
	}
	if err := f.store.SaveObjects(changes); err != nil {
		return err
	}
	return errors.Join(f.store.SetSetting(settingsKey, next), f.reload())
}

// thaw is the file's part of going live.
func (f *File) thaw() error {
	return f.undoable("going live", func() (bool, error) {
		changes, sentences, err := importer.Thaw(f.store)
		if err != nil {
			return false, err
		}
		if record := f.record.Load(); record != nil {
			amended := *record
			amended.Changed = slices.Concat(record.Changed, sentences)
			if err := f.store.SetDocument(importer.RecordKey, amended); err != nil {
				return false, err
			}
		}
		return true, f.enter(wire.ModeLive, changes)
	})
}

var errFrozen = manifest.Invalid("this import is frozen, exactly as its source was; go live to change it")

// GoLive starts the scheduler and the controllers on an import, and notes what they do until it has settled.
func (s *Session) GoLive(ctx context.Context) error {
	return s.inTurn(ctx, func(ctx context.Context, _ *run) error {
		if s.settings.Load().Mode == wire.ModeLive {
			return nil
		}
		s.forgetFeed()
		if err := s.restart(ctx, false, nil, s.thaw); err != nil {
			return err
		}
		return s.noteMoved(ctx, s.run.Load())
	})
}

// moved is what going live changed.
type moved struct {
	// First are the earliest of the Count changes.
	First []view.Change `json:"first"`
	Count int           `json:"count"`
}

const movedKey = "/source/moved"

// noteMoved takes the run that began with going live.
func (s *Session) noteMoved(ctx context.Context, r *run) error {
	if _, err := r.box.Settle(ctx); err != nil {
		return err
	}
	entries, _, err := s.store.Timeline([]timeline.Event{timeline.Created, timeline.Bound, timeline.Evicted, timeline.Finished, timeline.Deleted, timeline.Changed}, "", 0, view.All.Size())
	if err != nil {
		return err
	}
	m := moved{First: []view.Change{}}
	for _, e := range slices.Backward(entries) {
		if e.Position <= r.base || e.UID == "" {
			continue
		}
		if m.Count++; m.Count <= view.MaxPage {
			m.First = append(m.First, view.Change{Verb: string(e.Event), Kind: e.Kind, Namespace: e.Namespace, Name: e.Name, Note: e.Text})
		}
	}
	if s.notify != nil && m.Count == 0 {
		s.notify("The import is live now, and nothing moved.")
	} else if s.notify != nil {
		s.notify(fmt.Sprintf("The import is live now, which made %s. `schedlab fidelity` lists %s.", phrase.Count(m.Count, "change"), phrase.Agree(m.Count, "it", "them")))
	}
	return s.saved(s.store.SetDocument(movedKey, m))
}
