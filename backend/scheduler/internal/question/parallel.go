package question

import (
	"context"
	"sync/atomic"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/klog/v2"
)

// parallel runs the jobs 0 to count-1, with one simulator for each core that the task may use. A job must not depend on
// the jobs that ran before it on its simulator. The last job runs last on the request's own simulator, which therefore
// keeps its records.
func (r *request) parallel(count int, job func(on *request, i int)) error {
	if count == 0 {
		return nil
	}
	helpers := max(min(r.task.Cores, count)-1, 0)
	if r.sim.Config().EnablesOutOfTreePlugin {
		helpers = 0 // the instances of such a plugin may share state
	}
	last := count - 1
	var next atomic.Int64
	// work takes jobs until no more than the given number are left for others.
	work := func(on *request, leave int) {
		for int(next.Load())+leave < last {
			if i := int(next.Add(1)) - 1; i < last {
				job(on, i)
			}
		}
	}

	ctx, stopClones := context.WithCancel(klog.NewContext(context.Background(), logr.Discard()))
	defer stopClones()
	var group errgroup.Group
	for range helpers {
		group.Go(func() error {
			clone, err := r.sim.Clone(ctx)
			if err != nil {
				return err
			}
			other := *r
			other.sim = clone
			other.reset()
			other.findPools()
			work(&other, 0)
			return other.scalerErrors()
		})
	}
	work(r, helpers)
	job(r, last)
	return group.Wait()
}
