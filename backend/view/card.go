package view

import (
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/trace"
)

// maxCardPods is how many pods a node's card gets. It is Kubernetes' default limit per node.
const maxCardPods = 110

// Summary counts the whole cluster.
func (v Views) Summary() Summary {
	s := Summary{Nodes: len(v.cluster.Nodes)}
	var requested, allocatable int64
	for _, node := range v.cluster.Nodes {
		requested += v.requested(node)[v1.ResourceCPU]
		allocatable += node.Status.Allocatable.Cpu().MilliValue()
	}
	for _, pod := range v.cluster.Pods {
		switch {
		case cluster.Finished(pod):
		case pod.Spec.NodeName == "":
			s.Pending++
		default:
			s.Scheduled++
		}
	}
	s.CPUPercent = percent(requested, allocatable)
	return s
}

func percent(part, whole int64) int {
	if whole <= 0 {
		return 0
	}
	return int(float64(part)/float64(whole)*100 + 0.5)
}

func (v Views) requested(node *v1.Node) map[v1.ResourceName]int64 {
	totals := map[v1.ResourceName]int64{}
	scratch := v1.ResourceList{}
	for _, pod := range v.cluster.PodsOn(node.Name) {
		if !cluster.Finished(pod) {
			for name, q := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{Reuse: scratch}) {
				totals[name] += trace.Amount(name, q)
			}
		}
	}
	return totals
}

// barred lists the resources that get a bar: CPU, memory, and the extended ones that the node has.
func barred(node *v1.Node) []v1.ResourceName {
	names := []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory}
	for name, q := range node.Status.Allocatable {
		if strings.Contains(string(name), "/") && !q.IsZero() {
			names = append(names, name)
		}
	}
	slices.Sort(names[2:])
	return names
}

func (v Views) card(node *v1.Node, pods []*v1.Pod, selected *Selection) Node {
	card := Node{Name: node.Name, Ready: cluster.Ready(node), Cordoned: node.Spec.Unschedulable, Taints: []string{}, Pods: []Pod{}, PodCount: len(pods)}
	for _, taint := range node.Spec.Taints {
		card.Taints = append(card.Taints, taint.ToString())
	}
	requested := v.requested(node)
	for _, name := range barred(node) {
		allocatable := trace.Amount(name, node.Status.Allocatable[name])
		card.Bars = append(card.Bars, Bar{
			Resource: string(name), Percent: percent(requested[name], allocatable),
			Requested: phrase.Amount(string(name), requested[name]), Allocatable: phrase.Amount(string(name), allocatable),
		})
	}
	for i, pod := range pods {
		if i < maxCardPods || selected != nil && pod.Name == selected.Name && pod.Namespace == selected.Namespace {
			card.Pods = append(card.Pods, v.listed(pod))
		}
	}
	return card
}

// Node is the node panel's content.
func (v Views) Node(name string) (NodeDetail, error) {
	node, pods := v.cluster.Node(name), v.cluster.PodsOn(name)
	if node == nil {
		return NodeDetail{}, manifest.Invalid("there is no node %s", name)
	}
	detail := NodeDetail{Node: v.card(node, pods, nil), Labels: []string{}}
	for i := range detail.Pods {
		detail.Pods[i].Requests = explain.Requests(pods[i])
	}
	for _, key := range slices.Sorted(maps.Keys(node.Labels)) {
		detail.Labels = append(detail.Labels, key+"="+node.Labels[key])
	}
	return detail, nil
}
