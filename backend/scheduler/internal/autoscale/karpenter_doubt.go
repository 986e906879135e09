package autoscale

import (
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/scheduling"
	"sigs.k8s.io/karpenter/pkg/utils/resources"
)

// This file tells when a pool's refusal may only come from what Schedlab does not know of the cloud's types.

// isUnknownFor reports whether one requirement is on a label of the pool's provider, whose value is unknown for some of
// the pool's types. It is false if the pool itself requires the label, since its types are then assumed to have it.
func (k *karpenter) isUnknownFor(pool *NodePool, wanted scheduling.Requirements) bool {
	key := wanted.Keys().UnsortedList()[0]
	isProviders := slices.Contains(providerLabels, key) &&
		strings.HasPrefix(key, pool.Spec.Template.Spec.NodeClassRef.Group+"/")
	if !isProviders || pool.requirements().Has(key) {
		return false
	}
	labels := k.cloud.offerTo(pool.Name).labels
	return slices.ContainsFunc(k.allowedTypesOf(pool), func(t *cloudprovider.InstanceType) bool {
		known, _ := k.sim.Catalog().Type(t.Name)
		return labels[t.Name][key] == "" && !isKnownAbsent(key, known)
	})
}

// allowsMoreThan reports whether a pool's requirements leave room for a type with more CPU than that one.
func allowsMoreThan(pool *NodePool, largest *cloudprovider.InstanceType) bool {
	more := strconv.FormatInt(2*largest.Capacity.Cpu().Value(), 10)
	for key, requirement := range pool.requirements() {
		namesTypes := key == v1.LabelInstanceTypeStable || strings.HasSuffix(key, "/instance-size") ||
			strings.HasSuffix(key, "/sku-name")
		countsCPU := strings.HasSuffix(key, "/instance-cpu") || strings.HasSuffix(key, "/sku-cpu")
		if namesTypes && requirement.Operator() == v1.NodeSelectorOpIn || countsCPU && !requirement.Has(more) {
			return false
		}
	}
	return true
}

// needsLargerThan reports whether a pod needs most of a type's CPU or memory, or more, and yet fits the largest common
// machines of the clouds.
func needsLargerThan(pod *v1.Pod, largest *cloudprovider.InstanceType) bool {
	const mostCPU, mostMemoryBytes, largeShare = 192, 1536 << 30, 0.8
	requests := resources.RequestsForPods(pod)
	isLarge := func(name v1.ResourceName) bool {
		has := largest.Capacity.Name(name, "").AsApproximateFloat64()
		return requests.Name(name, "").AsApproximateFloat64() > largeShare*has
	}
	return (isLarge(v1.ResourceCPU) || isLarge(v1.ResourceMemory)) &&
		requests.Cpu().Value() < mostCPU && requests.Memory().Value() < mostMemoryBytes
}

// isWithinLimits reports whether a pool's limits would hold the pod if the pool had no other.
func isWithinLimits(pod *v1.Pod, pool *NodePool) bool {
	return pool.Spec.Limits.ExceededBy(resources.RequestsForPods(pod)) == nil
}
