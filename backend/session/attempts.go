package session

import (
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/trace"
)

// saveAttempts keeps a Pending pod's verdict through a reopening. A scheduler that starts tries every such pod again,
// where one that had kept running would not have. If it refuses the pod as before, that counts as a repeat.
func (s *Session) saveAttempts(r *run, attempts []wire.Attempt) error {
	for i, a := range attempts {
		if r.eventful.Load() || trace.Outcome(a.Outcome) != trace.Unschedulable {
			continue
		}
		id, digest, err := s.store.Latest(a.PodUID)
		if err != nil {
			return err
		} else if id != 0 && digest != a.Digest && s.refusedAlike(a, id) {
			attempts[i].Digest = digest
		}
	}
	return s.store.SaveAttempts(attempts, func(a wire.Attempt) int64 { return r.position(a.Revision) + 1 })
}

// refusedAlike reports whether the scheduler said the same in the stored attempt.
// An unreadable trace is reported where it is shown, and the new one is worth having.
func (s *Session) refusedAlike(a wire.Attempt, id int64) bool {
	alike := func(load func(int64) (*trace.Attempt, error), decode func([]byte) (*trace.Attempt, error)) bool {
		stored, storedErr := load(id)
		fresh, freshErr := decode(a.Blob)
		return storedErr == nil && freshErr == nil && fresh.SaysTheSameAs(stored)
	}
	return alike(s.store.Glance, trace.Glance) && alike(s.store.Trace, trace.Decode)
}
