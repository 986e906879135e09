package question

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicScale] = handler{answer: answerScale, grow: growScale, nominatedFirst: true}
}

// scaling is one workload with the replicas that it is to have.
type scaling struct {
	*operation.Scalable
	wanted int
}

// answerScale sets the replicas of several workloads at once, and says what becomes of the new pods.
func answerScale(r *request) (whatif.Result, error) {
	scalings, notes, err := r.scalings()
	if err != nil {
		return whatif.Result{}, err
	}
	// What the Pending pods would do anyway is not the scaling's doing.
	r.sim.ScheduleAll(r.sim.PendingPods(), sim.PlaceOptions{Seed: r.task.Seed})
	existing := r.podKeys()
	options := r.placeOptions()
	options.Trace = true
	r.progress("Placing the new replicas", 0, 0)
	played, err := operation.PlayChange(r.sim, playOf(scalings), options)
	if err != nil {
		return whatif.Result{}, err
	}
	if len(played.Invalid) > 0 {
		return whatif.Result{}, problem.Invalid("%s", played.Invalid[0].Status.Message)
	}

	result := &whatif.ScaleResult{Preempted: r.outcomes(played.Preempted)}
	var script writer.Script
	for _, rollout := range played.Rollouts {
		s := scalings[rollout.Operation.ID]
		if rollout.NotJudged != operation.Judged {
			reason := notJudgedFindings(operation.ChangeResult{Rollouts: []*operation.Rollout{rollout}})[0]
			notes = append(notes, phrase.Sentences(reason.Message, reason.Why))
			continue
		}
		if why := r.whyNotScheduledHere(rollout); why != "" {
			notes = append(notes, phrase.Sentences(s.String()+" could not be judged.", why))
			continue
		}
		r.addScaled(result, s, rollout, existing)
		script.Act(action.Scale, writer.Fields{
			"namespace": s.Namespace, "target": strings.ToLower(s.Kind) + "/" + s.Name, "replicas": s.wanted,
		})
	}
	if len(result.Workloads) == 0 {
		return whatif.Result{}, problem.Invalid("%s", phrase.Sentences(notes...))
	}
	slices.SortStableFunc(result.Workloads, func(a, b whatif.ScaledWorkload) int {
		return (b.Pending + b.NeverCreated) - (a.Pending + a.NeverCreated)
	})
	result.Title = "Scale " + phrase.List(lists.Map(scalings, func(s scaling) string {
		return fmt.Sprint(s.Subject, " to ", s.wanted)
	}))
	if r.task.HPA != "" {
		result.Title = "Scale every HPA to its maximum"
	}
	result.Headline = scaleHeadline(result)
	result.Notes = notes
	if result.Pending > 0 && !r.mayGrow() {
		result.Notes = append(result.Notes, "This is on the nodes that the cluster has now. A node autoscaler may add more.")
	}
	result.Manifest = script.String()
	return whatif.Result{Answer: whatif.Answer{Scale: result}}, nil
}

func (r *request) podKeys() sets.Set[string] {
	return sets.New(lists.Map(r.sim.Pods(), func(pod *v1.Pod) string { return sim.Key(pod) })...)
}

func playOf(scalings []scaling) operation.Play {
	scaled := lists.Map(scalings, func(s scaling) metav1.Object { return s.With(s.wanted) })
	return operation.Play{Change: operation.Writing(scaled...)}
}

// scalings returns what the question scales, and a note for each autoscaler that it leaves out.
func (r *request) scalings() (scalings []scaling, notes []string, _ error) {
	byPath := map[string]*operation.Scalable{}
	for _, workload := range r.sim.Workloads() {
		owner := metav1.GetControllerOfNoCopy(workload)
		if owner != nil && owner.Kind == "Deployment" {
			continue
		}
		if scalable := operation.ScalableOf(r.sim, workload); scalable != nil {
			byPath[scalable.Path()] = scalable
		}
	}
	isScaled := func(target *operation.Scalable) bool {
		return slices.ContainsFunc(scalings, func(s scaling) bool { return s.Scalable == target })
	}
	for _, asked := range r.task.Scale {
		target := byPath[strings.ToLower(asked.Workload)]
		if target == nil {
			return nil, nil, problem.Invalid("%s is no workload whose replicas can be set; name a Deployment, "+
				"a StatefulSet or an owner of ReplicaSets", asked.Workload)
		}
		if isScaled(target) {
			return nil, nil, problem.Invalid("%s is named twice", asked.Workload)
		}
		scalings = append(scalings, scaling{target, asked.Replicas})
	}
	if r.task.HPA == "" {
		return scalings, nil, nil
	}
	for _, autoscaler := range r.sim.Autoscalers() {
		ref := autoscaler.Spec.ScaleTargetRef
		subject := operation.Subject{Namespace: autoscaler.Namespace, Kind: ref.Kind, Name: ref.Name}
		switch target := byPath[subject.Path()]; {
		case r.task.Namespace != "" && autoscaler.Namespace != r.task.Namespace, isScaled(target):
		case target == nil:
			notes = append(notes, fmt.Sprintf("HPA %s is left out, because Schedlab finds no %s that it can scale.",
				sim.Key(autoscaler), subject))
		default:
			scalings = append(scalings, scaling{target, int(autoscaler.Spec.MaxReplicas)})
		}
	}
	if len(scalings) == 0 && len(notes) == 0 {
		where := "the cluster"
		if r.task.Namespace != "" {
			where = "namespace " + r.task.Namespace
		}
		return nil, nil, problem.Invalid("%s has no HorizontalPodAutoscaler; if the real one has, import it again, "+
			"or else name the workloads, as in web=10", where)
	}
	return scalings, notes, nil
}

