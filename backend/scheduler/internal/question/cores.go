package question

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/scheduler/internal/custom"
)

// spread runs the jobs below n, with a lab for each core that the task may use. A job must not depend on those that went before
// it on its lab. The last one runs last on the question's own lab.
func (a *asking) spread(n int, job func(on *asking, i int)) error {
	helpers := max(min(a.task.Cores, n)-1, 0)
	if len(custom.Registry) > 0 {
		helpers = 0 // a plugin may keep state that its instances share
	}
	var taken atomic.Int64
	// work leaves so many jobs to others.
	work := func(on *asking, leaving int) {
		for int(taken.Load())+leaving < n-1 {
			if i := int(taken.Add(1)) - 1; i < n-1 {
				job(on, i)
			}
		}
	}
	ctx, discard := context.WithCancel(klog.NewContext(context.Background(), logr.Discard()))
	defer discard()
	var working sync.WaitGroup
	errs := make([]error, helpers)
	for h := range helpers {
		working.Go(func() {
			other := *a
			if other.Lab, errs[h] = a.Another(ctx); errs[h] == nil {
				other.begin()
				work(&other, 0)
			}
		})
	}
	if work(a, helpers); n > 0 {
		job(a, n-1)
	}
	working.Wait()
	return errors.Join(errs...)
}

// counting returns a function that reports one more of the total as done. Jobs may call it at once.
func (a *asking) counting(doing string, total int) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		a.report(doing, done, total)
		done++
	}
}
