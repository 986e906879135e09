package session

import (
	"context"
	"errors"
	"time"

	"github.com/schedlab/schedlab/backend/sandbox"
)

// A sandbox is restarted after a crash unless it has crashed this often in a row, each time within steadyAfter of starting.
const (
	maxCrashes  = 3
	steadyAfter = time.Minute
)

// recoverable reports whether the run ended in a crash that another run will follow.
func (r *run) recoverable() bool {
	_, crashed := errors.AsType[*sandbox.Crash](r.failure())
	return crashed && r.err == nil && r.crashes.Load() < maxCrashes
}

// guard waits for the run's end, and restarts the sandbox from the file if that was a crash.
func (s *Session) guard(r *run) {
	steady := time.AfterFunc(steadyAfter, func() { r.crashes.Store(0) })
	<-r.box.Done()
	steady.Stop()
	crash, _ := errors.AsType[*sandbox.Crash](r.failure())
	if !r.recoverable() {
		return
	}
	// An error stays with the next run, where those who wait for it find it.
	_ = s.inTurn(s.life, func(ctx context.Context, current *run) error {
		if current != r {
			return nil
		}
		s.tell(crash.Headline() + ", so the sandbox was restarted from the saved session.")
		return s.restart(ctx, r.box.Paused(), nil, nil)
	})
}

// tell gives a notice to the window, and to the command line.
func (s *Session) tell(text string) {
	if s.Notice(text); s.notify != nil {
		s.notify(text)
	}
}
