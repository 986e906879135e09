package session

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
)

// Extension ends the name of every session file.
const Extension = ".schedlab"

// validName keeps a session's name usable as a file name on every system.
var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_. -]{0,79}$`)

// Directory holds the named sessions. The empty one is the user's default.
type Directory string

// Root is the directory's path.
func (d Directory) Root() string { return cmp.Or(string(d), filepath.Join(xdg.DataHome, "schedlab")) }

func (d Directory) sessions() string { return filepath.Join(d.Root(), "sessions") }

// Path returns where the named session is kept, whether it exists or not.
func (d Directory) Path(name string) (string, error) {
	if !validName.MatchString(name) {
		return "", manifest.Invalid("%q cannot name a session: use up to 80 letters, digits, spaces, dots, dashes and underscores", name)
	}
	return filepath.Join(d.sessions(), name+Extension), nil
}

// Find returns the path of an existing session. The empty name stands for the one changed last.
func (d Directory) Find(name string) (string, error) {
	entries, err := os.ReadDir(d.sessions())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", manifest.Invalid("%v", err)
	}
	var names []string
	var latest string
	var changed time.Time
	for _, entry := range entries {
		// While a session is open, its changes are in the log beside it.
		found, ok := strings.CutSuffix(strings.TrimSuffix(entry.Name(), "-wal"), Extension)
		info, err := entry.Info()
		if !ok || err != nil {
			continue
		}
		if found == name {
			return d.Path(name)
		}
		if info.ModTime().After(changed) {
			latest, changed = found, info.ModTime()
		}
		if entry.Name() == found+Extension {
			names = append(names, found)
		}
	}
	switch {
	case len(names) == 0:
		return "", manifest.Invalid("there is no session in %s: make one with `schedlab run --session NAME FILE`", d.sessions())
	case name == "":
		return d.Path(latest)
	default:
		return "", manifest.Invalid("there is no session %q, only %s", name, phrase.List(names))
	}
}

// NameOf returns the name of the session kept at path.
func NameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), Extension) }
