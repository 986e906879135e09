package session

import (
	"cmp"
	"context"
	"errors"

	"github.com/schedlab/schedlab/backend/internal/apply"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/view"
)

// Apply runs one step, and returns once what it did is saved. The cluster may not have settled by then.
func (s *Session) Apply(ctx context.Context, step *manifest.Step) (applied view.Applied, err error) {
	err = s.inTurn(ctx, func(ctx context.Context, r *run) error {
		applied, err = s.apply(ctx, r, step)
		return err
	})
	return applied, err
}

func (s *Session) apply(ctx context.Context, r *run, step *manifest.Step) (view.Applied, error) {
	if err := r.failure(); err != nil {
		return view.Applied{}, err
	}
	result, err := r.applier.Apply(ctx, step)
	if len(result.Changes) > 0 {
		s.touched.Store(true)
	}
	synced := r.box.Sync(ctx)
	// A crash is the cause where err is only "connection refused".
	return viewOf(result), cmp.Or(r.box.Err(), err, synced)
}

// Preview says what Apply would do, and changes nothing.
func (s *Session) Preview(ctx context.Context, step *manifest.Step) (view.Applied, error) {
	r, err := s.running(ctx)
	if err != nil {
		return view.Applied{}, err
	}
	result, err := r.applier.Preview(ctx, step)
	if step.Config != nil && err == nil {
		var current view.Settings
		if _, err = s.check(ctx, r, s.wanted(Options{Config: step.Config})); err == nil {
			current, err = s.Settings("")
		}
		result.Changes = append(result.Changes, apply.Change{Verb: "configured", Kind: "Scheduler", Diff: apply.Diff(current.Config, step.Config.Text)})
	}
	return viewOf(result), cmp.Or(r.box.Err(), err)
}

func viewOf(result apply.Result) view.Applied {
	return view.Applied{
		Changes:  convert(result.Changes, func(c apply.Change) view.Change { return view.Change(c) }),
		Warnings: append([]manifest.Problem{}, result.Warnings...),
	}
}

// Settle waits until nothing more will happen soon, and says what will happen later.
func (s *Session) Settle(ctx context.Context) (timers []string, err error) {
	r, err := s.running(ctx)
	if err != nil {
		return nil, err
	}
	return r.box.Settle(ctx)
}

// Reset empties the cluster, forgets its history, and puts the default scheduler back.
func (s *Session) Reset(ctx context.Context) error {
	return s.inTurn(ctx, func(ctx context.Context, _ *run) error { return s.reset(ctx) })
}

func (s *Session) reset(ctx context.Context) error {
	return s.restart(ctx, s.wanted(defaults()), false, s.Clear)
}

func defaults() Options {
	return Options{Config: &manifest.SchedulerConfig{}, FeatureGates: new(""), EmulatedVersion: new("")}
}

// Clear is Reset for a session that has not been started.
func (s *Session) Clear() error {
	err := errors.Join(s.store.Clear(), s.store.SetSetting(lessonKey, nil), s.store.SetSetting(settingsKey, s.wanted(defaults()).settings))
	if err = s.saved(err); err != nil {
		return err
	}
	return s.reload()
}

// Restart starts the sandbox anew from what is saved, as after a failure.
func (s *Session) Restart(ctx context.Context) error {
	return s.inTurn(ctx, func(ctx context.Context, _ *run) error {
		return s.restart(ctx, s.wanted(Options{Consent: *s.consent.Load()}), false, nil)
	})
}
