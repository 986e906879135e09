package view

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// nodesLimit is what Karpenter calls the limit on the number of nodes.
const nodesLimit = "nodes"

// scaling is what grows one pool, and how far.
type scaling struct {
	autoscaler PoolAutoscaler
	min        int
	limits     []PoolLimit
}

// scalingsOf returns the scaling of each pool that has a NodePool, or that is in the user's pool file.
func scalingsOf(setup autoscaling.Setup, nodesByPool map[string][]*v1.Node) map[string]scaling {
	scalings := map[string]scaling{}
	for _, group := range setup.Groups {
		limit := limitOf(nodesLimit, int64(len(nodesByPool[group.Name])), int64(group.Max))
		scalings[group.Name] = scaling{autoscaler: ByClusterAutoscaler, min: group.Min, limits: []PoolLimit{limit}}
	}
	for _, pool := range setup.DecodedPools() {
		nodes := lists.Filter(nodesByPool[pool.Metadata.Name], isKarpenters)
		scalings[pool.Metadata.Name] = scaling{autoscaler: ByKarpenter, limits: nodePoolLimits(pool.Spec.Limits, nodes)}
	}
	return scalings
}

// nodePoolLimits counts the capacity of the nodes, as Karpenter does, and not what is allocatable or requested.
func nodePoolLimits(limits v1.ResourceList, nodes []*v1.Node) []PoolLimit {
	return lists.Map(slices.Sorted(maps.Keys(limits)), func(name v1.ResourceName) PoolLimit {
		var used int64
		for _, node := range nodes {
			used += trace.Amount(name, node.Status.Capacity[name])
		}
		if name == nodesLimit {
			used = int64(len(nodes))
		}
		return limitOf(string(name), used, trace.Amount(name, limits[name]))
	})
}

func limitOf(resource string, used, limit int64) PoolLimit {
	shown := PoolLimit{
		Resource: resource,
		Used:     phrase.Amount(resource, used),
		Limit:    phrase.Amount(resource, limit),
		Percent:  phrase.Percent(used, limit),
	}
	if limit == 0 {
		shown.Percent = 100
	}
	return shown
}

func isKarpenters(node *v1.Node) bool { return node.Labels[cluster.KarpenterPoolLabel] != "" }

// scalingShownBy returns the scaling of a pool of which nothing is known but its nodes.
func scalingShownBy(nodes []*v1.Node, setup autoscaling.Setup) scaling {
	shown := scaling{autoscaler: ByNoneKnown, limits: []PoolLimit{}}
	switch {
	case slices.ContainsFunc(nodes, isKarpenters):
		shown.autoscaler = ByKarpenterWithoutNodePool
	case setup.HasClusterAutoscaler && cluster.PoolOf(nodes[0]) != "":
		shown.autoscaler = ByClusterAutoscaler
	}
	return shown
}
