package cluster

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// change is what leaves a sorted list, and what joins it. A new version of an object does both.
type change[T comparable] struct{ gone, come []T }

func (c *change[T]) add(item T, comes bool) {
	if comes {
		c.come = append(c.come, item)
	} else {
		c.gone = append(c.gone, item)
	}
}

// applied leaves the list as it is. Its cost is that of a copy, and of a search for each item of the change.
func (c *change[T]) applied(list []T, compare func(a, b T) int) []T {
	if len(c.gone)+len(c.come) == 0 {
		return list
	}
	slices.SortFunc(c.gone, compare)
	slices.SortFunc(c.come, compare)
	result := make([]T, 0, len(list)+len(c.come)-len(c.gone))
	copyUpTo := func(item T) {
		i, _ := slices.BinarySearchFunc(list, item, compare)
		result, list = append(result, list[:i]...), list[i:]
	}
	for gone, come := c.gone, c.come; len(gone)+len(come) > 0; {
		if len(come) == 0 || len(gone) > 0 && compare(gone[0], come[0]) <= 0 {
			copyUpTo(gone[0])
			list, gone = list[1:], gone[1:]
		} else {
			copyUpTo(come[0])
			result, come = append(result, come[0]), come[1:]
		}
	}
	return append(result, list...)
}

// changes are those to the lists of an index.
type changes[K comparable] map[K]*change[*v1.Pod]

func (c changes[K]) add(key K, pod *v1.Pod, comes bool) {
	if c[key] == nil {
		c[key] = &change[*v1.Pod]{}
	}
	c[key].add(pod, comes)
}

func copied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	return maps.Clone(m)
}

// patched returns the snapshot that follows s. The two share all that has not changed.
func (s *Snapshot) patched(gone, come []metav1.Object, departed []*v1.Pod) *Snapshot {
	next := *s
	var nodes change[*v1.Node]
	var pods change[*v1.Pod]
	var workloads change[*Workload]
	var others change[metav1.Object]
	for i, object := range slices.Concat(gone, come) {
		switch o := object.(type) {
		case *v1.Node:
			nodes.add(o, i >= len(gone))
		case *v1.Pod:
			pods.add(o, i >= len(gone))
		default:
			if w := WorkloadOf(object); w != nil {
				workloads.add(w, i >= len(gone))
			} else {
				others.add(object, i >= len(gone))
			}
		}
	}
	if next.Nodes = nodes.applied(s.Nodes, ByName); s.nodeIndex == nil || len(nodes.gone)+len(nodes.come) > 0 {
		next.nodeIndex = indexOf(next.Nodes)
	}
	next.departed, next.departedOf = slices.Clip(departed), byOwner(departed)
	next.patchPods(pods)
	next.patchWorkloads(workloads)
	next.patchOthers(others)
	return &next
}

func (s *Snapshot) patchPods(c change[*v1.Pod]) {
	s.Pods = c.applied(s.Pods, ByName)
	s.podsOn, s.podsOf, s.members = copied(s.podsOn), copied(s.podsOf), copied(s.members)
	on, of := changes[string]{}, changes[types.UID]{}
	for i, pod := range slices.Concat(c.gone, c.come) {
		comes := i >= len(c.gone)
		on.add(pod.Spec.NodeName, pod, comes)
		if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
			of.add(owner.UID, pod, comes)
		}
		if group := groupKeyOf(pod); group.Name != "" && !Finished(pod) {
			if s.members[group] += map[bool]int{true: 1, false: -1}[comes]; s.members[group] == 0 {
				delete(s.members, group)
			}
		}
	}
	for node, c := range on {
		if s.podsOn[node] = newResidents(c.applied(s.PodsOn(node), ByName)); len(s.PodsOn(node)) == 0 {
			delete(s.podsOn, node)
		}
	}
	for owner, c := range of {
		if s.podsOf[owner] = c.applied(s.podsOf[owner], ByName); len(s.podsOf[owner]) == 0 {
			delete(s.podsOf, owner)
		}
	}
}

func (s *Snapshot) patchWorkloads(c change[*Workload]) {
	s.Workloads = c.applied(s.Workloads, func(a, b *Workload) int { return cmp.Or(ByName(a, b), strings.Compare(a.Kind, b.Kind)) })
	s.workloads = copied(s.workloads)
	for _, w := range c.gone {
		delete(s.workloads, w.GetUID())
	}
	for _, w := range c.come {
		s.workloads[w.GetUID()] = w
	}
}

func (s *Snapshot) patchOthers(c change[metav1.Object]) {
	if len(c.gone)+len(c.come) == 0 {
		return
	}
	s.others = c.applied(s.others, func(a, b metav1.Object) int {
		return cmp.Or(ByName(a, b), strings.Compare(reflect.TypeOf(a).String(), reflect.TypeOf(b).String()))
	})
	s.failures, s.deviceClaim, s.groups = map[types.UID]*v1.Event{}, map[types.NamespacedName]bool{}, map[types.NamespacedName]int{}
	for _, object := range s.others {
		name := types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}
		switch o := object.(type) {
		case podGroup:
			s.groups[name] = o.minCount
		case resourceClaim:
			s.deviceClaim[name] = true
		case *v1.Event:
			if known := s.failures[o.InvolvedObject.UID]; known == nil || !o.LastTimestamp.Before(&known.LastTimestamp) {
				s.failures[o.InvolvedObject.UID] = o
			}
		}
	}
}

// byOwner sorts the pods out when it is first called.
func byOwner(pods []*v1.Pod) func() map[types.UID][]*v1.Pod {
	return sync.OnceValue(func() map[types.UID][]*v1.Pod {
		of := map[types.UID][]*v1.Pod{}
		for _, pod := range pods {
			if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
				of[owner.UID] = append(of[owner.UID], pod)
			}
		}
		return of
	})
}
