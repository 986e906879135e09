package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/view"
)

const (
	// pageSize is kubectl's own.
	pageSize = 500
	// maxRestarts is how often a list begins again because the server has forgotten its place.
	maxRestarts = 3
)

// Read checks access, and lists all that it may.
func (s *Source) Read(ctx context.Context) (*Import, error) {
	access, err := s.Check(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(s.streams, func(st *stream) bool { return st.kind == podKind || st.kind == nodeKind }) {
		return nil, fmt.Errorf("the login to %s may list neither pods nor nodes. An import needs this role:\n\n%s", s.context.Name, ClusterRole())
	}
	h := newHarvest(s.intake, s.Origin(), false)
	h.Origin.Version, h.Origin.Taken, h.ClusterRole = access.Version, view.Stamp(time.Now()), access.ClusterRole
	board := newBoard(access.Kinds, s.streams, s.client.host.Progress)
	for i, k := range kinds {
		if state := access.Kinds[i].State; state != view.KindWaiting {
			h.states[k] = state
		}
	}
	listings := make([]listing, len(s.streams))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, st := range s.streams {
		group.Go(func() (err error) {
			if listings[i], err = s.list(ctx, st, s.selectors(st.kind), func(count, total int) { board.set(st, view.KindReading, count, total) }); err != nil {
				return fmt.Errorf("listing %s: %w", st.kind.resource, err)
			}
			board.set(st, view.KindRead, len(listings[i].objects), 0)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, st := range s.streams {
		if err := s.gather(h, st, listings[i]); err != nil {
			return nil, err
		}
	}
	result, err := h.finish()
	if err == nil {
		s.remember(result.objects)
	}
	return result, err
}

func (s *Source) gather(h *harvest, st *stream, l listing) error {
	var names []string
	for _, o := range l.objects {
		h.add(o)
		names = append(names, o.name)
	}
	if st.resourceVersion = l.resourceVersion; l.resumed {
		h.Changed = append(h.Changed, fmt.Sprintf("The list of %s outlived the server's place in it, so its later pages are of a later moment.", st.kind.resource))
	}
	if len(l.faults) > 0 {
		h.caution("%s of the %s could not be read, such as: %v.", phrase.Count(len(l.faults), "object"), st.kind.resource, l.faults[0])
	}
	for _, namespace := range s.Namespaces {
		if st.kind == namespaceKind && !slices.Contains(names, namespace) {
			return manifest.Invalid("%s has no namespace %q%s", s.context.Name, namespace, manifest.DidYouMean(namespace, names))
		}
	}
	return nil
}

// remember notes what each stream has brought, so that a later list can be compared with it.
func (s *Source) remember(objects []Object) {
	for _, st := range s.streams {
		st.known = map[string]Object{}
		for _, o := range objects {
			if o.kind == st.kind && o.resourceVersion != "" && cmp.Or(st.namespace, o.namespace) == o.namespace {
				st.known[o.key()] = o.outline()
			}
		}
	}
}

// gone is what names the object, with no value.
func (o Object) gone() Object {
	return Object{kind: o.kind, namespace: o.namespace, name: o.name, uid: o.uid, resourceVersion: o.resourceVersion}
}

// outline is what a watch remembers of an object.
func (o Object) outline() Object {
	outline := o.gone()
	outline.node = o.node
	return outline
}

// listing is one stream, read whole.
type listing struct {
	objects []Object
	faults  []error
	// resourceVersion is the first page's, so that a watch from it misses nothing. Resumed means that not all pages have it.
	resourceVersion string
	resumed         bool
}

// selectors spare the server from sending what the sieve would drop.
func (s *Source) selectors(k *kind) url.Values {
	switch {
	case k == podKind && s.Selector != "":
		return url.Values{"labelSelector": {s.Selector}}
	case k == nodeKind && s.NodeSelector != "":
		return url.Values{"labelSelector": {s.NodeSelector}}
	case k == eventKind:
		return url.Values{"fieldSelector": {"involvedObject.kind=Pod"}}
	default:
		return url.Values{}
	}
}

type page struct {
	Metadata metav1.ListMeta
	Items    []json.RawMessage
}

func (s *Source) list(ctx context.Context, st *stream, query url.Values, counted func(count, total int)) (l listing, _ error) {
	query.Set("limit", strconv.Itoa(pageSize))
	counted(0, 0)
	var taking sync.WaitGroup // a page is decoded while the server makes the next
	for restarts := 0; ; {
		var p page
		err := s.client.get(ctx, st.kind.list(st.version, st.namespace), query, &p)
		taking.Wait()
		if expired, ok := errors.AsType[*refusal](err); ok && expired.Code == http.StatusGone && restarts < maxRestarts {
			// The refusal may come with a token that goes on from the same object, at the present.
			if restarts, l.resumed = restarts+1, expired.Continue != ""; !l.resumed {
				l = listing{}
			}
			query.Set("continue", expired.Continue)
			continue
		} else if err != nil {
			return l, err
		}
		l.resourceVersion = cmp.Or(l.resourceVersion, p.Metadata.ResourceVersion)
		if len(l.objects)+len(p.Items) > manifest.MaxDumpObjects {
			return l, fmt.Errorf("there are more than the limit of %d; import fewer namespaces", manifest.MaxDumpObjects)
		}
		taking.Go(func() {
			for _, raw := range p.Items {
				if o, err := s.take(st.kind, st.version, raw, time.Now()); err != nil {
					l.faults = append(l.faults, err)
				} else {
					l.objects = append(l.objects, o)
				}
			}
			remaining := int(ptr.Deref(p.Metadata.RemainingItemCount, 0))
			counted(len(l.objects), min(remaining, 1)*(len(l.objects)+remaining))
		})
		if p.Metadata.Continue == "" {
			taking.Wait()
			return l, nil
		}
		query.Set("continue", p.Metadata.Continue)
	}
}
