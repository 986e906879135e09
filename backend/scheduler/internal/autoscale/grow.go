package autoscale

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// Launch is one node that a scaler has added.
type Launch struct {
	Node  *v1.Node
	Added sim.AddedNodes
	Pool  string
	// ByKarpenter is false for the model of Cluster Autoscaler. IsAssumed means that no autoscaler is known to manage
	// the pool, and IsUnderWay that the real cluster has the node's NodeClaim already.
	ByKarpenter, IsAssumed, IsUnderWay bool
}

// NodesOf returns the node of each launch.
func NodesOf(launches []Launch) []*v1.Node {
	return lists.Map(launches, func(l Launch) *v1.Node { return l.Node })
}

// clusterSize changes whenever a node comes or goes, which is when a pod that got no node may get one.
type clusterSize struct{ nodes, launches int }

func (a *Scaler) size() clusterSize { return clusterSize{a.sim.NodeCount(), len(a.launches)} }

// Grow launches nodes for pods that the scheduler has found no node for, and has it try them again. It repeats that
// for as long as more get a node, and reports whether any did. It is a sim.Autoscaler.
func (a *Scaler) Grow(pods []*v1.Pod, options sim.PlaceOptions) bool {
	options.Autoscaler = nil
	options.NoPreemption = true
	if len(a.worthTrying(pods)) == 0 {
		return false
	}
	a.wasAsked = true
	placedAny := false
	for _, launchFor := range []func([]*v1.Pod, sim.PlaceOptions) bool{a.launchByKarpenter, a.launchInGroups} {
		for launchFor(a.worthTrying(pods), options) && a.sim.ScheduleAll(pods, options) {
			placedAny = true
		}
	}
	for _, pod := range sim.Filter(pods, a.NeedsNode) {
		setEntry(a, a.unhelped, a.sim.EquivalenceKey(pod), a.size())
	}
	return placedAny
}

// NeedsNode reports whether a pod is Pending in a way that makes an autoscaler look at it.
func (a *Scaler) NeedsNode(pod *v1.Pod) bool {
	return a.sim.HasUnchanged(pod) && sim.IsUnbound(pod) && !sim.IsDaemonOrMirrorPod(pod) && !a.sim.IsGated(pod)
}

