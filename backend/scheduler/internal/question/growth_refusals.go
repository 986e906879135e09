package question

import (
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/trace"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file says why no pool supplies a node for a pod.

// unhelped returns those of the pods that are Pending although the pools have grown, in order of key.
func (r *request) unhelped(results []operation.PodResult) []whatif.UnhelpedPod {
	var pods []*v1.Pod
	for _, result := range results {
		if pod := r.sim.Pod(sim.Key(result.Pod)); result.Reason == operation.Unschedulable && r.growing.NeedsNode(pod) {
			pods = append(pods, pod)
		}
	}
	slices.SortFunc(pods, cluster.ByName)
	var unhelped []whatif.UnhelpedPod
	for _, pod := range pods {
		unhelped = r.appendUnhelped(unhelped, pod, r.growing.WhyNot(pod))
	}
	return unhelped
}

// appendUnhelped adds a pod to a list. It gets the reason of each pool, unless the pod before it is like it.
func (r *request) appendUnhelped(
	list []whatif.UnhelpedPod, pod *v1.Pod, refusals []autoscale.Refusal,
) []whatif.UnhelpedPod {
	one := whatif.UnhelpedPod{
		Pod:      sim.Key(pod),
		Workload: r.sim.OwnerName(pod),
		Cause:    causeNoNode,
		Why:      whyNoPool(refusals),
	}
	if len(refusals) > 0 {
		one.Cause = string(refusals[0].Cause)
	}
	last := len(list) - 1
	if last < 0 || one.Workload == "" || list[last].Workload != one.Workload || list[last].Why != one.Why {
		one.Pools = lists.Map(refusals, func(refusal autoscale.Refusal) whatif.PoolRefusal {
			return whatif.PoolRefusal{Pool: refusal.Pool, Cause: string(refusal.Cause), Why: refusalSentence(refusal)}
		})
	}
	return append(list, one)
}

// whyNoNewNode says why the growing pools have no node for a Pending pod. It is empty if the pools are not growing, or
// if the scheduler's reason for the nodes of today says as much.
func (r *request) whyNoNewNode(result operation.PodResult) string {
	refusals := r.refusalsOf(result)
	if len(refusals) == 0 {
		return ""
	}
	if cause := refusals[0].Cause; cause == autoscale.Ignored || cause.Rank() >= autoscale.Tainted.Rank() {
		return ""
	}
	return whyNoPool(refusals)
}

// refusalsOf returns the reason of each growing pool, the closest first. It returns none for a pod that is not Pending.
func (r *request) refusalsOf(result operation.PodResult) []autoscale.Refusal {
	pod := r.sim.Pod(sim.Key(result.Pod))
	if r.growing == nil || result.Reason != operation.Unschedulable || pod == nil || !r.growing.NeedsNode(pod) {
		return nil
	}
	return r.growing.WhyNot(pod)
}

// limitedPool returns the growing pool whose limit keeps a pod Pending, or "".
func (r *request) limitedPool(result operation.PodResult) string {
	if refusals := r.refusalsOf(result); len(refusals) > 0 && refusals[0].Cause == autoscale.AtLimit {
		return refusals[0].Pool
	}
	return ""
}

// whyNoPool gives the reason of the pools that come closest to helping.
func whyNoPool(refusals []autoscale.Refusal) string {
	const maxPools = 2
	if len(refusals) == 0 {
		return "No pool supplies a node for the pod."
	}
	first := refusals[0]
	if first.Cause == autoscale.OtherLabels {
		labels := lists.Map(refusals, func(refusal autoscale.Refusal) string { return refusal.Label })
		labels = slices.Compact(slices.Sorted(slices.Values(labels)))
		labels = slices.DeleteFunc(labels, func(label string) bool { return label == "" })
		sentence := "No pool has nodes with " + phrase.List(labels) + "."
		if slices.ContainsFunc(refusals, func(refusal autoscale.Refusal) bool { return refusal.GuessesZones }) {
			sentence += " Schedlab does not know the pools' subnets, so it has tried only the zones that are in use."
		}
		return sentence
	}
	var sentences []string
	for _, refusal := range refusals {
		sentence := refusalSentence(refusal)
		if refusal.Cause == first.Cause && len(sentences) < maxPools && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return phrase.Sentences(sentences...)
}

// doubtSentence says that Karpenter may launch a node for a pod, of a type that Schedlab knows too little of. It is
// empty if no pool's refusal leaves that doubt.
func doubtSentence(refusals []autoscale.Refusal) string {
	for _, refusal := range refusals {
		switch {
		case refusal.Cause == autoscale.NoInstanceType && refusal.Label != "":
			return refusalSentence(refusal)
		case refusal.MayHaveLarger:
			return "Karpenter may launch a type above " + refusal.Largest + ", the largest that Schedlab knows."
		}
	}
	return ""
}

func refusalSentence(refusal autoscale.Refusal) string {
	pool := "Pool " + refusal.Pool
	switch refusal.Cause {
	case autoscale.SchedulerDisagrees:
		if refusal.Node == "" {
			return pool + " could supply a node for the pod alone, but Karpenter plans none for it among the other pods."
		}
		return phrase.Sentences("Karpenter expects the pod to run on "+refusal.Node+", and the scheduler refuses that.",
			refusal.Detail)
	case autoscale.AtLimit:
		return limitClause(refusal) + "."
	case autoscale.NotAutoscaled:
		return "A new node of pool " + refusal.Pool + " would take the pod, but no autoscaler is known to manage that pool."
	case autoscale.ZoneLost:
		return "The pod needs a node in " + refusal.Zone + ", which is lost."
	case autoscale.NoSpotCapacity:
		return pool + " has only spot nodes for the pod."
	case autoscale.PoolUnready:
		return "NodePool " + refusal.Pool + " is not Ready, so Karpenter launches no node for it."
	case autoscale.PoolStatic:
		return pool + " has a fixed number of nodes."
	case autoscale.OtherPodsRule:
		return "The pod's spread or affinity, or another pod's anti-affinity, allows no new node of pool " +
			refusal.Pool + "."
	case autoscale.DiskElsewhere:
		return pool + " has no node that can reach the pod's volume."
	case autoscale.NoInstanceType:
		if refusal.Label != "" {
			return "Schedlab does not know which instance types of pool " + refusal.Pool + " have " + refusal.Label +
				", so Karpenter may launch one after all."
		}
		if refusal.Largest == "" {
			return noKnownTypeSentence(refusal.Pool)
		}
		if refusal.Lacks != "" && refusal.Most.IsZero() {
			return fmt.Sprintf("No known instance type of pool %s has %s.", refusal.Pool, refusal.Lacks)
		}
		if refusal.Lacks != "" {
			return fmt.Sprintf("No known instance type of pool %s has more than %s.",
				refusal.Pool, describeLimit(refusal.Lacks, refusal.Most))
		}
		sentence := fmt.Sprintf("No known instance type of pool %s suits the pod. The largest is %s.",
			refusal.Pool, refusal.Largest)
		if refusal.MayHaveLarger {
			sentence += " The cloud may have larger ones, which a price file can add."
		}
		return sentence
	case autoscale.Ignored:
		return "Karpenter ignores the pod: " + refusal.Detail + "."
	case autoscale.Expendable:
		return fmt.Sprintf("By default, Cluster Autoscaler adds no node for a pod whose priority is below %d.",
			autoscale.ExpendablePriority)
	case autoscale.NewNodeRefused:
		return phrase.Sentences("A new node of pool "+refusal.Pool+" would not take the pod.", refusal.Detail)
	case autoscale.Tainted:
		return pool + " has the taint " + refusal.Taint.ToString() + ", which the pod does not tolerate."
	case autoscale.OtherLabels:
		return pool + " has no nodes with " + refusal.Label + "."
	default:
		return "The size of a node of pool " + refusal.Pool + " is not known. The pool file can give it."
	}
}

func noKnownTypeSentence(pool string) string {
	return "No instance type that Schedlab knows meets the requirements of pool " + pool + ". A price file can add types."
}

// limitClause reads like "Pool gpu is at its limit of 16 CPU".
func limitClause(refusal autoscale.Refusal) string {
	limit := describeLimit(refusal.Resource, refusal.Limit)
	if refusal.IsReached {
		return "Pool " + refusal.Pool + " is at its limit of " + limit
	}
	return "Pool " + refusal.Pool + " is too close to its limit of " + limit + " for the pod's node"
}

func describeLimit(name v1.ResourceName, limit resource.Quantity) string {
	if name == autoscale.NodesResource {
		return phrase.Count(int(limit.Value()), "node")
	}
	return phrase.Quantity(string(name), trace.Amount(name, limit))
}

// describeLimits reads like "24 CPU and 96Gi memory".
func describeLimits(limits v1.ResourceList) string {
	return phrase.Every(lists.Map(slices.Sorted(maps.Keys(limits)), func(name v1.ResourceName) string {
		return describeLimit(name, limits[name])
	}))
}

// raiseSentence reads like "Pool gpu is at its limit of 16 CPU; raise it to 24."
func raiseSentence(refusal autoscale.Refusal, raise *autoscale.Raise) string {
	if limit, isSame := raise.Limits[refusal.Resource]; isSame && len(raise.Limits) == 1 {
		return limitClause(refusal) + "; raise it to " + limit.String() + "."
	}
	return limitClause(refusal) + "; raise its limits to " + describeLimits(raise.Limits) + "."
}
