package question

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// A pool may have no limit. So a fit counts at most maxGrownReplicas beyond those on today's nodes, in batches. It
// counts maxAssumedReplicas if the cluster is not known to autoscale.
const (
	maxGrownReplicas   = 500
	maxAssumedReplicas = 10
	grownBatch         = 100
)

// growFit adds replicas until the pools have no more nodes for them.
func growFit(r *request, answered *whatif.Outcome) error {
	today := answered.Fit
	if today.Next == nil || today.Next.Cause == causeRefused {
		return nil
	}
	r.reset()
	template, err := r.podTemplate()
	if err != nil {
		return err
	}
	g := r.growingWith(nil)
	options := g.placeOptions()
	options.NoPreemption = true
	missing := r.missingReplicas(template)
	beyond := maxAssumedReplicas
	if r.autoscales() {
		beyond = maxGrownReplicas
	}
	most := missing + min(cmp.Or(r.task.Most, whatif.DefaultMost), today.Fits+beyond)
	prefix, number := template.replicaNames()
	var results []operation.PodResult
	var refusal error
	placed := 0
	for placed == len(results) && placed < most && refusal == nil {
		r.progress("Placing replicas while the pools grow", placed, most)
		var batch []*v1.Pod
		for len(batch) < min(grownBatch, most-placed) && refusal == nil {
			var pod *v1.Pod
			if pod, number, refusal = r.sim.CreateReplica(template.pod, prefix, number); refusal == nil {
				batch = append(batch, pod)
			}
		}
		// As on today's nodes, only the first replicas get a decision that the user can open.
		options.Trace = r.autoscales() && len(results) == 0
		r.sim.ScheduleAll(batch, options)
		placed += operation.CountPlaced(r.sim, batch)
		results = append(results, lists.Map(batch, func(pod *v1.Pod) operation.PodResult {
			return operation.ResultOf(r.sim, pod)
		})...)
	}
	fits := max(placed-missing, 0)
	outcome := fmt.Sprintf("%d more %s.", fits, phrase.Agree(fits, "fits", "fit"))
	next := slices.DeleteFunc(results, operation.PodResult.Runs)
	switch {
	case len(next) > 0:
		next = next[:1]
		r.traceAgain(&next[0])
	case refusal != nil:
		outcome += " The API server refuses the next."
	default:
		outcome = "At least " + outcome + " Counting stopped there."
	}
	grown := g.grown(outcome, fmt.Sprintf("%d more %s", today.Fits, phrase.Agree(today.Fits, "fits", "fit")), next)
	if grown == nil {
		return nil
	}
	grown.Fits = fits
	return g.addGrown(answered, grown)
}
