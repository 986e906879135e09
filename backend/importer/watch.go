package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/schedlab/schedlab/backend/internal/kinds"
)

const (
	// watchLength is how long the server is asked to keep one watch open.
	watchLength = 5 * time.Minute
	// maxReconnectBackoff is the longest pause between tries to open a watch again.
	maxReconnectBackoff = 5 * time.Second
)

// Watch delivers every change in the cluster since Read, one at a time. It returns when ctx ends, when deliver fails,
// or when the login is refused. If a connection is lost, Watch gives the reason to report and reconnects, and it
// reports "" once all connections are back. It may then skip states of an object, but not its latest state. The
// one exception is a deletion during the outage, if the server then sends fewer objects than it announces.
func (s *Source) Watch(ctx context.Context, deliver func(Change) error, report func(reason string)) error {
	w := &watcher{
		source:  s,
		deliver: deliver,
		outages: outageReporter{report: report, streams: sets.New[*stream]()},
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, st := range s.streams {
		group.Go(func() error { return w.keepWatching(ctx, st) })
	}
	return group.Wait()
}

// watcher watches all of a source's streams, each in a goroutine of its own.
type watcher struct {
	source *Source
	// mu lets one change through at a time, and guards the known objects of every stream.
	mu      sync.Mutex
	deliver func(Change) error
	// outages has a lock of its own, which may be taken while mu is held.
	outages outageReporter
}

// outageReporter reports when the first stream loses its connection, and when the last one has it back.
type outageReporter struct {
	report func(reason string)

	mu sync.Mutex
	// streams are those that have no working connection.
	streams sets.Set[*stream]
}

// set records why a stream has no working connection. The empty reason means that it has one.
func (r *outageReporter) set(st *stream, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	hadOutage := r.streams.Len() > 0
	if reason == "" {
		r.streams.Delete(st)
	} else {
		r.streams.Insert(st)
	}
	if hasOutage := r.streams.Len() > 0; hasOutage != hadOutage {
		r.report(reason)
	}
}

// keepWatching opens a stream's watch again whenever it ends, until there is an error that will not pass.
func (w *watcher) keepWatching(ctx context.Context, st *stream) error {
	backoff := firstBackoff
	for {
		err := w.watchOnce(ctx, st)
		if statusCodeOf(err) == http.StatusGone {
			err = w.resync(ctx, st)
		}
		switch code := statusCodeOf(err); {
		case err == nil:
			backoff = firstBackoff
		case st.kind.Has(kinds.OfKarpenter) && (code == http.StatusForbidden || code == http.StatusNotFound):
			w.outages.set(st, "")
			return nil // these objects stay as they were imported
		case code == http.StatusForbidden:
			return fmt.Errorf("the login may list %s but not watch them. Following a cluster needs this role:\n\n%s",
				st.kind.Resource, w.source.clusterRole())
		case isTransient(err):
			w.outages.set(st, err.Error())
			backoff = min(2*backoff, maxReconnectBackoff)
		default:
			return err
		}
		if err := sleep(ctx, backoff); err != nil {
			return err
		}
	}
}

// watchOnce handles the events of one watch. It returns nil if the server ends the watch, as it does from time to time.
func (w *watcher) watchOnce(ctx context.Context, st *stream) error {
	client := w.source.client
	query := w.source.filter.listOptions(st.kind)
	query.Set("watch", "true")
	query.Set("allowWatchBookmarks", "true")
	query.Set("resourceVersion", st.resourceVersion)
	query.Set("timeoutSeconds", strconv.Itoa(int(watchLength.Seconds())))

	stopReporting := client.reportWhileSlow("changes to "+st.kind.Resource, func(note string) { w.outages.set(st, note) })
	body, err := client.open(ctx, st.path(), query, watchLength+time.Minute)
	stopReporting()
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }() // it was only read
	w.outages.set(st, "")

	events := json.NewDecoder(body)
	for {
		var event watchEvent
		err := events.Decode(&event)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return client.explainNoResponse(ctx, err)
		}
		if err := w.handleEvent(ctx, st, event); err != nil {
			return err
		}
	}
}

// watchEvent is one event as the API server sends it.
type watchEvent struct {
	Type   watch.EventType
	Object json.RawMessage
}

func (w *watcher) handleEvent(ctx context.Context, st *stream, event watchEvent) error {
	switch event.Type {
	case watch.Added, watch.Modified, watch.Deleted:
		return w.handleChange(ctx, st, event)
	case watch.Bookmark:
		st.resourceVersion = cmp.Or(decodeName(st.kind, event.Object).resourceVersion, st.resourceVersion)
		return nil
	case watch.Error:
		failure := &statusError{server: w.source.client.server}
		decodeErr := json.Unmarshal(event.Object, &failure.Status)
		return errors.Join(decodeErr, failure)
	default:
		return w.source.client.malformed("answers with something other than changes to %s", st.kind.Resource)
	}
}

// handleChange delivers the change in an event. An object that cannot be decoded ends the watch, unless the import has
// already cautioned that it leaves that object out.
func (w *watcher) handleChange(ctx context.Context, st *stream, event watchEvent) error {
	o, err := w.source.decoder.decode(st.kind, st.version, event.Object, time.Now())
	if err != nil {
		o = decodeName(st.kind, event.Object)
		if st.leftOut[o.key()] == nil {
			return fmt.Errorf("%s cannot be imported: %w", o, err)
		}
	}
	if event.Type == watch.Deleted {
		o = o.asDeleted()
	}
	if err := w.update(ctx, st, o); err != nil {
		return err
	}
	// The stream advances only now, so that the next watch brings a change again that could not be delivered.
	st.resourceVersion = o.resourceVersion
	return nil
}
