package report

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
)

// summaryTerms ends a summary. It ties the summary's plain words to those of the engineers who act on it.
const summaryTerms = "A service is a Kubernetes workload, a copy is one of its pods, and a machine is a node. " +
	"A zone is a data centre. Schedlab found the risks in a simulation, and changed nothing in the cluster."

// Risks are what a report's summary is made from, besides the report itself.
type Risks struct {
	// Audit is of the whole cluster. It is nil if the audit was not run, or if it failed.
	Audit       *whatif.AuditResult
	AuditFailed bool
	// Namespace, unless it is empty, limits the summary to the risks of that namespace.
	Namespace string
	// Spending is nil if no node has a known price, and in the summary of a namespace.
	Spending *Spending
}

func (r Risks) includes(namespace string) bool { return r.Namespace == "" || r.Namespace == namespace }

// summary is one page about a cluster, for a manager. Its exported fields and methods are those that the HTML template
// uses.
type summary struct {
	Title string
	// About says where the cluster came from, and what the summary leaves out.
	About string
	// Verdict sums the risks up, or says why they were not looked for. Audited means that they were.
	Verdict string
	Audited bool
	// State describes the cluster as it is now.
	State   []string
	Figures []figure
	Risks   []risk
	// OtherRisks counts the findings that Risks leave out, in a sentence. It may be empty.
	OtherRisks string
	Zones      []zoneBar
	zoneCount  int
	Capacity   []capacityBar
	Terms      string
}

// figure is a number at the top of a summary.
type figure struct {
	Title    string
	Value    int
	Alarming bool
}

// Summary returns the report's summary, or nil if it has none.
func (o outline) Summary() *summary {
	if o.Risks == nil {
		return nil
	}
	services := o.countServices()
	s := &summary{Title: "Cluster summary", About: o.aboutSummary(), State: o.stateSentences(services)}
	s.State = append(s.State, o.Risks.Spending.sentences()...)
	s.Terms = summaryTerms
	if o.Session != "" {
		s.Title += ": " + o.Session
	}
	switch {
	case o.Risks.Audit != nil:
		s.addAudit(o, services)
	case len(o.Nodes) == 0:
		s.Verdict = "The cluster has no machines, so risks were not looked for."
	case o.Risks.AuditFailed:
		s.Verdict = `Risks were not looked for, because the audit failed. "schedlab report --summary" says why.`
	default:
		s.Verdict = `Risks were not looked for, because the cluster is large. "schedlab report --summary" looks for them.`
	}
	return s
}

func (s *summary) addAudit(o outline, services serviceCounts) {
	findings := slices.DeleteFunc(slices.Clone(o.Risks.Audit.Findings), func(f whatif.Finding) bool {
		return !o.Risks.includes(f.Namespace)
	})
	var serious []whatif.Finding
	for _, finding := range findings {
		if finding.Severity == whatif.SeverityHigh {
			serious = append(serious, finding)
		}
	}
	atRisk := len(servicesOf(serious))
	switch {
	case atRisk > 0:
		s.Verdict = phrase.Count(atRisk, "service") + phrase.Agree(atRisk, " is", " are") + " at high risk."
	case len(serious) > 0:
		s.Verdict = "The cluster as a whole is at high risk."
	case len(findings) > 0:
		s.Verdict = "No high risk was found, but there are smaller ones."
	case services.short > 0:
		s.Verdict = "No risk was found beyond what is failing already."
	default:
		s.Verdict = "No risk was found."
	}
	s.Audited = true
	s.Figures = []figure{
		{Title: "Machines", Value: len(o.Nodes)},
		{Title: "Services", Value: services.all},
		{Title: "Short of copies now", Value: services.short, Alarming: services.short > 0},
		{Title: "At high risk", Value: atRisk, Alarming: atRisk > 0},
	}
	s.Risks, s.OtherRisks = largestRisks(findings)
	s.Zones = o.Risks.zoneBars()
	s.zoneCount = len(o.Risks.Audit.Zones)
	s.Capacity = capacityBars(o.Totals())
}

func (o outline) aboutSummary() string {
	var sentences []string
	if o.Origin != nil {
		taken := model.ParseTimestamp(o.Origin.Taken).UTC().Format("2 January 2006 at 15:04 UTC")
		sentences = append(sentences, "This is "+cmp.Or(o.Origin.Name, "the cluster")+" as it was on "+taken+".")
		if o.Mode != model.ModeFrozen {
			sentences = append(sentences, "It may have been changed in Schedlab since.")
		}
		if o.Origin.Partial {
			sentences = append(sentences, "Only a part of it was read, so risks may be missing.")
		}
	}
	if o.Scope != "" {
		sentences = append(sentences, "Only the services of "+o.Scope+" are covered.")
	}
	if o.Pseudonyms {
		sentences = append(sentences, "Names have been replaced with pseudonyms.")
	}
	return phrase.Sentences(sentences...)
}

// serviceCounts count workloads, and pods that belong to none.
type serviceCounts struct {
	all int
	// short lack a pod, or have one that is Pending. Absent are those of them that have no pod on any node.
	short  int
	absent int
}

func (o outline) countServices() serviceCounts {
	type service struct{ namespace, name string }
	placed := sets.New[service]()
	short := sets.New[service]()
	for i := range o.Pods {
		pod := &o.Pods[i]
		owner := service{pod.Namespace, cmp.Or(pod.Workload, pod.Name)}
		switch {
		case pod.Status == explain.StatusFinished:
		case pod.Node == "":
			short.Insert(owner)
		default:
			placed.Insert(owner)
		}
	}
	for _, workload := range o.Workloads {
		short.Insert(service{workload.Namespace, workload.Kind + " " + workload.Name})
	}
	absent := short.Difference(placed).Len()
	return serviceCounts{all: placed.Len() + absent, short: short.Len(), absent: absent}
}

func (o outline) stateSentences(services serviceCounts) []string {
	state := []string{fmt.Sprintf("There %s %s on %s.", phrase.Agree(services.all, "is", "are"),
		phrase.Count(services.all, "service"), phrase.Count(len(o.Nodes), "machine"))}
	add := func(n int, one, many string) {
		if n > 0 {
			state = append(state, fmt.Sprintf("%d %s.", n, phrase.Agree(n, one, many)))
		}
	}
	add(services.absent, "service cannot start at all", "services cannot start at all")
	add(services.short-services.absent, "service runs fewer copies than it should",
		"services run fewer copies than they should")
	add(len(o.StuckPods), "copy is stuck on its machine", "copies are stuck on their machines")
	notReady := 0
	for _, node := range o.Nodes {
		if !node.Ready {
			notReady++
		}
	}
	add(notReady, "machine is not working", "machines are not working")
	if services.all > 0 && services.short == 0 {
		state = append(state, "No service is waiting for a machine.")
	}
	return state
}
