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
	var first *whatif.Fix
	var sentence string
	var err error
	if r.autoscales() {
		if first, sentence, err = r.autoscalerFix(r.task.Like); err != nil {
			return whatif.Result{}, err
		}
		r.reset()
	}
	result, err := fix.Find(r.sim, r.task.Like, r.task.Seed, r.progress)
	if err == nil && first != nil {
		result.Fixes = slices.Insert(slices.DeleteFunc(result.Fixes, onlyAddsNodes), 0, *first)
		count := len(result.Fixes)
		result.Headline = phrase.Count(count, "tested change") + phrase.Agree(count, " helps.", " help.")
		result.Manifest = first.Manifest
		result.Autoscaler = sentence
	}
	return whatif.Result{Answer: whatif.Answer{Fixes: result}}, err
}
