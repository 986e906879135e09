package importer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
)

// Read imports the cluster. It first calls CheckAccess, and then lists all that the login may list.
func (s *Source) Read(ctx context.Context) (*Import, error) {
	access, err := s.CheckAccess(ctx)
	if err != nil {
		return nil, err
	}
	if len(s.streamsOf(kinds.Pod)) == 0 && len(s.streamsOf(kinds.Node)) == 0 {
		return nil, fmt.Errorf("the login to %s may list neither pods nor nodes. An import needs this role:\n\n%s",
			s.context.Name, s.clusterRole())
	}
	collector := s.newCollector(access)
	lists, err := s.listAll(ctx, newProgressTracker(access.Kinds, s.streams, s.client.host.Progress))
	if err != nil {
		return nil, err
	}
	for i, st := range s.streams {
		if st.kind == kinds.Namespace && !lists[i].isShort() {
			if err := s.checkNamespacesExist(lists[i].objects); err != nil {
				return nil, err
			}
		}
		collector.addList(st.kind, lists[i])
		st.resourceVersion = lists[i].resourceVersion
		st.leftOut = lists[i].undecodable
	}
	result, err := collector.finish()
	if err != nil {
		return nil, err
	}
	for _, st := range s.streams {
		st.remember(result.objects)
	}
	return result, nil
}

func (s *Source) streamsOf(kind *kinds.Kind) []*stream {
	var streams []*stream
	for _, st := range s.streams {
		if st.kind == kind {
			streams = append(streams, st)
		}
	}
	return streams
}

// newCollector returns a collector that knows the result of the access check.
func (s *Source) newCollector(access model.Access) *collector {
	origin := s.Origin()
	origin.Version = access.Version
	origin.Taken = model.Timestamp(time.Now())
	collector := newCollector(s.filter, origin, s.decoder.redactionKey)
	collector.record.ClusterRole = access.ClusterRole
	collector.record.Kubeconfig = s.kubeconfig
	for _, kind := range importedKinds {
		i := slices.IndexFunc(access.Kinds, func(checked model.KindCount) bool { return checked.Kind == kind.Name })
		if i < 0 {
			collector.states[kind] = model.KindAbsent
		} else if state := access.Kinds[i].State; state != model.KindWaiting {
			collector.states[kind] = state
		}
	}
	return collector
}

// listAll lists the streams in parallel. It returns one result for each, in the order of s.streams.
func (s *Source) listAll(ctx context.Context, progress *progressTracker) ([]listResult, error) {
	results := make([]listResult, len(s.streams))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxParallelRequests)
	start := func(i int, st *stream) {
		group.Go(func() error {
			progress.set(st, model.KindReading, 0, 0)
			lister := s.newLister(st, s.filter.listOptions(st.kind), s.client.delays.track())
			lister.onProgress = func(count, total int) { progress.set(st, model.KindReading, count, total) }
			result, err := lister.list(ctx)
			if err != nil {
				return fmt.Errorf("listing %s: %w", st.kind.Resource, err)
			}
			progress.set(st, model.KindRead, len(result.objects), 0)
			results[i] = result
			return nil
		})
	}
	// The pods start first, because their list takes longest.
	for i, st := range s.streams {
		if st.kind == kinds.Pod {
			start(i, st)
		}
	}
	for i, st := range s.streams {
		if st.kind != kinds.Pod {
			start(i, st)
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

// checkNamespacesExist refuses a filter that names a namespace which is not among the cluster's.
func (s *Source) checkNamespacesExist(namespaces []importedObject) error {
	var names []string
	for _, namespace := range namespaces {
		names = append(names, namespace.name)
	}
	for _, wanted := range s.filter.Namespaces {
		if !slices.Contains(names, wanted) {
			return problem.Invalid("%s has no namespace %q%s", s.context.Name, wanted, problem.DidYouMean(wanted, names))
		}
	}
	return nil
}

// addList adds the objects of one list, and notes what was wrong with it.
func (c *collector) addList(kind *kinds.Kind, list listResult) {
	for _, o := range list.objects {
		c.add(o)
	}
	if list.resumed {
		c.addChanged("The list of %s outlived the server's place in it, so its later pages are of a later moment.",
			kind.Resource)
	}
	if list.isShort() {
		c.markPartial("The server announced %d %s but sent %d, also when it was asked again. Some may be missing.",
			list.announced, kind.Resource, list.received)
	}
	if keys := slices.Sorted(maps.Keys(list.undecodable)); len(keys) > 0 {
		c.markPartial("%s left out. %v.", phrase.Count(len(keys), kind.Name), list.undecodable[keys[0]])
	}
}

// remember notes which of an import's objects came from the stream, so that a later list can be compared with them.
func (st *stream) remember(objects []importedObject) {
	st.known = map[string]importedObject{}
	for _, o := range objects {
		inStream := o.kind == st.kind && (st.namespace == "" || st.namespace == o.namespace)
		isMadeUp := o.resourceVersion == ""
		if inStream && !isMadeUp {
			st.known[o.key()] = o.asKnown()
		}
	}
}
