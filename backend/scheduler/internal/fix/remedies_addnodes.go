package fix

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	cloudproviderapi "k8s.io/cloud-provider/api"
	v1helper "k8s.io/kubernetes/pkg/apis/core/v1/helper"
	"k8s.io/kubernetes/pkg/util/taints"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/nearest"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/trace"
)

// firstNode returns the node to copy in a cluster that has none.
func firstNode() *v1.Node {
	medium := action.NodeSizes[1]
	return &v1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name:   medium.Name,
			Labels: map[string]string{v1.LabelOSStable: "linux", v1.LabelArchStable: "amd64"},
		},
		Status: v1.NodeStatus{Capacity: medium.Resources(), Allocatable: medium.Resources()},
	}
}

// maxGrowth is how many times larger than the largest node a new one may be. To need more is a wrong request.
const maxGrowth = 8

// addNodeRemedies returns remedies that add copies of the smallest and of the largest of the nodes that could hold the
// pod. If none could, it returns one that adds larger nodes. The copies get the label, unless that is nil.
func (f *finder) addNodeRemedies(pod *v1.Pod, nodes []*v1.Node, label *nodeLabel) []remedy {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(node *v1.Node) bool {
		_, inDownZone := f.downZones[node.Labels[v1.LabelTopologyZone]]
		return sim.IsControlPlane(node) || inDownZone || f.neverCameUp(node)
	})
	if len(nodes) == 0 || f.workloadIs("DaemonSet") {
		return nil
	}
	needed := cluster.RequestsOf([]*v1.Pod{pod})
	bySize := func(a, b *v1.Node) int { return cmp.Compare(timesItHolds(a, needed), timesItHolds(b, needed)) }
	largest := slices.MaxFunc(nodes, bySize)
	// A new node runs the DaemonSets too.
	for name, amount := range cluster.RequestsOf(sim.Filter(f.sim.PodsOn(largest.Name), sim.IsDaemonOrMirrorPod)) {
		if needed[name] > 0 {
			needed[name] += amount
		}
	}
	largeEnough := slices.DeleteFunc(slices.Clone(nodes), func(n *v1.Node) bool { return timesItHolds(n, needed) < 1 })
	copies := func(node *v1.Node) nodeCopies {
		c := nodeCopies{originals: nodesToCopy(pod, node, nodes), label: label}
		if label != nil && cluster.IsZoneLabel(label.key) {
			c.originals = c.originals[:1]
		}
		c.namesZones = len(c.originals) > 1 || len(f.requiredZones(pod)) > 0
		return c
	}
	if len(largeEnough) == 0 {
		c := copies(largest)
		c.larger = largerResources(largest, needed)
		if !f.couldExist(largest, c.larger) {
			return nil
		}
		return []remedy{f.addNodesRemedy(c)}
	}
	var remedies []remedy
	for _, node := range slices.Compact([]*v1.Node{slices.MinFunc(largeEnough, bySize), largest}) {
		remedies = append(remedies, f.addNodesRemedy(copies(node)))
	}
	return remedies
}

// neverCameUp reports whether the node waits for something that a copy would wait for too: a cloud controller, or an
// agent that is ready on no node.
func (f *finder) neverCameUp(node *v1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint v1.Taint) bool {
		if taint.Key == cloudproviderapi.TaintExternalCloudProvider {
			return true
		}
		waitsForAgent := strings.HasSuffix(taint.Key, "/agent-not-ready") || taint.Key == v1.TaintNodeNotReady ||
			taint.Key == v1.TaintNodeNetworkUnavailable
		lacksIt := func(other *v1.Node) bool { return !taints.TaintKeyExists(other.Spec.Taints, taint.Key) }
		return waitsForAgent && !slices.ContainsFunc(f.nodeList, lacksIt)
	})
}

// couldExist reports whether it makes sense to ask for a node like the original with the larger resources.
func (f *finder) couldExist(original *v1.Node, larger v1.ResourceList) bool {
	for name, quantity := range larger {
		has := trace.Amount(name, original.Status.Allocatable[name])
		if has == 0 && f.knowsOfDevice(string(name)) || has > 0 && trace.Amount(name, quantity) > maxGrowth*has {
			return false
		}
	}
	return true
}

// knowsOfDevice reports whether some node lists the resource or a misspelling of it, or is marked as having it. A pod
// that needs the device needs such a node, with a device plugin that works.
func (f *finder) knowsOfDevice(resource string) bool {
	listed := f.listedResources()
	if slices.Contains(listed, resource) || nearest.Misspelt(resource, listed) != "" {
		return true
	}
	return slices.ContainsFunc(f.labelKeys(), func(key string) bool { return strings.HasPrefix(key, resource) }) ||
		slices.ContainsFunc(f.nodeList, func(node *v1.Node) bool { return taints.TaintKeyExists(node.Spec.Taints, resource) })
}

// timesItHolds returns how many times the requests fit into the node when it is empty.
func timesItHolds(node *v1.Node, requested map[v1.ResourceName]int64) float64 {
	times := math.MaxFloat64
	for name, amount := range requested {
		if amount > 0 {
			times = min(times, float64(trace.Amount(name, node.Status.Allocatable[name]))/float64(amount))
		}
	}
	return times
}

// largerResources returns each resource of which the node has too little, doubled until it is enough.
func largerResources(node *v1.Node, needed map[v1.ResourceName]int64) v1.ResourceList {
	larger := v1.ResourceList{}
	for name, amount := range needed {
		size := trace.Amount(name, node.Status.Allocatable[name])
		if size >= amount {
			continue
		}
		size = cmp.Or(size, amount)
		// A node that the pod fills exactly would have no CPU or memory for a DaemonSet that comes later.
		for size < amount || size == amount && v1helper.IsOvercommitAllowed(name) {
			size *= 2
		}
		larger[name] = quantityOf(name, roundedUp(name, size))
	}
	return larger
}

