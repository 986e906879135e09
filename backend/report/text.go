package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// Text puts what needs attention first. It summarises large workloads, and says so; JSON has every pod.
func (r *Report) Text() string {
	var p page
	o := r.outline()
	p.line("%s", o.Headline())
	for _, sentence := range r.Provenance() {
		p.prose(0, sentence)
	}
	for i, pods := range some(o.PendingGroups) {
		if i == 0 {
			p.heading("PENDING")
		}
		p.line("  %s", pods.Title())
		p.prose(6, pods[0].Verdict)
		writeFixes(&p, 6, pods[0].Remedies)
	}
	p.leftOut(rest(o.PendingGroups), "more group")
	if text := r.FixesLeftOut(); text != "" {
		p.prose(2, text)
	}
	for i, w := range some(r.Workloads) {
		if i == 0 {
			p.heading("NEVER CREATED")
		}
		p.line("  %s %s/%s", w.Kind, w.Namespace, w.Name)
		p.prose(6, w.Verdict)
	}
	p.leftOut(rest(r.Workloads), "more workload")
	for i, e := range some(r.Preemptions) {
		if i == 0 {
			p.heading("PREEMPTIONS")
		}
		p.line("  %s evicted %s from %s", e.Preemptor, strings.Join(e.Victims, ", "), e.Node)
	}
	p.leftOut(rest(r.Preemptions), "more preemption")
	for i, pods := range some(o.PlacedGroups) {
		if i == 0 {
			p.heading("PLACED")
		}
		writePlaced(&p, pods, r.Origin != nil)
	}
	p.leftOut(rest(o.PlacedGroups), "more workload")
	for i, timer := range r.Timers {
		if i == 0 {
			p.heading("STILL TO COME")
		}
		p.prose(2, timer)
	}
	for _, finding := range r.Findings {
		finding.Title = "\nWHAT IF: " + finding.Title
		writeFinding(&p, finding)
	}
	if r.Notes != "" {
		p.heading("NOTES")
		p.prose(2, strings.TrimSpace(r.Notes))
	}
	return p.String()
}

func (p *page) leftOut(count int, noun string) {
	if count > 0 {
		p.line("  ... and %s; -o json has them all", phrase.Count(count, noun))
	}
}

// writePlaced gives one line to pods that came placed with an import, since there is no decision to tell.
func writePlaced(p *page, pods group, imported bool) {
	indent, all := 2, pods
	if len(pods) > 1 {
		indent = 4
		p.prose(2, fmt.Sprintf("%s in %s: %s", pods[0].Workload, pods[0].Namespace, pods.Spread()))
	}
	if imported {
		if pods = slices.DeleteFunc(slices.Clone(pods), func(pod *Pod) bool { return pod.Attempts == 0 }); len(all) == 1 && len(pods) == 0 {
			p.line("  %s/%s -> %s", all[0].Namespace, all[0].Name, all[0].Node)
		}
	}
	for _, pod := range pods.Listed() {
		p.line("%*s%s/%s -> %s", indent, "", pod.Namespace, pod.Name, pod.Node)
		p.prose(indent+4, pod.Verdict)
	}
	if rest := pods.Unlisted(); rest > 0 {
		p.line("    ... and %d more of %s; -o json has them all", rest, pods[0].Workload)
	}
}
