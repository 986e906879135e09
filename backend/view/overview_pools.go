package view

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// Pools returns the pools that have nodes, and those of the setup that have none.
func (v Views) Pools(setup autoscaling.Setup) Pools {
	nodesByPool := map[string][]*v1.Node{}
	for _, node := range v.cluster.Nodes {
		pool := cluster.PoolOf(node)
		nodesByPool[pool] = append(nodesByPool[pool], node)
	}
	scalings := scalingsOf(setup, nodesByPool)
	for pool, nodes := range nodesByPool {
		if _, isKnown := scalings[pool]; !isKnown {
			scalings[pool] = scalingShownBy(nodes, setup)
		}
	}
	names := slices.SortedFunc(maps.Keys(scalings), phrase.NaturalOrder())
	if len(nodesByPool[""]) > 0 {
		names = append(slices.DeleteFunc(names, func(name string) bool { return name == "" }), "")
	}

	catalog := autoscaling.NewCatalog(setup.Prices, v.cluster.Nodes)
	all := Pools{Pools: []PoolUse{}, ClusterCost: ClusterCost{Total: catalog.Spending(v.cluster.Nodes)}}
	if all.Total == nil && len(v.cluster.Nodes) > 0 {
		all.Note = autoscaling.HowToGetPrices
	}
	for _, name := range names {
		nodes, scaled := nodesByPool[name], scalings[name]
		use := v.poolUse(name, nodes)
		use.Autoscaler, use.Min, use.Limits = scaled.autoscaler, scaled.min, scaled.limits
		if all.Total != nil && len(nodes) > 0 {
			use.Cost = new(catalog.RunningCost(nodes))
		}
		all.Pools = append(all.Pools, use)
	}
	return all
}

func (v Views) poolUse(pool string, nodes []*v1.Node) PoolUse {
	use := PoolUse{Pool: pool, Nodes: len(nodes), Bars: []Bar{}}
	var resources []v1.ResourceName
	requested := map[v1.ResourceName]int64{}
	allocatable := map[v1.ResourceName]int64{}
	for _, node := range nodes {
		if cluster.IsSpot(node) {
			use.Spot++
		}
		if node.Spec.Unschedulable || !cluster.Ready(node) {
			use.Closed++
		}
		onNode := v.cluster.Requested(node.Name)
		for _, name := range cluster.MainResources(node) {
			if !slices.Contains(resources, name) {
				resources = append(resources, name)
			}
			requested[name] += onNode[name]
			allocatable[name] += trace.Amount(name, node.Status.Allocatable[name])
		}
	}
	for _, name := range resources {
		use.Bars = append(use.Bars, barOf(name, requested[name], allocatable[name]))
	}
	return use
}
