// Package query answers questions about a session from its file: views, explanations, fidelity and what-ifs.
// It changes nothing, and needs no sandbox.
package query

import (
	"sync"
	"time"

	"k8s.io/utils/lru"

	"github.com/schedlab/schedlab/backend/compare"
	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/library"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif/runner"
)

// These caches have room for a few pages of Pending groups, and for a few selected pods. Their keys hold a UID and
// what an attempt found or when it was made, so sessions can share them.
var (
	verdictCache = lru.New(4 * model.MaxPage)
	traceCache   = lru.New(4)
)

// Service answers questions about one session. It is safe for concurrent use.
type Service struct {
	file    *sessionfile.Reader
	trust   *library.Trust
	engines runner.Pool
	// binary, if it is not nil, takes the place of the session's scheduler binary.
	binary *string
	// redactionKey, if it is not nil, takes the place of the data directory's.
	redactionKey []byte
	// mismatchCache holds a comparison for each attempt that chose another node than the source did.
	mismatchCache sync.Map
	setups        setupCache
}

// New returns the service for a file. The caller closes the file, after the service.
func New(file *sessionfile.Reader, trust *library.Trust) *Service {
	return &Service{file: file, trust: trust, engines: runner.NewPool()}
}

// Close interrupts the what-ifs under way, and stops their processes.
func (s *Service) Close() error {
	return s.engines.Close()
}

// File returns the session file that the service reads.
func (s *Service) File() *sessionfile.Reader {
	return s.file
}

// UseBinary has what-ifs go to that scheduler, whichever the session was made with. Nothing is stored.
// It must be called before the service is used.
func (s *Service) UseBinary(binary string) {
	s.binary = &binary
	s.trust.AllowForNow(binary)
}

// UseRedactionKey says that the session's import was made with a key of its own. It must be called before the service
// is used.
func (s *Service) UseRedactionKey(key []byte) {
	s.redactionKey = key
}

// currentSettings returns the stored settings, with the binary from UseBinary.
func (s *Service) currentSettings() sessionfile.Settings {
	settings := s.file.State().Settings
	if s.binary != nil {
		settings.Binary = *s.binary
	}
	return settings
}

// Settings returns the scheduler's settings that an attempt names by their ID. The empty ID means the current ones.
func (s *Service) Settings(id string) (model.Settings, error) {
	stored := s.currentSettings()
	if id != "" {
		var err error
		stored, err = s.file.SettingsByID(id)
		if err != nil {
			return model.Settings{}, err
		}
	}
	shown := stored.Shown()
	shown.Annotations = string(stored.Annotations)
	if s.trust.Allows(stored.Binary) {
		shown.SchedulerBinary = stored.Binary
	} else {
		shown.UntrustedBinary = stored.Binary
	}
	return shown, nil
}

// ExplainOptions returns what verdicts need to know about a session in that state.
func ExplainOptions(file *sessionfile.Reader, state *sessionfile.State) explain.Options {
	options := explain.Options{
		Profiles:            state.Settings.Profiles,
		ApproximateProfiles: state.Settings.Approximate,
		Frozen:              state.Settings.IsFrozen(),
		Paused:              state.Paused && !state.Settings.IsFrozen(),
	}
	if state.Import != nil {
		options.Imported = true
		options.Partial = state.Import.Origin.Partial
		options.Taken, _ = time.Parse(time.RFC3339, state.Import.Origin.Taken) // a time that is not known stays zero
		options.WentLive = state.Settings.WentLive
		options.SourceEvents = file.SourceEvents
	}
	return options
}

// Present is the session at one time, ready to be explained.
type Present struct {
	State     *sessionfile.State
	Cluster   *cluster.Snapshot
	Explainer *explain.Explainer
}

// Present returns the session as it is now.
func (s *Service) Present() Present {
	state := s.file.State()
	return s.present(state, state.Cluster(), s.file.Store())
}

func (s *Service) present(state *sessionfile.State, snapshot *cluster.Snapshot, attempts explain.AttemptStore) Present {
	options := ExplainOptions(s.file, state)
	options.VerdictCache = verdictCache
	options.TraceCache = traceCache
	return Present{State: state, Cluster: snapshot, Explainer: explain.New(snapshot, attempts, options)}
}

// Views returns the window's views of the cluster as it is now.
func (s *Service) Views() view.Views {
	present := s.Present()
	return view.New(present.Cluster, present.Explainer, s.file.Store())
}

// Compare says what changed from one snapshot to another. The empty name stands for the present.
func (s *Service) Compare(from, to string) (model.Comparison, error) {
	before, err := s.file.ContentsOf(from)
	if err != nil {
		return model.Comparison{}, err
	}
	after, err := s.file.ContentsOf(to)
	if err != nil {
		return model.Comparison{}, err
	}
	return compare.States(before, after)
}
