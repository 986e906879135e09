package autoscale

import (
	"maps"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/controllers/provisioning"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/scheduling"
	podutil "sigs.k8s.io/karpenter/pkg/utils/pod"
	"sigs.k8s.io/karpenter/pkg/utils/resources"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file keeps Karpenter's state of the cluster in step with the simulator.
//
// Karpenter copies that whole state for each decision, and goes through every pod that has anti-affinity. Two shortcuts
// spare it most of that. The requests of a node's plain pods are taken off the node's allocatable resources, and those
// pods are left out. And a pod's anti-affinity is shown only while Karpenter places a pod that it may select.

// noNodes is the limit of a pool that is to launch nothing.
var noNodes = v1.ResourceList{resources.Node: resource.Quantity{}, v1.ResourceCPU: resource.Quantity{}}

// mirror is one state of Karpenter's, with some or all of the simulator's nodes.
type mirror struct {
	state       *state.Cluster
	provisioner *provisioning.Provisioner
	// known has the nodes that the state has, by name.
	known map[string]*knownNode
}

// knownNode is a node that a state has.
type knownNode struct {
	// version is the simulator's version of the node and its pods.
	version int
	// node, claim and tracked are what the state gets. The claim is nil for a node of no NodePool.
	node    *v1.Node
	claim   *karpv1.NodeClaim
	tracked []v1.Pod
	// free is what its pods leave of its allocatable resources.
	free         v1.ResourceList
	freeMilliCPU int64
	// isOpen means that it is initialized and not cordoned, and isLeaving that it is being deleted.
	isOpen, isLeaving bool
	// repellers are its pods that have required anti-affinity.
	repellers []repeller
}

// repeller is one required anti-affinity term of a pod on a node.
type repeller struct {
	pod               *v1.Pod
	node, topologyKey string
	selector          labels.Selector
	// reachesOut means that the term may select pods in other namespaces.
	reachesOut bool
}

func (k *karpenter) newMirror() *mirror {
	m := &mirror{state: state.NewCluster(k.clock, k.reader, k.cloud), known: map[string]*knownNode{}}
	m.provisioner = provisioning.NewProvisioner(k.reader, k.recorder, k.cloud, m.state, k.clock, nil, nil)
	return m
}

// update makes a state have just these nodes, as they are now. It reports whether that has changed the state.
func (k *karpenter) update(m *mirror, nodes []*v1.Node) (hasChanged bool) {
	versions := make(map[string]int, len(nodes))
	for _, node := range nodes {
		versions[node.Name] = k.sim.NodeVersion(node.Name)
	}
	for name, known := range m.known {
		if version, stays := versions[name]; !stays || version != known.version {
			delete(m.known, name)
			m.state.DeleteNode(name)
			m.state.DeleteNodeClaim(name)
			hasChanged = true
		}
	}
	for _, node := range nodes {
		if m.known[node.Name] == nil {
			k.addNode(m, node)
			hasChanged = true
		}
	}
	return hasChanged
}

// addNode adds a node to a state, with its pods and a NodeClaim of the same name. The whole state gets it first.
func (k *karpenter) addNode(m *mirror, node *v1.Node) {
	known := k.whole.known[node.Name]
	if known == nil {
		known = k.describe(node)
	}
	m.known[node.Name] = known
	if known.claim != nil {
		m.state.UpdateNodeClaim(known.claim)
	}
	k.reader.tracked = known.tracked
	k.noteError(m.state.UpdateNode(k.ctx, known.node))
	k.reader.tracked = nil
}

// describe returns a node as Karpenter is to know it.
func (k *karpenter) describe(node *v1.Node) *knownNode {
	showsAll := k.NoShortcuts || k.hasBalancedPool()
	tracked := []v1.Pod{}
	var plain, others []*v1.Pod
	known := &knownNode{version: k.sim.NodeVersion(node.Name), isLeaving: node.DeletionTimestamp != nil}
	for _, pod := range slices.Concat(k.sim.PodsOn(node.Name), k.sim.TerminatingOn(node.Name)) {
		if !showsAll && isPlain(pod) {
			plain = append(plain, pod)
			continue
		}
		copied := k.trackedCopy(pod)
		tracked = append(tracked, *copied)
		others = append(others, pod)
		known.repellers = append(known.repellers, termsOf(copied)...)
	}
	shown := k.shownNode(node)
	if len(plain) > 0 {
		shown.Status.Allocatable = resources.Subtract(shown.Status.Allocatable, resources.RequestsForPods(plain...))
	}
	known.free = resources.Subtract(shown.Status.Allocatable, resources.RequestsForPods(others...))
	known.freeMilliCPU = known.free.Cpu().MilliValue()
	known.isOpen = !node.Spec.Unschedulable
	if pool := k.PoolOf(node); pool != nil {
		known.claim = k.claimOf(shown, pool, known.isLeaving)
		known.isLeaving = known.claim.DeletionTimestamp != nil
		known.isOpen = known.isOpen && shown.Labels[karpv1.NodeInitializedLabelKey] == "true"
	}
	known.node = shown
	known.tracked = tracked
	return known
}

// isPlain reports whether Karpenter's state would keep nothing of a pod but its requests.
func isPlain(pod *v1.Pod) bool {
	return !podutil.IsOwnedByDaemonSet(pod) && !podutil.HasRequiredPodAntiAffinity(pod) &&
		len(standin.ClaimNames(pod)) == 0 && len(scheduling.GetHostPorts(pod)) == 0
}

// trackedCopy returns a pod as Karpenter's state gets it.
func (k *karpenter) trackedCopy(pod *v1.Pod) *v1.Pod {
	copied := *pod
	if pod.DeletionTimestamp != nil {
		copied.Name += ":terminating" // its replacement may have its name
	}
	// Karpenter would refuse the whole node if an import lacks one of these volumes.
	if slices.ContainsFunc(standin.ClaimNames(pod), func(name string) bool {
		claim := k.sim.Claim(pod.Namespace, name)
		return claim != nil && claim.Spec.VolumeName != "" && k.sim.Volume(claim.Spec.VolumeName) == nil
	}) {
		copied.Spec.Volumes = nil
	}
	return &copied
}

// shownNode returns a copy of a node with only what Karpenter reads. A dump may lack the labels by which Karpenter
// marks its own progress with a node. If a node has neither, it gets both.
func (k *karpenter) shownNode(node *v1.Node) *v1.Node {
	shown := &v1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels},
		Spec:       v1.NodeSpec{ProviderID: "schedlab://" + node.Name, Taints: slices.Clone(node.Spec.Taints)},
		Status:     v1.NodeStatus{Capacity: node.Status.Capacity, Allocatable: node.Status.Allocatable},
	}
	if value, isSet := node.Annotations[karpv1.DoNotDisruptAnnotationKey]; isSet {
		shown.Annotations = map[string]string{karpv1.DoNotDisruptAnnotationKey: value}
	}
	if node.Spec.Unschedulable {
		sim.Cordon(shown)
	}
	for _, condition := range node.Status.Conditions {
		if condition.Type == v1.NodeReady {
			shown.Status.Conditions = []v1.NodeCondition{{Type: v1.NodeReady, Status: condition.Status}}
		}
	}
	if node.Labels[karpv1.NodePoolLabelKey] != "" && node.Labels[karpv1.NodeRegisteredLabelKey] == "" {
		shown.Labels = maps.Clone(node.Labels)
		shown.Labels[karpv1.NodeRegisteredLabelKey] = "true"
		shown.Labels[karpv1.NodeInitializedLabelKey] = "true"
	}
	return shown
}

