package autoscale

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"sigs.k8s.io/karpenter/pkg/scheduling"
	"sigs.k8s.io/karpenter/pkg/utils/resources"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file chooses the nodes that Karpenter is shown for one decision.
//
// A decision takes time for each node and each rule of its pods. But Karpenter puts the largest pod first, and puts
// each pod on the first node, by name, that takes it. So a node makes no difference if a pod does not fit there, or if
// more nodes before it would take the pod than the larger pods can fill. Karpenter counts the pods of a spread or an
// affinity through its client, and so also on the nodes that it is not shown.

// maxFocusedPods is the most pods of a decision for which nodes are chosen. More pods may need all nodes anyway.
const maxFocusedPods = 300

// spareNodes is how many more nodes are shown for a pod, since Karpenter keeps room for DaemonSet pods that are to
// come.
const spareNodes = 1

// focusOn returns a state with the nodes that matter to some pods, and with the named nodes. The pools' limits are
// lowered by the other nodes until restore is called.
func (k *karpenter) focusOn(pods []*v1.Pod, names ...string) (_ *mirror, restore func()) {
	nodes := k.sim.Nodes()
	shown := sets.New(names...)
	for _, node := range nodes {
		if k.whole.known[node.Name].isLeaving {
			shown.Insert(node.Name)
			pods = slices.Concat(pods, k.sim.PodsOn(node.Name))
		}
	}
	pods = slices.DeleteFunc(slices.Clone(pods), sim.IsDaemonOrMirrorPod)
	if k.NoShortcuts || len(pods) > maxFocusedPods {
		return k.whole, k.showRepellersOf(k.whole, pods)
	}
	k.addNodesThatMatter(shown, nodes, pods)
	k.update(k.near, lists.Filter(nodes, func(node *v1.Node) bool { return shown.Has(node.Name) }))

	pools := k.reader.pools
	k.reader.pools = lists.Map(pools, func(pool *NodePool) *NodePool { return k.withLimitsBeside(pool, shown) })
	hide := k.showRepellersOf(k.near, pods)
	return k.near, func() {
		hide()
		k.reader.pools = pools
	}
}

// withLimitsBeside returns the pool with its limits lowered by those of its nodes that are not shown.
func (k *karpenter) withLimitsBeside(pool *NodePool, shown sets.Set[string]) *NodePool {
	if len(pool.Spec.Limits) == 0 {
		return pool
	}
	used := v1.ResourceList{}
	for node := range k.whole.state.Nodes() {
		if owner := k.PoolOf(node.Node); owner != nil && owner.Name == pool.Name && !shown.Has(node.Node.Name) {
			used = resources.MergeInto(used, node.Capacity())
		}
	}
	return pool.withLimits(resources.Subtract(v1.ResourceList(pool.Spec.Limits), used))
}

// addNodesThatMatter adds the nodes that Karpenter may put the pods on, and those that make up their topology domains.
// The nodes that are in the set already are not counted as room.
func (k *karpenter) addNodesThatMatter(shown sets.Set[string], nodes []*v1.Node, pods []*v1.Pod) {
	noRoom := shown.Clone()
	keys := sets.New(v1.LabelTopologyZone)
	for _, pod := range pods {
		for _, term := range rulesOf(pod) {
			keys.Insert(term.TopologyKey)
		}
	}
	for _, r := range k.repellersOf(k.whole, pods) {
		noRoom.Insert(r.node)
		if r.topologyKey != v1.LabelHostname {
			keys.Insert(r.topologyKey)
			shown.Insert(r.node)
		}
	}
	located := locate(nodes, sets.List(keys.Delete(v1.LabelHostname)))
	requests := lists.Map(pods, func(pod *v1.Pod) v1.ResourceList { return resources.RequestsForPods(pod) })
	for i, pod := range pods {
		shown.Insert(k.firstNodesFor(pod, demandOf(i, pods, requests), located, noRoom)...)
	}
}

// demand is what a pod requests, and what the pods that Karpenter may place before it can take away from it.
type demand struct {
	requests v1.ResourceList
	// earlier counts those pods, and earlierRequests is their sum. rivals counts those that may not share a node with it.
	earlier, rivals int
	earlierRequests v1.ResourceList
}

// demandOf returns the demand of one of the pods, whose requests are given.
func demandOf(index int, pods []*v1.Pod, requests []v1.ResourceList) demand {
	d := demand{requests: requests[index], earlierRequests: v1.ResourceList{}}
	for i, other := range pods {
		if i == index || requests[i].Cpu().Cmp(*d.requests.Cpu()) < 0 {
			continue
		}
		d.earlier++
		d.earlierRequests = resources.MergeInto(d.earlierRequests, requests[i])
		if mayAvoid(pods[index], other) || mayAvoid(other, pods[index]) {
			d.rivals++
		}
	}
	return d
}

func mayAvoid(pod, other *v1.Pod) bool {
	return slices.ContainsFunc(rulesOf(pod), func(term v1.PodAffinityTerm) bool {
		return term.TopologyKey == v1.LabelHostname && (pod.Namespace == other.Namespace || reachesOtherNamespaces(term))
	})
}

