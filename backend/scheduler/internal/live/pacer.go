package live

import (
	"context"
	"math"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/backend/queue"
	"k8s.io/kubernetes/pkg/scheduler/framework"
)

// stepPatience is how long a step waits for a pod that is about to leave its backoff.
const stepPatience = time.Second

// pacer pauses the scheduler between two pods. Waiting pods stay in the real queue, in its order.
type pacer struct {
	queue queue.SchedulingQueue
	pop   func(klog.Logger) (framework.QueuedEntityInfo, error)
	// nudge is a pod that exists only to wake a Pop that waits on an empty queue. It is never scheduled.
	nudge *v1.Pod

	mu      sync.Mutex
	changed sync.Cond
	paused  bool
	// popping is set from when the loop may take a pod until it has one. Taken names what it got.
	popping bool
	taken   []string
}

func newPacer(sched *scheduler.Scheduler, profile string, paused bool) *pacer {
	p := &pacer{queue: sched.SchedulingQueue, pop: sched.NextEntity, paused: paused}
	p.nudge = &v1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "schedlab:pause", UID: "schedlab:pause"}, Spec: v1.PodSpec{SchedulerName: profile, Priority: new(int32(math.MinInt32))}}
	p.changed.L = &p.mu
	return p
}

// next stands in for the scheduler's NextEntity. The scheduler passes over a nil entity.
func (p *pacer) next(logger klog.Logger) (framework.QueuedEntityInfo, error) {
	p.mu.Lock()
	for p.paused && !p.popping {
		p.changed.Wait()
	}
	p.popping = true
	p.mu.Unlock()

	entity, err := p.pop(logger)
	var taken []string
	if pod, ok := entity.(*framework.QueuedPodInfo); ok && pod.Pod.UID == p.nudge.UID {
		p.queue.Done(p.nudge.UID)
		entity = nil
	} else if entity != nil {
		taken = []string{cache.NewObjectName(entity.GetNamespace(), entity.GetName()).String()}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.popping, p.taken = false, taken
	p.changed.Broadcast()
	return entity, err
}

func (p *pacer) isPaused() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.paused
}

func (p *pacer) pause(ctx context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = true
	p.finishPop(ctx, 0)
}

// finishPop waits for a Pop under way, and nudges it if no pod has come within the grace. The lock is held.
func (p *pacer) finishPop(ctx context.Context, grace time.Duration) {
	nudged := make(chan struct{})
	timer := time.AfterFunc(grace, func() {
		defer close(nudged)
		p.queue.Add(ctx, p.nudge)
	})
	for p.popping {
		p.changed.Wait()
	}
	if !timer.Stop() {
		<-nudged
		p.queue.Delete(klog.FromContext(ctx), p.nudge) // a real pod may have come first
	}
}

// step returns the pod that it let through, if any was waiting.
func (p *pacer) step(ctx context.Context) []string {
	p.pause(ctx)
	if len(p.queue.PodsInActiveQ())+len(p.queue.PodsInBackoffQ()) == 0 {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.popping = true
	p.changed.Broadcast()
	p.finishPop(ctx, stepPatience)
	return p.taken
}

func (p *pacer) resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = false
	p.changed.Broadcast()
}
