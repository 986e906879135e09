package autoscale

import (
	"maps"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// This file works out the resources of a new node of Karpenter's.

// nodeSize is the resources of one node.
type nodeSize struct{ capacity, allocatable v1.ResourceList }

func sizeOf(node *v1.Node) nodeSize { return nodeSize{node.Status.Capacity, node.Status.Allocatable} }

func estimatedSize(known autoscaling.InstanceType, class autoscaling.NodeClass) nodeSize {
	capacity, allocatable := known.Estimate(class)
	return nodeSize{capacity, allocatable}
}

// with returns a copy of the size that has one resource of another. If the other lacks that, nothing changes.
func (s nodeSize) with(name v1.ResourceName, other nodeSize) nodeSize {
	if other.allocatable.Name(name, "").IsZero() {
		return s
	}
	changed := nodeSize{v1.ResourceList{}, v1.ResourceList{}}
	maps.Copy(changed.capacity, s.capacity)
	maps.Copy(changed.allocatable, s.allocatable)
	changed.capacity[name] = other.capacity[name]
	changed.allocatable[name] = other.allocatable[name]
	return changed
}

// sizeInPool returns the resources of a type of which the pool has no node. Members are the pool's nodes, and
// ofSameClass those of all pools with its node class.
func sizeInPool(
	known autoscaling.InstanceType, class autoscaling.NodeClass, members, ofSameClass []*v1.Node,
) nodeSize {
	estimate := estimatedSize(known, class)
	// A pool may share its GPUs among pods, which says nothing of another pool.
	if twin := readyNodeOf(known, ofSameClass); twin != nil {
		return sizeOf(twin).with(autoscaling.GPUResource, estimate)
	}
	size := nodeSize{known.Capacity, known.Allocatable}.with(autoscaling.GPUResource, estimate)
	setsKubelet := class.MaxPods > 0 || len(class.KubeReserved)+len(class.SystemReserved) > 0
	if known.HasListedSize() && (setsKubelet || class.DiskBytes > 0) {
		size = estimate.with(autoscaling.GPUResource, size)
	}
	// A node of another class may have a higher limit on pods, or a larger disk, than this class gives by default.
	if known.IsAWS && known.HasListedSize() && estimate.allocatable.Pods().Cmp(*size.allocatable.Pods()) < 0 {
		size = size.with(v1.ResourcePods, estimate)
	}
	if class.Group == autoscaling.AWSDomain && isKnownAbsent(autoscaling.AWSDomain+"/instance-local-nvme", known) {
		size = size.with(v1.ResourceEphemeralStorage, estimate)
	}
	// All nodes of a pool have the same root volume.
	if len(members) > 0 {
		size = size.with(v1.ResourceEphemeralStorage, sizeOf(members[0]))
	}
	return size
}

// readyNodeOf returns the first of the nodes that is Ready and has the type, or nil.
func readyNodeOf(known autoscaling.InstanceType, nodes []*v1.Node) *v1.Node {
	for _, node := range nodes {
		if cluster.InstanceTypeOf(node) == known.Name && cluster.Ready(node) {
			return node
		}
	}
	return nil
}

// podInterfaces is the resource that a pod requests on AWS if it has security groups of its own.
const podInterfaces v1.ResourceName = "vpc.amazonaws.com/pod-eni"

// firstWithPodInterfaces returns a node that offers podInterfaces, or nil.
func firstWithPodInterfaces(nodes []*v1.Node) *v1.Node {
	for _, node := range nodes {
		if !node.Status.Allocatable.Name(podInterfaces, "").IsZero() && !node.Status.Capacity.Cpu().IsZero() {
			return node
		}
	}
	return nil
}

// withPodInterfaces gives a type as many podInterfaces as a node has, or its share of those if it has less CPU. The
// burstable types have none.
func (s nodeSize) withPodInterfaces(known autoscaling.InstanceType, node *v1.Node) nodeSize {
	isBurstable := known.Labels[autoscaling.AWSDomain+"/instance-category"] == "t"
	if !known.IsAWS || isBurstable || !s.allocatable.Name(podInterfaces, "").IsZero() {
		return s
	}
	count := node.Status.Allocatable.Name(podInterfaces, "").Value()
	count = min(count, count*s.capacity.Cpu().MilliValue()/node.Status.Capacity.Cpu().MilliValue())
	offered := v1.ResourceList{podInterfaces: *resource.NewQuantity(count, resource.DecimalSI)}
	return s.with(podInterfaces, nodeSize{offered, offered})
}
