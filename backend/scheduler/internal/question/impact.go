package question

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// The causes of an impact on a workload whose pods all come back, and of one whose pod was not traced.
const (
	causeOnlyReplica = "only-replica"
	causeAllReplicas = "all-replicas-together"
	causePreempted   = "preempted"
	causeNoNode      = "no-node"
)

// workloadImpact puts the impact on one workload into words.
func (r *request) workloadImpact(impact operation.WorkloadImpact) whatif.WorkloadImpact {
	w := whatif.WorkloadImpact{
		Namespace: impact.Namespace,
		Workload:  impact.Name,
		Replicas:  impact.Replicas,
		Surviving: impact.Surviving,
		After:     impact.After,
		Impact:    impact.Impact(),
		Pod:       sim.Key(impact.Stopped[0]),
		IsJob:     impact.IsJob,
	}
	culprit := impact.Culprit
	switch {
	case culprit != nil && !culprit.Runs() && w.After < w.Replicas:
		w.Pod = sim.Key(culprit.Pod)
		w.Cause, w.Why = r.whyNotBack(*culprit)
	case culprit != nil && culprit.PreemptedBy != nil:
		w.Pod = sim.Key(culprit.Pod)
		w.Cause, w.Why = causePreempted, preemptionSentence(*culprit)
	case w.Surviving == 0:
		w.Cause, w.Why = whyAllStop(impact)
	}
	w.Tried = r.sim.Records()[w.Pod] != nil
	return w
}

// whyNotBack returns the code and the sentences for a pod that does not run again.
func (r *request) whyNotBack(result operation.PodResult) (cause, why string) {
	switch noNewNode := r.whyNoNewNode(result); {
	case noNewNode != "":
		cause, why = string(r.refusalsOf(result)[0].Cause), noNewNode
	case result.Reason == operation.Unschedulable && result.Record == nil && !r.sim.IsGated(result.Pod):
		cause, why = causeNoNode, "No node takes the replacement of "+result.Pod.Name+"."
		if refusals := r.refusalsOf(result); len(refusals) > 0 {
			cause, why = string(refusals[0].Cause), whyNoPool(refusals)
		}
	case result.Reason == operation.NotReplaced && result.Absence.Cause == sim.StillTerminating:
		cause, why = causeStuckTerminating, "A pod stays Terminating on its node, and is not replaced until it is gone."
	case result.Reason == operation.Unschedulable || result.IsLost():
		cause, why = r.causeOf(result)
	default:
		cause, why = r.causeOf(result)
		if rest, isAboutPod := strings.CutPrefix(why, "It "); isAboutPod {
			why = "Pod " + result.Pod.Name + " " + rest
		} else {
			why = phrase.Sentences("Pod "+result.Pod.Name+" is stranded.", why)
		}
	}
	if result.PreemptedBy != nil {
		why = phrase.Sentences(preemptionSentence(result), why)
	}
	return cause, why
}

func preemptionSentence(victim operation.PodResult) string {
	return victim.Pod.Name + " is preempted by " + sim.Key(victim.PreemptedBy) + "."
}

// whyAllStop returns the code and the sentence for a workload of which no pod survives.
func whyAllStop(impact operation.WorkloadImpact) (cause, why string) {
	var nodes []string
	for _, pod := range impact.Stopped {
		if !slices.Contains(nodes, pod.Spec.NodeName) {
			nodes = append(nodes, pod.Spec.NodeName)
		}
	}
	if len(impact.Stopped) == 1 {
		return causeOnlyReplica, "Its only Ready replica is on " + nodes[0] + "."
	}
	all := "both"
	if len(impact.Stopped) > 2 {
		all = fmt.Sprint("all ", len(impact.Stopped))
	}
	if impact.HaveMoved {
		return causeAllReplicas, fmt.Sprintf("By then %s replicas have moved to %s.", all, phrase.List(nodes))
	}
	return causeAllReplicas, fmt.Sprintf("%s Ready replicas are on %s.", phrase.Capital(all), phrase.List(nodes))
}

// impactSentences sum up what happens to the workloads, which come worst first. They name the worst.
func impactSentences(workloads []whatif.WorkloadImpact) string {
	if len(workloads) == 0 {
		return "No service loses a Ready replica."
	}
	var sentences []string
	add := func(impact whatif.Impact, singular, plural string) {
		names := lists.Map(whatif.WithImpact(workloads, impact), whatif.NamerOf(workloads))
		verb := phrase.Agree(len(names), singular, plural)
		switch {
		case len(names) == 0:
		case len(sentences) > 0 || impact == whatif.ImpactRecovers:
			sentences = append(sentences, phrase.Count(len(names), "workload")+" "+verb+".")
		default:
			sentences = append(sentences, phrase.List(names)+" "+verb+".")
		}
	}
	add(whatif.ImpactStaysDown, "stays down", "stay down")
	add(whatif.ImpactDownThenBack, "is down and then back", "are down and then back")
	add(whatif.ImpactDegraded, "is left with fewer replicas", "are left with fewer replicas")
	add(whatif.ImpactRecovers, "keeps serving and recovers", "keep serving and recover")
	return phrase.Sentences(sentences...)
}

// listMany is like phrase.List, for a sentence that has room for more names.
func listMany(names []string) string {
	const maxNamed = 6
	if len(names) <= maxNamed {
		return phrase.Every(names)
	}
	return phrase.Every(append(slices.Clone(names[:maxNamed-1]), fmt.Sprint(len(names)-maxNamed+1, " more")))
}
