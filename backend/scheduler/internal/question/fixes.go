package question

import (
	"slices"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fix"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicFixes] = handler{answer: answerFixes}
}

// answerFixes lists the tested fixes for one Pending pod. What the cluster's autoscaler would do comes first.
func answerFixes(r *request) (whatif.Result, error) {
	var first *poolFix
	var doubt string
	var err error
	if r.autoscales() {
		if first, err = r.autoscalerFix(r.task.Like); err != nil {
			return whatif.Result{}, err
		}
		r.reset()
		if pod := r.sim.Pod(r.task.Like); first == nil && pod != nil && r.pools.NeedsNode(pod) {
			doubt = doubtSentence(r.newScaler(nil).WhyNot(pod))
			r.reset()
		}
	}
	result, err := fix.Find(r.sim, r.task.Like, r.task.Seed, r.progress)
	if err != nil {
		return whatif.Result{}, err
	}
	result.AutoscalerDoubt = doubt
	if first != nil {
		result.Fixes = slices.Insert(slices.DeleteFunc(result.Fixes, onlyAddsNodes), 0, *first.Fix)
		count := len(result.Fixes)
		result.Headline = phrase.Count(count, "tested change") + phrase.Agree(count, " helps.", " help.")
		result.Manifest = first.Manifest
		result.Autoscaler = first.sentence
		result.RaisesLimit = first.raisesLimit
	}
	return whatif.Result{Answer: whatif.Answer{Fixes: result}}, nil
}
