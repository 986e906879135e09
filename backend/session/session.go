package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/schedlab/schedlab/backend/internal/apply"
	"github.com/schedlab/schedlab/backend/internal/scratch"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/store"
)

// Session is a session that this process writes. It can be read at once, and changed after Start.
type Session struct {
	Stored
	// name is empty if nothing is kept.
	name    string
	release func() error
	status  board

	// started is closed when Start has ended, well or badly. The fields below it are set by then.
	started  chan struct{}
	startErr error
	sandbox  *sandbox.Sandbox
	applier  *apply.Applier
	// turn is held for the length of a step.
	turn chan struct{}
}

// Open creates or continues the session at path. With an empty path nothing is kept.
func Open(path string) (*Session, error) {
	s := &Session{started: make(chan struct{}), turn: make(chan struct{}, 1)}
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
	if err = s.load(); err != nil {
		return nil, errors.Join(manifest.Invalid("%s: %v", path, err), s.Close())
	}
	return s, nil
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
	var err error
	if s.sandbox != nil {
		if err = s.sandbox.Close(); err != nil {
			err = fmt.Errorf("stopping the sandbox: %w", err)
		}
	}
	return errors.Join(err, s.Stored.Close(), s.release())
}
