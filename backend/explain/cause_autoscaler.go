package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
)

const (
	// launchTimeout is how long Karpenter and Cluster Autoscaler both wait, by default, for a node to join.
	launchTimeout = 15 * time.Minute
	// usualStartUp is how long a new node may take to become Ready and to run its agents.
	usualStartUp = 5 * time.Minute
	// suspectLaunches is how many NodeClaims for one pod show that Karpenter's nodes do not come, or do not help.
	suspectLaunches = 3
)

// KarpenterIsLaunching begins the headline of a pod for which the real Karpenter has made a NodeClaim.
const KarpenterIsLaunching = "Karpenter is launching a node for the pod"

// causesThatNodesCure are those for which an autoscaler's refusal is the news. For any other, such as a misspelt label,
// it is only a consequence.
var causesThatNodesCure = []Cause{
	CauseNoNodes, CausePoolEmpty, CauseZoneEmpty, CauseNoMatchingNode, CauseDiskZoneEmpty, CauseResourceMissing,
	CauseNodesFull, CausePodLimit, CausePodTooLarge, CauseHostPort, CauseVolumeLimit, CauseAntiAffinity,
	CauseTopologySpread, CauseTaint, CauseCordoned, CauseNodeLeaving, CauseNodeNotReady,
}

// causesThatNeedOtherNodes are those that one more node of a kind which the cluster has would not cure.
var causesThatNeedOtherNodes = []Cause{
	CausePoolEmpty, CauseNoMatchingNode, CauseResourceMissing, CausePodTooLarge, CauseTaint,
}

// causesThatOutlastLaunches are those that say why the nodes which an autoscaler launches do not take the pod.
var causesThatOutlastLaunches = []Cause{
	CauseNodeUninitialized, CauseNodeStarting, CauseNodeNotReady, CauseDevicePlugin, CauseCSIDriverMissing,
}

// withAutoscaler adds to the diagnosis of an imported pod what its cluster's autoscaler has said about it.
func (h *PodHistory) withAutoscaler(d *Diagnosis) (*Diagnosis, error) {
	e := h.explainer
	needsNoNode := d.Cause == CauseFits || d.Cause == CausePreempting
	if e.options.SourceEvents == nil || !e.IsFromSourceCluster(h.pod) || needsNoNode {
		return d, nil
	}
	events, err := e.options.SourceEvents(string(h.pod.UID))
	if err != nil {
		return nil, err
	}
	report := readAutoscalerEvents(events)
	switch {
	case report == nil:
		return d, nil
	case !e.options.WentLive.IsZero():
		return report.inSandbox(d), nil
	case report.answer == nodeLaunched:
		return report.explainLaunch(d, e.options.Taken), nil
	case report.answer == existingNodeExpected:
		return report.explainExpectation(d), nil
	case slices.Contains(causesThatNodesCure, d.Cause):
		return report.explainRefusal(d), nil
	default:
		return d, nil
	}
}

// inSandbox notes a launch that the sandbox will never see the node of.
func (r *autoscalerReport) inSandbox(d *Diagnosis) *Diagnosis {
	if r.answer == nodeLaunched {
		note := r.tool + " was launching a node for the pod in the source cluster, but the sandbox has no autoscaler."
		d.Details = slices.Concat([]string{note}, d.Details)
	}
	return d
}

// explainLaunch says that a node is on its way, or that it should have come by the time of the import.
func (r *autoscalerReport) explainLaunch(today *Diagnosis, imported time.Time) *Diagnosis {
	var trouble string
	switch age := imported.Sub(r.time); {
	case r.launches >= suspectLaunches:
		trouble = fmt.Sprintf("%s has launched %d nodes for the pod, and none has taken it.", r.tool, r.launches)
	case age > launchTimeout && !r.time.IsZero():
		trouble = fmt.Sprintf("%s launched a node for the pod %s before the import, and the pod still waits.",
			r.tool, duration.HumanDuration(age))
	}
	isStillStarting := trouble == "" && imported.Sub(today.newestNode) < usualStartUp
	if slices.Contains(causesThatOutlastLaunches, today.Cause) && !isStillStarting {
		today.Details = slices.Concat([]string{cmp.Or(trouble, r.launchSentence())}, today.Details)
		return today
	}
	if trouble != "" {
		return diagnosed(CauseAutoscalerFailing, trouble).withDetails(today.lead...).
			withAdvice("Find out why the nodes of "+r.tool+" do not join", "").
			withKubectl(r.statusCommand()...)
	}
	return diagnosed(CauseNodeComing, r.launchSentence(), today.lead[0]).withDetails(today.lead[1:]...).withAdvice(
		"Wait for the node that "+r.tool+" is launching", "A new node usually joins within a few minutes.").
		withKubectl(r.statusCommand()...)
}

