package question

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicFit] = handler{answer: answerFit, grow: growFit, nominatedFirst: true}
}

// tracedReplicas is how many of the first replicas get a decision that the user can open.
const tracedReplicas = 5

// replicaCount is what came of adding replicas until one did not fit.
type replicaCount struct {
	// queued counts the Pending pods that were placed first.
	queued int
	// missing counts the replicas that the workload already asks for and lacks. They come next, and are not in placed.
	missing int
	placed  []operation.PodResult
	// next is the replica that did not fit. It is nil if counting stopped at the limit.
	next *operation.PodResult
	// refusal is set if the API server would refuse next or its claims, as it does over a quota.
	refusal error
}

// answerFit says how many more replicas of a pod or a workload fit.
func answerFit(r *request) (whatif.Result, error) {
	template, err := r.podTemplate()
	if err != nil {
		return whatif.Result{}, err
	}
	count, err := r.countReplicas(template)
	if err != nil {
		return whatif.Result{}, err
	}

	perNode, perZone := map[string]int{}, map[string]int{}
	for _, replica := range count.placed {
		perNode[replica.Node]++
		if zone := r.sim.ZoneOf(replica.Node); zone != "" {
			perZone[zone]++
		}
	}
	fit := &whatif.FitResult{
		Fits:   len(count.placed),
		Capped: count.next == nil,
		Nodes:  sharesOf(perNode),
		Zones:  sharesOf(perZone),
		First:  r.outcomes(count.placed[:min(len(count.placed), tracedReplicas)]),
	}
	switch {
	case count.refusal != nil:
		fit.Next = new(r.namePod(count.next.Pod))
		fit.Next.Why = whyRefused(count.refusal)
		fit.Next.Cause = causeRefused
		fit.Next.Headline = phrase.Headline(fit.Next.Why)
	case count.next != nil:
		fit.Next = new(r.outcome(*count.next))
	}
	fit.Title = "How many more of " + template.name() + " fit"
	fit.Headline = fitHeadline(fit)
	fit.Notes = r.fitNotes(template, count)
	fit.Manifest, err = r.scaleManifest(template, fit.Fits)
	return whatif.Result{Answer: whatif.Answer{Fit: fit}}, err
}

// countReplicas adds replicas one by one, and preempts nothing.
func (r *request) countReplicas(template podTemplate) (replicaCount, error) {
	options := r.placeOptions()
	options.NoPreemption = true
	var count replicaCount
	count.queued = r.placeQueued(template, options)
	count.missing = r.missingReplicas(template)
	if template.refusal != nil {
		count.refusal = template.refusal
		count.next = &operation.PodResult{Pod: template.pod}
		return count, nil
	}
	prefix, number := template.replicaNames()

	// The missing replicas have the negative indexes.
	for i := -count.missing; i < cmp.Or(r.task.Most, whatif.DefaultMost); i++ {
		if i >= 0 {
			r.progress("Placing replicas", i, 0)
		}
		var pod *v1.Pod
		pod, number, count.refusal = r.sim.CreateReplica(template.pod, prefix, number)
		if i == 0 && r.task.Like == "" {
			if err := r.sim.Validate(pod); err != nil {
				return count, problem.Invalid("the API server would refuse a pod of %s: %v", template.name(), err)
			}
		}
		if count.refusal != nil {
			count.next = &operation.PodResult{Pod: pod}
			break
		}
		options.Trace = i >= 0 && i < tracedReplicas
		result := r.placeReplica(pod, options)
		if !result.Runs() {
			count.next = &result
			break
		}
		if i >= 0 {
			count.placed = append(count.placed, result)
		}
	}
	return count, nil
}

func whyRefused(refusal error) string {
	if strings.Contains(refusal.Error(), "quota") {
		return fmt.Sprintf("A ResourceQuota refuses it: %v.", refusal)
	}
	return fmt.Sprintf("The API server refuses it: %v.", refusal)
}

// placeReplica places a new replica. If that does not fit, it has a record that says why.
func (r *request) placeReplica(pod *v1.Pod, options sim.PlaceOptions) operation.PodResult {
	if predecessor := r.sim.UnreadyPredecessor(pod); predecessor != nil {
		return operation.PodResult{Pod: pod, Reason: operation.WaitsForPredecessor, Predecessor: predecessor}
	}
	placed, _ := r.sim.Place(pod, options)
	if !placed && !options.Trace {
		options.Trace = true
		r.sim.Place(pod, options)
	}
	return operation.ResultOf(r.sim, pod)
}

