package job

import (
	"context"
	"sync"

	"github.com/schedlab/schedlab/backend/model"
)

// Slot holds the latest job of one sort, such as the what-if question that the window has asked last.
// The zero value holds none.
type Slot[P any] struct {
	mu     sync.Mutex
	latest *Job[P]
	// running counts the jobs that have not ended, also those that a later one has replaced.
	running sync.WaitGroup
}

// Latest returns the job that was started last, or nil.
func (s *Slot[P]) Latest() *Job[P] {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.latest
}

// Replace starts a job, and cancels the one before it with the cause.
func (s *Slot[P]) Replace(ctx context.Context, cause error, initial P, work Work[P]) *Job[P] {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latest.Cancel(cause)
	return s.start(ctx, initial, work)
}

// Clear cancels the latest job, and leaves the slot as if it had never had one.
func (s *Slot[P]) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latest.Cancel(nil)
	s.latest = nil
}

// StartIfIdle starts a job unless one is running, in which case it returns nil.
func (s *Slot[P]) StartIfIdle(ctx context.Context, initial P, work Work[P]) *Job[P] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest.Status().State == model.JobRunning {
		return nil
	}
	return s.start(ctx, initial, work)
}

func (s *Slot[P]) start(ctx context.Context, initial P, work Work[P]) *Job[P] {
	job := Start(ctx, initial, work)
	s.latest = job
	s.running.Go(func() { <-job.done })
	return job
}

// CancelAndWait cancels the latest job, and returns once every job of the slot has ended.
// No job can be started meanwhile.
func (s *Slot[P]) CancelAndWait(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latest.Cancel(cause)
	s.running.Wait()
}
