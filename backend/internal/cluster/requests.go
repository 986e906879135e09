package cluster

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/schedlab/schedlab/backend/trace"
)

// Requested adds up what a node's pods hold, in the units of traces.
func (s *Snapshot) Requested(node string) map[v1.ResourceName]int64 {
	return RequestsOf(s.PodsOn(node))
}

// RequestsOf is the same for any pods.
func RequestsOf(pods []*v1.Pod) map[v1.ResourceName]int64 {
	totals := map[v1.ResourceName]int64{}
	scratch := v1.ResourceList{}
	for _, pod := range pods {
		if !Finished(pod) {
			for name, q := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{Reuse: scratch}) {
				totals[name] += trace.Amount(name, q)
			}
		}
	}
	return totals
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
