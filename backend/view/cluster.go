package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// maxCardPods is how many pods a node's card gets. It is Kubernetes' default limit per node.
const maxCardPods = 110

// ClusterQuery picks a page of nodes.
type ClusterQuery struct {
	Page
	// GroupBy is a label key, or empty for no grouping. With nil the zone is used, if nodes have one.
	GroupBy *string
	// Search is part of the name of a node, or of one of its pods.
	Search string
	// Selected is the pod whose verdict is painted on the nodes. It may be nil.
	Selected *Selection
}

// Cluster returns one page of node cards.
func (v Views) Cluster(q ClusterQuery) (Cluster, error) {
	c := Cluster{Summary: v.summary(), LabelKeys: v.labelKeys(), Groups: []Group{}, Nodes: []Node{}}
	if q.GroupBy != nil {
		c.GroupBy = *q.GroupBy
	} else if i := slices.IndexFunc(c.LabelKeys, func(key string) bool { return key == v1.LabelTopologyZone || key == "zone" }); i >= 0 {
		c.GroupBy = c.LabelKeys[i]
	}
	nodes := v.matching(strings.ToLower(strings.TrimSpace(q.Search)))
	slices.SortStableFunc(nodes, func(a, b *v1.Node) int {
		// Nodes without the label come last.
		return strings.Compare(cmp.Or(a.Labels[c.GroupBy], "\xff"), cmp.Or(b.Labels[c.GroupBy], "\xff"))
	})
	for _, node := range nodes {
		if value := node.Labels[c.GroupBy]; len(c.Groups) == 0 || c.Groups[len(c.Groups)-1].Value != value {
			c.Groups = append(c.Groups, Group{Value: value})
		}
		c.Groups[len(c.Groups)-1].Nodes++
	}
	c.Total = len(nodes)

	results := map[string]*explain.NodeResult{}
	if q.Selected != nil {
		_, decision, err := v.decision(*q.Selected)
		if err != nil {
			return c, err
		}
		for _, a := range decision.Attempts {
			for i := range a.Nodes {
				results[a.Nodes[i].Name] = &a.Nodes[i]
			}
		}
	}
	for _, node := range paged(nodes, q.Page) {
		card := v.card(node, q.Selected)
		card.Group, card.Result = node.Labels[c.GroupBy], results[node.Name]
		c.Nodes = append(c.Nodes, card)
	}
	return c, nil
}

func (v Views) matching(search string) []*v1.Node {
	return slices.DeleteFunc(slices.Clone(v.cluster.Nodes), func(node *v1.Node) bool {
		return !strings.Contains(node.Name, search) &&
			!slices.ContainsFunc(v.cluster.PodsOn(node.Name), func(pod *v1.Pod) bool { return strings.Contains(pod.Name, search) })
	})
}

// labelKeys leaves out the host name, which would make a group of every node.
func (v Views) labelKeys() []string {
	keys := sets.New[string]()
	for _, node := range v.cluster.Nodes {
		for key := range node.Labels {
			keys.Insert(key)
		}
	}
	return sets.List(keys.Delete(v1.LabelHostname))
}

func (v Views) summary() Summary {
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

func (v Views) card(node *v1.Node, selected *Selection) Node {
	pods := v.cluster.PodsOn(node.Name)
	card := Node{Name: node.Name, Ready: cluster.Ready(node), Cordoned: node.Spec.Unschedulable, Taints: []string{}, Pods: []Pod{}, PodCount: len(pods)}
	for _, taint := range node.Spec.Taints {
		card.Taints = append(card.Taints, taint.ToString())
	}
	names := []v1.ResourceName{v1.ResourceCPU, v1.ResourceMemory}
	for _, name := range slices.Sorted(maps.Keys(node.Status.Allocatable)) {
		if q := node.Status.Allocatable[name]; strings.Contains(string(name), "/") && !q.IsZero() {
			names = append(names, name)
		}
	}
	requested := v.requested(node)
	for _, name := range names {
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
