package question

import (
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// growScale sets the replicas again, while the pools grow.
func growScale(r *request, outcome *whatif.Outcome) error {
	today := outcome.Scale
	if today.Pending+len(today.Preempted) == 0 {
		return nil
	}
	g := r.restartScale(r.newScaler(nil))
	result, pods, err := g.scaleGrowing(r.autoscales())
	if err != nil {
		return err
	}
	headline := scaleHeadline(result)
	left := lists.Filter(pods, func(pod operation.PodResult) bool { return pod.PreemptedBy != nil && !pod.Runs() })
	if len(left) > 0 {
		headline += fmt.Sprintf(" %d of those %s not run again.", len(left), phrase.Agree(len(left), "does", "do"))
	}
	pending := phrase.Count(today.Pending, "new replica") + phrase.Agree(today.Pending, " stays Pending", " stay Pending")
	grown := g.grown(headline, pending, pods)
	if grown == nil {
		return nil
	}
	grown.Stranded = result.Pending
	grown.Preempted = len(result.Preempted)
	if err := g.addGrown(outcome, grown); err != nil {
		return err
	}
	search := g.searchLimits(func(scaler *autoscale.Scaler) (int, error) {
		_, pods, err := r.restartScale(scaler).scaleGrowing(false)
		return len(slices.DeleteFunc(pods, operation.PodResult.Runs)), err
	})
	grown.Fixes, err = search.fixes(g.podsAtLimits(pods))
	return err
}

// restartScale returns the request with that scaler, once the pods that are Pending now have done what they would do
// anyway.
func (r *request) restartScale(scaler *autoscale.Scaler) *request {
	r.reset()
	r.sim.ScheduleAll(r.sim.PendingPods(), sim.PlaceOptions{Seed: r.task.Seed})
	return r.growingBy(scaler)
}

// scaleGrowing sets the replicas while the pools grow. It also returns the preempted pods and the new ones.
func (r *request) scaleGrowing(trace bool) (*whatif.ScaleResult, []operation.PodResult, error) {
	scalings, _, err := r.scalings()
	if err != nil {
		return nil, nil, err
	}
	existing := r.podKeys()
	options := r.placeOptions()
	options.Trace = trace
	r.progress("Placing the new replicas while the pools grow", 0, 0)
	played, err := operation.PlayChange(r.sim, playOf(scalings), options)
	if err != nil {
		return nil, nil, err
	}
	result := &whatif.ScaleResult{Preempted: r.outcomes(played.Preempted)}
	pods := slices.Clone(played.Preempted)
	isNew := func(pod operation.PodResult) bool { return !existing.Has(sim.Key(pod.Pod)) }
	for _, rollout := range played.Rollouts {
		if rollout.NotJudged == operation.Judged && r.whyNotScheduledHere(rollout) == "" {
			r.addScaled(result, scalings[rollout.Operation.ID], rollout, existing)
			pods = append(pods, lists.Filter(rollout.Pods, isNew)...)
		}
	}
	return result, pods, nil
}
