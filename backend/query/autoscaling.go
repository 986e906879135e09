package query

import (
	"errors"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/store"
)

// setupCache holds the session's autoscaling.Setup for one generation of its state.
type setupCache struct {
	mu         sync.Mutex
	generation int64
	setup      autoscaling.Setup
	// groups and prices, unless they are nil, take the place of the session's.
	groups *[]autoscaling.Group
	prices *autoscaling.PriceList
}

// UseGroups has answers use those pools in place of the session's pool file. Nothing is stored.
func (s *Service) UseGroups(groups []autoscaling.Group) {
	s.setups.mu.Lock()
	defer s.setups.mu.Unlock()
	s.setups.groups = &groups
}

// UsePrices has answers use those prices in place of the session's. Nothing is stored.
func (s *Service) UsePrices(prices autoscaling.PriceList) {
	s.setups.mu.Lock()
	defer s.setups.mu.Unlock()
	s.setups.prices = &prices
}

// Setup returns the cluster's pools and prices, which the caller must not change. It decodes no pod but Cluster
// Autoscaler's own.
func (s *Service) Setup() (autoscaling.Setup, error) {
	cache := &s.setups
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if state := s.file.State(); cache.generation != state.Generation {
		setup, err := s.readSetup(state)
		if err != nil {
			return autoscaling.Setup{}, err
		}
		cache.setup = setup
		cache.generation = state.Generation
	}
	setup := cache.setup
	if cache.groups != nil {
		setup.Groups = *cache.groups
	}
	if cache.prices != nil {
		setup.Prices = *cache.prices
	}
	return setup, nil
}

// Catalog returns the instance types and the prices that are known for the cluster.
func (s *Service) Catalog() (*autoscaling.Catalog, error) {
	setup, err := s.Setup()
	if err != nil {
		return nil, err
	}
	return autoscaling.NewCatalog(setup.Prices, s.file.State().Nodes().Nodes), nil
}

func (s *Service) readSetup(state *sessionfile.State) (autoscaling.Setup, error) {
	var objects []*unstructured.Unstructured
	for _, kind := range kinds.Karpenter {
		err := s.file.Store().ObjectsUnder(kind.EtcdPrefix, func(stored store.Object) error {
			object, err := cluster.Unstructured(stored.Value)
			if err != nil {
				return store.Damaged(stored.Key + ": " + err.Error())
			}
			objects = append(objects, object)
			return nil
		})
		if err != nil {
			return autoscaling.Setup{}, err
		}
	}
	nodes := state.Nodes().Nodes
	setup := autoscaling.SetupOn(nodes, objects)
	var groupsErr, pricesErr, searchErr error
	setup.Groups, groupsErr = s.file.Groups()
	setup.Prices, pricesErr = s.file.Prices()
	setup.HasClusterAutoscaler, searchErr = hasClusterAutoscaler(s.file.Store(), nodes)
	return setup, errors.Join(groupsErr, pricesErr, searchErr)
}
