package autoscale

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/kubernetes/pkg/util/taints"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// maxNodes is as many nodes as Kubernetes supports in one cluster. It is the limit of a group that has no known one.
const maxNodes = 5000

// Group is a pool that is not Karpenter's, or whose NodePool the session lacks.
type Group struct {
	Name     string
	Min, Max int
	// HasLimits means that the user has given Min and Max. IsKnown means that an autoscaler is known to manage it.
	HasLimits, IsKnown bool
	// LacksNodePool means that its nodes have Karpenter's label.
	LacksNodePool bool
	// templates has a new node for each zone and instance type, in that order.
	templates []sim.NodeTemplate
}

// GroupOf returns the name of the node's group. It is empty for a node of a NodePool, of no pool, or of the control
// plane.
func (s Settings) GroupOf(node *v1.Node) string {
	if s.PoolOf(node) != nil || sim.IsControlPlane(node) {
		return ""
	}
	return cluster.PoolOf(node)
}

// Group returns the group of that name, or nil. It may be changed in the edit of With.
func (s Settings) Group(name string) *Group {
	if i := slices.IndexFunc(s.Groups, func(g Group) bool { return g.Name == name }); i >= 0 {
		return &s.Groups[i]
	}
	return nil
}

// groupsOf returns the groups that the cluster's nodes are in, and those that the user has declared.
func (a *Scaler) groupsOf(setup autoscaling.Setup) []Group {
	members := map[string][]*v1.Node{}
	for _, node := range a.nodes {
		if name := a.GroupOf(node); name != "" {
			members[name] = append(members[name], node)
		}
	}
	names := sets.KeySet(members)
	declared := map[string]autoscaling.Group{}
	for _, group := range setup.Groups {
		if a.Pool(group.Name) == nil || names.Has(group.Name) {
			declared[group.Name] = group
			names.Insert(group.Name)
		}
	}
	var groups []Group
	for _, name := range sets.List(names) {
		group := Group{Name: name, Max: maxNodes, templates: copyTemplates(members[name], name)}
		group.LacksNodePool = len(members[name]) > 0 && members[name][0].Labels[cluster.KarpenterPoolLabel] != ""
		group.IsKnown = setup.HasClusterAutoscaler && !group.LacksNodePool
		if given, isDeclared := declared[name]; isDeclared {
			group.Min, group.Max = given.Min, given.Max
			group.HasLimits = true
			group.IsKnown = true
			if len(group.templates) == 0 {
				group.templates = a.declaredTemplates(given)
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// copyTemplates returns one of the nodes for each zone and instance type, and a Ready one if there is any. It leaves
// out the taints that only some of the nodes have, since those are not from the pool.
func copyTemplates(nodes []*v1.Node, pool string) []sim.NodeTemplate {
	byKind := map[string]*v1.Node{}
	for _, node := range nodes {
		kind := node.Labels[v1.LabelTopologyZone] + " " + cluster.InstanceTypeOf(node)
		if first := byKind[kind]; first == nil || !cluster.Ready(first) && cluster.Ready(node) {
			byKind[kind] = node
		}
	}
	isOfThePool := func(taint v1.Taint) bool {
		lacksIt := func(node *v1.Node) bool { return !taints.TaintExists(node.Spec.Taints, &taint) }
		return !slices.ContainsFunc(nodes, lacksIt)
	}
	var templates []sim.NodeTemplate
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		node := *byKind[kind]
		node.Spec.Taints = lists.Filter(node.Spec.Taints, isOfThePool)
		templates = append(templates, sim.NodeTemplate{Node: &node, Pool: pool, Peer: node.Name, HasDevicesOfPeer: true})
	}
	return templates
}

// declaredTemplates returns the nodes of a group that is scaled to zero. There are none if their size is unknown.
func (a *Scaler) declaredTemplates(group autoscaling.Group) []sim.NodeTemplate {
	known, _ := a.sim.Catalog().Type(group.InstanceType)
	node := &v1.Node{Spec: v1.NodeSpec{Taints: group.Taints}}
	node.Status.Capacity = v1.ResourceList{v1.ResourcePods: resource.MustParse("110")}
	node.Status.Allocatable = maps.Clone(node.Status.Capacity)
	maps.Copy(node.Status.Capacity, known.Capacity)
	maps.Copy(node.Status.Allocatable, known.Allocatable)
	maps.Copy(node.Status.Capacity, group.Resources)
	maps.Copy(node.Status.Allocatable, group.Resources)
	if node.Status.Allocatable.Cpu().IsZero() {
		return nil
	}
	node.Labels = map[string]string{
		v1.LabelOSStable:   string(v1.Linux),
		v1.LabelArchStable: cmp.Or(known.Labels[v1.LabelArchStable], "amd64"),
	}
	if group.InstanceType != "" {
		node.Labels[v1.LabelInstanceTypeStable] = group.InstanceType
	}
	maps.Copy(node.Labels, capacityLabels(a.groupLabel(), group.Spot))
	maps.Copy(node.Labels, group.Labels)
	if cluster.PoolOf(node) != group.Name {
		node.Labels[a.groupLabel()] = group.Name
	}
	if node.Labels[aksPoolLabel] != "" {
		addAKSMarks(node, group)
	}
	if group.Spot && !cluster.IsSpot(node) {
		node.Labels["node.kubernetes.io/lifecycle"] = autoscaling.Spot
	}
	zones := slices.Sorted(slices.Values(group.Zones))
	if len(zones) == 0 {
		zones = sets.List(a.zonesOfNodes())
	}
	if len(zones) == 0 {
		return []sim.NodeTemplate{a.withPeer(node, group.Name)}
	}
	var templates []sim.NodeTemplate
	for _, zone := range zones {
		inZone := node.DeepCopy()
		a.addZoneLabels(inZone.Labels, zone)
		templates = append(templates, a.withPeer(inZone, group.Name))
	}
	return templates
}

const (
	aksPoolLabel     = "kubernetes.azure.com/agentpool"
	aksPriorityLabel = "kubernetes.azure.com/scalesetpriority"
)

// addAKSMarks gives a node what AKS adds to each node of a pool: the pool's short label, and a taint if it is spot.
func addAKSMarks(node *v1.Node, group autoscaling.Group) {
	node.Labels["agentpool"] = group.Name
	taint := v1.Taint{Key: aksPriorityLabel, Value: autoscaling.Spot, Effect: v1.TaintEffectNoSchedule}
	if group.Spot && !taints.TaintExists(node.Spec.Taints, &taint) {
		node.Spec.Taints = append(slices.Clip(node.Spec.Taints), taint)
	}
}

// capacityLabels returns the labels by which the provider that has this label for its groups marks spot nodes.
func capacityLabels(groupLabel string, isSpot bool) map[string]string {
	switch provider, _, _ := strings.Cut(groupLabel, "/"); {
	case provider == "eks.amazonaws.com" && isSpot:
		return map[string]string{"eks.amazonaws.com/capacityType": "SPOT"}
	case provider == "eks.amazonaws.com":
		return map[string]string{"eks.amazonaws.com/capacityType": "ON_DEMAND"}
	case provider == "cloud.google.com" && isSpot:
		return map[string]string{"cloud.google.com/gke-spot": "true"}
	case provider == "kubernetes.azure.com" && isSpot:
		return map[string]string{aksPriorityLabel: autoscaling.Spot}
	default:
		return nil
	}
}

// groupLabel returns the label by which the cluster's other groups are named.
func (a *Scaler) groupLabel() string {
	for _, node := range a.nodes {
		if key := cluster.PoolLabelOf(node); key != "" && key != cluster.KarpenterPoolLabel {
			return key
		}
	}
	return "pool"
}

// SizeOf counts the nodes that a group has now.
func (a *Scaler) SizeOf(group string) int {
	count := 0
	for _, node := range a.sim.Nodes() {
		if a.GroupOf(node) == group {
			count++
		}
	}
	return count
}
