package report

import (
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/whatif"
)

// These causes of a pool's refusal get no line of their own.
const (
	causeDisagreement = "scheduler-disagrees"
	causeLacksLabel   = "pool-lacks-label"
	causeTainted      = "pool-tainted"
)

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

	// A disagreement has a table of its own.
	unhelped := lists.Filter(result.Unhelped, func(pod whatif.UnhelpedPod) bool { return pod.Cause != causeDisagreement })
	writeUnhelped(&p, unhelped, result.NodeSuffix, maxRows)
	writeTables(&p, result.Shown([]whatif.Table{whatif.DisagreementTable(result.Disagreements)}, maxRows))
	p.List("NOTES", result.Notes)
	return p.String()
}

// writeUnhelped writes why no pool helps each workload's pods, and below that the reasons of the other pools.
func writeUnhelped(p *plaintext.Page, pods []whatif.UnhelpedPod, nodeSuffix string, maxRows int) {
	table := whatif.UnhelpedTable(pods)
	if len(table.Rows) > 0 {
		p.Heading("NO POOL HELPS")
	}
	for i, first := range whatif.FirstsOf(pods) {
		if i == maxRows {
			p.Line("  ... and %d more; whatif -o json has them all", len(table.Rows)-i)
			break
		}
		p.Paragraph(2, table.Rows[i][0])
		for _, reason := range append([]string{first.Why}, otherPoolsReasons(first)...) {
			p.Paragraph(6, strings.ReplaceAll(reason, nodeSuffix, ""))
		}
	}
}

// otherPoolsReasons give the reasons of the pools that a pod's Why leaves out. The pools whose taints or labels keep
// the pod off are named together.
func otherPoolsReasons(pod whatif.UnhelpedPod) []string {
	var reasons, tainted, unselected []string
	for i, refusal := range pod.Pools {
		isSaid := i == 0 || strings.Contains(pod.Why, refusal.Why) || slices.Contains(reasons, refusal.Why)
		switch {
		case isSaid, pod.Cause == causeLacksLabel:
		case refusal.Cause == causeLacksLabel:
			unselected = append(unselected, refusal.Pool)
		case refusal.Cause == causeTainted:
			tainted = append(tainted, refusal.Pool)
		default:
			reasons = append(reasons, refusal.Why)
		}
	}
	name := func(pools []string) string { return phrase.Agree(len(pools), "pool ", "pools ") + phrase.Every(pools) }
	if len(tainted) > 0 {
		reasons = append(reasons, "The pod does not tolerate the taints of "+name(tainted)+".")
	}
	if len(unselected) > 0 {
		reasons = append(reasons, "The pod does not select the nodes of "+name(unselected)+".")
	}
	return reasons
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
		p.Heading("WHY NODES STAY (largest saving first)")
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
		p.Paragraph(6, phrase.Sentences(blocker.Why, blocker.Tried))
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
	writeGrownLead(&p, grown)
	writeTables(&p, summary.Shown([]whatif.Table{whatif.LaunchTable(grown.Launches)}, maxRows))
	if answer.Upgrade != nil {
		stuck := &whatif.UpgradeResult{AnswerSummary: *summary, Obstacles: grown.Obstacles, Fixes: grown.Fixes}
		writeObstacles(&p, stuck, maxRows)
	} else {
		writeTables(&p, summary.Shown((&whatif.Grown{Held: grown.Held}).Tables(), maxRows))
	}
	writeWorkloads(&p, grown.Workloads, maxRows)
	rest := whatif.Grown{Disagreements: grown.Disagreements}
	if len(grown.Workloads) == 0 {
		rest.Unhelped = grown.Unhelped
	}
	writeTables(&p, summary.Shown(rest.Tables(), maxRows))
	if answer.Upgrade == nil {
		writeDrainFixes(&p, grown.Fixes)
	}
	p.List("NOTES", slices.Concat(grown.Notes, summary.Notes))
	return p.String()
}

func writeGrownLead(p *plaintext.Page, grown *whatif.Grown) {
	p.Paragraph(0, grown.Headline)
	p.Line("")
	p.Paragraph(0, grown.Today+" --no-autoscale gives that answer in full.")
}

// withGrownNotes returns the summary without its result with new nodes, and with the notes of that.
func withGrownNotes(summary whatif.AnswerSummary) whatif.AnswerSummary {
	if summary.Grown != nil {
		summary.Notes = slices.Concat(summary.Notes, summary.Grown.Notes)
		summary.Grown = nil
	}
	return summary
}
