// Package idle observes whether a child process has anything left to do.
package idle

import (
	"net/http"
	"runtime/metrics"
	"strconv"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/cache"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// RetryWindow is how long after a failure a retry is expected. Retries begin at 5 ms and double,
// so work that fails for good soon leaves a longer gap than this.
const RetryWindow = 150 * time.Millisecond

// Monitor follows a process's requests and informers. The zero value is ready to use.
type Monitor struct {
	informers   map[string]cache.SharedInformer
	inFlight    atomic.Int64
	requests    atomic.Uint64
	lastFailure atomic.Pointer[time.Time]
}

// Watch adds an informer that must be current. It must not be called once Status may be.
func (m *Monitor) Watch(resource string, informer cache.SharedInformer) {
	if m.informers == nil {
		m.informers = map[string]cache.SharedInformer{}
	}
	m.informers[resource] = informer
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// Wrap counts a client's requests. A watch counts only until its answer begins.
func (m *Monitor) Wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(r *http.Request) (*http.Response, error) {
		m.requests.Add(1)
		m.inFlight.Add(1)
		defer m.inFlight.Add(-1)
		response, err := next.RoundTrip(r)
		if r.Method != http.MethodGet && (err != nil || response.StatusCode >= http.StatusBadRequest) {
			m.lastFailure.Store(new(time.Now()))
		}
		return response, err
	})
}

func revisionOf(informer cache.SharedInformer) int64 {
	seen, _ := strconv.ParseInt(informer.LastSyncResourceVersion(), 10, 64) // 0 until the first list
	return seen
}

// Revision is the latest etcd revision that any of the informers has seen.
func (m *Monitor) Revision() (latest int64) {
	for _, informer := range m.informers {
		latest = max(latest, revisionOf(informer))
	}
	return latest
}

// Status follows an event's path: into the informer, through goroutines, and out as a request.
func (m *Monitor) Status(probe wire.Probe) wire.Status {
	status := wire.Status{Activity: m.requests.Load()}
	for resource, informer := range m.informers {
		if revisionOf(informer) < probe.Revisions[resource] {
			status.Busy = "catching up"
			return status
		}
	}
	if failed := m.lastFailure.Load(); otherGoroutinesBusy() || m.inFlight.Load() > 0 || failed != nil && time.Since(*failed) < RetryWindow {
		status.Busy = "working"
	}
	return status
}

// otherGoroutinesBusy sees work in any queue, named or not: a queue with an item has a runnable worker.
func otherGoroutinesBusy() bool {
	samples := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}, {Name: "/sched/goroutines/running:goroutines"}}
	// A ticker may happen to be awake, so only work that lasts counts.
	for range 3 {
		time.Sleep(500 * time.Microsecond)
		if metrics.Read(samples); samples[0].Value.Uint64() == 0 && samples[1].Value.Uint64() <= 1 {
			return false
		}
	}
	return true
}