// roundedUp returns an amount in whole CPUs or whole Gi of memory. That of any other resource stays.
func roundedUp(name v1.ResourceName, amount int64) int64 {
	unit := int64(1)
	switch name {
	case v1.ResourceCPU:
		unit = 1000
	case v1.ResourceMemory:
		unit = 1 << 30
	}
	return (amount + unit - 1) / unit * unit
}

// nodesToCopy returns the chosen node. If the pod must be spread, it adds a peer of the same size from each other zone.
func nodesToCopy(pod *v1.Pod, chosen *v1.Node, peers []*v1.Node) []*v1.Node {
	nodes := []*v1.Node{chosen}
	if len(pod.Spec.TopologySpreadConstraints) == 0 {
		return nodes
	}
	zones := sets.New(chosen.Labels[v1.LabelTopologyZone])
	for _, peer := range peers {
		if zone := peer.Labels[v1.LabelTopologyZone]; !zones.Has(zone) && sameSize(peer, chosen) {
			zones.Insert(zone)
			nodes = append(nodes, peer)
		}
	}
	return nodes
}

// sameSize reports whether two nodes have the same capacity or the same instance type. The memory of one instance type
// differs a little from node to node.
func sameSize(a, b *v1.Node) bool {
	instanceType := a.Labels[v1.LabelInstanceTypeStable]
	sameType := instanceType != "" && instanceType == b.Labels[v1.LabelInstanceTypeStable]
	return sameType || equality.Semantic.DeepEqual(a.Status.Capacity, b.Status.Capacity)
}

// nodeCopies says what new nodes are like.
type nodeCopies struct {
	// originals take turns at being copied.
	originals []*v1.Node
	// larger replaces some of their resources, and label, unless it is nil, one of their labels.
	larger v1.ResourceList
	label  *nodeLabel
	// namesZones means that it matters to the pod which zones the nodes are in.
	namesZones bool
}

// addNodesRemedy returns a remedy whose level is the number of new nodes.
func (f *finder) addNodesRemedy(c nodeCopies) remedy {
	var models []*v1.Node
	for _, original := range c.originals {
		node := original.DeepCopy()
		for _, resources := range []v1.ResourceList{node.Status.Capacity, node.Status.Allocatable} {
			if resources != nil {
				maps.Copy(resources, c.larger)
			}
		}
		if c.label != nil {
			relabel(node, *c.label)
		}
		models = append(models, node)
	}
	r := remedy{
		id:      "add nodes",
		variant: fmt.Sprint(models[0].Name, c.label),
		cost:    costAddNodes,
		levels:  f.mostNodesNeeded() + len(models) - 1,
		at: func(level int) change {
			words := f.describeNewNodes(level, models[:min(level, len(models))], c)
			return addNodesChange{description: words, originals: models, count: level, isResized: len(c.larger) > 0}
		},
	}
	switch {
	case len(c.larger) > 0:
		r.cost = costLargerNodes
	case c.label != nil:
		r.cost = costMovedNodes
	}
	return r
}

// describeNewNodes words the change, as in "add 1 m6i.large node to pool data in zone b".
func (f *finder) describeNewNodes(count int, models []*v1.Node, c nodeCopies) description {
	var words description
	like := f.namer.list(namesOf(models))
	pool, instanceType := cluster.PoolOf(models[0]), cluster.InstanceTypeOf(models[0])
	nodes := phrase.Count(count, "node")
	switch {
	case f.nodes[models[0].Name] == nil:
		nodes = phrase.Count(count, models[0].Name+" node") // it is firstNode, which is named after its size
	case c.label != nil && !cluster.IsZoneLabel(c.label.key):
		words.effect = fmt.Sprintf("No node has %s now, so the test used a copy of %s with that label. "+
			"A real node may differ in size and taints.", c.label, like)
		if cluster.IsPoolLabel(c.label.key) {
			nodes += " to pool " + c.label.value
		} else {
			nodes += " with " + c.label.String()
		}
	case pool == "" || len(c.larger) > 0 || !allInPool(models, pool):
		nodes += " like " + like
	case instanceType == "":
		nodes += " like " + like + " to pool " + pool
	default:
		nodes = phrase.Count(count, instanceType+" node") + " to pool " + pool
	}
	words.title = "add " + nodes + c.zonesOf(models)

	var sizes []string
	for _, name := range slices.Sorted(maps.Keys(c.larger)) {
		sizes = append(sizes, phrase.Quantity(string(name), trace.Amount(name, c.larger[name])))
	}
	if len(sizes) > 0 {
		words.title += ", but with " + phrase.Every(sizes)
	}
	return words
}

func allInPool(nodes []*v1.Node, pool string) bool {
	return !slices.ContainsFunc(nodes, func(node *v1.Node) bool { return cluster.PoolOf(node) != pool })
}

// zonesOf returns words such as " in zone b", or "" if the zones do not matter.
func (c nodeCopies) zonesOf(models []*v1.Node) string {
	if c.label != nil && cluster.IsZoneLabel(c.label.key) {
		return " in zone " + c.label.value
	}
	zones := lists.Map(models, func(node *v1.Node) string { return node.Labels[v1.LabelTopologyZone] })
	if !c.namesZones || slices.Contains(zones, "") {
		return ""
	}
	return phrase.Agree(len(zones), " in zone ", " in zones ") + phrase.List(zones)
}