// room is some nodes that would each take a pod, were it not for the earlier pods.
type room struct {
	nodes int
	// shares sums, for each node, the least share of the earlier pods' requests for one resource that would fill it.
	shares float64
}

// with returns the room with one more node, which has those resources free.
func (r room) with(free v1.ResourceList, d demand) room {
	share := 1.0
	for name, request := range d.requests {
		surplus, earlier := free[name], d.earlierRequests[name]
		if !earlier.IsZero() {
			share = min(share, (surplus.AsApproximateFloat64()-request.AsApproximateFloat64())/earlier.AsApproximateFloat64())
		}
	}
	return room{nodes: r.nodes + 1, shares: r.shares + share}
}

// isEnough reports whether the earlier pods are too few, or too small, to take all of the room.
func (r room) isEnough(d demand) bool {
	return r.nodes > d.earlier+spareNodes || r.shares > float64(len(d.requests)+d.rivals+spareNodes)
}

// firstNodesFor returns the nodes that have room for a pod, until each domain has enough that would surely take it. It
// adds one node of each sort in each domain, so that Karpenter knows the same domains.
func (k *karpenter) firstNodesFor(pod *v1.Pod, d demand, nodes []locatedNode, noRoom sets.Set[string]) []string {
	type sort struct {
		domain                  string
		isSelected, isTolerated bool
	}
	affinity := nodeaffinity.GetRequiredNodeAffinity(pod)
	isEasy := isEasyToPlace(pod)
	taken := k.nodesOfAvoidedPods(pod)
	cpu := d.requests.Cpu().MilliValue()
	seen := sets.New[sort]()
	sure := map[string]room{}
	var names []string
	for _, node := range nodes {
		known := k.whole.known[node.Name]
		isSelected, _ := affinity.Match(node.Node) // an invalid affinity selects no node
		its := sort{node.domain, isSelected, scheduling.Taints(node.Spec.Taints).ToleratesPod(pod) == nil}
		matters := cpu <= known.freeMilliCPU && !sure[node.domain].isEnough(d) && resources.Fits(d.requests, known.free)
		if matters || !seen.Has(its) {
			seen.Insert(its)
			names = append(names, node.Name)
		}
		isAllowed := its.isSelected && its.isTolerated && known.isOpen && !taken.Has(node.Name) && !noRoom.Has(node.Name)
		if matters && isEasy && isAllowed {
			sure[node.domain] = sure[node.domain].with(known.free, d)
		}
	}
	return names
}

// locatedNode is a node with its domain, which is its values of some topology keys.
type locatedNode struct {
	*v1.Node
	domain string
}

func locate(nodes []*v1.Node, keys []string) []locatedNode {
	return lists.Map(nodes, func(node *v1.Node) locatedNode {
		values := lists.Map(keys, func(key string) string { return node.Labels[key] })
		return locatedNode{node, strings.Join(values, " ")}
	})
}

// rulesOf returns a pod's spread constraints and anti-affinities as terms, also those that it only prefers.
func rulesOf(pod *v1.Pod) []v1.PodAffinityTerm {
	terms := lists.Map(pod.Spec.TopologySpreadConstraints, func(c v1.TopologySpreadConstraint) v1.PodAffinityTerm {
		return v1.PodAffinityTerm{TopologyKey: c.TopologyKey, LabelSelector: c.LabelSelector}
	})
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.PodAntiAffinity != nil {
		terms = append(terms, affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution...)
		for _, weighted := range affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			terms = append(terms, weighted.PodAffinityTerm)
		}
	}
	return terms
}

// nodesOfAvoidedPods returns the nodes with a pod that one of this pod's rules on host names selects.
func (k *karpenter) nodesOfAvoidedPods(pod *v1.Pod) sets.Set[string] {
	nodes := sets.New[string]()
	for _, term := range rulesOf(pod) {
		selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
		if err != nil || term.TopologyKey != v1.LabelHostname {
			continue
		}
		for _, other := range k.sim.BoundPodsSelectedBy(pod.Namespace, selector) {
			nodes.Insert(other.Spec.NodeName)
		}
	}
	return nodes
}

// isEasyToPlace reports whether firstNodesFor can tell that a node would take the pod. Karpenter first tries a pod's
// preferences as if they were required, and the terms of its node affinity one by one.
func isEasyToPlace(pod *v1.Pod) bool {
	if len(standin.ClaimNames(pod)) > 0 || len(scheduling.GetHostPorts(pod)) > 0 ||
		slices.ContainsFunc(rulesOf(pod), reachesOtherNamespaces) {
		return false
	}
	affinity := pod.Spec.Affinity
	if affinity == nil {
		return true
	}
	if onNodes := affinity.NodeAffinity; onNodes != nil {
		required := onNodes.RequiredDuringSchedulingIgnoredDuringExecution
		hasSeveralTerms := required != nil && len(required.NodeSelectorTerms) > 1
		if hasSeveralTerms || len(onNodes.PreferredDuringSchedulingIgnoredDuringExecution) > 0 {
			return false
		}
	}
	return affinity.PodAffinity == nil
}

func reachesOtherNamespaces(term v1.PodAffinityTerm) bool {
	return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
}
