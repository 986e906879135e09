package autoscale

import (
	"context"
	"slices"
	"strings"

	"github.com/awslabs/operatorpkg/status"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/scheduling"
	"sigs.k8s.io/karpenter/pkg/utils/resources"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
)

const (
	// unknownPrice is what Karpenter is told for an unknown price, so that it prefers any type with a known one.
	unknownPrice = 1_000_000
	// noZone stands for the zone in a cluster that has none.
	noZone = "any-zone"
)

// cloud is the provider that Karpenter gets. It offers the catalog's instance types, and launches nothing.
type cloud struct {
	// The interface is nil. Karpenter calls its other methods only from controllers that do not run here.
	cloudprovider.CloudProvider
	scaler *Scaler
	// offers has what the cloud offers to each pool, by the pool's name.
	offers map[string]*offer
}

// offer is what the cloud offers to one pool.
type offer struct {
	pool  *NodePool
	zones []string
	types []*cloudprovider.InstanceType
	// labels has the labels of each type, by its name.
	labels map[string]map[string]string
	// assumed are the labels in the pool's requirements that some of the types are only taken to satisfy.
	assumed sets.Set[string]
}

func newCloud(a *Scaler) *cloud { return &cloud{scaler: a, offers: map[string]*offer{}} }

func (c *cloud) GetInstanceTypes(_ context.Context, pool *karpv1.NodePool) ([]*cloudprovider.InstanceType, error) {
	return c.offerTo(pool.Name).types, nil
}

// nodeClass stands for any kind of node class. Karpenter only asks for its group and its kind.
type nodeClass struct{ *unstructured.Unstructured }

func (nodeClass) GetConditions() []status.Condition { return nil }
func (nodeClass) SetConditions([]status.Condition)  {}
func (n nodeClass) StatusConditions(options ...status.ForOption) status.ConditionSet {
	return status.NewReadyConditions().For(n, options...)
}

func (c *cloud) GetSupportedNodeClasses() []status.Object {
	return lists.Map(c.scaler.Pools, func(pool *NodePool) status.Object {
		class := nodeClass{&unstructured.Unstructured{}}
		class.SetGroupVersionKind(pool.Spec.Template.Spec.NodeClassRef.GroupKind().WithVersion("v1"))
		return class
	})
}

func (c *cloud) offerTo(name string) *offer {
	if c.offers[name] == nil {
		c.offers[name] = c.newOffer(c.scaler.Pool(name))
	}
	return c.offers[name]
}

func (c *cloud) newOffer(pool *NodePool) *offer {
	a := c.scaler
	members := lists.Filter(a.nodes, func(node *v1.Node) bool { return a.PoolOf(node) == pool })
	ofSameClass := lists.Filter(a.nodes, func(node *v1.Node) bool {
		other := a.PoolOf(node)
		return other != nil && *other.Spec.Template.Spec.NodeClassRef == *pool.Spec.Template.Spec.NodeClassRef
	})
	class := a.classOf(pool)
	o := &offer{
		pool:    pool,
		zones:   a.zonesOf(pool),
		labels:  map[string]map[string]string{},
		assumed: sets.New[string](),
	}
	required := pool.requirements()
	trunked := firstWithPodInterfaces(a.nodes)
	for _, known := range a.sim.Catalog().Types() {
		member := readyNodeOf(known, members)
		if !isInCloudOf(pool, known) && member == nil {
			continue
		}
		labels := labelsOfType(known, pool, required)
		requirements, assumed := requirementsOfType(known, labels, required)
		// Karpenter leaves a node alone if the cloud does not know its type.
		if requirements.Intersects(required) != nil && member == nil {
			continue
		}
		o.labels[known.Name] = labels
		o.assumed.Insert(assumed...)
		size := sizeInPool(known, class, members, ofSameClass)
		if member != nil {
			size = sizeOf(member)
		} else if trunked != nil {
			size = size.withPodInterfaces(known, trunked)
		}
		// A dump that was cut down may lack the disk that every real node has.
		if size.capacity.StorageEphemeral().IsZero() {
			size = size.with(v1.ResourceEphemeralStorage, estimatedSize(known, class))
		}
		instanceType := &cloudprovider.InstanceType{
			Name:         known.Name,
			Requirements: requirements,
			Capacity:     size.capacity,
			Overhead:     &cloudprovider.InstanceTypeOverhead{KubeReserved: resources.Subtract(size.capacity, size.allocatable)},
		}
		c.addOfferings(instanceType, o.zones)
		o.types = append(o.types, instanceType)
	}
	return o
}

