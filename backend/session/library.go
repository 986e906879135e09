package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/scratch"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/store"
)

// The methods in this file manage whole sessions. None of them replaces a session that exists.

// MaxUpload is the largest session file that the page can send.
const MaxUpload = 4 << 30

// Export writes the session as one file that stands alone, and replaces any at that path.
// With a snapshot's name, the copy begins in that state.
func (s *Stored) Export(path, snapshot string) error {
	if s.store.IsAt(path) {
		return manifest.Invalid("%s is the session's own file", path)
	}
	var adjust func(*store.Store) error
	if snapshot != "" {
		m, err := s.snapshot(snapshot)
		if err != nil {
			return err
		}
		adjust = func(copied *store.Store) error { return m.restoreIn(copied, false) }
	}
	if _, err := os.Stat(beside(path, ".lock")); err == nil {
		release, err := claim(path) // it has been a session, and may be open
		if err != nil {
			return err
		}
		defer func() { _ = release() }() // nothing was written through it
	}
	if err := s.store.CopyTo(path, adjust); err != nil {
		return manifest.Invalid("cannot write %s: %v", path, pathless(err))
	}
	// The log of a session that was killed there belongs to the file that has been replaced.
	return removeAll(path+"-wal", path+"-shm")
}

// WriteTo sends what Export would write.
func (s *Stored) WriteTo(w io.Writer) (n int64, err error) {
	dir, err := scratch.New()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, dir.Remove()) }()
	path := filepath.Join(dir.Path, "copy")
	if err := s.Export(path, ""); err != nil {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	n, err = io.Copy(w, file)
	return n, errors.Join(err, file.Close())
}

func pathless(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func removeAll(paths ...string) (err error) {
	for _, path := range paths {
		if failure := os.Remove(path); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// vacant returns the path for a new session of that name.
func (d Directory) vacant(name string) (string, error) {
	path, err := d.Path(name)
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(path); err == nil {
		return "", manifest.Invalid("there is a session %q already", name)
	}
	if err := os.MkdirAll(d.sessions(), 0o700); err != nil {
		return "", manifest.Invalid("cannot keep a session there: %v", err)
	}
	return path, nil
}

const untitled = "Untitled"

var unusable = regexp.MustCompile(`^[^\pL\pN_]+|[^\pL\pM\pN_. -]+`)

// FreeName returns a valid name that is like the wish, and that no session has.
func (d Directory) FreeName(wish string) string {
	return d.nameLike(wish, func(string) bool { return false })
}

// nameLike is FreeName, but stops at a session that will do.
func (d Directory) nameLike(wish string, willDo func(name string) bool) string {
	stem := strings.TrimSpace(fmt.Sprintf("%.70s", unusable.ReplaceAllString(wish, "")))
	if stem == "" {
		stem = untitled
	}
	for name, n := stem, 2; ; name, n = fmt.Sprintf("%s %d", stem, n), n+1 {
		if _, err := os.Lstat(filepath.Join(d.sessions(), name+Extension)); err != nil || willDo(name) {
			return name
		}
	}
}

// Add makes a new session of a copy of another, or of one of its snapshots.
func (d Directory) Add(name string, source *Stored, snapshot string) error {
	path, err := d.vacant(name)
	if err != nil {
		return err
	}
	return source.Export(path, snapshot)
}

// Import makes a new session of a copy of a file, once all of that has proved readable.
func (d Directory) Import(name, file string) error {
	source, err := Read(file)
	if err != nil {
		return err
	}
	if err = source.store.Verify(); err != nil {
		err = manifest.Invalid("%s: %v", file, err)
	} else {
		err = d.Add(name, source, "")
	}
	return errors.Join(err, source.Close())
}

// Copy duplicates a session, also one that is open.
func (d Directory) Copy(name, newName string) error {
	path, err := d.Existing(name)
	if err != nil {
		return err
	}
	return d.Import(newName, path)
}

// Create makes an empty session.
func (d Directory) Create(name string) error {
	path, err := d.vacant(name)
	if err != nil {
		return err
	}
	file, err := OpenFile(path)
	if err != nil {
		return err
	}
	return file.Close()
}

// Upload is Import for a file's content. The session gets a free name like the file's, which it returns.
func (d Directory) Upload(fileName string, content io.Reader) (name string, err error) {
	dir, err := scratch.New()
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, dir.Remove()) }()
	file, err := os.Create(filepath.Join(dir.Path, "upload"))
	if err != nil {
		return "", err
	}
	size, err := io.Copy(file, io.LimitReader(content, MaxUpload+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	} else if size > MaxUpload {
		return "", manifest.Invalid("%s is over the limit of %d GiB: use `schedlab session import`", fileName, MaxUpload>>30)
	}
	name = d.FreeName(NameOf(fileName))
	if err := d.Import(name, file.Name()); err != nil {
		return "", manifest.Invalid("%s", strings.ReplaceAll(err.Error(), file.Name(), fileName))
	}
	return name, nil
}

// holding runs use while no process has the named session open.
func (d Directory) holding(name string, use func(path string) error) error {
	path, err := d.Existing(name)
	if err != nil {
		return err
	}
	release, err := claim(path)
	if err != nil {
		return err
	}
	if err = errors.Join(use(path), release()); err != nil {
		return err
	}
	return removeAll(beside(path, ".lock"))
}

// Delete removes a session for good, also a damaged one.
func (d Directory) Delete(name string) error {
	return d.holding(name, func(path string) error { return removeAll(path, path+"-wal", path+"-shm") })
}

// Rename keeps all of the session, what can be undone included.
func (d Directory) Rename(name, newName string) error {
	to, err := d.vacant(newName)
	if err != nil {
		return err
	}
	return d.holding(name, func(path string) error {
		// Opening and closing folds the log of a session that was killed into its file.
		file, err := store.OpenReadOnly(path)
		if err != nil {
			return manifest.Invalid("%v", err)
		}
		if err := file.Close(); err != nil {
			return err
		}
		if _, err := os.Stat(path + "-wal"); err == nil {
			return manifest.Invalid("session %s is being read by another program; try again when that has ended", name)
		}
		return os.Rename(path, to)
	})
}
