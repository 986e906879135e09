package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"al.essio.dev/pkg/shellescape"
	"k8s.io/component-base/version"

	"github.com/schedlab/schedlab/backend/view"
)

// busyPoll is how often the sandbox is asked what it is doing, while it does anything.
const busyPoll = 200 * time.Millisecond

// board holds the status, and wakes those who wait for it to change.
type board struct {
	mu      sync.Mutex
	status  view.Status
	changed chan struct{}
	// stirred holds a token if the cluster has changed since Watch last looked.
	stirred chan struct{}
}

func (b *board) init() {
	b.status = view.Status{Revision: 1, Phase: view.PhaseStarting, Busy: "Starting", Timers: []string{}, Notices: []string{}}
	b.changed, b.stirred = make(chan struct{}), make(chan struct{}, 1)
}

func (b *board) update(change func(*view.Status)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.status)
	b.status.Revision++
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *board) stir() {
	b.update(func(*view.Status) {})
	select {
	case b.stirred <- struct{}{}:
	default:
	}
}

func (b *board) read() (view.Status, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status, b.changed
}

// Status returns the status once its revision is other than seen, or when ctx ends.
func (s *Session) Status(ctx context.Context, seen int64) (view.Status, error) {
	status, changed := s.status.read()
	if status.Revision == seen {
		select {
		case <-changed:
		case <-ctx.Done():
		}
		status, _ = s.status.read()
	}
	status.Session, status.KubernetesVersion = s.name, version.Get().GitVersion
	if emulated := s.settings.Load().EmulatedVersion; emulated != "" {
		status.KubernetesVersion += " emulating " + emulated
	}
	var err error
	status.Attempts, err = s.store.AttemptCount()
	return status, err
}

// Notice adds something for the window to tell the user.
func (s *Session) Notice(text string) {
	s.status.update(func(status *view.Status) { status.Notices = append(slices.Clip(status.Notices), text) })
}

// Watch keeps the status current until ctx ends, and returns the sandbox's error if it fails first.
func (s *Session) Watch(ctx context.Context) error {
	if err := s.running(ctx); err != nil {
		return err
	}
	for {
		busy, timers, err := s.sandbox.Busy(ctx)
		if status, _ := s.status.read(); err == nil && (busy != status.Busy || !slices.Equal(timers, status.Timers)) {
			s.status.update(func(status *view.Status) { status.Busy, status.Timers = busy, append([]string{}, timers...) })
		}
		stirred := s.status.stirred
		var again <-chan time.Time
		if busy != "" {
			stirred, again = nil, time.After(busyPoll)
		}
		select {
		case <-stirred:
		case <-again:
		case <-ctx.Done():
			return nil
		case <-s.sandbox.Done():
			err := s.sandbox.Err()
			s.status.update(func(status *view.Status) { status.Phase, status.Busy, status.Error = view.PhaseFailed, "", err.Error() })
			return err
		}
	}
}

// Logs returns the end of each child's log. There are none until the sandbox has started.
func (s *Session) Logs() []view.Log {
	logs := []view.Log{}
	select {
	case <-s.started:
	default:
		return logs
	}
	if s.sandbox != nil {
		for _, log := range s.sandbox.Logs() {
			logs = append(logs, view.Log(log))
		}
	}
	return logs
}

func kubectlCommand(kubeconfig string) string {
	return shellescape.QuoteCommand([]string{"kubectl", "--kubeconfig", kubeconfig, "get", "pods", "-A", "-o", "wide"})
}