// isInCloudOf reports whether a pool's cloud may have a type. A price file can have the types of several clouds.
func isInCloudOf(pool *NodePool, known autoscaling.InstanceType) bool {
	switch {
	case isOnAWS(pool):
		return known.IsAWS
	case pool.Spec.Template.Spec.NodeClassRef.Group == "karpenter.azure.com":
		return strings.HasPrefix(strings.ToLower(known.Name), "standard_")
	default:
		return !known.IsBuiltIn
	}
}

func isOnAWS(pool *NodePool) bool {
	group := pool.Spec.Template.Spec.NodeClassRef.Group
	return group == autoscaling.AWSDomain || group == autoscaling.AutoModeDomain
}

// labelsOfType returns the labels that a node of the type has in the pool.
func labelsOfType(known autoscaling.InstanceType, pool *NodePool, required scheduling.Requirements) map[string]string {
	labels := map[string]string{v1.LabelInstanceTypeStable: known.Name, v1.LabelOSStable: string(v1.Linux)}
	if !required.Get(v1.LabelOSStable).Has(string(v1.Linux)) {
		labels[v1.LabelOSStable] = string(v1.Windows)
	}
	isAutoMode := pool.Spec.Template.Spec.NodeClassRef.Group == autoscaling.AutoModeDomain
	for key, value := range known.Labels {
		if isAutoMode {
			key = strings.Replace(key, autoscaling.AWSDomain, autoscaling.AutoModeDomain, 1)
		}
		labels[key] = value
	}
	if isAutoMode {
		labels[autoscaling.AutoModeDomain+"/compute-type"] = "auto"
	}
	return labels
}

// requirementsOfType returns a type's labels as requirements. A provider's label whose value is unknown matches
// whatever the pool requires, and is among the assumed ones. It matches nothing that only a pod requires.
func requirementsOfType(
	known autoscaling.InstanceType, labels map[string]string, required scheduling.Requirements,
) (_ scheduling.Requirements, assumed []string) {
	requirements := scheduling.NewLabelRequirements(labels)
	for _, key := range providerLabels {
		switch {
		case requirements.Has(key):
		case required.Has(key) && !isKnownAbsent(key, known):
			assumed = append(assumed, key)
		default:
			requirements.Add(scheduling.NewRequirement(key, v1.NodeSelectorOpDoesNotExist))
		}
	}
	return requirements, assumed
}

// addOfferings offers a type in each zone, on demand and as spot.
func (c *cloud) addOfferings(instanceType *cloudprovider.InstanceType, zones []string) {
	a := c.scaler
	capacityTypes := []string{autoscaling.OnDemand, autoscaling.Spot}
	instanceType.Requirements.Add(
		scheduling.NewRequirement(v1.LabelTopologyZone, v1.NodeSelectorOpIn, zones...),
		scheduling.NewRequirement(karpv1.CapacityTypeLabelKey, v1.NodeSelectorOpIn, capacityTypes...))
	for _, zone := range zones {
		for _, capacityType := range capacityTypes {
			isSpot := capacityType == autoscaling.Spot
			price := a.sim.Catalog().Price(instanceType.Name, zone, isSpot)
			offering := &cloudprovider.Offering{Price: price.Hourly, Available: a.canSupply(zone, isSpot)}
			if !price.IsKnown() {
				// Of types with no price, the smallest is the likeliest to be the cheapest.
				size := instanceType.Capacity
				offering.Price = unknownPrice + size.Cpu().AsApproximateFloat64() + size.Memory().AsApproximateFloat64()/(8<<30)
			}
			labels := map[string]string{v1.LabelTopologyZone: zone, karpv1.CapacityTypeLabelKey: capacityType}
			if peer := a.firstNodeIn(zone); peer != nil {
				for _, key := range []string{zoneIDLabel, v1.LabelTopologyRegion} {
					if value := peer.Labels[key]; value != "" {
						labels[key] = value
					}
				}
			}
			offering.Requirements = scheduling.NewLabelRequirements(labels)
			instanceType.Offerings = append(instanceType.Offerings, offering)
		}
	}
}

