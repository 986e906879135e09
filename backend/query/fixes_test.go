package query

import (
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/whatif"
)

func TestAdviceLeadsTheFixesOfItsRisk(t *testing.T) {
	result := &whatif.FixesResult{Fixes: []whatif.Fix{
		{Title: "Add a node", Risk: model.RiskLow},
		{Title: "Drop the selector", Risk: model.RiskMedium},
		{Title: "From an earlier release"},
	}}
	mergeAdvice(result, []explain.Advice{
		{Title: "Ask for quota", Risk: model.RiskMedium},
		{Title: "Wait", Risk: model.RiskLow},
	})
	got := lists.Map(result.Fixes, func(fix whatif.Fix) string { return fix.Title + ": " + fix.Label() })
	want.Equal(t, "the fixes", strings.Join(got, "\n"), `Wait: low risk, not tested
Add a node: low risk, tested
Ask for quota: medium risk, not tested
Drop the selector: medium risk, tested
From an earlier release: high risk, tested`)
}

func TestAdviceAloneDoesNotSayThatNoFixWasFound(t *testing.T) {
	result := &whatif.FixesResult{}
	result.Headline = whatif.NoFixFound + " Schedlab tried changes."
	mergeAdvice(result, []explain.Advice{{Title: "Wait", Risk: model.RiskLow}})
	want.Equal(t, "the headline", result.Headline, "No change that Schedlab can test helps. Schedlab tried changes.")
}

func TestAHeadlineSaysOnceWhatTheAutoscalerDoes(t *testing.T) {
	const launch = "Karpenter would launch one m6i.large."
	const raise = "Pool gpu is at its limit of 16 CPU; raise it to 24."
	const begun = "Karpenter is launching a node for the pod (NodeClaim a). Both are full."
	long := strings.Repeat("x", 170) + "."
	for _, c := range []struct {
		headline, sentence string
		cause              explain.Cause
		joined, rest       string
	}{
		{headline: "Both are full. It needs 4.", sentence: launch, joined: "Both are full. It needs 4. " + launch},
		{headline: "Both are full. " + long, sentence: launch, joined: "Both are full. " + launch, rest: long},
		{headline: long, sentence: launch, joined: long, rest: launch},
		{
			headline: "Both are full.", sentence: raise, cause: explain.CauseAutoscalerAtLimit,
			joined: raise, rest: "Both are full.",
		},
		{
			headline: begun, sentence: launch,
			joined: "Karpenter would launch one m6i.large, and is launching it now (NodeClaim a). Both are full.",
		},
		{
			headline: begun, sentence: "Karpenter is launching one m6i.large.",
			joined: "Karpenter is launching one m6i.large (NodeClaim a). Both are full.",
		},
	} {
		want.Equal(t, c.headline, withAutoscaler(c.headline, c.cause, c.sentence),
			whatif.JoinedHeadline{Headline: c.joined, Rest: c.rest})
	}
}
