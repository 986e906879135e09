package text

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Pending writes a summary, the first groups with their headlines and fixes, a count of the others, and the caveats.
func Pending(pending *query.Pending, limit int) string {
	var p plaintext.Page
	p.Paragraph(0, joinNonEmpty(" ", pendingSummary(pending), pendingSource(pending)))
	writeGroups(&p, pending, limit, "-n narrows the list, and --limit 0 shows it all.")
	p.List("CAVEATS", pending.Caveats)
	return p.String()
}

// NextCommand writes what a command is for, and then the command on a line of its own.
func NextCommand(purpose, command string) string {
	var p plaintext.Page
	p.Heading("%s:", purpose)
	p.Line("  %s", command)
	return p.String()
}

// pendingSummary counts the pods that lack a node.
func pendingSummary(pending *query.Pending) string {
	var waiting, neverCreated int
	for _, group := range pending.Groups {
		if group.NeverCreated {
			neverCreated += group.Pods
		} else {
			waiting += group.Pods
		}
	}
	summary := "No pod is Pending"
	if waiting > 0 {
		summary = countWithVerb(waiting, "is", "are") + " Pending"
	}
	if pending.Namespace != "" {
		summary += " in namespace " + pending.Namespace
	}
	if neverCreated > 0 {
		summary += ", and " + countWithVerb(neverCreated, "was", "were") + " never created"
	}
	if pending.Origin != nil && pending.Origin.Partial {
		return summary + ". Only a part of the cluster was read."
	}
	return summary + "."
}

// countWithVerb reads like "1 pod is" or "2 pods are".
func countWithVerb(pods int, singular, plural string) string {
	if pods == 1 {
		return "1 pod " + singular
	}
	return count(pods, "pod") + " " + plural
}

// pendingSource says which cluster the list is of, and of what time.
func pendingSource(pending *query.Pending) string {
	origin := pending.Origin
	if origin == nil || pending.Mode != model.ModeFrozen {
		return "This is the session " + pending.Session + "."
	}
	taken := model.ParseTimestamp(origin.Taken).UTC().Format(time.DateTime)
	source := "the context " + origin.Name
	if origin.Server == "" {
		source = cmp.Or(origin.Name, "a dump")
	}
	return fmt.Sprintf("This is %s as it was at %s UTC.", source, taken)
}

// writeGroups writes the first groups, and counts the others and the stuck pods. forMore says how to see the others.
func writeGroups(p *plaintext.Page, pending *query.Pending, limit int, forMore string) {
	shown := pending.Groups[:min(len(pending.Groups), limit)]
	searched := len(pending.Groups) - pending.Unfixed
	var priceSources []string
	for i, group := range shown {
		p.Heading("%s", groupTitle(group))
		p.Paragraph(2, group.Headline)
		switch {
		case group.Fix != nil && group.Fix.Cost != nil && strings.Contains(group.Headline, group.Fix.Title):
			// The headline has already said what the autoscaler would launch.
			wait := *group.Fix
			wait.Title = "Wait for the autoscaler"
			p.Paragraph(2, fixSentences(wait)+" "+wait.Cost.Message)
			priceSources = append(priceSources, strings.SplitAfter(wait.Cost.Source+" ", ". ")...)
		case group.Fix != nil:
			p.Paragraph(2, fixSentences(*group.Fix))
		case i < searched && !group.NeverCreated && !needsNoFix(group.Cause):
			p.Paragraph(2, "No fix was found.")
		}
	}
	if len(priceSources) > 0 {
		p.Line("")
		p.Paragraph(0, strings.TrimSpace(strings.Join(withoutRepeats(priceSources), "")))
	}
	if others := pending.Groups[len(shown):]; len(others) > 0 {
		p.Line("")
		p.Paragraph(0, joinNonEmpty(" ", describeOthers(others), forMore))
	}
	if stuck := pending.Stuck; len(stuck) > 0 {
		p.Line("")
		p.Paragraph(0, fmt.Sprintf("%s a node, but cannot start or cannot leave: %s.",
			countWithVerb(len(stuck), "has", "have"), joinNonEmpty(" and ", stuck[0], countIfAny(len(stuck)-1, "more"))))
	}
}

func withoutRepeats(sentences []string) []string {
	var distinct []string
	for _, sentence := range sentences {
		if !slices.Contains(distinct, sentence) {
			distinct = append(distinct, sentence)
		}
	}
	return distinct
}

// needsNoFix reports whether the scheduler has found a place for a pod that is Pending for that cause.
func needsNoFix(cause explain.Cause) bool {
	return cause == explain.CauseFits || cause == explain.CausePreempting
}

// groupTitle reads like "Deployment shop/web: 2 pods". It names the pod if the headline is about that one alone.
func groupTitle(group query.PendingGroup) string {
	kind, name, isWorkload := strings.Cut(group.Workload, " ")
	title := Subject(kind, group.Namespace, name) + ": "
	switch {
	case !isWorkload:
		return Subject("Pod", group.Namespace, group.Pod)
	case group.NeverCreated:
		return title + count(group.Pods, "pod") + " never created"
	case group.Pods == 1:
		return title + "pod " + group.Pod
	case group.Varies:
		return title + count(group.Pods, "pod") + ", such as " + group.Pod
	default:
		return title + count(group.Pods, "pod")
	}
}

// fixSentences gives a fix with its risk. It adds the worst harm of a high risk, and says if only some pods are helped.
func fixSentences(fix whatif.Fix) string {
	sentences := fmt.Sprintf("Fix (%s): %s.", fix.Label(), strings.TrimSuffix(fix.Title, "."))
	if fix.Tested && fix.Places < fix.Of {
		sentences += fmt.Sprintf(" That places %d of %s.", fix.Places, count(fix.Of, "pod"))
	}
	if fix.Risk == model.RiskHigh && len(fix.Effects) > 0 {
		sentences += " " + fix.Effects[0]
	}
	return sentences
}

// describeOthers counts the groups that are not shown, and their pods by cause.
func describeOthers(groups []query.PendingGroup) string {
	pods := map[explain.Cause]int{}
	for _, group := range groups {
		pods[group.Cause] += group.Pods
	}
	mostPodsFirst := func(a, b explain.Cause) int { return cmp.Or(pods[b]-pods[a], cmp.Compare(a, b)) }
	var counts []string
	for _, cause := range slices.SortedFunc(maps.Keys(pods), mostPodsFirst) {
		counts = append(counts, fmt.Sprintf("%s (%s)", cause, count(pods[cause], "pod")))
	}
	return fmt.Sprintf("... and %s: %s.", count(len(groups), "more group"), strings.Join(counts, ", "))
}
