package whatif

import (
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/problem"
)

// FailCondition is something in the answer to a drain, a sweep or an upgrade that should fail a pipeline.
type FailCondition string

// The conditions, apart from the impacts. An impact as a condition is met by that impact and by any worse one.
const (
	failBlocked      FailCondition = "blocked"
	failStranded     FailCondition = "stranded"
	failLost         FailCondition = "lost"
	failPreempted    FailCondition = "preempted"
	failCritical     FailCondition = "critical"
	failCriticalNode FailCondition = "criticalNode"
	failCriticalZone FailCondition = "criticalZone"
	failCriticalPool FailCondition = "criticalPool"
	failStuck        FailCondition = "stuck"
)

// FailConditions returns the names of the conditions that an answer of the topic can meet.
func FailConditions(topic Topic) []string {
	conditions := []FailCondition{
		FailCondition(ImpactStaysDown), FailCondition(ImpactDownThenBack), FailCondition(ImpactDegraded),
	}
	ofPods := []FailCondition{failBlocked, failStranded, failLost, failPreempted}
	switch topic {
	case TopicUpgrade:
		conditions = append(conditions, failStuck)
	case TopicSweep:
		conditions = append(append(conditions, ofPods...), failCritical, failCriticalNode, failCriticalZone, failCriticalPool)
	default:
		conditions = append(conditions, ofPods...)
	}
	return lists.Map(conditions, func(c FailCondition) string { return string(c) })
}

// ParseFailConditions reads the conditions that a user has typed. It takes stays-down for staysDown, and so on.
func ParseFailConditions(topic Topic, typed []string) ([]FailCondition, error) {
	known := FailConditions(topic)
	var conditions []FailCondition
	for _, text := range typed {
		word := strings.ReplaceAll(strings.TrimSpace(text), "-", "")
		i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, word) })
		if i < 0 {
			return nil, problem.Invalid("--fail-on cannot be %q; it takes %s", text, strings.Join(known, ", "))
		}
		conditions = append(conditions, FailCondition(known[i]))
	}
	return conditions, nil
}

// Meets reports whether the answer to a drain, a sweep or an upgrade meets the condition.
// If the result with new nodes leads, that is the one that counts.
func (a *Answer) Meets(condition FailCondition) bool {
	grown := a.Summary().Grown
	leads := grown != nil && grown.Leads
	switch {
	case leads && grown.Sweep != nil:
		return grown.Sweep.meets(condition)
	case leads:
		return condition == failStuck && grown.Stuck > 0 || Risk{
			Stranded: grown.Stranded, Blocked: grown.Blocked, Lost: grown.Lost, Preempted: grown.Preempted,
			Workloads: grown.Workloads,
		}.meets(condition)
	case a.Drain != nil:
		d := a.Drain
		return Risk{
			Stranded: len(d.Stranded), Blocked: len(d.Blocked), Lost: len(d.Lost), Preempted: len(d.Preempted),
			Workloads: d.Workloads,
		}.meets(condition)
	case a.Sweep != nil:
		return a.Sweep.meets(condition)
	case a.Upgrade != nil:
		return condition == failStuck && !a.Upgrade.Completes || Risk{Workloads: a.Upgrade.Workloads}.meets(condition)
	default:
		return false
	}
}

func (r *SweepRisks) meets(condition FailCondition) bool {
	isMet := func(risk Risk) bool { return condition == failCritical || risk.meets(condition) }
	// A single replica that comes back makes no place critical, and so is only among the workloads.
	return slices.ContainsFunc(slices.Concat(r.Critical, r.CriticalPools), isMet) ||
		slices.ContainsFunc(r.Workloads, func(w SweptWorkload) bool { return w.meets(condition) })
}

func (r Risk) meets(condition FailCondition) bool {
	met := map[FailCondition]bool{
		failBlocked:      r.Blocked > 0,
		failStranded:     r.Stranded > 0,
		failLost:         r.Lost > 0,
		failPreempted:    r.Preempted > 0,
		failCriticalNode: r.Node != "",
		failCriticalZone: r.Zone != "",
		failCriticalPool: r.Pool != "" || r.Spot,
	}
	return met[condition] || slices.ContainsFunc(r.Workloads, func(w WorkloadImpact) bool { return w.meets(condition) })
}

// meets is false for a condition that is no impact, whose rank is -1.
func (w WorkloadImpact) meets(condition FailCondition) bool {
	return w.Impact.Rank() <= Impact(condition).Rank()
}
