package autoscale

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	karpscheduling "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/scheduling"
	podutil "sigs.k8s.io/karpenter/pkg/utils/pod"
	"sigs.k8s.io/karpenter/pkg/utils/resources"

	"github.com/schedlab/schedlab/backend/internal/lists"
)

// This file finds out why Karpenter launches no node for a pod. Karpenter's own message is about all pools at once, and
// names a pool's limit even if the pod could never run there. So each pool is asked alone, with one obstacle after
// another taken away.

// NodesResource is what a limit on the number of nodes is called.
var NodesResource = resources.Node

func (k *karpenter) whyNot(pod *v1.Pod) []Refusal {
	ignored := ""
	if err := k.whole.provisioner.Validate(k.ctx, ownCopy(pod)); err != nil {
		ignored = plainReason(err)
	} else if podutil.HasDRARequirements(pod) {
		ignored = "it has a device claim"
	}
	return lists.Map(k.Pools, func(pool *NodePool) Refusal {
		refusal := Refusal{Cause: Ignored, Detail: ignored}
		if ignored == "" {
			refusal = k.whyNotInPool(pod, pool)
		}
		refusal.Pool = pool.Name
		return refusal
	})
}

// plainReason returns the innermost cause of Karpenter's first error, without the fields that it adds for its log.
func plainReason(err error) string {
	message, _, _ := strings.Cut(err.Error(), "; ")
	if strings.Contains(message, "using label "+v1.LabelHostname) {
		return "it selects its node by host name"
	}
	message, _, _ = strings.Cut(message, " (")
	for strings.HasPrefix(message, "failed to ") && strings.Contains(message, ", ") {
		_, message, _ = strings.Cut(message, ", ")
	}
	return message
}

func (k *karpenter) whyNotInPool(pod *v1.Pod, pool *NodePool) Refusal {
	offered := karpscheduling.NewNodeClaimTemplate(pool.NodePool).Requirements
	types := k.allowedTypesOf(pool)
	hasLabel := func(wanted scheduling.Requirements) bool {
		hasIt := func(t *cloudprovider.InstanceType) bool { return t.Requirements.Intersects(wanted) == nil }
		return offered.IsCompatible(wanted, scheduling.AllowUndefinedWellKnownLabels) &&
			(len(types) == 0 || slices.ContainsFunc(types, hasIt))
	}
	mayHaveLabel := func(wanted scheduling.Requirements) bool { return hasLabel(wanted) || k.isUnknownFor(pool, wanted) }
	refusal, isPlain := plainRefusal(pod, pool.Spec.Template.Spec.Taints, mayHaveLabel)
	if isPlain {
		refusal.GuessesZones = strings.HasPrefix(refusal.Label, v1.LabelTopologyZone) && len(k.classOf(pool).Zones) == 0 &&
			offered.Get(v1.LabelTopologyZone).Operator() != v1.NodeSelectorOpIn
		return refusal
	}
	switch {
	case pool.IsUnready:
		return Refusal{Cause: PoolUnready}
	case pool.IsStatic():
		return Refusal{Cause: PoolStatic}
	}
	if claim := k.claimWithoutLimits(pod, pool); claim != nil {
		return k.limitThatRefuses(claim, pool)
	}
	if refusal, isCause := k.outageThatRefuses(pod, pool); isCause {
		return refusal
	}
	alone := ownCopy(pod)
	alone.Labels = nil
	alone.Spec.TopologySpreadConstraints = nil
	if alone.Spec.Affinity != nil {
		alone.Spec.Affinity = &v1.Affinity{NodeAffinity: alone.Spec.Affinity.NodeAffinity}
	}
	if k.claimWithoutLimits(alone, pool) != nil {
		return Refusal{Cause: OtherPodsRule}
	}
	alone.Spec.Volumes = nil
	if k.claimWithoutLimits(alone, pool) != nil {
		return Refusal{Cause: DiskElsewhere}
	}
	refusal = Refusal{Cause: NoInstanceType}
	if len(types) == 0 {
		return refusal
	}
	largest := largestOf(types)
	refusal.Largest = largest.Name
	refusal.Lacks, refusal.Most = resourceLacking(pod, types)
	if refusal.Lacks != "" {
		return refusal
	}
	if label := unmetLabel(pod, func(w scheduling.Requirements) bool { return !k.isUnknownFor(pool, w) }); label != "" {
		return Refusal{Cause: NoInstanceType, Label: label}
	}
	refusal.MayHaveLarger = allowsMoreThan(pool, largest) && needsLargerThan(pod, largest) && isWithinLimits(pod, pool)
	return refusal
}

