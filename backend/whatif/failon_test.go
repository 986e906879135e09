package whatif

import (
	"slices"
	"strings"
	"testing"
)

func TestFailConditions(t *testing.T) {
	gap := WorkloadImpact{Impact: ImpactDownThenBack}
	losesAPod := SweepRisks{Critical: []Risk{{Node: "a", Lost: 1}}}
	needsSpot := SweepRisks{CriticalPools: []Risk{{Spot: true}}}
	swept := func(today SweepRisks, grown *Grown) Answer {
		return Answer{Sweep: &SweepResult{AnswerSummary: AnswerSummary{Grown: grown}, SweepRisks: today}}
	}
	for _, test := range []struct {
		topic  Topic
		answer Answer
		want   string
	}{
		{TopicDrain, Answer{Drain: &DrainResult{Workloads: []WorkloadImpact{{Impact: ImpactRecovers}}}}, ""},
		{TopicDrain, Answer{Drain: &DrainResult{Workloads: []WorkloadImpact{gap}}}, "downThenBack degraded"},
		{TopicDrain, Answer{Drain: &DrainResult{Blocked: []PodOutcome{{}}}}, "blocked"},
		{TopicSweep, swept(SweepRisks{Workloads: []SweptWorkload{{WorkloadImpact: gap}}}, nil), "downThenBack degraded"},
		{TopicSweep, swept(losesAPod, nil), "lost critical criticalNode"},
		{TopicSweep, swept(needsSpot, nil), "critical criticalPool"},
		{TopicSweep, swept(needsSpot, &Grown{Leads: true, Sweep: &losesAPod}), "lost critical criticalNode"},
		{TopicUpgrade, Answer{Upgrade: &UpgradeResult{}}, "stuck"},
		{TopicUpgrade, Answer{Upgrade: &UpgradeResult{Completes: true}}, ""},
	} {
		met := slices.DeleteFunc(FailConditions(test.topic), func(name string) bool {
			return !test.answer.Meets(FailCondition(name))
		})
		if got := strings.Join(met, " "); got != test.want {
			t.Errorf("%+v meets %q, want %q", test.answer.Content(), got, test.want)
		}
	}
}

func TestFailConditionsAreReadAsTyped(t *testing.T) {
	got, err := ParseFailConditions(TopicUpgrade, []string{"stays-down", " Stuck"})
	if err != nil || !slices.Equal(got, []FailCondition{"staysDown", failStuck}) {
		t.Errorf("got %v and the error %v", got, err)
	}
	if _, err := ParseFailConditions(TopicDrain, []string{"stuck"}); err == nil {
		t.Error("a drain takes the condition of an upgrade")
	}
}
