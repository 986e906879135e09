package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// maxTableRows keeps a section within what a ticket or a pull request's comment can hold.
const maxTableRows = 40

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#!$@]")

// plain keeps text on one line, and from being read as Markdown or HTML.
func plain(text string) string {
	return markup.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

// fenced uses a fence that the text cannot close.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimSpace(text) + "\n" + fence
}

// section writes nothing if there are no rows.
func section[T any](p *page, title string, columns []string, rows []T, cells func(T) []string) {
	if len(rows) == 0 {
		return
	}
	p.heading("### %s\n\n| %s |\n|%s", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
	for _, row := range rows[:min(len(rows), maxTableRows)] {
		line := "|"
		for _, cell := range cells(row) {
			line += " " + plain(cell) + " |"
		}
		p.line("%s", line)
	}
	if rest := len(rows) - maxTableRows; rest > 0 {
		p.heading("And %s. The CSV and JSON reports have them all.", phrase.Count(rest, "more row"))
	}
}

func (r *Report) markdown() string {
	var p page
	o := r.outline()
	p.line("## %s\n\n%s.", plain(o.Title()), plain(o.Headline()))
	for _, sentence := range r.Provenance() {
		p.heading("%s", plain(sentence))
	}
	if r.Pseudonyms {
		p.heading("Names have been replaced with pseudonyms.")
	}
	if r.Notes != "" {
		p.heading("### Notes\n\n%s", fenced("text", r.Notes))
	}
	section(&p, "Pending", []string{"Pods", "Why"}, o.PendingGroups, func(g group) []string { return []string{g.Title(), g[0].Verdict} })
	o.writeFixesMarkdown(&p)
	section(&p, "Never created", []string{"Workload", "Why"}, r.Workloads, func(w explain.WorkloadProblem) []string {
		return []string{Subject(w.Kind, w.Namespace, w.Name), w.Verdict}
	})
	section(&p, "Preemptions", []string{"Pod", "Node", "Evicted"}, r.Preemptions, func(e explain.Eviction) []string {
		return []string{e.Preemptor, e.Node, strings.Join(e.Victims, ", ")}
	})
	section(&p, "Placed", []string{"Pods", "Where", "Why, for the first"}, o.PlacedGroups, func(g group) []string { return []string{g.Title(), g.Spread(), g[0].Verdict} })
	section(&p, "Requested in the whole cluster", []string{"Resource", "Requested", "Share"}, o.Totals(), func(t Resource) []string {
		return []string{t.Title(), t.Amounts(), fmt.Sprint(t.Percent(), "%")}
	})
	section(&p, "Still to come", []string{"Timer"}, r.Timers, func(timer string) []string { return []string{timer} })
	for _, finding := range r.Findings {
		writeFindingMarkdown(&p, finding)
	}
	p.heading("<details><summary>Scheduler configuration</summary>\n\n%s\n\n</details>", fenced("yaml", r.Config))
	return p.String()
}
