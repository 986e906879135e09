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
	Scheduled *int `json:"scheduled,omitempty"`
	Pending   *int `json:"pending,omitempty"`
	// On lists the only nodes that they may be on, and PerNode how many are on each named node.
	On      []string       `json:"on,omitempty"`
	PerNode map[string]int `json:"perNode,omitempty"`
	// Nodes counts the different nodes that they are on.
	Nodes *int `json:"nodes,omitempty"`
	// RejectedBy gives, by node, the filter that rejected it for each Pending pod.
	RejectedBy map[string]string `json:"rejectedBy,omitempty"`
	// Message is part of each Pending pod's PodScheduled message.
	Message string `json:"message,omitempty"`
}

// Misses returns each way in which the report differs. A second line has the verdict of a pod that shows why.
func (e Expectations) Misses(r *Report) []string {
	var misses []string
	for _, check := range e.Checks {
		for _, miss := range check.misses(r) {
			misses = append(misses, check.subject()+": "+miss)
		}
	}
	return misses
}

func (c Check) subject() string {
	if len(c.Selector) == 0 {
		return "all pods"
	}
	return "pods with " + labels.FormatLabels(c.Selector)
}

func (c Check) selected(r *Report) []Pod {
	selector := labels.SelectorFromValidatedSet(c.Selector)
	return slices.DeleteFunc(slices.Clone(r.Pods), func(pod Pod) bool { return !selector.Matches(labels.Set(pod.Labels)) })
}

func (c Check) misses(r *Report) []string {
	var misses []string
	pods, perNode, told := c.selected(r), map[string]int{}, map[string]bool{}
	miss := func(shows func(Pod) bool, format string, args ...any) {
		text := fmt.Sprintf(format, args...)
		if i := slices.IndexFunc(pods, shows); i >= 0 && !told[pods[i].UID] {
			told[pods[i].UID], text = true, text+"\n    "+pods[i].Name+": "+pods[i].Verdict
		} else if len(pods) == 0 {
			text += ", as there is no such pod"
		}
		misses = append(misses, text)
	}
	for _, pod := range pods {
		itself := func(other Pod) bool { return other.UID == pod.UID }
		if perNode[pod.Node]++; pod.Node != "" {
			if c.On != nil && !slices.Contains(c.On, pod.Node) {
				miss(itself, "%s is on %s, expected one of %s", pod.Name, pod.Node, strings.Join(c.On, ", "))
			}
			continue
		}
		if !strings.Contains(pod.Message, c.Message) {
			miss(itself, "the message of %s is %q, expected it to contain %q", pod.Name, pod.Message, c.Message)
		}
		for _, node := range slices.Sorted(maps.Keys(c.RejectedBy)) {
			if got := pod.rejecter(node); got != c.RejectedBy[node] {
				miss(itself, "%s was rejected on %s by %s, expected %s", pod.Name, node, got, c.RejectedBy[node])
			}
		}
	}
	placed := func(is bool) func(Pod) bool { return func(pod Pod) bool { return pod.Node != "" == is } }
	if scheduled := len(pods) - perNode[""]; c.Scheduled != nil && *c.Scheduled != scheduled {
		miss(placed(scheduled > *c.Scheduled), "%d scheduled, expected %d", scheduled, *c.Scheduled)
	}
	if c.Pending != nil && *c.Pending != perNode[""] {
		miss(placed(perNode[""] < *c.Pending), "%d Pending, expected %d", perNode[""], *c.Pending)
	}
	if delete(perNode, ""); c.Nodes != nil && *c.Nodes != len(perNode) {
		miss(placed(true), "on %s, expected %d", phrase.Count(len(perNode), "node"), *c.Nodes)
	}
	for _, node := range slices.Sorted(maps.Keys(c.PerNode)) {
		if perNode[node] != c.PerNode[node] {
			miss(func(pod Pod) bool { return pod.Node == "" || perNode[pod.Node] > c.PerNode[pod.Node] }, "%d on %s, expected %d", perNode[node], node, c.PerNode[node])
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
