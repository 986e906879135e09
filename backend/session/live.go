package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/importer"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/timeline"
	"github.com/schedlab/schedlab/backend/view"
)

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
		var before *cluster.Snapshot
		err := s.restart(ctx, false, nil, func() error {
			before = s.cluster.Load().Snapshot()
			return s.thaw()
		})
		if err != nil {
			return err
		}
		return s.noteMoved(ctx, s.run.Load(), before)
	})
}

// moved is what going live changed.
type moved struct {
	// First are the earliest of the Count changes.
	First []view.Change `json:"first"`
	Count int           `json:"count"`
}

const movedKey = "/source/moved"

// noteMoved lets the run that began with going live settle, and compares the cluster with what it was before.
func (s *Session) noteMoved(ctx context.Context, r *run, before *cluster.Snapshot) error {
	if _, err := r.box.Settle(ctx); err != nil {
		return err
	}
	entries := timeline.Between(before, s.cluster.Load().Snapshot())
	m := moved{Count: len(entries), First: convert(view.Paged(entries, view.Page{}), func(e timeline.Entry) view.Change {
		return view.Change{Verb: string(e.Event), Kind: e.Kind, Namespace: e.Namespace, Name: e.Name, Note: e.Text}
	})}
	if s.notify != nil && m.Count == 0 {
		s.notify("The import is live now, and nothing moved.")
	} else if s.notify != nil {
		s.notify(fmt.Sprintf("The import is live now, which made %s. `schedlab fidelity` lists %s.", phrase.Count(m.Count, "change"), phrase.Agree(m.Count, "it", "them")))
	}
	return s.saved(s.store.SetDocument(movedKey, m))
}
