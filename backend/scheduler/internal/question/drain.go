package question

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/scheduler/internal/drainfix"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicDrain] = handler{answer: answerDrain, grow: growDrain, nominatedFirst: true}
}

// answerDrain says where the pods of some nodes go when the nodes are drained or fail.
func answerDrain(r *request) (whatif.Result, error) {
	nodes, err := r.selectedNodes()
	if err != nil {
		return whatif.Result{}, err
	}
	result := r.evacuate(nodes)
	var fixes drainfix.Found
	if len(result.Blocked) > 0 {
		fixes, err = r.findDrainFixes(nodes, result)
		if err != nil {
			return whatif.Result{}, err
		}
		// The answer's records are read from the simulator, in which the trials have played other drains.
		r.reset()
		result = r.evacuate(nodes)
	}
	// The pods of one workload mostly have the same reason, which is then shown once.
	slices.SortStableFunc(result.Stranded, func(a, b operation.PodResult) int { return cluster.ByName(a.Pod, b.Pod) })

	var evicted evictions
	evicted.add(result)
	for _, blocked := range result.Blocked {
		evicted.blocked = append(evicted.blocked, blocked.Pod)
	}

	workloads := lists.Map(result.Workloads, r.workloadImpact)
	shortenWhyAllStop(workloads, len(nodes))
	drain := &whatif.DrainResult{
		AnswerSummary: whatif.AnswerSummary{
			Title: r.drainTitle(nodes),
			Notes: slices.Concat(evicted.readinessNotes(), r.zoneNotes(result.Health, nodes), r.methodNotes(),
				r.evictionNotes(evicted), fixes.Notes),
			Manifest: r.drainManifest(nodes),
		},
		Services:         impactSentences(workloads),
		Workloads:        workloads,
		Counts:           phrase.Sentences(drainCounts(result), deletionSentence(result, len(nodes))),
		Fixes:            fixes.Fixes,
		Nodes:            nodes,
		Moved:            r.outcomes(result.Moved),
		Stranded:         r.outcomes(result.Stranded),
		Blocked:          r.outcomes(result.Blocked),
		Lost:             r.outcomes(result.Lost),
		Preempted:        r.outcomes(result.Preempted),
		Staying:          r.outcomes(result.Staying),
		FreedByDeleting:  r.outcomes(result.FreedByDeleting),
		HarmedByDeleting: r.harmedByDeleting(result.HarmedByDeleting),
	}
	// A pod on a node that is going has no place to run.
	for i := range drain.Stranded {
		drain.Stranded[i].To = ""
	}
	drain.Cause, drain.Headline = r.drainCause(result)
	drain.Headline = cmp.Or(drain.Headline, drain.Counts)
	return whatif.Result{Answer: whatif.Answer{Drain: drain}}, nil
}

// shortenWhyAllStop gives one sentence to all workloads that are wholly on the question's nodes, so that it is shown
// once.
func shortenWhyAllStop(workloads []whatif.WorkloadImpact, nodes int) {
	for i, w := range workloads {
		if w.Cause == causeOnlyReplica || w.Cause == causeAllReplicas {
			workloads[i].Why = "Every Ready replica is on " + phrase.Agree(nodes, "this node.", "these nodes.")
		}
	}
}

// evacuate takes the nodes away, and traces each attempt.
func (r *request) evacuate(nodes []string) operation.EvacuationResult {
	total := operation.CountPodsToMove(r.sim, nodes)
	onPod := func(tried, placed int) {
		r.progress("Moving pods", min(tried, total), total)
		r.soFar(fmt.Sprintf("So far %d of %s found another node.", placed, phrase.Count(tried, "pod")))
	}
	return r.playEvacuation(operation.Evacuation{Nodes: nodes, TryDeleting: true, OnPod: onPod}, true)
}

// playEvacuation takes nodes away by the question's method. With trace, it traces each attempt, and also the pods that
// a budget waits for.
func (r *request) playEvacuation(evacuation operation.Evacuation, trace bool) operation.EvacuationResult {
	evacuation.Method = r.evacuationMethod()
	options := r.placeOptions()
	options.Trace = trace
	result := operation.Evacuate(r.sim, evacuation, options)
	if trace {
		r.traceAwaitedPods(result.Blocked, options)
	}
	return result
}

// findDrainFixes tries changes that let the blocked pods go. It leaves the simulator in the state of its last trial.
func (r *request) findDrainFixes(nodes []string, result operation.EvacuationResult) (drainfix.Found, error) {
	return drainfix.Find(r.sim, drainfix.Drain{
		Nodes:    nodes,
		Selector: r.task.Selector,
		Result:   result,
		Reset: func() sim.PlaceOptions {
			r.reset()
			return r.placeOptions()
		},
	}, r.progress)
}

func (r *request) evacuationMethod() operation.Method {
	switch {
	case r.task.Gone:
		return operation.Delete
	case r.task.Lose:
		return operation.Fail
	default:
		return operation.Drain
	}
}

