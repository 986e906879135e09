package store

import (
	"errors"
	"os"
	"path/filepath"
)

// CopyTo writes the session, as it is now, to one file that stands alone. The copy has the
// snapshots but nothing to undo. If adjust is not nil, it can change the copy first. The file at
// path is replaced only once the copy is whole.
func (s *Store) CopyTo(path string, adjust func(*Store) error) (err error) {
	dir, err := os.MkdirTemp(filepath.Dir(path), ".schedlab-copy-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(explained(err), os.RemoveAll(dir)) }()
	draft, whole := filepath.Join(dir, "draft"), filepath.Join(dir, "whole")
	if err := vacuum(s.path, draft); err != nil {
		return err
	}
	copied, err := Open(draft)
	if err != nil {
		return err
	}
	if adjust != nil {
		err = adjust(copied)
	}
	// A second pass leaves no trace of what was dropped.
	if err = errors.Join(err, copied.TrimUndo(0), vacuum(draft, whole), copied.Close()); err != nil {
		return err
	}
	return errors.Join(os.Chmod(whole, 0o600), os.Rename(whole, path))
}

// vacuum needs a connection of its own: a query-only one refuses, although it changes nothing.
func vacuum(from, to string) error {
	db, err := connect(from, "mode=rw")
	if err != nil {
		return err
	}
	_, err = db.Exec(`VACUUM INTO ?`, to)
	return errors.Join(err, db.Close())
}
