package tracer

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// patience is how long a Permit or PreBind wait counts as work in flight. Volume binding polls
// once a second, and would wait ten minutes for a volume that nothing provisions.
const patience = 5 * time.Second

// Progress is what the tracer knows about unfinished work.
type Progress struct {
	// Busy names work that will end by itself soon. It is empty if there is none.
	Busy string
	// Parked are the pods in a long wait on something outside the scheduler, and Waits describe them.
	Parked map[types.UID]bool
	Waits  []string
}

// Progress reports the attempts and preemptions under way.
func (t *Tracer) Progress() Progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	p := Progress{Parked: map[types.UID]bool{}}
	if t.closing > 0 {
		p.Busy = "recording a decision"
	}
	for uid, r := range t.open {
		wait := r.waiting.Load()
		if wait == nil || time.Since(wait.since) < patience {
			p.Busy = "placing pods"
			continue
		}
		p.Parked[uid] = true
		p.Waits = append(p.Waits, fmt.Sprintf("Pod %s/%s is waiting in %s on node %s.", r.pod.Namespace, r.pod.Name, wait.point, wait.node))
	}
	for uid, profile := range t.preemptors {
		if profile.preemption.Executor.IsPodRunningPreemption(uid) {
			p.Busy = "preempting"
		} else {
			delete(t.preemptors, uid)
		}
	}
	slices.Sort(p.Waits)
	return p
}

// KeepsFailing reports whether the pod's last attempts all broke down, so that waiting for its
// next retry is pointless.
func (t *Tracer) KeepsFailing(uid types.UID) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.failures[uid] >= 2
}