// canSupply reports whether the cloud has such nodes now.
func (s Settings) canSupply(zone string, isSpot bool) bool {
	return !slices.Contains(s.LostZones, zone) && (!isSpot || !s.NoSpot)
}

// classOf returns the node class of a pool. It is zero if the session lacks that.
func (s Settings) classOf(pool *NodePool) autoscaling.NodeClass {
	ref := pool.Spec.Template.Spec.NodeClassRef
	for _, class := range s.Classes {
		if class.Group == ref.Group && class.Kind == ref.Kind && class.Name == ref.Name {
			return class
		}
	}
	return autoscaling.NodeClass{}
}

// zonesOf returns the zones in which the cloud has a subnet for the pool, in order of name. If its class does not tell,
// those are the zones of the cluster's nodes and volumes, and any that the pool names.
func (a *Scaler) zonesOf(pool *NodePool) []string {
	zones := sets.New(a.classOf(pool).Zones...)
	if len(zones) == 0 {
		zones = a.zonesOfNodes().Union(a.zonesOfVolumes())
		if named := pool.requirements().Get(v1.LabelTopologyZone); named.Operator() == v1.NodeSelectorOpIn {
			zones.Insert(named.Values()...)
		}
	}
	if len(zones) == 0 {
		return []string{noZone}
	}
	return sets.List(zones)
}

func (a *Scaler) zonesOfNodes() sets.Set[string] {
	zones := sets.New[string]()
	for _, node := range a.nodes {
		zones.Insert(node.Labels[v1.LabelTopologyZone])
	}
	return zones.Delete("")
}

// zonesOfVolumes returns the zones that bound volumes are tied to. Nodes have run there.
func (a *Scaler) zonesOfVolumes() sets.Set[string] {
	zones := sets.New[string]()
	for _, volume := range a.sim.Volumes() {
		if volume.Spec.ClaimRef == nil || volume.Status.Phase == v1.VolumeReleased {
			continue
		}
		for _, expression := range affinityOf(volume) {
			isOneZone := expression.Operator == v1.NodeSelectorOpIn && len(expression.Values) == 1
			if isOneZone && cluster.IsZoneLabel(expression.Key) {
				zones.Insert(expression.Values...)
			}
		}
	}
	return zones
}

// affinityOf returns the expressions in all terms of a volume's node affinity.
func affinityOf(volume *v1.PersistentVolume) []v1.NodeSelectorRequirement {
	affinity := volume.Spec.NodeAffinity
	if affinity == nil || affinity.Required == nil {
		return nil
	}
	var expressions []v1.NodeSelectorRequirement
	for _, term := range affinity.Required.NodeSelectorTerms {
		expressions = append(expressions, term.MatchExpressions...)
	}
	return expressions
}

// firstNodeIn returns one of the initial nodes of a zone, or nil.
func (a *Scaler) firstNodeIn(zone string) *v1.Node {
	isInZone := func(node *v1.Node) bool { return node.Labels[v1.LabelTopologyZone] == zone }
	if i := slices.IndexFunc(a.nodes, isInZone); i >= 0 {
		return a.nodes[i]
	}
	return nil
}
