package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// maxRows is how many nodes of a kind the text form of a decision lists.
const maxRows = 10

// DecisionText gives the answer first, then the last attempt's funnel, rejections and scores.
// If the decision answers a question about one node, it gives only that.
func DecisionText(d explain.Decision) string {
	var p page
	facts := slices.DeleteFunc([]string{string(d.Status), d.Workload, d.Requests}, func(s string) bool { return s == "" })
	p.line("%s (%s)\n", d.Pod, strings.Join(facts, "; "))
	p.prose(0, d.Verdict)
	if d.Successor != nil {
		p.prose(0, d.Successor.Summary)
	}
	if d.WhyNot != nil {
		p.heading("WHY NOT %s", d.WhyNot.Node.Name)
		p.prose(2, d.WhyNot.Answer)
		return p.String()
	}
	if len(d.Attempts) == 0 {
		return p.String()
	}
	last := d.Attempts[len(d.Attempts)-1]
	writeFunnel(&p, last)
	writeRejections(&p, last)
	writeScores(&p, last)
	if last.Preemption != nil {
		p.heading("PREEMPTION")
		p.prose(2, last.Preemption.Summary)
	}
	writeCalls(&p, last)
	p.heading("ATTEMPTS")
	var rows [][]string
	for _, a := range d.Attempts {
		row := []string{fmt.Sprint(a.Number), local(a.Time).Format(time.DateTime), phrase.Sentences(a.Outcome, a.Node), fmt.Sprintf("%.1f ms", a.Milliseconds), "configuration " + a.Config, ""}
		if a.Repeats > 1 {
			row[5] = fmt.Sprintf("%d times in a row", a.Repeats)
		}
		if a.Dropped > 0 {
			row[5] = strings.TrimPrefix(row[5]+", then "+phrase.Count(a.Dropped, "attempt")+" no longer kept", ", ")
		}
		rows = append(rows, row)
	}
	p.table(rows)
	return p.String()
}

// writeCalls tells what extenders answered, and what plugins have noted.
func writeCalls(p *page, a explain.Attempt) {
	var calls, notes [][]string
	for _, step := range a.Steps {
		if verb, called := strings.CutPrefix(step.Point, "Extender "); called {
			calls = append(calls, []string{step.Plugins[0], verb, fmt.Sprintf("%.1f ms", step.Milliseconds), step.Result + ": " + step.Message})
		}
	}
	for _, note := range a.Notes[:min(len(a.Notes), 2*maxRows)] {
		notes = append(notes, []string{note.Key, strings.Join(strings.Fields(note.Text), " ")})
	}
	if len(calls) > 0 {
		p.heading("EXTENDERS")
		p.table(calls)
	}
	if len(notes) > 0 {
		p.heading("NOTES OF PLUGINS")
		p.table(notes)
	}
	if rest := len(a.Notes) - len(notes); rest > 0 {
		p.line("  ... and %d more; -o json has them all", rest)
	}
}

func writeFunnel(p *page, a explain.Attempt) {
	p.heading("FILTER")
	rows := [][]string{{"All nodes", fmt.Sprint(a.NodeCount), ""}}
	for _, step := range a.Funnel {
		rows = append(rows, []string{cmp.Or(step.Plugin, "Examined"), fmt.Sprint(step.Remaining), fmt.Sprintf("%d out: %s", step.Removed, step.Summary)})
	}
	p.table(rows)
	var skipped []string
	for _, f := range a.Filters {
		if !f.Applicable {
			skipped = append(skipped, f.Plugin)
		}
	}
	writeList(p, "Not applicable", skipped)
}

func writeList(p *page, label string, names []string) {
	if len(names) > 0 {
		p.prose(2, label+": "+strings.Join(names, ", ")+".")
	}
}

func inState(a explain.Attempt, state explain.NodeState) (shown []explain.NodeResult, rest int) {
	all := slices.DeleteFunc(slices.Clone(a.Nodes), func(n explain.NodeResult) bool { return n.State != state })
	return all[:min(len(all), maxRows)], max(len(all)-maxRows, 0)
}

func writeRest(p *page, rest int) {
	if rest > 0 {
		p.line("  ... and %d more; ask about one with --node, or use -o json", rest)
	}
}

func writeRejections(p *page, a explain.Attempt) {
	nodes, rest := inState(a, explain.NodeRejected)
	for i, node := range nodes {
		if i == 0 {
			p.heading("REJECTED")
		}
		p.line("  %s: %s", node.Name, node.Plugin)
		p.prose(6, node.Detail)
		for _, plugin := range node.AlsoFails {
			p.prose(6, plugin+" would also fail: "+node.AlsoDetails[plugin])
		}
	}
	writeRest(p, rest)
}

func writeScores(p *page, a explain.Attempt) {
	if a.Scoring.Skipped != "" {
		p.heading("SCORE")
		p.prose(2, a.Scoring.Skipped)
		return
	}
	p.heading("SCORE (weighted; -o json also has raw and normalised)")
	header := []string{"Node", "Total"}
	var columns, uniform []string
	for _, plugin := range a.Scoring.Plugins {
		if plugin.Uniform {
			uniform = append(uniform, plugin.Plugin)
		} else {
			columns, header = append(columns, plugin.Plugin), append(header, fmt.Sprintf("%s x%d", plugin.Plugin, plugin.Weight))
		}
	}
	rows := [][]string{append(header, "")}
	nodes, rest := inState(a, explain.NodeScored)
	for _, node := range nodes {
		row := []string{node.Name, fmt.Sprint(*node.Total)}
		for _, plugin := range columns {
			row = append(row, fmt.Sprint(node.Scores[plugin].Weighted))
		}
		var marks []string
		if node.Chosen {
			marks = append(marks, "chosen")
		}
		if node.Tied {
			marks = append(marks, "tied")
		}
		rows = append(rows, append(row, strings.Join(marks, ", ")))
	}
	p.table(rows)
	writeRest(p, rest)
	writeList(p, "Same on every node", uniform)
	writeList(p, "Not applicable", a.Scoring.NotApplicable)
}
