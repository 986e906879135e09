package session

import (
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/trace"
)

// saveAttempt keeps a Pending pod's verdict through a reopening. A scheduler that starts tries every such pod again,
// where one that had kept running would not have. If it refuses the pod as before, that counts as a repeat.
func (s *Session) saveAttempt(r *run, a wire.Attempt) error {
	if !r.eventful.Load() && trace.Outcome(a.Outcome) == trace.Unschedulable {
		if id, err := s.refusedAlike(a); err != nil {
			return err
		} else if id != 0 {
			return s.store.Repeat(id, a.UnixNano)
		}
	}
	return s.store.SaveAttempt(a, r.position(a.Revision)+1)
}

// refusedAlike returns the ID of the pod's latest attempt if the scheduler said the same in it, and else 0.
func (s *Session) refusedAlike(a wire.Attempt) (int64, error) {
	runs, err := s.store.Runs(a.PodUID)
	if err != nil || len(runs) == 0 {
		return 0, err
	}
	id := runs[len(runs)-1].ID
	latest, err := s.store.Trace(id)
	if err != nil {
		return 0, nil // an unreadable trace is reported where it is shown, and the new one is worth having
	}
	fresh, err := trace.Decode(a.Blob)
	if err != nil || !fresh.SaysTheSameAs(latest) {
		return 0, err
	}
	return id, nil
}
