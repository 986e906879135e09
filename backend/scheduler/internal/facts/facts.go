// Package facts finds the numbers and names behind an in-tree filter's rejection.
//
// It never judges a node. The plugin has done that; this package reads the same snapshot to say
// which taint, how much, which pod. Where it finds nothing, the plugin's own words stand.
package facts

import (
	"context"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	corelisters "k8s.io/client-go/listers/core/v1"
	storagelisters "k8s.io/client-go/listers/storage/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/dynamic-resource-allocation/cel"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/feature"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"

	"github.com/schedlab/schedlab/backend/trace"
)

const (
	// maxShares is how many other pods one fact names.
	maxShares = 3
	// maxItemised is how many shortages of one attempt list the pods behind them. Pod names do
	// not compress, and would make up most of a trace in a large cluster.
	maxItemised = 50
)

// Source holds what one profile's attempts share.
type Source struct {
	handle        fwk.Handle
	features      feature.Features
	addedAffinity *v1.NodeAffinity
	namespaces    corelisters.NamespaceLister
	claims        corelisters.PersistentVolumeClaimLister
	volumes       corelisters.PersistentVolumeLister
	classes       storagelisters.StorageClassLister
	csiNodes      storagelisters.CSINodeLister
	selectors     *cel.Cache
}

// NewSource must be called before the scheduler's informers start. Affinity may be nil.
func NewSource(handle fwk.Handle, affinity *config.NodeAffinityArgs) *Source {
	core, storage := handle.SharedInformerFactory().Core().V1(), handle.SharedInformerFactory().Storage().V1()
	s := &Source{
		handle:     handle,
		features:   feature.NewSchedulerFeaturesFromGates(utilfeature.DefaultFeatureGate),
		namespaces: core.Namespaces().Lister(),
		claims:     core.PersistentVolumeClaims().Lister(),
		volumes:    core.PersistentVolumes().Lister(),
		classes:    storage.StorageClasses().Lister(),
		csiNodes:   storage.CSINodes().Lister(),
	}
	s.selectors = cel.NewCache(32, cel.Features{
		EnableConsumableCapacity: s.features.EnableDRAConsumableCapacity,
		EnableListTypeAttributes: s.features.EnableDRAListTypeAttributes,
	})
	if affinity != nil {
		s.addedAffinity = affinity.AddedAffinity
	}
	return s
}

// Gatherer finds the facts of one attempt. It is not safe for concurrent use.
type Gatherer struct {
	*Source
	ctx      context.Context
	pod      *v1.Pod
	requests []trace.Request
	nodes    []fwk.NodeInfo
	spreads  []constraint

	itemised int
	// The rest is worked out on first use, and then serves every node.
	nodeTerms       [][]requirement
	podInfo         fwk.PodInfo
	domains         map[string]map[string][]fwk.NodeInfo
	neighbours      map[neighbourhood][]trace.Fact
	matchCounts     map[int]int64
	namespaceLabels map[string]labels.Set
	podClaims       []podClaim
	claimHolders    []trace.Fact
	devices         *inventory
}

// For begins an attempt. State must hold the results of PreFilter; it is only read.
func (s *Source) For(ctx context.Context, pod *v1.Pod, requests []trace.Request, state fwk.CycleState, nodes []fwk.NodeInfo) *Gatherer {
	return &Gatherer{
		Source: s, ctx: ctx, pod: pod, requests: requests, nodes: nodes, spreads: readSpreads(state),
		domains:         map[string]map[string][]fwk.NodeInfo{},
		neighbours:      map[neighbourhood][]trace.Fact{},
		matchCounts:     map[int]int64{},
		namespaceLabels: map[string]labels.Set{},
	}
}

// Support adds the facts to a finding that has none yet. Node may be nil if the finding is early.
func (g *Gatherer) Support(f *trace.Finding, node fwk.NodeInfo) {
	if f.Facts != nil {
		return
	}
	if f.Early {
		f.Facts = g.aboutPod(f)
		return
	}
	node, nominated := WithNominated(g.handle, g.pod, node)
	f.Facts = g.aboutNode(f, node)
	if len(f.Facts) == 0 && len(nominated) > 0 {
		reserved := trace.Fact{Kind: trace.Reserved}
		for _, other := range nominated[:min(len(nominated), maxShares)] {
			reserved.Pods = append(reserved.Pods, shareOf(other.GetPod()))
		}
		f.Facts = []trace.Fact{reserved}
	}
}

func (g *Gatherer) aboutPod(f *trace.Finding) []trace.Fact {
	switch f.Plugin {
	case names.VolumeBinding, names.VolumeRestrictions, names.VolumeZone, names.NodeVolumeLimits:
		return g.unusableClaims()
	}
	return nil
}

func (g *Gatherer) aboutNode(f *trace.Finding, info fwk.NodeInfo) []trace.Fact {
	node := info.Node()
	switch f.Plugin {
	case names.NodeName:
		return []trace.Fact{{Kind: trace.OtherNode, Want: g.pod.Spec.NodeName}}
	case names.NodeUnschedulable:
		return []trace.Fact{{Kind: trace.Cordoned}}
	case names.TaintToleration:
		return g.taints(node)
	case names.NodeAffinity:
		return g.unmetLabels(node)
	case names.NodePorts:
		return g.ports(info)
	case names.NodeResourcesFit:
		return g.shortages(f, info)
	case names.PodTopologySpread:
		return g.skews(node)
	case names.InterPodAffinity:
		return g.podAffinity(f, info)
	case names.VolumeBinding:
		return g.volumeBinding(f, node)
	case names.VolumeZone:
		return g.volumeZones(node)
	case names.VolumeRestrictions:
		return g.volumesInUse(f, info)
	case names.NodeVolumeLimits:
		return g.volumeLimits(info)
	case names.DynamicResources:
		return g.deviceFacts(f, node)
	case names.NodeDeclaredFeatures:
		return g.missingFeatures(info)
	}
	return nil
}

// WithNominated returns the node as filters see it: with the pods of equal or higher priority
// that it is being kept for. It also returns those pods.
func WithNominated(nominator fwk.PodNominator, pod *v1.Pod, node fwk.NodeInfo) (fwk.NodeInfo, []fwk.PodInfo) {
	var added []fwk.PodInfo
	for _, other := range nominator.NominatedPodsForNode(node.Node().Name) {
		if other.GetPod().UID == pod.UID || corev1helpers.PodPriority(other.GetPod()) < corev1helpers.PodPriority(pod) {
			continue
		}
		if added == nil {
			node = node.Snapshot()
		}
		node.AddPodInfo(other)
		added = append(added, other)
	}
	return node, added
}

func shareOf(pod *v1.Pod) trace.Share {
	return trace.Share{Pod: pod.Namespace + "/" + pod.Name, Nominated: pod.Spec.NodeName == "", Terminating: pod.DeletionTimestamp != nil}
}
