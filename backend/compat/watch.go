package compat

import (
	"context"
	"net/url"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/manifest"
)

// Event is one line of listwatchresources.
type Event struct {
	Kind      string
	EventType watch.EventType
	Obj       map[string]any
}

// Watch sends one event at a time, until ctx ends or the API server ends a watch. A kind for which the query has
// no resource version begins with all of its objects.
func Watch(ctx context.Context, config *rest.Config, query url.Values, send func(Event) error) error {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	var sending sync.Mutex
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var group errgroup.Group
	for _, kind := range manifest.Exported {
		group.Go(func() error {
			defer stop()
			resource := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupVersion().WithResource(kind.Resource)
			changes, err := client.Resource(resource).Watch(ctx, metav1.ListOptions{ResourceVersion: query.Get(kind.Since)})
			if err != nil {
				return err
			}
			defer changes.Stop()
			for change := range changes.ResultChan() {
				object, ok := change.Object.(*unstructured.Unstructured)
				if !ok || change.Type == watch.Error {
					return apierrors.FromObject(change.Object)
				}
				sending.Lock()
				err := send(Event{kind.Resource, change.Type, object.Object})
				if sending.Unlock(); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
