package report

import (
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxPodRows is the most pods that the answer to a drain lists without being asked to.
const maxPodRows = 15

// DrainText returns the answer to a drain: what happens to the workloads, its fixes with their commands, and then the
// pods, in tables of at most maxRows rows. Of many pods it lists only the blocked ones, unless allPods is set.
func DrainText(drain *whatif.DrainResult, maxRows int, allPods bool) string {
	var p plaintext.Page
	p.Line("%s\n", drain.Title)
	for _, paragraph := range drain.Lead() {
		p.Paragraph(0, paragraph)
	}
	if grown := drain.Grown; grown != nil && grown.Leads {
		p.Paragraph(0, "That is on today's nodes alone. Once the pools have grown: "+grown.Headline)
	} else if grown != nil {
		p.Paragraph(0, grown.Headline)
	}
	writeWorkloads(&p, drain.Workloads, maxRows)
	writeDrainFixes(&p, drain.Fixes)

	pods := *drain
	pods.Fixes = nil
	pods.Workloads = nil
	if !allPods && len(drain.Moved)+len(drain.Stranded)+len(drain.Lost)+len(drain.Preempted) > maxPodRows {
		pods = whatif.DrainResult{Blocked: drain.Blocked}
		p.Line("\nAdd --pods to list each pod.")
	}
	pods.AnswerSummary = withGrownNotes(drain.AnswerSummary)
	writeTablesAndNotes(&p, (&whatif.Answer{Drain: &pods}).Layout(maxRows))
	return p.String()
}

func writeDrainFixes(p *plaintext.Page, fixes []whatif.Fix) {
	if len(fixes) > 0 {
		p.Heading(fixesHeading)
	}
	for i, fix := range fixes {
		// A drain's fix begins with its harm, and not with where the pods go.
		writeFixTitle(p, 0, i+1, fix)
		p.Paragraph(5, phrase.Sentences(fix.Effects...))
		p.Verbatim(7, fix.Commands)
	}
}