// worthTrying returns the pods that need a node, without those that got none in a cluster of the same nodes. A pod that
// depends on other pods is tried again whenever another is tried.
func (a *Scaler) worthTrying(pods []*v1.Pod) []*v1.Pod {
	var fresh, dependent []*v1.Pod
	for _, pod := range sim.Filter(pods, a.NeedsNode) {
		size, hasFailed := a.unhelped[a.sim.EquivalenceKey(pod)]
		switch {
		case !hasFailed || size != a.size():
			fresh = append(fresh, pod)
		case pod.Spec.Affinity != nil && pod.Spec.Affinity.PodAffinity != nil, len(pod.Spec.TopologySpreadConstraints) > 0:
			dependent = append(dependent, pod)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	return append(fresh, dependent...)
}

// launchByKarpenter adds the nodes of one plan, and reports whether there are any.
func (a *Scaler) launchByKarpenter(pods []*v1.Pod, options sim.PlaceOptions) bool {
	if len(a.Pools) == 0 || len(pods) == 0 {
		return false
	}
	k := a.startedKarpenter()
	plan := k.plan(pods)
	launched := sets.New(lists.Map(a.launches, func(l Launch) string { return l.Node.Name })...)
	for _, pod := range pods {
		if launched.Has(a.expected[sim.Key(pod)]) && hasClaim(plan.NewNodeClaims, pod) {
			set(a, &a.repacked, append(a.repacked, pod))
		}
		setEntry(a, a.expected, sim.Key(pod), "")
	}
	for _, node := range plan.ExistingNodes {
		for _, pod := range node.Pods {
			setEntry(a, a.expected, sim.Key(pod), node.Name())
		}
	}
	hasLaunched := false
	for _, claim := range plan.NewNodeClaims {
		if a.hasMostNodes(a.Pool(claim.NodePoolName)) {
			continue
		}
		hasLaunched = true
		name := k.launchClaim(claim, options)
		for _, pod := range claim.Pods {
			setEntry(a, a.expected, sim.Key(pod), name)
		}
	}
	return hasLaunched
}

// hasMostNodes reports whether a pool has as many nodes as its limits allow. Karpenter's scheduler checks that only
// before each plan.
func (a *Scaler) hasMostNodes(pool *NodePool) bool {
	limit, isLimited := pool.Spec.Limits[NodesResource]
	isMember := func(node *v1.Node) bool { return a.PoolOf(node) == pool }
	return isLimited && int64(len(lists.Filter(a.sim.Nodes(), isMember))) >= limit.Value()
}

// launch adds one node, and returns its name.
func (a *Scaler) launch(l Launch, template sim.NodeTemplate, options sim.PlaceOptions) string {
	l.Added = a.sim.LaunchNode(template, sim.PlaceOptions{Seed: options.Seed})
	l.Node = a.sim.Node(l.Added.Names[0])
	l.Pool = template.Pool
	set(a, &a.launches, append(slices.Clip(a.launches), l))
	a.latest = a.launches
	return l.Node.Name
}

// GrowFor places pods that are Pending now: on the cluster's nodes, on those that are on their way, and on new ones.
func (a *Scaler) GrowFor(pods []*v1.Pod, options sim.PlaceOptions) {
	a.joinLaunchingNodes(options)
	options.Autoscaler = a
	a.sim.ScheduleAll(pods, options)
}

// Settle grows the pools for the pods that are Pending now, and forgets that. Those nodes come whatever else happens,
// and count against the pools' limits. It reports whether there are any.
func (a *Scaler) Settle(seed int) bool {
	a.GrowFor(a.sim.PendingPods(), sim.PlaceOptions{Seed: seed, NoPreemption: true})
	hasLaunched := len(a.launches) > 0
	set(a, &a.settled, a.launches)
	set(a, &a.launches, nil)
	set(a, &a.repacked, nil)
	for _, pod := range sim.Filter(a.sim.PendingPods(), a.NeedsNode) {
		setEntry(a, a.unhelped, a.sim.EquivalenceKey(pod), a.size())
	}
	a.ForgetLatest()
	return hasLaunched
}

// Launches returns the nodes that the scaler has added, and that are still there.
func (a *Scaler) Launches() []Launch {
	return lists.Filter(a.launches, func(l Launch) bool { return a.sim.Node(l.Node.Name) != nil })
}

// Settled returns the nodes that Settle has added.
func (a *Scaler) Settled() []Launch { return a.settled }

// Latest returns the launches as they were after the last one, also if they have been rolled back since.
func (a *Scaler) Latest() []Launch { return a.latest }

// WasAsked reports whether any pod has needed a node.
func (a *Scaler) WasAsked() bool { return a.wasAsked }

// ForgetLatest makes Latest and WasAsked start anew, and so the count of pods that WhyNot has looked at.
func (a *Scaler) ForgetLatest() {
	a.latest = nil
	a.wasAsked = false
	a.lookups = 0
}

// Repacked returns the pods for which Karpenter has had to launch a second time, because the scheduler has filled the
// first nodes in another way than Karpenter planned.
func (a *Scaler) Repacked() []*v1.Pod { return a.repacked }

// AssumedLabels returns the labels in the NodePools' requirements that some instance types were taken to satisfy.
func (a *Scaler) AssumedLabels() []string {
	assumed := sets.New[string]()
	if a.karpenter != nil {
		for _, o := range a.karpenter.cloud.offers {
			assumed = assumed.Union(o.assumed)
		}
	}
	return sets.List(assumed)
}
