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
	var err error
	if r.autoscales() {
		if first, err = r.autoscalerFix(r.task.Like); err != nil {
			return whatif.Result{}, err
		}
		r.reset()
	}
	result, err := fix.Find(r.sim, r.task.Like, r.task.Seed, r.progress)
	if err == nil && first != nil {
		result.Fixes = slices.Insert(slices.DeleteFunc(result.Fixes, onlyAddsNodes), 0, *first.Fix)
		count := len(result.Fixes)
		result.Headline = phrase.Count(count, "tested change") + phrase.Agree(count, " helps.", " help.")
		result.Manifest = first.Manifest
		result.Autoscaler = first.sentence
		result.RaisesLimit = first.raisesLimit
	}
	return whatif.Result{Answer: whatif.Answer{Fixes: result}}, err
}
