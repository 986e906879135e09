package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/whatif"
)

// writeWorkloads writes at most maxRows of the workloads that suffer, and one line on those that recover.
func writeWorkloads(p *plaintext.Page, workloads []whatif.WorkloadImpact, maxRows int) {
	// Workloads with the same impact and the same sentences go together, so that those are written once.
	workloads = slices.SortedStableFunc(slices.Values(workloads), func(a, b whatif.WorkloadImpact) int {
		return cmp.Or(whatif.RankOf(a.Impact, a.IsJob)-whatif.RankOf(b.Impact, b.IsJob), cmp.Compare(a.Why, b.Why))
	})
	table := whatif.ImpactTable(workloads)
	if len(table.Rows) == 0 {
		return
	}
	table.More = max(len(table.Rows)-maxRows, 0)
	table.Rows = table.Rows[:len(table.Rows)-table.More]
	writeAlignedWithSentences(p, table, 1, lastCells(table, ""))
	if recovering := whatif.WithImpact(workloads, whatif.ImpactRecovers); len(recovering) > 0 {
		names := lists.Map(recovering, whatif.NamerOf(workloads))
		p.Paragraph(2, phrase.List(names)+phrase.Agree(len(names), " recovers.", " recover."))
	}
}

// lastCells returns the last cell of each row, after a label.
func lastCells(table whatif.Table, label string) []string {
	return lists.Map(table.Rows, func(row []string) string { return phrase.Sentences(label, row[len(row)-1]) })
}

// writeAlignedWithSentences writes a table without its last few columns, and with sentences below each row instead.
// Rows in a run that have the same sentences get them once, after the last of them.
func writeAlignedWithSentences(p *plaintext.Page, table whatif.Table, sentenceColumns int, sentences []string) {
	aligned := len(table.Columns) - sentenceColumns
	rows := append([][]string{table.Columns}, table.Rows...)
	lines := strings.Split(plaintext.Table(lists.Map(rows, func(row []string) []string { return row[:aligned] })), "\n")
	sentencesOf := func(row int) string { return sentences[row-1] }
	p.Heading("%s", strings.ToUpper(table.Title))
	for i := range rows {
		p.Line("%s", lines[i])
		if i > 0 && sentencesOf(i) != "" && (i+1 == len(rows) || sentencesOf(i+1) != sentencesOf(i)) {
			p.Paragraph(6, sentencesOf(i))
		}
	}
	if table.More > 0 {
		p.Line("  ... and %d more; whatif -o json has them all", table.More)
	}
}

// SweepText returns the answer to a sweep: the workloads that suffer, and then the places, in tables of at most maxRows
// rows. If the pools grow, the tables are those with new nodes.
func SweepText(sweep *whatif.SweepResult, maxRows int) string {
	var p plaintext.Page
	p.Line("%s\n", sweep.Title)
	if grown := sweep.Grown; grown != nil {
		writeGrownLead(&p, grown)
		sweep = &whatif.SweepResult{AnswerSummary: withGrownNotes(sweep.AnswerSummary), SweepRisks: *grown.Sweep}
	} else {
		p.Paragraph(0, phrase.Sentences(sweep.Lead()...))
	}
	layout := (&whatif.Answer{Sweep: sweep}).Layout(maxRows)
	nextTable := func() whatif.Table {
		table := layout.Tables[0]
		layout.Tables = layout.Tables[1:]
		return table
	}
	if len(sweep.Workloads) > 0 {
		table := nextTable()
		writeAlignedWithSentences(&p, table, 2, sweptSentences(sweep.Workloads[:len(table.Rows)], sweep.NodeSuffix))
	}
	if len(sweep.Critical) > 0 {
		table := nextTable()
		writeAlignedWithSentences(&p, table, 1, lastCells(table, "Affected:"))
	}
	if len(sweep.CriticalPools) > 0 {
		table := nextTable()
		writeAlignedWithSentences(&p, table, 1, lastCells(table, "Worst:"))
	}
	writeTablesAndNotes(&p, layout)
	return p.String()
}

// sweptSentences say for each workload where and why it suffers. Neighbours that agree on both get the same sentences.
func sweptSentences(workloads []whatif.SweptWorkload, nodeSuffix string) []string {
	agree := func(i, j int) bool {
		return j >= 0 && j < len(workloads) && workloads[i].Why == workloads[j].Why &&
			slices.Equal(workloads[i].Places, workloads[j].Places)
	}
	sentences := make([]string, len(workloads))
	for i, w := range workloads {
		places := lists.Map(w.Places, func(place string) string { return strings.TrimSuffix(place, nodeSuffix) })
		text := strings.ReplaceAll(w.Why, nodeSuffix, "")
		if !strings.Contains(text, " on "+places[0]+".") {
			text = "Without " + places[0] + ": " + text
		}
		subject := "It has"
		if agree(i, i-1) || agree(i, i+1) {
			subject = "Each of these workloads has"
		}
		if len(places) > 1 {
			text += " " + subject + " the same impact without " + phrase.List(places[1:]) + "."
		}
		sentences[i] = text
	}
	return sentences
}
