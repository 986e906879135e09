package autoscale

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	karpscheduling "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/scheduling"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file does the cloud's part of a launch: it picks one of the machines that Karpenter allows, and makes its node.

// registrationTimeout is how long Karpenter waits for a node to join, before it gives its NodeClaim up.
const registrationTimeout = 15 * time.Minute

// machine is one instance type, in one zone, on demand or as spot.
type machine struct {
	instanceType       *cloudprovider.InstanceType
	zone, capacityType string
	price              float64
}

// cheapestMachine returns the cheapest machine that a NodeClaim allows. Like the providers, it takes spot if it can.
// Of zones with the same price, it takes one that the cluster has nodes in, and the one where the pool has the fewest.
func (k *karpenter) cheapestMachine(claim *karpscheduling.NodeClaim) machine {
	inZone := map[string]int{}
	for _, node := range k.sim.Nodes() {
		if node.Labels[karpv1.NodePoolLabelKey] == claim.NodePoolName {
			inZone[node.Labels[v1.LabelTopologyZone]]++
		}
	}
	inUse := k.zonesOfNodes()
	rank := func(zone string) int {
		if !inUse.Has(zone) {
			return maxNodes + inZone[zone]
		}
		return inZone[zone]
	}
	var allowed []machine
	for _, instanceType := range claim.InstanceTypeOptions {
		for _, offering := range instanceType.Offerings.Available().Compatible(claim.Requirements) {
			allowed = append(allowed, machine{instanceType, offering.Zone(), offering.CapacityType(), offering.Price})
		}
	}
	return slices.MinFunc(allowed, func(a, b machine) int {
		spotFirst := cmp.Compare(b.capacityType, a.capacityType)
		return cmp.Or(spotFirst, cmp.Compare(a.price, b.price), cmp.Compare(a.instanceType.Name, b.instanceType.Name),
			rank(a.zone)-rank(b.zone), cmp.Compare(a.zone, b.zone))
	})
}

// launchClaim adds the node for one of Karpenter's NodeClaims, and returns its name.
func (k *karpenter) launchClaim(claim *karpscheduling.NodeClaim, options sim.PlaceOptions) string {
	template := k.templateOf(k.Pool(claim.NodePoolName), k.cheapestMachine(claim), claim.Requirements)
	return k.launch(Launch{ByKarpenter: true}, template, options)
}

// templateOf returns the node that a machine becomes in a pool, once its startup taints are gone.
func (k *karpenter) templateOf(pool *NodePool, m machine, requirements scheduling.Requirements) sim.NodeTemplate {
	labels := map[string]string{}
	for key, requirement := range requirements {
		isOwn := !karpv1.WellKnownLabels.Has(key) || slices.Contains(providerLabels, key)
		if value := someValueOf(requirement); isOwn && value != "" && !m.instanceType.Requirements.Has(key) {
			labels[key] = value
		}
	}
	maps.Copy(labels, karpscheduling.NewNodeClaimTemplate(pool.NodePool).Labels)
	maps.Copy(labels, k.cloud.offerTo(pool.Name).labels[m.instanceType.Name])
	labels[karpv1.CapacityTypeLabelKey] = m.capacityType
	labels[karpv1.NodeRegisteredLabelKey] = "true"
	labels[karpv1.NodeInitializedLabelKey] = "true"
	if m.zone != noZone || len(k.nodes) == 0 {
		k.addZoneLabels(labels, m.zone)
	}
	node := &v1.Node{}
	node.Labels = labels
	node.Spec.Taints = pool.Spec.Template.Spec.Taints
	node.Status.Capacity = m.instanceType.Capacity
	node.Status.Allocatable = m.instanceType.Allocatable()
	return k.withPeer(node, pool.Name)
}

// someValueOf returns the first value that a requirement allows, or "" if it allows the label to be missing.
func someValueOf(requirement *scheduling.Requirement) string {
	switch requirement.Operator() {
	case v1.NodeSelectorOpIn:
		return slices.Min(requirement.Values())
	case v1.NodeSelectorOpExists:
		bounds := requirement.NodeSelectorRequirement()
		for _, text := range append(bounds.Values, "0") {
			number, _ := strconv.Atoi(text)
			for _, near := range []int{number, number + 1, number - 1} {
				if value := strconv.Itoa(near); requirement.Has(value) {
					return value
				}
			}
		}
	}
	return ""
}

