package audit

import (
	"fmt"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file checks a finding again with an auditor whose pools grow.

// LackingNodes returns the findings that are about a pod with no node, which a new node may help.
func LackingNodes(findings []*Finding) []*Finding {
	return lists.Filter(findings, func(f *Finding) bool { return f.lacksNode && registry[f.Code].waits != "" })
}

// IsGone reports whether the auditor does not have the finding. It leaves the simulator as the check's last trial has.
func (a *Auditor) IsGone(f *Finding) bool { return registry[f.Code].ofWorkload(a, f.about) == nil }

// CheckAgain rewrites a finding so that it leads with the result once the pools have grown. If new nodes mend it, it
// stays with a low severity. Launches returns the sentences on those nodes, given the lost zone or "".
func (a *Auditor) CheckAgain(f *Finding, launches func(zone string) string) {
	defer a.restart(a.seed)
	c := registry[f.Code]
	today := "On today's nodes alone: " + f.Message
	again := c.ofWorkload(a, f.about)
	if again == nil {
		f.Message = fmt.Sprintf(c.waits, f.Workload)
		f.Why = phrase.Sentences(launches(f.lostZone), today)
		f.Severity = whatif.SeverityLow
		f.WaitsForNode = true
		f.GetsNoPod = ""
		f.covers = nil
		return
	}
	if again.Message != f.Message {
		again.Why = phrase.Sentences(again.Why, today)
	}
	again.Code, again.Namespace, again.Workload, again.about = f.Code, f.Namespace, f.Workload, f.about
	*f = *again
}
