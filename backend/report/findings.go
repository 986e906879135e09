package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/whatif"
)

// FindingsPage is the result of a check or an audit, ready to be written in any format.
type FindingsPage struct {
	Title, Headline string
	Findings        []whatif.Finding
	// Label returns the word that a finding's line begins with, such as FAIL.
	Label func(whatif.Finding) string
	// Workloads are those that a change names. The ones that have no finding are listed as passed.
	Workloads []whatif.WorkloadRollout
	// Remarks are sentences that belong to the result, and Notes say what was assumed.
	Remarks, Notes []string
	// MaxInText, unless it is 0, is how many findings the text lists.
	MaxInText int
}

// findingFormats has the renderer of each format.
var findingFormats = map[string]func(FindingsPage) ([]byte, error){
	"text":     FindingsPage.text,
	"markdown": FindingsPage.markdown,
	"junit":    FindingsPage.junit,
	"github":   FindingsPage.annotations,
}

// FindingFormats returns the formats that a FindingsPage can be written in, in order of name.
func FindingFormats() []string { return slices.Sorted(maps.Keys(findingFormats)) }

// Render writes the page in one of the FindingFormats.
func (p FindingsPage) Render(format string) ([]byte, error) { return findingFormats[format](p) }

// CheckPage lays out the result of a check.
func CheckPage(check *whatif.ChangeCheck) FindingsPage {
	page := FindingsPage{
		Title:     check.Title,
		Headline:  check.Headline,
		Findings:  check.Findings,
		Label:     checkLabel,
		Workloads: check.Workloads,
		Notes:     check.Notes,
	}
	if check.Room.Message != "" {
		page.Remarks = append(page.Remarks, check.Room.Message)
	}
	if grown := check.Grown; grown != nil {
		page.Remarks = append(page.Remarks, grown.Headline)
		page.Notes = slices.Concat(page.Notes, grown.Notes)
	}
	// The cost of the autoscaler's nodes has been said.
	if cost := check.Cost; cost != nil && (check.Grown == nil || cost.Amount != check.Grown.Cost.Amount) {
		page.Remarks = append(page.Remarks, "The change alters the nodes. "+cost.Message)
		if !slices.Contains(page.Notes, cost.Source) {
			page.Notes = append(slices.Clip(page.Notes), cost.Source)
		}
	}
	dependsOnTies := slices.ContainsFunc(check.Findings, func(f whatif.Finding) bool { return f.DependsOnTies })
	if check.Seeds > 1 && !dependsOnTies && len(check.WorkloadsThatAre(whatif.RollsOut, whatif.Stuck)) > 0 {
		page.Remarks = append(page.Remarks,
			fmt.Sprintf("The result is the same for %d ways of breaking ties between nodes.", check.Seeds))
	}
	return page
}

func checkLabel(finding whatif.Finding) string {
	switch {
	case finding.Code == whatif.CodeNotJudged:
		return "UNKNOWN"
	case finding.Fails:
		return "FAIL"
	default:
		return "WARN"
	}
}

// passed returns the workloads that are not stuck, and have no finding of a check's own.
func (p FindingsPage) passed() []whatif.WorkloadRollout {
	return slices.DeleteFunc(slices.Clone(p.Workloads), func(w whatif.WorkloadRollout) bool {
		return slices.ContainsFunc(p.Findings, func(f whatif.Finding) bool {
			isOwn := f.Fails || slices.Contains(whatif.CheckCodes(), f.Code)
			return isOwn && f.Namespace == w.Namespace && f.Workload == w.Workload
		})
	})
}

// changedAndPassed returns those of the passed workloads that the change does anything to.
func (p FindingsPage) changedAndPassed() []whatif.WorkloadRollout {
	return slices.DeleteFunc(p.passed(), func(w whatif.WorkloadRollout) bool { return w.Result == whatif.Unchanged })
}

// whereIs reads like "namespace shop, web.yaml:12". It is empty for a finding that has neither.
func whereIs(finding whatif.Finding) string {
	var parts []string
	if finding.Namespace != "" {
		parts = append(parts, "namespace "+finding.Namespace)
	}
	if finding.File != "" {
		parts = append(parts, whatif.Place{File: finding.File, Line: finding.Line}.String())
	}
	return strings.Join(parts, ", ")
}

// fixSentences gives a finding's fix with its risk and its main effect. It is empty if there is no fix.
func fixSentences(finding whatif.Finding) string {
	fix := finding.Fix
	if fix == nil {
		return ""
	}
	lead := "Fix, not tested"
	if fix.Tested {
		lead = "Tested fix"
	}
	effect := ""
	if len(fix.Effects) > 0 {
		effect = fix.Effects[0]
	}
	return phrase.Sentences(fmt.Sprintf("%s (%s risk): %s.", lead, fix.Risk, fix.Title), effect)
}

// subjectOf names what a finding is about, as in "shop/Deployment web".
func subjectOf(namespace, workload string) string {
	return strings.TrimPrefix(namespace+"/"+cmp.Or(workload, "cluster"), "/")
}
