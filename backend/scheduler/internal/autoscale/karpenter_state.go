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

// knownNode is a node that Karpenter's state has.
type knownNode struct {
	// version is the simulator's version of the node and its pods.
	version int
	// repellers are its pods that have required anti-affinity.
	repellers []repeller
}

// repeller is one required anti-affinity term of a pod on a node.
type repeller struct {
	pod      *v1.Pod
	selector labels.Selector
	// reachesOut means that the term may select pods in other namespaces.
	reachesOut bool
}

// catchUp gives Karpenter the nodes that have changed since the last call.
func (k *karpenter) catchUp() {
	for name := range k.known {
		if k.sim.Node(name) == nil {
			k.forgetNode(name)
		}
	}
	for _, node := range k.sim.Nodes() {
		version := k.sim.NodeVersion(node.Name)
		if known := k.known[node.Name]; known == nil || known.version != version {
			k.forgetNode(node.Name)
			k.known[node.Name] = &knownNode{version: version, repellers: k.addNode(node)}
		}
	}
}

func (k *karpenter) forgetNode(name string) {
	k.view = nil
	if k.known[name] != nil {
		delete(k.known, name)
		k.state.DeleteNode(name)
		k.state.DeleteNodeClaim(name)
	}
}

// addNode adds a node to the state, with its pods and a NodeClaim of the same name.
func (k *karpenter) addNode(node *v1.Node) []repeller {
	showsAll := k.NoShortcuts || k.hasBalancedPool()
	tracked := []v1.Pod{}
	var plain []*v1.Pod
	var repellers []repeller
	for _, pod := range slices.Concat(k.sim.PodsOn(node.Name), k.sim.TerminatingOn(node.Name)) {
		if !showsAll && isPlain(pod) {
			plain = append(plain, pod)
			continue
		}
		copied := k.trackedCopy(pod)
		tracked = append(tracked, *copied)
		repellers = append(repellers, repellersOf(copied)...)
	}
	shown := k.shownNode(node)
	if len(plain) > 0 {
		shown.Status.Allocatable = resources.Subtract(shown.Status.Allocatable, resources.RequestsForPods(plain...))
	}
	if pool := k.PoolOf(node); pool != nil {
		k.state.UpdateNodeClaim(k.claimOf(shown, pool, node.DeletionTimestamp != nil))
	}
	k.reader.tracked = tracked
	k.noteError(k.state.UpdateNode(k.ctx, shown))
	k.reader.tracked = nil
	return repellers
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

func repellersOf(pod *v1.Pod) []repeller {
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
		reachesOut := len(term.Namespaces) > 0 || term.NamespaceSelector != nil
		repellers = append(repellers, repeller{pod: &unbound, selector: selector, reachesOut: reachesOut})
	}
	return repellers
}

// showRepellersOf gives the state the anti-affinity that may select some pods. It returns a function that takes it
// away.
func (k *karpenter) showRepellersOf(pods []*v1.Pod) (hide func()) {
	byNamespace := map[string][]*v1.Pod{}
	for _, pod := range pods {
		byNamespace[pod.Namespace] = append(byNamespace[pod.Namespace], pod)
	}
	var shown []*v1.Pod
	for _, node := range k.known {
		for _, r := range node.repellers {
			inReach := byNamespace[r.pod.Namespace]
			if r.reachesOut {
				inReach = pods
			}
			isSelected := func(pod *v1.Pod) bool { return r.selector.Matches(labels.Set(pod.Labels)) }
			if k.NoShortcuts || slices.ContainsFunc(inReach, isSelected) {
				shown = append(shown, r.pod)
				k.noteError(k.state.UpdatePod(k.ctx, r.pod))
			}
		}
	}
	return func() {
		for _, pod := range shown {
			k.noteError(k.state.UpdatePod(k.ctx, &v1.Pod{ObjectMeta: pod.ObjectMeta}))
		}
	}
}
