package cluster

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	v1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/lru"

	"github.com/schedlab/schedlab/backend/trace"
)

// residents are the pods of one node. Their requests are added up, and their names joined, when first asked for.
type residents struct {
	pods      []*v1.Pod
	active    int
	requested func() map[v1.ResourceName]int64
	names     func() string
}

var nobody = newResidents(nil)

func newResidents(pods []*v1.Pod) *residents {
	r := &residents{pods: pods, requested: sync.OnceValue(func() map[v1.ResourceName]int64 { return sum(pods, sharedRequests) })}
	r.names = sync.OnceValue(func() string {
		var names []byte
		for _, pod := range pods {
			names = append(append(names, pod.Name...), '\n')
		}
		return string(names)
	})
	for _, pod := range pods {
		if !Finished(pod) {
			r.active++
		}
	}
	return r
}

func (s *Snapshot) on(node string) *residents { return cmp.Or(s.podsOn[node], nobody) }

// NamesOn has a line for each pod of a node. One text is searched many times faster than the pods, which lie all over memory.
func (s *Snapshot) NamesOn(node string) string { return s.on(node).names() }

// Active counts the pods that have not finished: those with a node, and those without.
func (s *Snapshot) Active() (bound, waiting int) {
	for _, r := range s.podsOn {
		bound += r.active
	}
	return bound - s.on("").active, s.on("").active
}

// Requested adds up what a node's pods hold, in the units of traces. The result may not be changed.
func (s *Snapshot) Requested(node string) map[v1.ResourceName]int64 { return s.on(node).requested() }

// RequestsOf is the same for any pods.
func RequestsOf(pods []*v1.Pod) map[v1.ResourceName]int64 { return sum(pods, requests) }

type request struct {
	resource v1.ResourceName
	amount   int64
}

func sum(pods []*v1.Pod, of func(*v1.Pod) []request) map[v1.ResourceName]int64 {
	totals := map[v1.ResourceName]int64{}
	for _, pod := range pods {
		if !Finished(pod) {
			for _, r := range of(pod) {
				totals[r.resource] += r.amount
			}
		}
	}
	return totals
}

func requests(pod *v1.Pod) (all []request) {
	for name, q := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}) {
		all = append(all, request{name, trace.Amount(name, q)})
	}
	return all
}

// familyRequests is by the address of the first container, which the outlines of replicas share.
var familyRequests = lru.New(4 * maxFamilies)

// sharedRequests is for the pods of a snapshot, which never change.
func sharedRequests(pod *v1.Pod) []request {
	if len(pod.Spec.Containers) == 0 {
		return requests(pod)
	}
	known, ok := familyRequests.Get(&pod.Spec.Containers[0])
	if !ok {
		known = requests(pod)
		familyRequests.Add(&pod.Spec.Containers[0], known)
	}
	return known.([]request)
}

// MainResources are CPU, memory, and then the extended resources that the node has.
func MainResources(node *v1.Node) []v1.ResourceName {
	names := []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory}
	for name, q := range node.Status.Allocatable {
		if strings.Contains(string(name), "/") && !q.IsZero() {
			names = append(names, name)
		}
	}
	slices.Sort(names[2:])
	return names
}
