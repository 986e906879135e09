package whatif

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// Layout lays the answer out for people, as tables of at most maxRows rows. The result with new nodes comes first if it
// leads, and otherwise last.
func (a *Answer) Layout(maxRows int) AnswerLayout {
	summary := a.Summary()
	layout := AnswerLayout{Title: summary.Title, Headline: a.lead(), Notes: slices.Clone(summary.Notes)}
	tables := a.result().tables()
	switch grown := summary.Grown; {
	case grown == nil:
	case grown.Leads && a.Check == nil:
		layout.Headline = phrase.Sentences(grown.Headline, grown.Today)
		for i := range tables {
			tables[i].Title += ", on today's nodes"
		}
		tables = append(grown.Tables(), tables...)
		layout.Notes = slices.Concat(grown.Notes, layout.Notes)
	default:
		layout.Headline = phrase.Sentences(layout.Headline, grown.Headline)
		tables = append(tables, LaunchTable(grown.Launches))
		layout.Notes = append(layout.Notes, grown.Notes...)
	}
	layout.Tables = summary.Shown(tables, maxRows)
	return layout
}

// lead returns the sentences that the result on today's nodes begins with.
func (a *Answer) lead() string {
	if result, hasLead := a.result().(interface{ Lead() []string }); hasLead {
		return phrase.Sentences(result.Lead()...)
	}
	return a.Summary().Headline
}

// Shown returns those of the tables that have rows, cut to maxRows and without the nodes' suffix.
func (s *AnswerSummary) Shown(tables []Table, maxRows int) []Table {
	shown := []Table{}
	for _, table := range tables {
		if len(table.Rows) == 0 {
			continue
		}
		if len(table.Rows) > maxRows {
			table.More = len(table.Rows) - maxRows
			table.Rows = table.Rows[:maxRows]
		}
		table.dropNodeSuffix(s.NodeSuffix)
		shown = append(shown, table)
	}
	return shown
}

// newTable returns a table with one row for each item. The names of the columns are separated by "|".
func newTable[T any](title, columns string, items []T, cells func(T) []string) Table {
	table := Table{Title: title, Columns: strings.Split(columns, "|")}
	for _, item := range items {
		table.Rows = append(table.Rows, cells(item))
	}
	return table
}

// maxListed is how many names a cell or a sentence lists.
const maxListed = 5

// listFirst joins the first few names, and counts the rest.
func listFirst(names []string) string {
	if more := len(names) - maxListed; more > 1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), more)
	}
	return strings.Join(names, ", ")
}

// outcomeTable returns a table of pods. It has only the columns that some pod fills.
func outcomeTable(title string, outcomes []PodOutcome) Table {
	table := newTable(title, "Pod|From|To|Why", outcomes, func(outcome PodOutcome) []string {
		if outcome.To == outcome.From {
			outcome.To = ""
		}
		return []string{outcome.Pod, outcome.From, outcome.To, outcome.Why}
	})
	for column := len(table.Columns) - 1; column > 0; column-- {
		if slices.ContainsFunc(table.Rows, func(row []string) bool { return row[column] != "" }) {
			continue
		}
		table.Columns = slices.Delete(table.Columns, column, column+1)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, column, column+1)
		}
	}
	return table
}