// whyNotScheduledHere says what else must act before the new pods get a node. It is empty if that is nothing.
func (r *request) whyNotScheduledHere(rollout *operation.Rollout) string {
	i := slices.IndexFunc(rollout.Pods, func(pod operation.PodResult) bool { return !pod.Runs() })
	if i < 0 {
		return ""
	}
	return r.whyBeyondTheScheduler(rollout.Pods[i])
}

// addScaled adds one workload and its new pods to the result. Existing are the keys of the pods from before.
func (r *request) addScaled(to *whatif.ScaleResult, s scaling, rollout *operation.Rollout, existing sets.Set[string]) {
	w := whatif.ScaledWorkload{
		Namespace: s.Namespace,
		Workload:  s.String(),
		Before:    s.Replicas,
		Replicas:  s.wanted,
		Running:   rollout.After.Placed + s.Replicas - s.Current.Desired,
	}
	for _, pod := range rollout.Pods {
		if existing.Has(sim.Key(pod.Pod)) {
			continue
		}
		outcome := r.outcome(pod)
		outcome.From = ""
		if pod.Runs() {
			to.Placed = append(to.Placed, outcome)
			continue
		}
		to.Unplaced = append(to.Unplaced, outcome)
		w.Pending++
		w.Cause = cmp.Or(w.Cause, outcome.Cause)
		w.Why = cmp.Or(w.Why, outcome.Headline)
	}
	if s.wanted > s.Replicas {
		w.NeverCreated = max(rollout.After.Wanted-rollout.After.Created, 0)
	}
	var cause, why string
	switch {
	case w.NeverCreated == 0:
	case rollout.Refusal != nil:
		cause, why = r.whyRefused(rollout.Refusal)
	case w.Pending > 0:
		why = "Its controller creates no more pods until that one is Ready."
	default:
		cause, why = r.whyWaiting(rollout)
	}
	w.Cause = cmp.Or(w.Cause, cause)
	w.Why = phrase.Sentences(w.Why, why)
	to.Pending += w.Pending
	to.NeverCreated += w.NeverCreated
	to.Workloads = append(to.Workloads, w)
}

func scaleHeadline(result *whatif.ScaleResult) string {
	total := len(result.Placed) + result.Pending + result.NeverCreated
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", phrase.Agree(n, one, many)))
		}
	}
	add(len(result.Placed), "gets a node", "get a node")
	add(result.Pending, "stays Pending", "stay Pending")
	add(result.NeverCreated, "is never created", "are never created")
	headline := fmt.Sprintf("Of %s, %s.", phrase.Count(total, "new replica"), phrase.Every(parts))
	switch {
	case total == 0:
		headline = "No replica is added."
		if removed := removedReplicas(result); removed > 0 {
			headline = phrase.Count(removed, "replica") + phrase.Agree(removed, " is", " are") + " removed."
		}
	case total == len(result.Placed):
		headline = phrase.Agree(total, "The new replica gets a node.", fmt.Sprintf("All %d new replicas get a node.", total))
	}
	if n := len(result.Preempted); n > 0 {
		headline += fmt.Sprintf(" %s %s preempted to make room.", phrase.Count(n, "pod"), phrase.Agree(n, "is", "are"))
	}
	return headline
}

func removedReplicas(result *whatif.ScaleResult) (removed int) {
	for _, w := range result.Workloads {
		removed += max(w.Before-w.Replicas, 0)
	}
	return removed
}
