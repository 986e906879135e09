package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// maxListed is how many placed pods of one workload a report for people explains one by one.
const maxListed = 10

// maxGroups is how many groups of pods, or other items, each of its sections has.
const maxGroups = 100

// outline is a report arranged for people. Text, Markdown and HTML all start from it.
type outline struct {
	*Report
	Version       string
	PendingCount  int
	PlacedCount   int
	PendingGroups []group
	PlacedGroups  []group
	finished      int
}

// group is pods of one workload, or one bare pod.
type group []*Pod

// some are the items that a report for people shows, and rest counts the others.
func some[T any](items []T) []T { return items[:min(len(items), maxGroups)] }
func rest[T any](items []T) int { return len(items) - len(some(items)) }

func (r *Report) outline() outline {
	var pending, placed []*Pod
	finished := 0
	for i := range r.Pods {
		switch pod := &r.Pods[i]; {
		case pod.Status == explain.StatusFinished:
			// Where it ran is still explained.
			if finished++; pod.Node != "" {
				placed = append(placed, pod)
			}
		case pod.Node == "":
			pending = append(pending, pod)
		default:
			placed = append(placed, pod)
		}
	}
	o := outline{
		Report: r, Version: r.KubernetesVersion, PendingCount: len(pending), PlacedCount: len(r.Pods) - len(pending) - finished, finished: finished,
		PendingGroups: groupPods(pending, func(p *Pod) string { return string(p.Status) + p.Message }),
		PlacedGroups:  groupPods(placed, func(*Pod) string { return "" }),
	}
	if r.EmulatedVersion != "" {
		o.Version += " emulating " + r.EmulatedVersion
	}
	return o
}

// Headline counts the nodes and the pods.
func (o outline) Headline() string {
	text := fmt.Sprintf("%s, %s placed, %d Pending", phrase.Count(len(o.Nodes), "node"), phrase.Count(o.PlacedCount, "pod"), o.PendingCount)
	if o.finished > 0 {
		text += fmt.Sprintf(", %d finished", o.finished)
	}
	if o.Scope != "" {
		text += " for " + o.Scope
	}
	return text + " (Kubernetes " + o.Version + ")"
}

// Totals adds up each resource over all nodes, CPU and memory first.
func (o outline) Totals() (totals []Resource) {
	for _, node := range o.Nodes {
		for _, r := range node.Resources {
			i := slices.IndexFunc(totals, func(t Resource) bool { return t.Name == r.Name })
			if i < 0 {
				i, totals = len(totals), append(totals, Resource{Name: r.Name})
			}
			totals[i].Requested += r.Requested
			totals[i].Allocatable += r.Allocatable
		}
	}
	return totals
}

// Title is the resource's name in a sentence.
func (r Resource) Title() string { return phrase.Resource(r.Name) }

// Percent is how much of it is requested.
func (r Resource) Percent() int { return phrase.Percent(r.Requested, r.Allocatable) }

// Amounts reads like "3 of 4".
func (r Resource) Amounts() string {
	return phrase.Amount(r.Name, r.Requested) + " of " + phrase.Amount(r.Name, r.Allocatable)
}

// groupPods joins the pods of one workload that have the same key, in order of first appearance.
func groupPods(pods []*Pod, key func(*Pod) string) (groups []group) {
	index := map[[3]string]int{}
	for _, pod := range pods {
		k := [3]string{pod.Namespace, cmp.Or(pod.Workload, pod.Name), key(pod)}
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], pod)
	}
	return groups
}

// First stands for the group.
func (g group) First() *Pod { return g[0] }

// Title names the first pod, counts the others, and names their workload.
func (g group) Title() string {
	text := g[0].Namespace + "/" + g[0].Name
	if len(g) > 1 {
		text += fmt.Sprintf(" and %d more", len(g)-1)
	}
	if g[0].Workload != "" {
		text += " (" + g[0].Workload + ")"
	}
	return text
}

// Spread says how many of the pods are on each node.
func (g group) Spread() string {
	perNode := map[string]int{}
	for _, pod := range g {
		perNode[pod.Node]++
	}
	if len(perNode) > maxListed {
		return fmt.Sprintf("%d pods on %d nodes", len(g), len(perNode))
	}
	var counts []string
	for _, node := range slices.SortedFunc(maps.Keys(perNode), phrase.Naturally()) {
		counts = append(counts, fmt.Sprintf("%d on %s", perNode[node], node))
	}
	return strings.Join(counts, ", ")
}

// Listed are the pods to explain one by one.
func (g group) Listed() []*Pod { return g[:min(len(g), maxListed)] }

// Unlisted counts the rest.
func (g group) Unlisted() int { return len(g) - len(g.Listed()) }