// resourceLacking returns a resource of which the pod requests more than any of the types has, and the most that one
// has. It leaves out CPU and memory, and returns "" if there is none.
func resourceLacking(pod *v1.Pod, types []*cloudprovider.InstanceType) (v1.ResourceName, resource.Quantity) {
	requests := resources.RequestsForPods(pod)
	most := resources.MaxResources(lists.Map(types, (*cloudprovider.InstanceType).Allocatable)...)
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if name != v1.ResourceCPU && name != v1.ResourceMemory && resources.Cmp(requests[name], most[name]) > 0 {
			return name, most[name]
		}
	}
	return "", resource.Quantity{}
}

// allowedTypesOf returns the known instance types that meet a pool's requirements.
func (k *karpenter) allowedTypesOf(pool *NodePool) []*cloudprovider.InstanceType {
	required := pool.requirements()
	return lists.Filter(k.cloud.offerTo(pool.Name).types, func(t *cloudprovider.InstanceType) bool {
		return t.Requirements.Intersects(required) == nil
	})
}

// largestOf returns the type with the most CPU.
func largestOf(types []*cloudprovider.InstanceType) *cloudprovider.InstanceType {
	return slices.MaxFunc(types, func(a, b *cloudprovider.InstanceType) int {
		return cmp.Or(a.Capacity.Cpu().Cmp(*b.Capacity.Cpu()), a.Capacity.Memory().Cmp(*b.Capacity.Memory()))
	})
}

// claimWithoutLimits returns the NodeClaim that one pool would make for the pod if it had no limits, or nil.
func (k *karpenter) claimWithoutLimits(pod *v1.Pod, pool *NodePool) *karpscheduling.NodeClaim {
	pools := k.reader.pools
	defer func() { k.reader.pools = pools }()
	// The other pools stay, since their zones count for a spread.
	k.reader.pools = lists.Map(pools, func(other *NodePool) *NodePool {
		if other.Name == pool.Name {
			return other.withLimits(nil)
		}
		return other.withLimits(noNodes)
	})
	defer k.showRepellersOf(k.whole, []*v1.Pod{pod})()
	claims := k.solve(k.whole, []*v1.Pod{k.reader.zones.addTo(ownCopy(pod))}, nil).NewNodeClaims
	if len(claims) == 0 {
		return nil
	}
	return claims[0]
}

// limitThatRefuses returns the limit of a pool that leaves no room for any of a claim's types.
func (k *karpenter) limitThatRefuses(claim *karpscheduling.NodeClaim, pool *NodePool) Refusal {
	used := k.whole.state.NodePoolResourcesFor(pool.Name)
	types := claim.InstanceTypeOptions
	for _, name := range slices.Sorted(maps.Keys(pool.Spec.Limits)) {
		limit := pool.Spec.Limits[name]
		types = lists.Filter(types, func(t *cloudprovider.InstanceType) bool {
			after := used[name].DeepCopy()
			if name == NodesResource {
				return after.Cmp(limit) < 0
			}
			after.Add(t.Capacity[name])
			return after.Cmp(limit) <= 0
		})
		if len(types) == 0 {
			return Refusal{Cause: AtLimit, Resource: name, Limit: limit, IsReached: limit.Cmp(used[name]) <= 0}
		}
	}
	return Refusal{Cause: SchedulerDisagrees}
}

// outageThatRefuses reports whether the pool would launch a node for the pod if the cloud had everything.
func (k *karpenter) outageThatRefuses(pod *v1.Pod, pool *NodePool) (Refusal, bool) {
	if len(k.LostZones) == 0 && !k.NoSpot {
		return Refusal{}, false
	}
	offers := k.cloud.offers
	defer func() { k.cloud.offers = offers }()
	if k.wholeOffers == nil {
		whole := newCloud(k.With(func(s *Settings) {
			s.LostZones = nil
			s.NoSpot = false
		}))
		for _, each := range k.Pools {
			whole.offerTo(each.Name)
		}
		k.wholeOffers = whole.offers
	}
	k.cloud.offers = k.wholeOffers
	claim := k.claimWithoutLimits(pod, pool)
	if claim == nil {
		return Refusal{}, false
	}
	if zone := k.cheapestMachine(claim).zone; slices.Contains(k.LostZones, zone) {
		return Refusal{Cause: ZoneLost, Zone: zone}, true
	}
	return Refusal{Cause: NoSpotCapacity}, true
}
