package autoscale

import (
	"maps"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/autoscaling"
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

// sizeInPool returns the resources of a type of which the pool has no node. A node of another pool tells the type's CPU
// and memory. Its disk, its limit on pods and its shared GPUs are that pool's own.
func sizeInPool(known autoscaling.InstanceType, class autoscaling.NodeClass, members []*v1.Node) nodeSize {
	size := nodeSize{known.Capacity, known.Allocatable}
	estimate := estimatedSize(known, class)
	setsKubelet := class.MaxPods > 0 || len(class.KubeReserved)+len(class.SystemReserved) > 0
	if known.HasListedSize() && (setsKubelet || class.DiskBytes > 0) {
		size = estimate
	}
	size = size.with(autoscaling.GPUResource, estimate)
	if known.IsAWS && known.HasListedSize() {
		size = size.with(v1.ResourcePods, estimate)
	}
	// Only for an EC2NodeClass is the default disk known.
	if class.Group == autoscaling.AWSDomain {
		size = size.with(v1.ResourceEphemeralStorage, estimate)
	}
	// All nodes of a pool have the same root volume.
	if len(members) > 0 {
		size = size.with(v1.ResourceEphemeralStorage, sizeOf(members[0]))
	}
	return size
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
