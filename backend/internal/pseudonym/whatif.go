package pseudonym

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
)

// nameColumns are the columns of a finding's tables that hold only names.
var nameColumns = sets.New("Pod", "From", "To", "Node", "Zone")

// RegisterNamesInFinding registers the names in a finding's tables, which may be of things that the cluster never had.
func (r *Replacer) RegisterNamesInFinding(finding whatif.AnswerLayout) {
	for _, table := range finding.Tables {
		for _, row := range table.Rows {
			for i := range min(len(row), len(table.Columns)) {
				if nameColumns.Has(table.Columns[i]) {
					r.Register(namePrefix, row[i])
				}
			}
		}
	}
}

// Finding returns a copy of a what-if's kept answer, with pseudonyms.
// It copies only the fields that it knows, so that a new field cannot give a name away.
func (r *Replacer) Finding(finding whatif.AnswerLayout) whatif.AnswerLayout {
	return whatif.AnswerLayout{
		ID:       finding.ID,
		Title:    r.Prose(finding.Title),
		Headline: r.Prose(finding.Headline),
		Notes:    r.Sentences(finding.Notes),
		Tables:   lists.Map(finding.Tables, r.table),
	}
}

func (r *Replacer) table(table whatif.Table) whatif.Table {
	return whatif.Table{
		Title:   r.Prose(table.Title),
		Columns: r.Sentences(table.Columns),
		Rows:    lists.Map(table.Rows, r.Sentences),
		More:    table.More,
	}
}

// Fixes returns a copy of a pod's fixes, with pseudonyms. Like Finding, it copies only the fields that it knows.
func (r *Replacer) Fixes(result *whatif.FixesResult) *whatif.FixesResult {
	return &whatif.FixesResult{
		AnswerSummary: whatif.AnswerSummary{
			Title:    r.Prose(result.Title),
			Headline: r.Prose(result.Headline),
			Notes:    r.Sentences(result.Notes),
			Manifest: r.manifest(result.Manifest),
		},
		Fixes:      lists.Map(result.Fixes, r.fix),
		Autoscaler: r.Prose(result.Autoscaler),
	}
}

func (r *Replacer) fix(fix whatif.Fix) whatif.Fix {
	return whatif.Fix{
		Title:       r.Prose(fix.Title),
		Risk:        knownRisk(fix.Risk),
		Tested:      fix.Tested,
		Where:       r.Prose(fix.Where),
		Places:      fix.Places,
		Of:          fix.Of,
		Nodes:       lists.Map(fix.Nodes, r.Names),
		Effects:     r.Sentences(fix.Effects),
		Deletes:     lists.Map(fix.Deletes, r.Names),
		Changes:     lists.Map(fix.Changes, r.change),
		MoreChanges: fix.MoreChanges,
		Manifest:    r.manifest(fix.Manifest),
		Commands:    r.commands(fix.Commands),
	}
}

// knownRisk returns the risk if it is one of the levels. A custom scheduler binary could have put any text there.
func knownRisk(risk model.Risk) model.Risk {
	if risk.Rank() < 0 {
		return ""
	}
	return risk
}

func (r *Replacer) change(change model.Change) model.Change {
	return model.Change{
		Verb:      change.Verb,
		Kind:      r.Kind(change.Kind),
		Namespace: r.Names(change.Namespace),
		Name:      r.Names(change.Name),
		Note:      r.Prose(change.Note),
		Diff:      r.diff(change.Diff),
	}
}
