package sandbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/internal/batch"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

// maxBatch bounds how many of etcd's responses are handed over, and so saved, at once.
const maxBatch = 1000

// mirror follows etcd, which sees every write whoever made it.
type mirror struct {
	client  *clientv3.Client
	running sync.WaitGroup
	// finishedPods is used by one goroutine at a time: seed, and then follow.
	finishedPods map[string]bool

	mu sync.Mutex
	// delivered is the revision up to which all has been handed over. Advanced is closed when it rises.
	delivered int64
	advanced  chan struct{}
	// revisions holds the latest change to each resource.
	revisions map[string]int64
}

func newMirror(address string, config *rest.Config) (*mirror, error) {
	tls, err := rest.TLSConfigFor(config)
	if err != nil {
		return nil, err
	}
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{"https://" + address}, TLS: tls, Logger: zap.NewNop(), MaxCallSendMsgSize: 8 << 20})
	if err != nil {
		return nil, err
	}
	return &mirror{client: client, finishedPods: map[string]bool{}, advanced: make(chan struct{}), revisions: map[string]int64{}}, nil
}

func (m *mirror) close() {
	_ = m.client.Close() // it reports only its own cancellation
	m.running.Wait()
}

func (m *mirror) head(ctx context.Context) (int64, error) {
	response, err := m.client.Get(ctx, "/", clientv3.WithCountOnly())
	if err != nil {
		return 0, err
	}
	return response.Header.Revision, nil
}

// follow hands over every change from now on, until life ends.
func (m *mirror) follow(ctx, life context.Context, deliver func([]Change) error, fail func(error)) (err error) {
	if m.delivered, err = m.head(ctx); err != nil {
		return err
	}
	// Every key is watched, so that each revision is seen to pass.
	responses := m.client.Watch(life, "", clientv3.WithPrefix(), clientv3.WithRev(m.delivered+1))
	m.running.Go(func() {
		for arrived := range batch.Of(responses, maxBatch) {
			if err := m.pass(arrived, deliver); err != nil {
				fail(err)
				return
			}
		}
		fail(errors.New("the connection to etcd has ended"))
	})
	return nil
}

func (m *mirror) pass(responses []clientv3.WatchResponse, deliver func([]Change) error) (err error) {
	var events []*clientv3.Event
	for _, response := range responses {
		if err := response.Err(); err != nil {
			return fmt.Errorf("following etcd: %w", err)
		}
		events = append(events, response.Events...)
	}
	if len(events) == 0 {
		return nil
	}
	var changes []Change
	revisions := map[string]int64{}
	for _, event := range events {
		change := Change{Key: string(event.Kv.Key), Revision: event.Kv.ModRevision}
		resource := resourceOf(change.Key)
		if resource == "" {
			continue
		}
		if event.Type == clientv3.EventTypePut {
			if change.Value, err = withoutSecrets(resource, event.Kv.Value); err != nil {
				return fmt.Errorf("%s: %w", change.Key, err)
			}
		}
		changes, revisions[resource] = append(changes, change), event.Kv.ModRevision
		if resource == "pods" && m.activePod(change) {
			revisions[wire.ActivePods] = event.Kv.ModRevision
		}
	}
	if deliver != nil && len(changes) > 0 {
		if err := deliver(changes); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.Copy(m.revisions, revisions)
	m.delivered = events[len(events)-1].Kv.ModRevision
	close(m.advanced)
	m.advanced = make(chan struct{})
	return nil
}

// sync waits until all that has been written is handed over, and returns the revision of each resource.
func (m *mirror) sync(ctx context.Context) (map[string]int64, error) {
	head, err := m.head(ctx)
	for err == nil {
		m.mu.Lock()
		delivered, advanced, revisions := m.delivered, m.advanced, maps.Clone(m.revisions)
		m.mu.Unlock()
		if delivered >= head {
			return revisions, nil
		}
		select {
		case <-advanced:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return nil, err
}
