package live

import (
	"sync/atomic"

	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/trace"
)

// outboxSize bounds the memory held by attempts not yet sent. Past it the scheduler waits.
const outboxSize = 64

// outbox encodes and sends attempts away from the scheduling cycle.
type outbox struct {
	queue        chan letter
	queued, sent atomic.Uint64
	// revision places the next attempts among the cluster's changes.
	revision atomic.Int64
}

type letter struct {
	*trace.Attempt
	revision int64
}

// newOutbox calls after with each attempt that it has sent.
func newOutbox(parent *wire.Parent, after func(*trace.Attempt)) *outbox {
	o := &outbox{queue: make(chan letter, outboxSize)}
	go func() {
		for a := range o.queue {
			if err := parent.SendAttempt(a.Attempt, a.revision); err != nil {
				klog.Exit(err)
			}
			after(a.Attempt)
			o.sent.Add(1)
		}
	}()
	return o
}

func (o *outbox) put(a *trace.Attempt) {
	o.queued.Add(1)
	o.queue <- letter{a, o.revision.Load()}
}
