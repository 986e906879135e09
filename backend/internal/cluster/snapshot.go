package cluster

import (
	"cmp"
	"slices"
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

	departed    []*v1.Pod
	workloads   map[types.UID]*Workload
	podsOn      map[string][]*v1.Pod
	podsOf      map[types.UID][]*v1.Pod
	departedOf  map[types.UID][]*v1.Pod
	failures    map[types.UID]*v1.Event
	deviceClaim map[types.NamespacedName]bool
	groups      map[types.NamespacedName]*Group
}

func byName[T metav1.Object](a, b T) int {
	return cmp.Or(strings.Compare(a.GetNamespace(), b.GetNamespace()), strings.Compare(a.GetName(), b.GetName()))
}

func newSnapshot(objects map[string]metav1.Object, departed []*v1.Pod) *Snapshot {
	s := &Snapshot{
		departed:    slices.Clip(departed),
		workloads:   map[types.UID]*Workload{},
		podsOn:      map[string][]*v1.Pod{},
		podsOf:      map[types.UID][]*v1.Pod{},
		departedOf:  map[types.UID][]*v1.Pod{},
		failures:    map[types.UID]*v1.Event{},
		deviceClaim: map[types.NamespacedName]bool{},
		groups:      map[types.NamespacedName]*Group{},
	}
	for _, object := range objects {
		switch o := object.(type) {
		case *v1.Node:
			s.Nodes = append(s.Nodes, o)
		case *v1.Pod:
			s.Pods = append(s.Pods, o)
		case podGroup:
			s.addGroup(o)
		case resourceClaim:
			s.deviceClaim[types.NamespacedName{Namespace: o.GetNamespace(), Name: o.GetName()}] = true
		case *v1.Event:
			if known := s.failures[o.InvolvedObject.UID]; known == nil || cmp.Or(known.LastTimestamp.Compare(o.LastTimestamp.Time), byName(known, o)) < 0 {
				s.failures[o.InvolvedObject.UID] = o
			}
		default:
			if w := WorkloadOf(object); w != nil {
				s.Workloads, s.workloads[w.GetUID()] = append(s.Workloads, w), w
			}
		}
	}
	slices.SortFunc(s.Nodes, byName)
	slices.SortFunc(s.Pods, byName)
	slices.SortFunc(s.Workloads, func(a, b *Workload) int { return cmp.Or(byName(a, b), strings.Compare(a.Kind, b.Kind)) })
	for _, pod := range s.Pods {
		s.podsOn[pod.Spec.NodeName] = append(s.podsOn[pod.Spec.NodeName], pod)
		if name := groupNameOf(pod); name != "" && !Finished(pod) {
			s.group(pod.Namespace, name).Members++
		}
		if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
			s.podsOf[owner.UID] = append(s.podsOf[owner.UID], pod)
		}
	}
	for _, pod := range departed {
		if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
			s.departedOf[owner.UID] = append(s.departedOf[owner.UID], pod)
		}
	}
	return s
}

// Node returns nil if there is no such node.
func (s *Snapshot) Node(name string) *v1.Node {
	if i, ok := slices.BinarySearchFunc(s.Nodes, &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}, byName); ok {
		return s.Nodes[i]
	}
	return nil
}

// Pod returns the pod of that name or else, with gone set, the last one that had it. A UID that is
// not empty picks among namesakes. It may return nil.
func (s *Snapshot) Pod(namespace, name string, uid types.UID) (pod *v1.Pod, gone bool) {
	if i, ok := slices.BinarySearchFunc(s.Pods, &v1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}, byName); ok && (uid == "" || uid == s.Pods[i].UID) {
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
func (s *Snapshot) PodsOn(node string) []*v1.Pod { return s.podsOn[node] }

// PodsOf returns the pods that the owner controls directly.
func (s *Snapshot) PodsOf(owner types.UID) []*v1.Pod { return s.podsOf[owner] }

// DepartedOf returns the owner's deleted pods in the order they went.
func (s *Snapshot) DepartedOf(owner types.UID) []*v1.Pod { return s.departedOf[owner] }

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
	only := &Snapshot{Pods: []*v1.Pod{pod}}
	if s != nil {
		only.Nodes, only.workloads, only.deviceClaim = s.Nodes, s.workloads, s.deviceClaim
	}
	return only
}
