package whatif

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/problem"
)

// FailOnNothing is the value of --fail-on with which no finding fails.
const FailOnNothing = "none"

// CheckCodes returns the codes of a check's own findings. All of them fail by default.
func CheckCodes() []string {
	return []string{CodeStuckRollout, CodeNewPending, CodeNeverCreated, CodePreemption, CodeDrainBlocked, CodeNotJudged}
}

// ValidateFailOn refuses a list for Judge that has anything but codes of findings, or FailOnNothing.
func ValidateFailOn(codes []string) error {
	known := slices.Concat(CheckCodes(), AuditCodes(), []string{CodeWaitsForNode, FailOnNothing})
	if len(codes) == 0 {
		return problem.Invalid("--fail-on is empty; give codes, or %s", FailOnNothing)
	}
	for _, code := range codes {
		if !slices.Contains(known, code) {
			hint := cmp.Or(problem.DidYouMean(code, known), "; the codes are "+strings.Join(known, ", "))
			return problem.Invalid("--fail-on has no code %q%s", code, hint)
		}
	}
	return nil
}

// Judge has the findings with those codes fail. It puts the failures first, and sets OK and the Headline.
func (r *ChangeCheck) Judge(failOn []string) {
	var failures, warnings, notJudged int
	for i := range r.Findings {
		finding := &r.Findings[i]
		finding.Fails = slices.ContainsFunc(failOn, finding.HasCode)
		switch {
		case finding.Code == CodeNotJudged:
			notJudged++
		case finding.Fails:
			failures++
		default:
			warnings++
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(a.urgency()-b.urgency(), a.Severity.Rank()-b.Severity.Rank())
	})
	r.OK = failures == 0 && notJudged == 0
	r.Headline = phrase.Sentences(checkVerdict(failures, warnings, notJudged), r.whatIsLeftAlone())
}

// urgency orders the findings: failures, then what was not judged, and then warnings.
func (f Finding) urgency() int {
	switch {
	case f.Code == CodeNotJudged:
		return 1
	case f.Fails:
		return 0
	default:
		return 2
	}
}

func checkVerdict(failures, warnings, notJudged int) string {
	var sentences []string
	switch {
	case failures > 0 && warnings > 0:
		sentences = append(sentences,
			fmt.Sprintf("The change has %s and %s.", phrase.Count(failures, "failure"), phrase.Count(warnings, "warning")))
	case failures > 0:
		sentences = append(sentences, fmt.Sprintf("The change has %s.", phrase.Count(failures, "failure")))
	case warnings > 0:
		sentences = append(sentences, fmt.Sprintf("The change has %s.", phrase.Count(warnings, "warning")))
	case notJudged == 0:
		return "The change makes nothing worse."
	}
	if notJudged > 0 {
		sentences = append(sentences, fmt.Sprintf("%s of the change could not be judged.", phrase.Count(notJudged, "part")))
	}
	return phrase.Sentences(sentences...)
}

// whatIsLeftAlone counts the workloads that are unchanged, and the pods that were Pending before.
func (r *ChangeCheck) whatIsLeftAlone() string {
	var sentences []string
	if n := len(r.WorkloadsThatAre(Unchanged)); n > 0 {
		sentences = append(sentences, phrase.Count(n, "workload")+phrase.Agree(n, " is", " are")+" unchanged.")
	}
	if n := r.PendingBefore; n > 0 {
		sentences = append(sentences, phrase.Count(n, "pod")+phrase.Agree(n, " was", " were")+" Pending before.")
	}
	return phrase.Sentences(sentences...)
}

// WorkloadsThatAre returns the workloads that have one of the results.
func (r *ChangeCheck) WorkloadsThatAre(results ...RolloutOutcome) []WorkloadRollout {
	return slices.DeleteFunc(slices.Clone(r.Workloads), func(w WorkloadRollout) bool {
		return !slices.Contains(results, w.Result)
	})
}

func (r *ChangeCheck) tables() []Table {
	changed := r.WorkloadsThatAre(RollsOut, Stuck, Removed)
	var room []string
	if r.Room.Message != "" {
		room = append(room, r.Room.Message)
	}
	return []Table{
		findingTable(r.Findings),
		newTable("Workloads", "Namespace|Result", changed, func(w WorkloadRollout) []string {
			return []string{w.Namespace, w.Message}
		}),
		newTable("Room", "Requests", room, func(message string) []string { return []string{message} }),
	}
}

func findingTable(findings []Finding) Table {
	return newTable("Findings", "Severity|Code|Namespace|Finding|Fix", findings, func(f Finding) []string {
		fix := ""
		if f.Fix != nil {
			fix = f.Fix.Title + " (" + f.Fix.Label() + ")"
		}
		return []string{string(f.Severity), f.Code, f.Namespace, phrase.Sentences(f.Message, f.Why), fix}
	})
}

// String reads like "web.yaml:12".
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}