// claimOf makes up the NodeClaim of a node. Its pods have been quiet for long, so that consolidateAfter has run out.
func (k *karpenter) claimOf(node *v1.Node, pool *NodePool, isDeleted bool) *karpv1.NodeClaim {
	template := pool.Spec.Template.Spec
	claim := &karpv1.NodeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: map[string]string{karpv1.NodePoolLabelKey: pool.Name}},
		Spec:       karpv1.NodeClaimSpec{NodeClassRef: template.NodeClassRef, StartupTaints: template.StartupTaints},
		Status: karpv1.NodeClaimStatus{
			ProviderID:       node.Spec.ProviderID,
			LastPodEventTime: metav1.NewTime(time.Unix(1, 0)),
		},
	}
	for _, condition := range []string{
		karpv1.ConditionTypeLaunched, karpv1.ConditionTypeRegistered, karpv1.ConditionTypeInitialized,
		karpv1.ConditionTypeConsolidatable,
	} {
		claim.StatusConditions().SetTrue(condition)
	}
	if isDeleted || slices.ContainsFunc(k.claims, func(c autoscaling.NodeClaim) bool {
		return c.IsDeleted && c.Node == node.Name
	}) {
		claim.DeletionTimestamp = new(metav1.NewTime(time.Unix(1, 0)))
	}
	return claim
}

// termsOf returns the terms of a pod's required anti-affinity.
func termsOf(pod *v1.Pod) []repeller {
	if !podutil.HasRequiredPodAntiAffinity(pod) {
		return nil
	}
	// With no node, an update of the pod changes nothing in the state but its anti-affinity.
	unbound := *pod
	unbound.Spec.NodeName = ""
	var repellers []repeller
	for _, term := range pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
		if err != nil {
			continue // the scheduler leaves such a term out too
		}
		repellers = append(repellers, repeller{
			pod:         &unbound,
			node:        pod.Spec.NodeName,
			topologyKey: term.TopologyKey,
			selector:    selector,
			reachesOut:  reachesOtherNamespaces(term),
		})
	}
	return repellers
}

// repellersOf returns the anti-affinity on a state's nodes that may select some pods.
func (k *karpenter) repellersOf(m *mirror, pods []*v1.Pod) []repeller {
	byNamespace := map[string][]*v1.Pod{}
	for _, pod := range pods {
		byNamespace[pod.Namespace] = append(byNamespace[pod.Namespace], pod)
	}
	var repellers []repeller
	for _, node := range m.known {
		for _, r := range node.repellers {
			inReach := byNamespace[r.pod.Namespace]
			if r.reachesOut {
				inReach = pods
			}
			isSelected := func(pod *v1.Pod) bool { return r.selector.Matches(labels.Set(pod.Labels)) }
			if k.NoShortcuts || slices.ContainsFunc(inReach, isSelected) {
				repellers = append(repellers, r)
			}
		}
	}
	return repellers
}

// showRepellersOf gives a state that anti-affinity. It returns a function that takes it away.
func (k *karpenter) showRepellersOf(m *mirror, pods []*v1.Pod) (hide func()) {
	repellers := k.repellersOf(m, pods)
	for _, r := range repellers {
		k.noteError(m.state.UpdatePod(k.ctx, r.pod))
	}
	return func() {
		for _, r := range repellers {
			k.noteError(m.state.UpdatePod(k.ctx, &v1.Pod{ObjectMeta: r.pod.ObjectMeta}))
		}
	}
}
