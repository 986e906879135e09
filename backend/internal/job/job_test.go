package job_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/schedlab/schedlab/backend/internal/job"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

// untilCancelled is work that ends with its context.
func untilCancelled(ctx context.Context, _ *job.Job[int]) error {
	<-ctx.Done()
	return context.Cause(ctx)
}

func TestAJobSaysHowItEnded(t *testing.T) {
	var none *job.Job[int]
	want.Equal(t, "no job", none.Status().State, model.JobIdle)

	done := job.Start(t.Context(), 1, func(_ context.Context, running *job.Job[int]) error {
		running.Update(func(progress *int) { *progress++ })
		return nil
	})
	want.NoError(t, done.Wait())
	want.Equal(t, "a job that succeeded", done.Status(), job.Status[int]{State: model.JobDone, Progress: 2})

	failed := job.Start(t.Context(), 0, func(context.Context, *job.Job[int]) error { return errors.New("disk full") })
	want.Error(t, failed.Wait(), "disk full")
	want.Equal(t, "the failure", failed.Status().Failure(), "disk full")

	cancelled := job.Start(t.Context(), 0, untilCancelled)
	want.Equal(t, "a job under way", cancelled.Status().State, model.JobRunning)
	cancelled.Cancel(errors.New("no longer wanted"))
	want.Error(t, cancelled.Wait(), "no longer wanted")
	want.Equal(t, "a cancelled job", cancelled.Status().State, model.JobCancelled)
	want.Equal(t, "a cancelled job's failure", cancelled.Status().Failure(), "")
}

func TestASlotRunsOneJobAtATime(t *testing.T) {
	var slot job.Slot[int]
	first := slot.StartIfIdle(t.Context(), 1, untilCancelled)
	if slot.StartIfIdle(t.Context(), 2, untilCancelled) != nil {
		t.Error("a second job started beside the first")
	}
	slot.Replace(t.Context(), errors.New("replaced"), 3, untilCancelled)
	want.Error(t, first.Wait(), "replaced")
	want.Equal(t, "the latest job", slot.Latest().Status().Progress, 3)
	slot.CancelAndWait(nil)
}

func TestAClearedSlotIsIdle(t *testing.T) {
	var slot job.Slot[int]
	running := slot.Replace(t.Context(), nil, 1, untilCancelled)
	slot.Clear()
	want.Error(t, running.Wait(), "canceled")
	want.Equal(t, "the latest job", slot.Latest().Status().State, model.JobIdle)
}

func TestASlotWaitsAlsoForAJobThatWasReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slot job.Slot[int]
		slow := slot.Replace(t.Context(), nil, 0, func(context.Context, *job.Job[int]) error {
			<-time.After(time.Hour)
			return nil
		})
		slot.Replace(t.Context(), nil, 0, untilCancelled)
		slot.CancelAndWait(nil)
		want.Equal(t, "the replaced job", slow.Status().State, model.JobDone)
	})
}
