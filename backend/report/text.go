package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// maxListed is how many placed pods of one workload the text form explains one by one.
const maxListed = 10

// Text puts what needs attention first. It summarises large workloads, and says so; JSON has every pod.
func (r *Report) Text() string {
	var pending, placed []Pod
	for _, pod := range r.Pods {
		if pod.Node == "" {
			pending = append(pending, pod)
		} else {
			placed = append(placed, pod)
		}
	}
	var p page
	version := r.KubernetesVersion
	if r.EmulatedVersion != "" {
		version += " emulating " + r.EmulatedVersion
	}
	p.line("%s, %s placed, %d Pending (Kubernetes %s)", phrase.Count(len(r.Nodes), "node"), phrase.Count(len(placed), "pod"), len(pending), version)

	for i, pods := range groupPods(pending, func(p Pod) string { return string(p.Status) + p.Message }) {
		if i == 0 {
			p.heading("PENDING")
		}
		p.line("  %s", title(pods))
		p.prose(6, pods[0].Verdict)
	}
	for i, w := range r.Workloads {
		if i == 0 {
			p.heading("NEVER CREATED")
		}
		p.line("  %s %s/%s", w.Kind, w.Namespace, w.Name)
		p.prose(6, w.Verdict)
	}
	for i, e := range r.Preemptions {
		if i == 0 {
			p.heading("PREEMPTIONS")
		}
		p.line("  %s evicted %s from %s", e.Preemptor, strings.Join(e.Victims, ", "), e.Node)
	}
	for i, pods := range groupPods(placed, func(Pod) string { return "" }) {
		if i == 0 {
			p.heading("PLACED")
		}
		writePlaced(&p, pods)
	}
	for i, timer := range r.Timers {
		if i == 0 {
			p.heading("STILL TO COME")
		}
		p.prose(2, timer)
	}
	return p.String()
}

// groupPods joins the pods of one workload that have the same key, in order of first appearance.
func groupPods(pods []Pod, key func(Pod) string) [][]Pod {
	var groups [][]Pod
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

func title(pods []Pod) string {
	text := pods[0].Namespace + "/" + pods[0].Name
	if len(pods) > 1 {
		text += fmt.Sprintf(" and %d more", len(pods)-1)
	}
	if pods[0].Workload != "" {
		text += " (" + pods[0].Workload + ")"
	}
	return text
}

func writePlaced(p *page, pods []Pod) {
	indent := 2
	if len(pods) > 1 {
		indent = 4
		perNode := map[string]int{}
		for _, pod := range pods {
			perNode[pod.Node]++
		}
		var counts []string
		for _, node := range slices.Sorted(maps.Keys(perNode)) {
			counts = append(counts, fmt.Sprintf("%d on %s", perNode[node], node))
		}
		if len(counts) > maxListed {
			counts = []string{fmt.Sprintf("%d pods on %d nodes", len(pods), len(perNode))}
		}
		p.prose(2, fmt.Sprintf("%s in %s: %s", pods[0].Workload, pods[0].Namespace, strings.Join(counts, ", ")))
	}
	for _, pod := range pods[:min(len(pods), maxListed)] {
		p.line("%*s%s/%s -> %s", indent, "", pod.Namespace, pod.Name, pod.Node)
		p.prose(indent+4, pod.Verdict)
	}
	if rest := len(pods) - maxListed; rest > 0 {
		p.line("    ... and %d more of %s; -o json has them all", rest, pods[0].Workload)
	}
}
