// Package scratch makes private temporary directories, and removes those whose process was killed.
package scratch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	prefix   = "schedlab-scratch-"
	lockName = "lock"
	// heldName appears once the lock is held, so that a directory is never swept while it is being made.
	heldName = "held"
)

// Dir is a directory that only this user can enter.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes a directory that lasts until Remove, or until the first New after this process has died.
func New() (*Dir, error) {
	root, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	sweep(root)
	path, err := os.MkdirTemp(root, prefix)
	if err != nil {
		return nil, fmt.Errorf("making a temporary directory: %w", err)
	}
	d := &Dir{Path: path, lock: flock.New(filepath.Join(path, lockName))}
	if err = d.lock.Lock(); err == nil {
		err = os.WriteFile(filepath.Join(path, heldName), nil, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, d.Remove())
	}
	return d, nil
}

// Remove deletes the directory and all in it.
func (d *Dir) Remove() error { return errors.Join(d.lock.Close(), os.RemoveAll(d.Path)) }

// sweep passes over what it cannot read or remove, such as another user's directories.
func sweep(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(root, entry.Name())
		if _, err := os.Stat(filepath.Join(path, heldName)); err != nil {
			continue
		}
		orphan := &Dir{Path: path, lock: flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDONLY))}
		if free, _ := orphan.lock.TryLock(); free {
			_ = orphan.Remove()
		}
	}
}
