package report

import (
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/whatif"
)

// causeLacksLabel is the cause of a pool whose nodes a pod does not select, which is seldom worth a line.
const causeLacksLabel = "pool-lacks-label"

// AutoscaleText returns the new nodes, and for each other pod the reason of every pool, in tables of at most maxRows.
func AutoscaleText(result *whatif.AutoscaleResult, maxRows int) string {
	var p plaintext.Page
	p.Line("%s\n", result.Title)
	p.Paragraph(0, result.Headline)
	launches := whatif.LaunchTable(result.Launches)
	launches.Columns = append(launches.Columns, "For")
	for i, launch := range result.Launches {
		launches.Rows[i] = append(launches.Rows[i], phrase.List(launch.Workloads))
	}
	writeTables(&p, result.Shown([]whatif.Table{launches}, maxRows))

	unhelped := whatif.UnhelpedTable(result.Unhelped)
	firsts := whatif.FirstsOf(result.Unhelped)
	for i, row := range unhelped.Rows {
		row[1] = phrase.Sentences(row[1], otherPoolsSentences(firsts[i]))
	}
	writeTables(&p, result.Shown([]whatif.Table{unhelped, whatif.DisagreementTable(result.Disagreements)}, maxRows))
	p.List("NOTES", result.Notes)
	return p.String()
}

// otherPoolsSentences give the reasons of the pools that a pod's Why leaves out.
func otherPoolsSentences(pod whatif.UnhelpedPod) string {
	var sentences, unselected []string
	for i, refusal := range pod.Pools {
		switch {
		case pod.Cause == causeLacksLabel:
		case refusal.Cause == causeLacksLabel:
			unselected = append(unselected, refusal.Pool)
		case i > 0 && !containsSentence(append(sentences, pod.Why), refusal.Why):
			sentences = append(sentences, refusal.Why)
		}
	}
	if len(unselected) > 0 {
		sentences = append(sentences,
			"The pod does not select the nodes of "+phrase.Agree(len(unselected), "pool ", "pools ")+phrase.List(unselected)+".")
	}
	return phrase.Sentences(sentences...)
}

func containsSentence(texts []string, sentence string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, sentence) })
}

// ConsolidateText returns the actions, and then each reason for which nodes stay, with its fix. It shows at most
// maxRows of each.
func ConsolidateText(result *whatif.ConsolidateResult, maxRows int) string {
	var p plaintext.Page
	p.Line("%s\n", result.Title)
	for _, paragraph := range result.Lead() {
		p.Paragraph(0, paragraph)
	}
	writeTables(&p, result.Shown(result.MainTables(), maxRows))
	if len(result.Blockers) > 0 {
		p.Heading("WHY NODES STAY (those that a fix saves the most on first)")
	}
	for i, blocker := range result.Blockers {
		if i == maxRows {
			p.Line("  ... and %d more reasons; whatif -o json has them all", len(result.Blockers)-i)
			break
		}
		nodes := phrase.List(lists.Map(blocker.Nodes, func(node string) string {
			return strings.TrimSuffix(node, result.NodeSuffix)
		}))
		if blocker.NodeCost.Unpriced < len(blocker.Nodes) {
			nodes += " (" + blocker.NodeCost.Amount + ")"
		}
		p.Paragraph(2, nodes)
		p.Paragraph(6, blocker.Why)
		if blocker.Fix > 0 {
			fix := result.Fixes[blocker.Fix-1]
			writeFix(&p, 4, blocker.Fix, fix)
		}
	}
	p.List("NOTES", result.Notes)
	return p.String()
}

// GrownText returns an answer whose result with new nodes leads. Of the result on today's nodes it has only the lead.
func GrownText(answer *whatif.Answer, maxRows int) string {
	summary := answer.Summary()
	grown := summary.Grown
	var p plaintext.Page
	p.Line("%s\n", summary.Title)
	p.Paragraph(0, grown.Headline)
	p.Line("")
	p.Paragraph(0, answer.LeadOnTodaysNodes()+" Add --no-autoscale for that answer in full.")
	writeWorkloads(&p, grown.Workloads, maxRows)
	rest := *grown
	rest.Workloads = nil
	if len(grown.Workloads) > 0 {
		rest.Unhelped = nil
	}
	writeTables(&p, summary.Shown(rest.Tables(), maxRows))
	if drain := answer.Drain; drain != nil && grown.Blocked > 0 {
		writeDrainFixes(&p, drain.Fixes)
		writeTables(&p, (&whatif.Answer{Drain: &whatif.DrainResult{
			AnswerSummary: whatif.AnswerSummary{NodeSuffix: summary.NodeSuffix},
			Blocked:       drain.Blocked,
		}}).Layout(maxRows).Tables)
	}
	p.List("NOTES", slices.Concat(grown.Notes, summary.Notes))
	return p.String()
}

// withGrownNotes returns the summary without its result with new nodes, and with the notes of that.
func withGrownNotes(summary whatif.AnswerSummary) whatif.AnswerSummary {
	if summary.Grown != nil {
		summary.Notes = slices.Concat(summary.Notes, summary.Grown.Notes)
		summary.Grown = nil
	}
	return summary
}
