package report

import (
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/whatif"
)

// AnswerText returns the answer to a what-if as the text report writes it.
func AnswerText(finding whatif.AnswerLayout) string {
	var p plaintext.Page
	p.Line("%s\n", finding.Title)
	writeAnswerBody(&p, finding)
	return p.String()
}

// writeAnswerBody writes all of the answer to a what-if but its title.
func writeAnswerBody(p *plaintext.Page, finding whatif.AnswerLayout) {
	p.Paragraph(0, finding.Headline)
	writeTablesAndNotes(p, finding)
}

func writeTablesAndNotes(p *plaintext.Page, finding whatif.AnswerLayout) {
	writeTables(p, finding.Tables)
	p.List("NOTES", finding.Notes)
}

func writeTables(p *plaintext.Page, tables []whatif.Table) {
	for _, table := range tables {
		p.Heading("%s", strings.ToUpper(table.Title))
		if endsInSentences(table) {
			writeRowsWithSentences(p, table)
		} else {
			p.Table(append([][]string{table.Columns}, table.Rows...))
		}
		if table.More > 0 {
			p.Line("  ... and %d more; whatif -o json has them all", table.More)
		}
	}
}

// endsInSentences reports whether the table's last column holds sentences, which are too long to align.
func endsInSentences(table whatif.Table) bool {
	last := len(table.Columns) - 1
	return slices.ContainsFunc(table.Rows, func(row []string) bool { return strings.HasSuffix(row[last], ".") })
}

// writeRowsWithSentences writes each row as a line, with its last column as a paragraph below.
// Rows in a run that have the same paragraph get it once, after the last of them.
func writeRowsWithSentences(p *plaintext.Page, table whatif.Table) {
	last := len(table.Columns) - 1
	for i, row := range table.Rows {
		line := row[0]
		for j := 1; j < last; j++ {
			if row[j] != "" {
				line += "  " + strings.ToLower(table.Columns[j]) + " " + row[j]
			}
		}
		p.Line("  %s", line)
		sameAsNext := i+1 < len(table.Rows) && table.Rows[i+1][last] == row[last]
		if row[last] != "" && !sameAsNext {
			p.Paragraph(6, row[last])
		}
	}
}
