// Package session is one open session: its file, the cluster in it, and the sandbox that runs it.
// The window and the command line both work through it.
package session

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/view"
)

// settingsKey is where Settings are stored.
const settingsKey = "sandbox"

// settings are what a session remembers about how it runs. Consent to call extenders is not
// among them: a session file is data, and can grant nothing.
type settings struct {
	// Config is the KubeSchedulerConfiguration as JSON.
	Config          string   `json:"config,omitempty"`
	FeatureGates    string   `json:"featureGates,omitempty"`
	EmulatedVersion string   `json:"emulatedVersion,omitempty"`
	Controllers     []string `json:"controllers,omitempty"`
	// Profiles and KubernetesVersion are those of the scheduler that ran last.
	Profiles          []string `json:"profiles"`
	KubernetesVersion string   `json:"kubernetesVersion"`
}

// Stored is a session that can be read, with or without a sandbox.
type Stored struct {
	store    *store.Store
	cluster  cluster.State
	settings atomic.Pointer[settings]
}

// Read opens a session file as it is now. Another process may be running it.
func Read(path string) (*Stored, error) {
	file, err := store.OpenReadOnly(path)
	if err != nil {
		return nil, manifest.Invalid("%v", err)
	}
	s := &Stored{store: file}
	if err := s.load(); err != nil {
		return nil, errors.Join(manifest.Invalid("%s: %v", path, err), file.Close())
	}
	return s, nil
}

func (s *Stored) load() error {
	var stored settings
	if err := s.store.Setting(settingsKey, &stored); err != nil {
		return fmt.Errorf("reading its settings: %w", err)
	}
	s.settings.Store(&stored)
	if err := s.store.Objects(func(o store.Object) error { return s.cluster.Set(o.Key, o.Value) }); err != nil {
		return err
	}
	return s.store.DepartedPods(func(o store.Object) error { return s.cluster.AddDeparted(o.Value) })
}

// Close releases the file.
func (s *Stored) Close() error { return s.store.Close() }

func (s *Stored) now() (*cluster.Snapshot, *explain.Explainer) {
	snapshot := s.cluster.Snapshot()
	return snapshot, explain.New(snapshot, s.store, s.settings.Load().Profiles)
}

// Story returns one pod's history.
func (s *Stored) Story(namespace, name string) (*explain.Story, error) {
	_, explainer := s.now()
	return explainer.Story(namespace, name)
}

// Views returns the window's views of the cluster as it is now.
func (s *Stored) Views() view.Views { return view.Of(s.now()) }

// Report describes the whole cluster as it is now.
func (s *Stored) Report() (*report.Report, error) {
	r, err := report.Of(s.now())
	if err == nil {
		current := s.settings.Load()
		r.KubernetesVersion, r.EmulatedVersion = current.KubernetesVersion, current.EmulatedVersion
	}
	return r, err
}
