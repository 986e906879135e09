package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/schedlab/schedlab/backend/internal/scratch"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/view"
)

// Session is a session that this process writes. It can be read at once, and changed after Start.
type Session struct {
	Stored
	// name is empty if nothing is kept.
	name    string
	release func() error
	status  board

	// life ends with Close.
	life context.Context
	end  context.CancelCauseFunc

	// site and notify are set by Start, and may be read once a run has started. Either may be nil.
	site   *sandbox.Site
	notify func(string)
	run    atomic.Pointer[run]
	// turn is held for the length of a step or a restart.
	turn chan struct{}

	consent atomic.Pointer[Consent]
	lesson  atomic.Pointer[view.LessonProgress]
	// touched is set once anything has been put into the cluster.
	touched atomic.Bool
}

var errClosed = errors.New("the session has been closed")

// Open creates or continues the session at path. With an empty path nothing is kept.
func Open(path string) (*Session, error) {
	s := &Session{turn: make(chan struct{}, 1)}
	s.life, s.end = context.WithCancelCause(context.Background())
	s.run.Store(newRun())
	s.consent.Store(&Consent{})
	s.status.init()
	if path == "" {
		dir, err := scratch.New()
		if err != nil {
			return nil, err
		}
		path, s.release = filepath.Join(dir.Path, "session"+Extension), dir.Remove
	} else {
		lock, err := claim(path)
		if err != nil {
			return nil, err
		}
		s.name, s.release = NameOf(path), lock.Close
	}
	var err error
	if s.store, err = store.Open(path); err != nil {
		return nil, errors.Join(manifest.Invalid("%v", err), s.release())
	}
	if err = s.reload(); err != nil {
		return nil, errors.Join(manifest.Invalid("%s: %v", path, err), s.Close())
	}
	return s, nil
}

// reload takes in what the file holds. No sandbox may be running.
func (s *Session) reload() error {
	var lesson *view.LessonProgress
	position, err := s.store.LastPosition()
	err = errors.Join(err, s.store.Setting(lessonKey, &lesson), s.load())
	s.lesson.Store(lesson)
	s.touched.Store(position > 0)
	return err
}

// claim makes this process the session's only writer. The system drops the lock if the process dies.
func claim(path string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, manifest.Invalid("cannot keep a session there: %v", err)
	}
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, manifest.Invalid("cannot lock session %s: %v", NameOf(path), err)
	case !locked:
		return nil, manifest.Invalid("session %s is open in another Schedlab; `explain` and `report` can still read it", NameOf(path))
	}
	return lock, nil
}

// Close stops the sandbox, saves what it had not delivered yet, and releases the file.
// It must not be called while Start is running.
func (s *Session) Close() error {
	s.end(errClosed)
	s.turn <- struct{}{}
	err := s.run.Load().stop()
	if s.site != nil {
		err = errors.Join(err, s.site.Close())
	}
	return errors.Join(err, s.Stored.Close(), s.release())
}
