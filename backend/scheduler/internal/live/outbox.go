package live

import (
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/internal/batch"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/trace"
)

// outboxSize bounds the memory held by attempts not yet sent. Past it the scheduler waits.
const outboxSize = 64

// maxBatch bounds the attempts that are sent, and so saved, at once.
const maxBatch = 500

// outbox encodes and sends attempts away from the scheduling cycle.
type outbox struct {
	queue chan letter
	// An attempt is done with once it has been both sent and finished, in either order.
	queued, sent, finished atomic.Uint64
	// revision places the next attempts among the cluster's changes.
	revision atomic.Int64
	// refused holds, by UID, the revision at which each member of a PodGroup was last turned down.
	refused sync.Map
}

type letter struct {
	*trace.Attempt
	revision int64
}

// newOutbox calls after with each attempt that it has encoded.
func newOutbox(parent *wire.Parent, after func(*trace.Attempt)) *outbox {
	o := &outbox{queue: make(chan letter, outboxSize)}
	encoded := make(chan wire.Attempt, outboxSize)
	go func() {
		for a := range o.queue {
			ready, err := wire.EncodeAttempt(a.Attempt, a.revision)
			if err != nil {
				klog.Exit(err)
			}
			encoded <- ready
			after(a.Attempt)
			o.finished.Add(1)
		}
	}()
	go func() {
		for attempts := range batch.Of(encoded, maxBatch) {
			parent.Send(wire.Event{Attempts: attempts})
			o.sent.Add(uint64(len(attempts)))
		}
	}()
	return o
}

func (o *outbox) put(a *trace.Attempt) {
	if o.refused.Delete(a.Pod.UID); a.Group != nil && a.Outcome == trace.Unschedulable {
		o.refused.Store(a.Pod.UID, o.revision.Load())
	}
	o.queued.Add(1)
	o.queue <- letter{a, o.revision.Load()}
}

// done counts the attempts that are.
func (o *outbox) done() uint64 { return min(o.sent.Load(), o.finished.Load()) }

// refusedAt reports whether the pod's group was turned down in the cluster of that revision.
func (o *outbox) refusedAt(uid types.UID, revision int64) bool {
	at, _ := o.refused.Load(string(uid))
	return at == revision
}
