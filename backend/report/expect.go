package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// Expectations are facts about placements that hold however ties break.
type Expectations struct {
	About  string  `json:"about"`
	Checks []Check `json:"checks"`
}

// Check is about the pods that have all of Selector's labels, in any namespace.
type Check struct {
	Selector map[string]string `json:"selector"`
	// Scheduled and Pending count the pods with and without a node.
	Scheduled *int `json:"scheduled"`
	Pending   *int `json:"pending"`
	// On lists the only nodes that they may be on, and PerNode how many are on each named node.
	On      []string       `json:"on"`
	PerNode map[string]int `json:"perNode"`
	// Nodes counts the different nodes that they are on.
	Nodes *int `json:"nodes"`
	// RejectedBy gives, by node, the filter that rejected it for each Pending pod.
	RejectedBy map[string]string `json:"rejectedBy"`
	// Message is part of each Pending pod's PodScheduled message.
	Message string `json:"message"`
}

// Misses returns one line for each way in which the report differs.
func (e Expectations) Misses(r *Report) []string {
	var misses []string
	for _, check := range e.Checks {
		for _, miss := range check.misses(r) {
			misses = append(misses, fmt.Sprintf("pods with %s: %s", labels.FormatLabels(check.Selector), miss))
		}
	}
	return misses
}

func (c Check) misses(r *Report) []string {
	var misses []string
	miss := func(format string, args ...any) { misses = append(misses, fmt.Sprintf(format, args...)) }
	selector, perNode, scheduled := labels.SelectorFromValidatedSet(c.Selector), map[string]int{}, 0
	for _, pod := range r.Pods {
		if !selector.Matches(labels.Set(pod.Labels)) {
			continue
		}
		perNode[pod.Node]++
		if pod.Node != "" {
			scheduled++
			if c.On != nil && !slices.Contains(c.On, pod.Node) {
				miss("%s is on %s, expected one of %s", pod.Name, pod.Node, strings.Join(c.On, ", "))
			}
			continue
		}
		if !strings.Contains(pod.Message, c.Message) {
			miss("the message of %s is %q, expected it to contain %q", pod.Name, pod.Message, c.Message)
		}
		for _, node := range slices.Sorted(maps.Keys(c.RejectedBy)) {
			if got := pod.rejecter(node); got != c.RejectedBy[node] {
				miss("%s was rejected on %s by %s, expected %s", pod.Name, node, got, c.RejectedBy[node])
			}
		}
	}
	if c.Scheduled != nil && *c.Scheduled != scheduled {
		miss("%d scheduled, expected %d", scheduled, *c.Scheduled)
	}
	if c.Pending != nil && *c.Pending != perNode[""] {
		miss("%d Pending, expected %d", perNode[""], *c.Pending)
	}
	if delete(perNode, ""); c.Nodes != nil && *c.Nodes != len(perNode) {
		miss("on %s, expected %d", phrase.Count(len(perNode), "node"), *c.Nodes)
	}
	for _, node := range slices.Sorted(maps.Keys(c.PerNode)) {
		if perNode[node] != c.PerNode[node] {
			miss("%d on %s, expected %d", perNode[node], node, c.PerNode[node])
		}
	}
	return misses
}

func (p Pod) rejecter(node string) string {
	for _, r := range p.Rejections {
		if slices.Contains(r.Nodes, node) {
			return r.Plugin
		}
	}
	return "no filter"
}
