package session

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/component-base/version"

	"github.com/schedlab/schedlab/backend/internal/apply"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/view"
)

// Options say how to run a session. A nil field keeps what the session had last time.
type Options struct {
	Config          *manifest.SchedulerConfig
	FeatureGates    *string
	EmulatedVersion *string
	Controllers     []string

	AllowExtenders    bool
	AllowExtenderBind bool
	// APIPort fixes the API server's loopback port. With 0 a free one is taken.
	APIPort int
	// Notify gets what the user should know about their settings. It may be nil.
	Notify func(string)
}

func (o Options) over(s settings) settings {
	if o.Config != nil {
		s.Config = string(o.Config.JSON)
	}
	if o.FeatureGates != nil {
		s.FeatureGates = *o.FeatureGates
	}
	if o.EmulatedVersion != nil {
		s.EmulatedVersion = *o.EmulatedVersion
	}
	if o.Controllers != nil {
		s.Controllers = o.Controllers
	}
	s.KubernetesVersion = version.Get().GitVersion
	return s
}

// Start brings the stored cluster to life. It is called once. New settings are stored only if they ran.
func (s *Session) Start(ctx context.Context, o Options) error {
	defer close(s.started)
	s.startErr = s.start(ctx, o)
	s.status.update(func(status *view.Status) {
		if s.startErr != nil {
			status.Phase, status.Busy, status.Error = view.PhaseFailed, "", s.startErr.Error()
			return
		}
		status.Phase, status.Busy, status.Kubectl = view.PhaseReady, "", kubectlCommand(s.sandbox.Kubeconfig())
	})
	return s.startErr
}

func (s *Session) start(ctx context.Context, o Options) error {
	wanted := o.over(*s.settings.Load())
	box, err := sandbox.Start(ctx, sandbox.Options{
		Controllers: wanted.Controllers, FeatureGates: wanted.FeatureGates, EmulatedVersion: wanted.EmulatedVersion, APIPort: o.APIPort,
		Scheduler: wire.Scheduler{Config: []byte(wanted.Config), AllowExtenders: o.AllowExtenders, AllowExtenderBind: o.AllowExtenderBind},
		Seed: func(yield func(sandbox.Change) error) error {
			return s.store.Objects(func(o store.Object) error { return yield(sandbox.Change(o)) })
		},
		OnChanges: s.saveChanges,
		OnAttempt: s.saveAttempt,
		Progress:  func(step string) { s.status.update(func(status *view.Status) { status.Busy = step }) },
	})
	var refused *sandbox.ConfigError
	if errors.As(err, &refused) {
		return o.Config.Problems(refused.Faults)
	} else if err != nil {
		return err
	}
	s.sandbox = box
	wanted.Profiles = box.Scheduler().Profiles
	s.settings.Store(&wanted)
	for _, note := range box.Scheduler().Notes {
		s.Notice(note)
		if o.Notify != nil {
			o.Notify(note)
		}
	}
	if err := s.store.SetSetting(settingsKey, wanted); err != nil {
		return fmt.Errorf("saving the session: %w", err)
	}
	s.applier, err = apply.New(box.RESTConfig(), func(ctx context.Context) error {
		_, err := box.Settle(ctx)
		return err
	})
	return err
}

func (s *Session) saveChanges(changes []sandbox.Change) error {
	objects := make([]store.Object, len(changes))
	for i, c := range changes {
		objects[i] = store.Object(c)
		if err := s.cluster.Set(c.Key, c.Value); err != nil {
			return err
		}
	}
	if err := s.store.SaveObjects(objects); err != nil {
		return fmt.Errorf("saving the session: %w", err)
	}
	s.status.stir()
	return nil
}

func (s *Session) saveAttempt(a wire.Attempt) error {
	if err := s.store.SaveAttempt(a); err != nil {
		return fmt.Errorf("saving the session: %w", err)
	}
	s.status.stir()
	return nil
}

// running waits for Start to end.
func (s *Session) running(ctx context.Context) error {
	select {
	case <-s.started:
		if s.startErr != nil {
			return s.startErr
		}
		return s.sandbox.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Apply runs one step, and returns once what it did is saved. The cluster may not have settled by then.
func (s *Session) Apply(ctx context.Context, step *manifest.Step) (view.Applied, error) {
	if err := s.running(ctx); err != nil {
		return view.Applied{}, err
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return view.Applied{}, ctx.Err()
	}
	result, err := s.applier.Apply(ctx, step)
	applied := view.Applied{Changes: make([]view.Change, len(result.Changes)), Warnings: append([]manifest.Problem{}, result.Warnings...)}
	for i, c := range result.Changes {
		applied.Changes[i] = view.Change(c)
	}
	if crash := s.sandbox.Err(); crash != nil {
		return applied, crash // the cause, where err is only "connection refused"
	}
	if err != nil {
		return applied, err
	}
	return applied, s.sandbox.Sync(ctx)
}

// Settle waits until nothing more will happen soon, and says what will happen later.
func (s *Session) Settle(ctx context.Context) (timers []string, err error) {
	if err := s.running(ctx); err != nil {
		return nil, err
	}
	return s.sandbox.Settle(ctx)
}

// Kubeconfig is the path of the sandbox's credentials. Start must have succeeded.
func (s *Session) Kubeconfig() string { return s.sandbox.Kubeconfig() }