// drainVerb returns the word for what happens to the nodes, and its past participle.
func (r *request) drainVerb() (verb, participle string) {
	if r.task.Lose {
		return "lose", "lost"
	}
	return "drain", "drained"
}

func (r *request) drainTitle(nodes []string) string {
	verb, _ := r.drainVerb()
	named := phrase.List(nodes)
	if r.task.Selector != "" {
		named = phrase.Count(len(nodes), "node") + " with " + r.task.Selector
	}
	return phrase.Capital(verb) + " " + named + r.goneSuffix()
}

// goneSuffix ends the title of a question in which the nodes are deleted too.
func (r *request) goneSuffix() string {
	if r.task.Gone {
		return " for good"
	}
	return ""
}

// deletionSentence says what deleting the failed nodes would do. It is empty if that is nothing.
func deletionSentence(result operation.EvacuationResult, nodes int) string {
	var effects []string
	if n := len(result.FreedByDeleting); n > 0 {
		effects = append(effects, "get "+phrase.Count(n, "more pod")+" running")
	}
	if n := len(result.HarmedByDeleting); n > 0 {
		effects = append(effects, "have "+phrase.Count(n, "pod")+" preempted or lost")
	}
	if len(effects) == 0 {
		return ""
	}
	return fmt.Sprintf("Deleting the %s would %s.", phrase.Agree(nodes, "node", "nodes"), strings.Join(effects, ", and "))
}

// harmedByDeleting puts those pods into words. Their attempts were not traced, so it cannot say why one is Pending.
func (r *request) harmedByDeleting(results []operation.PodResult) []whatif.PodOutcome {
	var outcomes []whatif.PodOutcome
	for _, result := range results {
		result.Record = nil
		staysPending := result.Reason == operation.Unschedulable
		if staysPending {
			result.Reason = operation.NoReason
		}
		outcome := r.outcome(result)
		if staysPending {
			outcome.Why += " Its replacement stays Pending."
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

// drainCounts counts the pods by what becomes of them.
func drainCounts(result operation.EvacuationResult) string {
	var parts []string
	addPart := func(pods []operation.PodResult, singular, plural, rest string) {
		if len(pods) > 0 {
			parts = append(parts, fmt.Sprintf("%d %s %s", len(pods), phrase.Agree(len(pods), singular, plural), rest))
		}
	}
	addPart(result.Moved, "finds", "find", "another node")
	addPart(result.Stranded, "is", "are", "stranded")
	addPart(result.Blocked, "is", "are", "held back by a budget")
	addPart(result.Lost, "is", "are", "lost for good")

	total := len(result.Moved) + len(result.Stranded) + len(result.Blocked) + len(result.Lost)
	var headline string
	switch {
	case total == 0:
		headline = "No pod has to move."
	case total > len(result.Moved):
		headline = fmt.Sprintf("Of %s to move, %s.", phrase.Count(total, "pod"), phrase.Every(parts))
	case total == 1:
		headline = "The one pod that has to move finds another node."
	case total == 2:
		headline = "Both pods that have to move find another node."
	default:
		headline = fmt.Sprintf("All %d pods that have to move find another node.", total)
	}
	if n := len(result.Preempted); n > 0 {
		headline += fmt.Sprintf(" %s %s preempted to make room.", phrase.Count(n, "other pod"), phrase.Agree(n, "is", "are"))
	}
	lostVictims := len(lists.Filter(result.Preempted, operation.PodResult.IsLost))
	if lostVictims > 0 {
		headline += fmt.Sprintf(" %s %s lost for good.",
			phrase.Count(lostVictims, "preempted pod"), phrase.Agree(lostVictims, "is", "are"))
	}
	return headline
}

// drainManifest returns the step that does the same in the session.
func (r *request) drainManifest(nodes []string) string {
	var verbs []action.Verb
	switch {
	case r.task.Gone:
		verbs = []action.Verb{action.Delete}
	case r.task.Lose:
		verbs = []action.Verb{action.Fail, action.Skip}
	case len(nodes) == 1 || r.task.Selector != "":
		verbs = []action.Verb{action.Drain}
	default:
		// Each node gets an action of its own, and no pod must move to a node that is next.
		verbs = []action.Verb{action.Cordon, action.Drain}
	}
	if r.task.Selector == "" {
		return actOnNodes(nodes, verbs...)
	}
	var script writer.Script
	for _, verb := range verbs {
		fields := writer.Fields{"selector": r.task.Selector}
		if verb == action.Delete {
			fields["target"] = "node"
		}
		script.Act(verb, fields)
	}
	return script.String()
}

// actOnNodes returns a step that takes the first action on all of the nodes, then the second, and so on.
func actOnNodes(nodes []string, verbs ...action.Verb) string {
	var script writer.Script
	addActions(&script, nodes, verbs...)
	return script.String()
}

func addActions(script *writer.Script, nodes []string, verbs ...action.Verb) {
	for _, verb := range verbs {
		for _, node := range nodes {
			script.Act(verb, writer.Fields{"target": "node/" + node})
		}
	}
}
