package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Fixes returns a pod's tested fixes and advice in one list, the best first. A pod that is not Pending has none, and
// starts no engine. With noAutoscale, the list leaves out what the cluster's autoscalers would do.
func (s *Service) Fixes(ctx context.Context, namespace, name string, noAutoscale bool) (*whatif.FixesResult, error) {
	history, err := s.PodHistory(namespace, name)
	if err != nil {
		return nil, err
	}
	if !history.IsWaiting() {
		none := whatif.Answer{Fixes: &whatif.FixesResult{}}
		none.Finish()
		return none.Fixes, nil
	}
	question := whatif.Question{Topic: whatif.TopicFixes, Like: namespace + "/" + name, NoAutoscale: noAutoscale}
	answered, err := s.Ask(ctx, AskRequest{Question: question})
	if err != nil {
		return nil, err
	}
	decision, err := history.Decision()
	if err != nil {
		return nil, err
	}
	return withoutRepeatedNotes(*answered.Fixes, decision.Caveats), nil
}

// withoutRepeatedNotes leaves out that the import is partial if the pod's caveats, which come first, have said so.
func withoutRepeatedNotes(result whatif.FixesResult, caveats []string) *whatif.FixesResult {
	if slices.Contains(caveats, explain.PartialImportCaveat) {
		result.Notes = slices.DeleteFunc(slices.Clone(result.Notes), func(n string) bool { return n == partialImportNote })
	}
	return &result
}

// addAdvice puts the advice on the pod with the key NAMESPACE/NAME among the fixes that the engine has tested for it.
func (s *Service) addAdvice(result *whatif.FixesResult, key string) error {
	namespace, name, _ := strings.Cut(key, "/")
	history, err := s.PodHistory(namespace, name)
	if err != nil {
		return err
	}
	decision, err := history.Decision()
	if err != nil {
		return err
	}
	mergeAdvice(result, adviceBesideAutoscaler(result, decision))
	// What the real autoscaler has said of the pod leaves no doubt.
	fromEvents := []explain.Cause{explain.CauseAutoscalerAtLimit, explain.CauseAutoscalerFailing, explain.CauseNodeComing}
	if slices.Contains(fromEvents, decision.Cause) {
		result.AutoscalerDoubt = ""
	}
	if sentence := cmp.Or(result.Autoscaler, result.AutoscalerDoubt); sentence != "" {
		result.PodHeadline = new(withAutoscaler(decision.Headline, decision.Cause, sentence))
	}
	return nil
}

// adviceBesideAutoscaler returns the advice that the autoscaler's fix does not make needless. What the real autoscaler
// has said of the pod counts for more than that fix, so it may take the fix out of the lead.
func adviceBesideAutoscaler(result *whatif.FixesResult, decision explain.Decision) []explain.Advice {
	if result.Autoscaler == "" {
		return decision.Advice
	}
	switch {
	case decision.Cause == explain.CauseAutoscalerFailing,
		decision.Cause == explain.CauseAutoscalerAtLimit && !result.RaisesLimit:
		result.Autoscaler = ""
		result.Fixes[0].Effects[0] = "The real autoscaler's events say otherwise. This holds once their cause is gone."
	case decision.Cause == explain.CauseNodeComing && !result.RaisesLimit && len(decision.Advice) > 0:
		result.Fixes[0].Effects[0] = "That needs no change: wait for the node, which usually joins within a few minutes."
		result.Fixes[0].Commands = decision.Advice[0].Command
		return decision.Advice[1:]
	case decision.Cause == explain.CauseAutoscalerAtLimit, decision.Cause == explain.CausePoolEmpty:
		return nil
	}
	return decision.Advice
}

// withAutoscaler returns a Pending pod's headline with the sentence on what its autoscaler would do, as far as both
// fit.
func withAutoscaler(headline string, cause explain.Cause, sentence string) whatif.JoinedHeadline {
	if cause == explain.CauseAutoscalerAtLimit {
		return whatif.JoinedHeadline{Headline: phrase.Headline(sentence), Rest: headline}
	}
	first, others, _ := strings.Cut(headline, ". ")
	if others != "" {
		first += "."
	}
	// The real Karpenter has begun. Its sentence and the prediction are about the same node, and become one.
	claim, hasBegun := strings.CutPrefix(first, explain.KarpenterIsLaunching)
	if hasBegun && strings.HasPrefix(sentence, "Karpenter ") {
		first = strings.TrimSuffix(sentence, ".")
		switch {
		case strings.HasPrefix(sentence, "Karpenter would launch one "):
			first += ", and is launching it now"
		case strings.HasPrefix(sentence, "Karpenter would"):
			first += ", and has begun launching them"
		}
		first += claim
		sentence = ""
	}
	if whole := phrase.Sentences(first, others, sentence); phrase.FitsHeadline(whole) {
		return whatif.JoinedHeadline{Headline: whole}
	}
	if short := phrase.Sentences(first, sentence); phrase.FitsHeadline(short) {
		return whatif.JoinedHeadline{Headline: short, Rest: others}
	}
	return whatif.JoinedHeadline{Headline: phrase.ClipHeadline(first), Rest: phrase.Sentences(others, sentence)}
}

func mergeAdvice(result *whatif.FixesResult, advice []explain.Advice) {
	// A custom scheduler binary from an earlier release sets neither field.
	for i, fix := range result.Fixes {
		result.Fixes[i].Tested = true
		result.Fixes[i].Risk = cmp.Or(fix.Risk, model.RiskHigh)
	}
	var untested []whatif.Fix
	for _, a := range advice {
		fix := whatif.Fix{Title: a.Title, Risk: a.Risk, Commands: a.Command}
		if a.Detail != "" {
			fix.Effects = []string{a.Detail}
		}
		untested = append(untested, fix)
	}
	result.AddAdvice(untested)
}
