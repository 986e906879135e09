package query

import (
	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/autoscaling/poolfile"
	"github.com/schedlab/schedlab/backend/manifest/yamldoc"
	"github.com/schedlab/schedlab/backend/view"
)

// Pools returns each pool of the cluster, with its autoscaler, its limits and its cost.
func (s *Service) Pools() (view.Pools, error) {
	setup, err := s.Setup()
	if err != nil {
		return view.Pools{}, err
	}
	return s.Views().Pools(setup), nil
}

// ReadPoolFile returns the pools of a pool file, and refuses one that does not suit the cluster.
func (s *Service) ReadPoolFile(name string, data []byte) ([]autoscaling.Group, error) {
	setup, err := s.Setup()
	if err != nil {
		return nil, err
	}
	return poolfile.Read(name, data, poolfile.Cluster{Nodes: s.file.State().Nodes().Nodes, Setup: setup})
}

// PoolFile returns the pool file that is in use.
func (s *Service) PoolFile() (autoscaling.PoolFile, error) {
	file := autoscaling.PoolFile{Pools: []autoscaling.PoolEntry{}}
	setup, err := s.Setup()
	if err != nil || len(setup.Groups) == 0 {
		return file, err
	}
	err = yamldoc.Convert(setup.Groups, &file.Pools)
	return file, err
}

// Prices returns the prices of the cluster's nodes, and where they are from.
func (s *Service) Prices() (autoscaling.PricesInUse, error) {
	catalog, err := s.Catalog()
	if err != nil {
		return autoscaling.PricesInUse{}, err
	}
	return catalog.InUse(s.file.State().Nodes().Nodes), nil
}
