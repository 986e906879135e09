package question

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicAutoscale] = handler{answer: answerAutoscale}
}

// answerAutoscale says which nodes the pools would launch for the Pending pods, and why the other pods get none.
func answerAutoscale(r *request) (whatif.Result, error) {
	pending := r.sim.PendingPods()
	r.progress("Launching nodes", 0, 0)
	options := r.placeOptions()
	options.Trace = true
	scaler := r.newScaler(func(s *autoscale.Settings) { s.GrowsAssumed = true })
	scaler.GrowFor(pending, options)
	launches := scaler.Launches()

	results := lists.Map(pending, func(pod *v1.Pod) operation.PodResult { return operation.ResultOf(r.sim, pod) })
	answer := &whatif.AutoscaleResult{
		Launches: r.listLaunches(launches),
		Placed:   r.outcomes(lists.Filter(results, operation.PodResult.Runs)),
		Unhelped: r.beyondAutoscalers(results),
	}
	r.progress("Asking each pool about the other pods", 0, 0)
	g := *r
	g.growing = scaler
	refused := g.unhelped(results)
	answer.Disagreements = r.disagreements(scaler, refused)
	inDoubt := slices.ContainsFunc(results, func(result operation.PodResult) bool {
		return !r.sim.HasProfileFor(result.Pod) || doubtSentence(g.refusalsOf(result)) != ""
	})
	r.addRaises(scaler, refused)
	answer.Unhelped = slices.Concat(refused, answer.Unhelped)
	for i, pod := range answer.Unhelped {
		answer.Unhelped[i].Tried = r.sim.Records()[pod.Pod] != nil
	}

	cost := r.sim.Catalog().CostOf(autoscale.NodesOf(launches))
	answer.HourlyCost = cost.Hourly
	answer.Title = "Nodes for the Pending pods"
	answer.Headline = r.autoscaleHeadline(answer, launches, inDoubt)
	answer.Cost = r.sim.Catalog().CostIfTyped(autoscale.NodesOf(launches), nil)
	if answer.Cost != nil {
		answer.Headline = phrase.Sentences(answer.Headline, cost.Message)
	}
	answer.Notes = r.growthNotes(scaler, launches)
	if n := len(r.sim.Preemptions()); n > 0 {
		answer.Notes = append(answer.Notes, "The scheduler first preempts "+phrase.Count(n, "pod")+
			", which it does before any node can come.")
	}
	answer.Manifest = createAtOnce(objectsOf(launches))
	return whatif.Result{Answer: whatif.Answer{Autoscale: answer}}, nil
}

// beyondAutoscalers returns the pods that do not run, and that the simulated autoscalers do not look at.
func (r *request) beyondAutoscalers(results []operation.PodResult) []whatif.UnhelpedPod {
	var pods []whatif.UnhelpedPod
	for _, result := range results {
		now := r.sim.Pod(sim.Key(result.Pod))
		if result.Runs() || now != nil && r.pools.NeedsNode(now) {
			continue
		}
		outcome := r.outcome(result)
		why := phrase.Sentences(outcome.Headline, "So no autoscaler launches a node for it.")
		switch {
		case sim.IsDaemonOrMirrorPod(result.Pod):
			why = "A DaemonSet's pod belongs to its node, so no autoscaler launches another for it."
		case !r.sim.HasProfileFor(result.Pod):
			why = "Its scheduler " + result.Pod.Spec.SchedulerName + " does not run here, so Schedlab cannot tell " +
				"whether a node is launched for it. An import with --approximate-profiles has kube-scheduler stand in."
		}
		pods = append(pods, whatif.UnhelpedPod{Pod: outcome.Pod, Workload: outcome.Workload, Cause: outcome.Cause, Why: why})
	}
	return pods
}

// addRaises says, for the pods that a pool's limit keeps Pending, to what the limit must be raised.
func (r *request) addRaises(scaler *autoscale.Scaler, unhelped []whatif.UnhelpedPod) {
	byPool := map[string][]int{}
	var refusals []autoscale.Refusal
	for i, pod := range unhelped {
		if pod.Cause != string(autoscale.AtLimit) {
			continue
		}
		refusal := scaler.WhyNot(r.sim.Pod(pod.Pod))[0]
		if byPool[refusal.Pool] == nil {
			refusals = append(refusals, refusal)
		}
		byPool[refusal.Pool] = append(byPool[refusal.Pool], i)
	}
	for _, refusal := range refusals {
		start := r.sim.Savepoint()
		pods := lists.Map(byPool[refusal.Pool], func(i int) *v1.Pod { return r.sim.Pod(unhelped[i].Pod) })
		if raise := r.raiseLimitFor(scaler, refusal.Pool, pods); raise != nil {
			for _, i := range byPool[refusal.Pool] {
				unhelped[i].Why = raiseSentence(refusal, raise)
			}
		}
		r.sim.Rollback(start)
	}
}

// autoscaleHeadline sums the answer up. InDoubt means that the real autoscaler may help a pod for which it has no node.
func (r *request) autoscaleHeadline(answer *whatif.AutoscaleResult, launches []autoscale.Launch, inDoubt bool) string {
	placed, total := len(answer.Placed), len(answer.Placed)+len(answer.Unhelped)
	all := phrase.Agree(total, "the Pending pod", fmt.Sprintf("all %d Pending pods", total))
	some := fmt.Sprintf("%d of the %d Pending pods", placed, total)
	if total == 2 {
		all = "both Pending pods"
	}
	if placed == total {
		some = all
	}
	switch {
	case total == 0:
		return phrase.Sentences("No pod is Pending, so no node is needed.", launchSentences(launches))
	case len(launches) > 0 && placed == 0:
		return launchSentences(launches) + " The scheduler places no Pending pod there."
	case len(launches) > 0:
		return launchSentences(launches) + " The scheduler then places " + some + "."
	case placed > 0:
		return "No node is launched. The nodes that there are have room for " + some + "."
	case !r.pools.HasPools():
		return "The cluster has no NodePool, and no node with the label of a pool, so nothing can grow. " +
			"A pool file can declare a pool."
	default:
		which := phrase.Agree(total, "the Pending pod", fmt.Sprintf("any of the %d Pending pods", total))
		if inDoubt {
			return "Schedlab finds no node for " + which + ", but the real autoscaler may."
		}
		return "No pool has a node for " + which + "."
	}
}