// addZoneLabels gives a new node its zone, and the other labels that follow from that, as the cluster's nodes have
// them.
func (a *Scaler) addZoneLabels(labels map[string]string, zone string) {
	labels[v1.LabelTopologyZone] = zone
	for _, key := range a.zoneAliasesInUse() {
		labels[key] = zone
	}
	if len(a.nodes) == 0 {
		return
	}
	peer := cmp.Or(a.firstNodeIn(zone), a.nodes[0])
	for key, value := range peer.Labels {
		switch normal := karpv1.NormalizedLabels[key]; {
		case key == v1.LabelTopologyRegion || normal == v1.LabelTopologyRegion:
			labels[key] = value
		case key == zoneIDLabel && peer.Labels[v1.LabelTopologyZone] == zone:
			labels[key] = value
		case cluster.IsZoneLabel(key) && value == peer.Labels[v1.LabelTopologyZone]:
			labels[key] = zone
		case labels[normal] != "":
			labels[key] = labels[normal]
		}
	}
}

// zoneAliasesInUse returns the storage drivers' labels for the zone that any node has, or any volume selects on. Some
// nodes lack them, as those of Fargate do.
func (a *Scaler) zoneAliasesInUse() []string {
	if a.aliasesInUse == nil {
		selected := sets.New[string]()
		for _, volume := range a.sim.Volumes() {
			for _, expression := range affinityOf(volume) {
				selected.Insert(expression.Key)
			}
		}
		a.aliasesInUse = new(lists.Filter(zoneAliases, func(key string) bool {
			hasIt := func(node *v1.Node) bool { return node.Labels[key] != "" }
			return selected.Has(key) || slices.ContainsFunc(a.nodes, hasIt)
		}))
	}
	return *a.aliasesInUse
}

// withPeer returns the template of a node that is no copy. It takes its drivers from the most similar initial node.
func (a *Scaler) withPeer(node *v1.Node, pool string) sim.NodeTemplate {
	template := sim.NodeTemplate{Node: node, Pool: pool}
	best := -1
	for _, peer := range a.nodes {
		hasSameType := cluster.InstanceTypeOf(peer) == cluster.InstanceTypeOf(node) && cluster.InstanceTypeOf(peer) != ""
		likeness := 0
		if hasSameType {
			likeness += 4
		}
		if cluster.PoolOf(peer) == pool {
			likeness += 2
		}
		if drivers := a.sim.CSINode(peer.Name); drivers != nil && len(drivers.Spec.Drivers) > 0 {
			likeness++
		}
		if likeness > best && !sim.IsControlPlane(peer) {
			best = likeness
			template.Peer = peer.Name
			template.HasDevicesOfPeer = hasSameType
		}
	}
	return template
}

// joinLaunchingNodes adds the nodes of the NodeClaims that have a machine already, and have yet to join the cluster.
func (a *Scaler) joinLaunchingNodes(options sim.PlaceOptions) {
	for _, claim := range a.claims {
		pool := a.Pool(claim.Labels[karpv1.NodePoolLabelKey])
		m := machine{
			zone:         claim.Labels[v1.LabelTopologyZone],
			capacityType: cmp.Or(claim.Labels[karpv1.CapacityTypeLabelKey], autoscaling.OnDemand),
		}
		isLaunching := claim.Node == "" && !claim.IsDeleted && a.now.Sub(claim.Created) < registrationTimeout
		if pool == nil || !isLaunching || m.zone == "" || !a.canSupply(m.zone, m.capacityType == autoscaling.Spot) {
			continue
		}
		k := a.startedKarpenter()
		for _, m.instanceType = range k.cloud.offerTo(pool.Name).types {
			if m.instanceType.Name == claim.Labels[v1.LabelInstanceTypeStable] {
				template := k.templateOf(pool, m, scheduling.NewLabelRequirements(claim.Labels))
				a.launch(Launch{ByKarpenter: true, IsUnderWay: true}, template, options)
			}
		}
	}
}
