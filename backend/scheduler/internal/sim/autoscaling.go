package sim

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// This file has what a node autoscaler needs of the simulator.

// Autoscaler adds nodes for pods that fit on none.
type Autoscaler interface {
	// Grow adds nodes for some of the pods, and has the scheduler try those again. It reports whether any got a node.
	Grow(pods []*v1.Pod, options PlaceOptions) bool
}

// NodeTemplate is a node that a pool may launch.
type NodeTemplate struct {
	Node *v1.Node
	Pool string
	// Peer names the node whose CSI drivers and static pods a new node gets. It need not be in the cluster.
	Peer             string
	HasDevicesOfPeer bool
}

// LaunchNode adds one Ready node that is named after its pool, and places its DaemonSet pods.
func (s *Simulator) LaunchNode(template NodeTemplate, options PlaceOptions) AddedNodes {
	prefix := strings.ReplaceAll(strings.ToLower(template.Pool), "_", "-")
	return s.addCopies(template, namePrefix(prefix)+"-new", 1, options)
}

// OnRollback has a function called when the simulator is rolled back to before now.
func (s *Simulator) OnRollback(undo func()) { s.journal.add(undo) }

// Catalog returns the instance types and the prices of the initial cluster.
func (s *Simulator) Catalog() *autoscaling.Catalog { return s.catalog }

// SourceTime returns when the cluster was imported. For any other cluster it is a time after all of its pods' starts.
func (s *Simulator) SourceTime() time.Time { return cmp.Or(s.source.Imported, s.startTime) }

// NodeCount counts the nodes.
func (s *Simulator) NodeCount() int { return len(s.nodes) }

// NodeVersion returns a number that rises with each change to a node or to its pods, and with each rollback of one.
func (s *Simulator) NodeVersion(name string) int { return s.nodeVersions[name] }

// EquivalenceKey returns a text that is the same for Pending pods which the scheduler cannot tell apart.
func (s *Simulator) EquivalenceKey(pod *v1.Pod) string {
	if _, isKnown := s.equivalences[pod]; !isKnown {
		s.equivalences[pod] = s.tracer.EquivalenceKey(pod)
	}
	return cmp.Or(s.equivalences[pod], Key(pod))
}

// WhyNotOn says what keeps a Pending pod off one node. It is empty if the pod fits there.
func (s *Simulator) WhyNotOn(pod *v1.Pod, node string) string {
	defer s.Rollback(s.Savepoint())
	s.TryOnNewNodes([]*v1.Pod{pod}, []string{node}, 0)
	if !s.HasUnchanged(pod) {
		return ""
	}
	// The record of the answer's own attempt stays.
	records := s.records
	defer func() { s.records = records }()
	s.records = map[string]*Record{}
	record := s.addRecord(pod, nil, s.DryRun(pod, PlaceOptions{}))
	must(s.encoders.Wait())
	if record == nil {
		return "The scheduler holds the pod back."
	}
	return cmp.Or(record.WhyNot(node), "The scheduler refuses the pod there.")
}

// RemovePodAnnotation removes an annotation from a pod, in place.
func (s *Simulator) RemovePodAnnotation(pod *v1.Pod, key string) {
	updated := *pod
	updated.Annotations = maps.Clone(pod.Annotations)
	delete(updated.Annotations, key)
	s.replacePod(pod, &updated)
}

// BoundPodsSelectedBy returns the pods of a namespace that have a node and match a selector, in any order.
func (s *Simulator) BoundPodsSelectedBy(namespace string, selector labels.Selector) []*v1.Pod {
	candidates := s.pods
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		value, isExact := selector.RequiresExactMatch(requirement.Key())
		labelled := s.labels.byLabel[podLabel{namespace, requirement.Key(), value}]
		if isExact && len(labelled) < len(candidates) {
			candidates = labelled
		}
	}
	var selected []*v1.Pod
	for _, pod := range candidates {
		if pod.Namespace == namespace && !IsUnbound(pod) && selector.Matches(labels.Set(pod.Labels)) {
			selected = append(selected, pod)
		}
	}
	return selected
}

// DaemonSets returns all DaemonSets, in order of key.
func (s *Simulator) DaemonSets() []*appsv1.DaemonSet {
	var daemonSets []*appsv1.DaemonSet
	for _, workload := range s.workloads {
		if set, ok := workload.Object.(*appsv1.DaemonSet); ok {
			daemonSets = append(daemonSets, set)
		}
	}
	slices.SortFunc(daemonSets, cluster.ByName)
	return daemonSets
}

// Budgets returns all PodDisruptionBudgets, in order of key.
func (s *Simulator) Budgets() []*policyv1.PodDisruptionBudget {
	return listObjects[*policyv1.PodDisruptionBudget](s.budgetInformer())
}

// Namespaces returns all namespaces, in order of name.
func (s *Simulator) Namespaces() []*v1.Namespace {
	return listObjects[*v1.Namespace](s.informers.Core().V1().Namespaces().Informer())
}

// CSINode returns the CSINode of that name, or nil.
func (s *Simulator) CSINode(name string) *storagev1.CSINode {
	return getObject[storagev1.CSINode](s.informers.Storage().V1().CSINodes().Informer(), name)
}

// StorageClass returns the StorageClass of that name, or nil.
func (s *Simulator) StorageClass(name string) *storagev1.StorageClass {
	return getObject[storagev1.StorageClass](s.informers.Storage().V1().StorageClasses().Informer(), name)
}