func (r *autoscalerReport) launchSentence() string {
	switch {
	case r.subject == "":
		return r.tool + " is launching a node for the pod."
	case r.tool == karpenter:
		return KarpenterIsLaunching + " (NodeClaim " + r.subject + ")."
	default:
		return fmt.Sprintf("Cluster Autoscaler is adding a node to group %s for the pod.", r.subject)
	}
}

// statusCommand returns the arguments of the kubectl command that shows what the autoscaler is doing.
func (r *autoscalerReport) statusCommand() []string {
	if r.tool == karpenter {
		return []string{"get", "nodeclaims"}
	}
	return []string{"-n", "kube-system", "describe", "configmap", "cluster-autoscaler-status"}
}

// explainExpectation says that Karpenter counts on a node that has joined. That node may only be starting.
func (r *autoscalerReport) explainExpectation(today *Diagnosis) *Diagnosis {
	expectation := fmt.Sprintf("Karpenter expects the pod to run on %s, so it launches no other node.", r.subject)
	today.Details = slices.Concat([]string{expectation}, today.Details)
	return today
}

// explainRefusal adds why the autoscaler launches no node.
func (r *autoscalerReport) explainRefusal(today *Diagnosis) *Diagnosis {
	d := &Diagnosis{Cause: today.Cause, Details: today.Details}
	refusal := fmt.Sprintf("%s adds no node: %s.", r.tool, r.whyNoNode(today, d))
	d.lead = append(slices.Clone(today.lead), refusal)
	if !phrase.FitsHeadline(phrase.Sentences(d.lead...)) {
		d.lead = slices.Insert(slices.Clone(today.lead), 1, refusal)
	}
	return d
}

// whyNoNode returns a clause on the autoscaler's refusal, and gives the new diagnosis its cause and its advice.
func (r *autoscalerReport) whyNoNode(today, d *Diagnosis) string {
	if len(today.pools) == 1 && r.poolTaints[today.pools[0]] != "" {
		pool := today.pools[0]
		d.Cause = CauseTaint
		d.withRiskyAdvice(model.RiskMedium, "Tolerate the taint "+r.poolTaints[pool],
			"Karpenter can then launch a node. Check that the pod is allowed in that pool.")
		return fmt.Sprintf("the pod does not tolerate the taint %s of NodePool %s", r.poolTaints[pool], pool)
	}
	if pool := r.limitedPoolOf(today); pool != "" {
		d.Cause = CauseAutoscalerAtLimit
		d.withAdvice("Raise the limits of NodePool "+pool,
			"They are in spec.limits. Karpenter can then launch a node, which costs money.").
			withKubectl("edit", "nodepool", pool)
		return fmt.Sprintf("NodePool %s is at its limit", pool)
	}

	// Cluster Autoscaler does not name the groups that it cannot grow. They matter to the pod if one more node of a kind
	// that the cluster has would take it, since the autoscaler would otherwise have added that node.
	concernsPod := r.tool == clusterAutoscaler && !slices.Contains(causesThatNeedOtherNodes, today.Cause)
	switch {
	case r.answer == limitReached && strings.Contains(r.reason, "cluster") && today.Cause != CausePodTooLarge:
		d.Cause = CauseAutoscalerAtLimit
		d.withAdvice("Raise Cluster Autoscaler's limit for the whole cluster", "").
			withKubectl(r.statusCommand()...)
		return r.reason
	case r.answer == limitReached && concernsPod:
		d.Cause = CauseAutoscalerAtLimit
		group := "the pod's node group"
		if len(today.pools) == 1 {
			group = "pool " + today.pools[0]
		}
		d.withAdvice("Raise the maximum size of "+group, "").
			withKubectl(r.statusCommand()...)
		return r.reason
	case r.answer == launchFailed && (concernsPod || !r.hasOtherReasons) && today.Cause != CausePodTooLarge:
		d.Cause = CauseAutoscalerFailing
		d.withAdvice("Check the cloud's quota, capacity and IP addresses for the pod's node group", "").
			withKubectl(r.statusCommand()...)
		if r.reason == "" || strings.Contains(r.reason, "backoff") {
			return "its last scale-up failed"
		}
		return "its last scale-up failed (" + r.reason + ")"
	}
	if today.Cause != CausePoolEmpty || r.tool == karpenter {
		d.Advice = today.Advice
	}
	if r.answer == noPoolFits {
		return cmp.Or(r.reason, "none of its pools suits the pod")
	}
	return "none of the pools that it can grow suits the pod"
}

// limitedPoolOf returns the NodePool whose limit keeps a node from the pod, or "" if none is known to.
func (r *autoscalerReport) limitedPoolOf(today *Diagnosis) string {
	for _, pool := range r.limitedPools {
		if slices.Contains(today.pools, pool) {
			return pool
		}
	}
	if len(r.limitedPools) > 0 && !r.hasOtherReasons && today.Cause != CausePoolEmpty {
		return r.limitedPools[0]
	}
	return ""
}
