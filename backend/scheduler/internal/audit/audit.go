// Package audit finds what will break in a cluster before it does. Each file check_NAME.go adds one check to the
// registry. A check shows its finding from where the pods are, or by trying something in the simulator.
package audit

import (
	"maps"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Stage says what a check needs. An audit runs the stages in order, so that the cheapest findings come first.
type Stage int

// The stages.
const (
	// Placements is for a check that only looks at where the pods are.
	Placements Stage = iota
	// Trials is for a check that tries something with one workload.
	Trials
	// ZoneLosses is for a check that reads what the loss of each zone does to a workload.
	ZoneLosses
)

// check is one row of the registry. It has either ofWorkload or ofCluster, which return nil if all is well.
type check struct {
	code       string
	stage      Stage
	ofWorkload func(*Auditor, *Workload) *Finding
	ofCluster  func(*Auditor) *Finding
	// fix returns a fix for one of the check's findings, or nil. It may be nil itself.
	fix func(*Auditor, *Finding) (*whatif.Fix, error)
	// waits is the message of a finding that new nodes mend, with a %s for the workload. It is empty if they mend none.
	waits string
}

// registry has the checks by their codes. The init function of each check's file adds its row.
var registry = map[string]check{}

func register(c check) { registry[c.code] = c }

// Codes returns the codes of all checks, in order.
func Codes() []string { return slices.Sorted(maps.Keys(registry)) }

// Words puts the results of operations into the sentences that all what-ifs use.
type Words struct {
	Outcome func(operation.PodResult) whatif.PodOutcome
	Impact  func(operation.WorkloadImpact) whatif.WorkloadImpact
	Fault   func(operation.Fault) whatif.Finding
	Refusal func(error) (cause, why string)
	// LimitedPool returns the pool whose limit keeps a pod Pending while the pools grow, or "".
	LimitedPool func(operation.PodResult) string
}

// Auditor runs checks on one simulator, and leaves its cluster as it was.
type Auditor struct {
	// HasNewConfig is set for the check of a scheduler configuration. Otherwise a pod for which there is no profile is
	// taken to have a scheduler of its own.
	HasNewConfig bool
	// Autoscaler, if it is set, adds nodes for the pods that fit on none.
	Autoscaler sim.Autoscaler

	sim   *sim.Simulator
	words Words
	seed  int
	// start is the cluster that is audited, and pending are its Pending pods.
	start   sim.Savepoint
	pending []*v1.Pod
	nodes   []*v1.Node
	zones   map[string][]string
	// These are looked up when a check first needs them.
	autoscalers     []*autoscalingv2.HorizontalPodAutoscaler
	podsByNamespace map[string][]*v1.Pod
}

// New returns an auditor for the simulator's cluster as it is now.
func New(s *sim.Simulator, words Words, seed int) *Auditor {
	a := &Auditor{sim: s, words: words, seed: seed, start: s.Savepoint(), pending: s.PendingPods(), nodes: s.Nodes()}
	a.zones = map[string][]string{}
	for _, node := range a.nodes {
		if zone := s.ZoneOf(node.Name); zone != "" {
			a.zones[zone] = append(a.zones[zone], node.Name)
		}
	}
	return a
}

// Zones returns the cluster's zones, in order of name.
func (a *Auditor) Zones() []string { return slices.Sorted(maps.Keys(a.zones)) }

// CheckWorkload runs the checks of one stage on a workload.
func (a *Auditor) CheckWorkload(stage Stage, w *Workload) []*Finding {
	var findings []*Finding
	for _, code := range Codes() {
		c := registry[code]
		if c.stage != stage || c.ofWorkload == nil {
			continue
		}
		if finding := c.ofWorkload(a, w); finding != nil {
			finding.Code = code
			finding.Namespace = w.Namespace
			finding.Workload = w.Name
			finding.about = w
			findings = append(findings, finding)
		}
		a.restart(a.seed)
	}
	return findings
}

// CheckCluster runs the checks that are about no single workload.
func (a *Auditor) CheckCluster() []*Finding {
	var findings []*Finding
	for _, code := range Codes() {
		if c := registry[code]; c.ofCluster != nil {
			if finding := c.ofCluster(a); finding != nil {
				finding.Code = code
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// FindFix gives the finding a fix, if its check finds one.
func (a *Auditor) FindFix(finding *Finding) (err error) {
	defer a.restart(a.seed)
	if search := registry[finding.Code].fix; search != nil && !finding.WaitsForNode {
		finding.Fix, err = search(a, finding)
	}
	return err
}

// restart returns to the cluster that is audited, and returns the options to place pods with.
func (a *Auditor) restart(seed int) sim.PlaceOptions {
	if a.sim.Savepoint() > a.start {
		a.sim.Rollback(a.start)
		a.sim.RestoreNodeOrder()
	}
	if len(a.sim.Records()) > 0 {
		a.sim.ClearRecords()
	}
	return sim.PlaceOptions{Seed: seed, OtherPending: a.pending, Autoscaler: a.Autoscaler}
}

// seeds returns the ways of breaking ties under which a rollout or a fix must turn out the same.
func (a *Auditor) seeds() []int { return []int{a.seed, a.seed + 1, a.seed + 2} }