// placeQueued places the Pending pods that fit, since they are ahead of any new pod, and returns how many it placed. It
// leaves the gangs of other workloads alone, which could not take room one pod at a time.
func (r *request) placeQueued(template podTemplate, options sim.PlaceOptions) int {
	queued := sim.Filter(r.sim.PendingPods(), func(pod *v1.Pod) bool {
		ofSameWorkload := template.existing != nil && r.sim.WorkloadOf(pod) == template.existing
		return pod.Spec.SchedulingGroup == nil || ofSameWorkload
	})
	r.sim.ScheduleAll(queued, options)
	return operation.CountPlaced(r.sim, queued)
}

// missingReplicas returns how many pods the controller of an existing workload has yet to create. A Pending pod of an
// old template counts as missing, since it will be created again.
func (r *request) missingReplicas(template podTemplate) int {
	workload := template.workload
	if workload == nil || workload != template.existing {
		return 0
	}
	present := sim.Filter(r.sim.PodsOfWorkload(workload.GetUID()), func(pod *v1.Pod) bool {
		return !sim.IsUnbound(pod) || r.hasCurrentTemplate(pod, workload)
	})
	// A pod that is stuck Terminating keeps its place, so its replacement takes no room.
	awaited := 0
	for _, absence := range r.sim.Absences() {
		if absence.Cause == sim.StillTerminating && r.sim.WorkloadOf(absence.Pod) == workload {
			awaited++
		}
	}
	return max(workload.Desired-len(present)-awaited, 0)
}

// sharesOf lists counts of pods, the largest first.
func sharesOf(counts map[string]int) []model.Share {
	var shares []model.Share
	for _, name := range slices.SortedFunc(maps.Keys(counts), phrase.NaturalOrder()) {
		shares = append(shares, model.Share{Name: name, Pods: counts[name]})
	}
	slices.SortStableFunc(shares, func(a, b model.Share) int { return b.Pods - a.Pods })
	return shares
}

func fitHeadline(fit *whatif.FitResult) string {
	more := fmt.Sprintf("%d more %s", fit.Fits, phrase.Agree(fit.Fits, "fits", "fit"))
	switch {
	case fit.Capped:
		return "At least " + more + ". Counting stopped there."
	case fit.Fits == 0:
		return "Not one more fits."
	default:
		return fmt.Sprintf("%s, on %s.", more, phrase.Count(len(fit.Nodes), "node"))
	}
}

func (r *request) fitNotes(template podTemplate, count replicaCount) []string {
	notes := []string{fmt.Sprintf(
		"Replicas with %s were added one by one, and preempted nothing.",
		explain.DescribeRequests(template.pod))}
	if added := explain.DescribeInjected(template.pod, r.sim.InjectedContainers(template.pod)); added != "" {
		notes = append(notes, "Each replica "+added+".")
	}
	if n := count.queued; n > 0 {
		notes = append(notes, fmt.Sprintf("%s that %s Pending already took %s room first.",
			phrase.Count(n, "pod"), phrase.Agree(n, "was", "were"), phrase.Agree(n, "its", "their")))
	}
	if count.missing > 0 {
		notes = append(notes, fmt.Sprintf("%s still lacks %s that it asks for. Only those beyond count as more.",
			template.name(), phrase.Count(count.missing, "replica")))
	}
	return notes
}

// scaleManifest returns the step that adds the replicas. There is none for a bare pod or a Job, nor for a manifest that
// would also change an existing workload.
func (r *request) scaleManifest(template podTemplate, more int) (string, error) {
	workload := template.workload
	if more == 0 || workload == nil || !workload.Scalable() {
		return "", nil
	}
	var script writer.Script
	switch template.existing {
	case workload:
		before := writer.ToUnstructured(workload.Object.(runtime.Object))
		script.Edit(before, withReplicas(before, workload.Desired+more))
	case nil:
		// The first object is the workload. The others are namespaces and claims, which may exist already.
		for i, text := range r.task.Objects {
			written := &unstructured.Unstructured{}
			if err := written.UnmarshalJSON(text); err != nil {
				return "", err
			}
			if i == 0 {
				script.Create(withReplicas(written, more))
			} else {
				script.Add(written)
			}
		}
	}
	return script.String(), nil
}

func withReplicas(workload *unstructured.Unstructured, replicas int) *unstructured.Unstructured {
	scaled := workload.DeepCopy()
	_ = unstructured.SetNestedField(scaled.Object, int64(replicas), "spec", "replicas") // a workload's spec is a map
	return scaled
}
