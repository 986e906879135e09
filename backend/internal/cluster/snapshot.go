package cluster

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Snapshot is the cluster at one moment. Nothing in it may be changed.
type Snapshot struct {
	// Nodes, Pods and Workloads are sorted by namespace and name.
	Nodes     []*v1.Node
	Pods      []*v1.Pod
	Workloads []*Workload

	nodeIndex func() NodeIndex
	podsOn    map[string]*residents
	podsOf    map[types.UID][]*v1.Pod
	// members counts the unfinished pods that name each PodGroup.
	members   map[types.NamespacedName]int
	workloads map[types.UID]*Workload

	departed   []*v1.Pod
	departedOf func() map[types.UID][]*v1.Pod
	// others are the objects of all remaining kinds, from which the three maps are made.
	others      []metav1.Object
	failures    map[types.UID]*v1.Event
	deviceClaim map[types.NamespacedName]bool
	groups      map[types.NamespacedName]int
}

// ByName orders objects by namespace and name.
func ByName[T metav1.Object](a, b T) int {
	return cmp.Or(strings.Compare(a.GetNamespace(), b.GetNamespace()), strings.Compare(a.GetName(), b.GetName()))
}

// Node returns nil if there is no such node.
func (s *Snapshot) Node(name string) *v1.Node {
	if i, ok := slices.BinarySearchFunc(s.Nodes, &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}, ByName); ok {
		return s.Nodes[i]
	}
	return nil
}

// Pod returns the pod of that name or else, with gone set, the last one that had it. A UID that is
// not empty picks among namesakes. It may return nil.
func (s *Snapshot) Pod(namespace, name string, uid types.UID) (pod *v1.Pod, gone bool) {
	if i, ok := slices.BinarySearchFunc(s.Pods, &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}, ByName); ok && (uid == "" || uid == s.Pods[i].UID) {
		return s.Pods[i], false
	}
	for _, pod := range slices.Backward(s.departed) {
		if pod.Namespace == namespace && pod.Name == name && (uid == "" || uid == pod.UID) {
			return pod, true
		}
	}
	return nil, false
}

// PodsOn returns the pods bound to a node. The empty name gives those with none.
func (s *Snapshot) PodsOn(node string) []*v1.Pod { return s.on(node).pods }

// PodsNamed returns the first few pods with the text in their names.
func (s *Snapshot) PodsNamed(text string, most int) (found []*v1.Pod) {
	for _, r := range s.podsOn {
		if !strings.Contains(r.names(), text) {
			continue
		}
		for _, pod := range r.pods {
			at, _ := slices.BinarySearchFunc(found, pod, ByName)
			if at == most {
				break // a node's pods are in order too
			} else if strings.Contains(pod.Name, text) {
				found = slices.Insert(found, at, pod)[:min(len(found)+1, most)]
			}
		}
	}
	return found
}

// Namespaces lists those that have a pod.
func (s *Snapshot) Namespaces() []string {
	names := []string{}
	for rest := s.Pods; len(rest) > 0; {
		name := rest[0].Namespace
		names, rest = append(names, name), rest[sort.Search(len(rest), func(i int) bool { return rest[i].Namespace > name }):]
	}
	return names
}

// PodsOf returns the pods that the owner controls directly.
func (s *Snapshot) PodsOf(owner types.UID) []*v1.Pod { return s.podsOf[owner] }

// DepartedOf returns the owner's deleted pods in the order they went.
func (s *Snapshot) DepartedOf(owner types.UID) []*v1.Pod { return s.departedOf()[owner] }

// Owner returns the workload that controls the object directly, or nil.
func (s *Snapshot) Owner(object metav1.Object) *Workload {
	if ref := metav1.GetControllerOfNoCopy(object); ref != nil {
		return s.workloads[ref.UID]
	}
	return nil
}

// TopOwner returns the kind and name of what a person would call the object's owner: the
// Deployment and not its ReplicaSet. Both are empty if nothing controls it.
func (s *Snapshot) TopOwner(object metav1.Object) (kind, name string) {
	ref := metav1.GetControllerOfNoCopy(object)
	if ref == nil {
		return "", ""
	}
	if owner := s.workloads[ref.UID]; owner != nil {
		ref = cmp.Or(metav1.GetControllerOfNoCopy(owner), ref)
	}
	return ref.Kind, ref.Name
}

// LastFailure returns the workload's latest FailedCreate message, or "".
func (s *Snapshot) LastFailure(workload types.UID) string {
	if event := s.failures[workload]; event != nil {
		return event.Message
	}
	return ""
}

// HasResourceClaim reports whether the ResourceClaim exists.
func (s *Snapshot) HasResourceClaim(namespace, name string) bool {
	return s.deviceClaim[types.NamespacedName{Namespace: namespace, Name: name}]
}

// WithOnly returns the cluster with that pod and no other. A nil snapshot is an empty cluster.
func (s *Snapshot) WithOnly(pod *v1.Pod) *Snapshot {
	only := &Snapshot{Pods: []*v1.Pod{pod}, nodeIndex: indexOf(nil), departedOf: byOwner(nil)}
	if s != nil {
		only.Nodes, only.nodeIndex, only.workloads, only.deviceClaim = s.Nodes, s.nodeIndex, s.workloads, s.deviceClaim
	}
	return only
}
