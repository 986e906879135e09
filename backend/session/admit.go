package session

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/timeline"
)

// admit makes the import the session's cluster, and keeps it as a snapshot. A cluster that was worked on is kept as one first.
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

// importName returns the first of import-1, import-2 and so on that is above every one so far.
func (s *Stored) importName() (string, error) {
	marks, err := s.marks()
	last := 0
	for _, m := range marks {
		var n int
		if _, err := fmt.Sscanf(strings.TrimPrefix(m.Name, "before-"), "import-%d", &n); err == nil {
			last = max(last, n)
		}
	}
	return fmt.Sprint("import-", last+1), err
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
