package question

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file puts new nodes into words.

// maxLaunchWorkloads is how many workloads an answer names for new nodes of one kind.
const maxLaunchWorkloads = 10

// kindOfLaunch returns what new nodes must have in common to be counted together.
func kindOfLaunch(l autoscale.Launch) whatif.Launch {
	kind := whatif.Launch{
		Pool:         l.Pool,
		InstanceType: cluster.InstanceTypeOf(l.Node),
		Zone:         l.Node.Labels[v1.LabelTopologyZone],
		CapacityType: autoscaling.OnDemand,
		By:           whatif.ByModel,
		Assumed:      l.IsAssumed,
		UnderWay:     l.IsUnderWay,
	}
	if cluster.IsSpot(l.Node) {
		kind.CapacityType = autoscaling.Spot
	}
	if l.ByKarpenter {
		kind.By = whatif.ByKarpenter
	}
	return kind
}

// groupLaunches groups the new nodes that are alike, by pool, instance type and zone.
func groupLaunches(launches []autoscale.Launch) [][]autoscale.Launch {
	compare := func(x, y autoscale.Launch) int {
		a, b := kindOfLaunch(x), kindOfLaunch(y)
		return cmp.Or(cmp.Compare(a.Pool, b.Pool), cmp.Compare(a.InstanceType, b.InstanceType), cmp.Compare(a.Zone, b.Zone),
			cmp.Compare(a.CapacityType, b.CapacityType), cmp.Compare(fmt.Sprint(a.UnderWay), fmt.Sprint(b.UnderWay)))
	}
	var groups [][]autoscale.Launch
	for _, l := range slices.SortedStableFunc(slices.Values(launches), compare) {
		if last := len(groups) - 1; last >= 0 && compare(groups[last][0], l) == 0 {
			groups[last] = append(groups[last], l)
		} else {
			groups = append(groups, []autoscale.Launch{l})
		}
	}
	return groups
}

// listLaunches returns the new nodes as an answer has them, with the workloads that are on them now.
func (r *request) listLaunches(launches []autoscale.Launch) []whatif.Launch {
	return lists.Map(groupLaunches(launches), func(group []autoscale.Launch) whatif.Launch {
		listed := kindOfLaunch(group[0])
		listed.Count = len(group)
		listed.Cost = r.sim.Catalog().CostOf(autoscale.NodesOf(group))
		workloads := sets.New[string]()
		for _, l := range group {
			for _, pod := range slices.DeleteFunc(r.sim.PodsOn(l.Node.Name), sim.IsDaemonOrMirrorPod) {
				workloads.Insert(operation.WorkloadOf(r.sim, pod).Name)
			}
		}
		listed.Workloads = sets.List(workloads)[:min(workloads.Len(), maxLaunchWorkloads)]
		return listed
	})
}

// launchSentences say who adds which nodes. They are empty if there are none.
func launchSentences(launches []autoscale.Launch) string {
	var sentences []string
	add := func(matches func(autoscale.Launch) bool, write func([]autoscale.Launch) string) {
		if some := lists.Filter(launches, matches); len(some) > 0 {
			sentences = append(sentences, write(some))
		}
	}
	add(func(l autoscale.Launch) bool { return l.IsUnderWay }, func(some []autoscale.Launch) string {
		return "Karpenter is launching " + describeMachines(some) + "."
	})
	add(func(l autoscale.Launch) bool { return l.ByKarpenter && !l.IsUnderWay }, func(some []autoscale.Launch) string {
		if len(sentences) > 0 {
			return "It would also launch " + describeMachines(some) + "."
		}
		return "Karpenter would launch " + describeMachines(some) + "."
	})
	add(func(l autoscale.Launch) bool { return !l.ByKarpenter && !l.IsAssumed }, func(some []autoscale.Launch) string {
		return fmt.Sprintf("A model of Cluster Autoscaler adds %s to %s.", phrase.Count(len(some), "node"), namePools(some))
	})
	add(func(l autoscale.Launch) bool { return l.IsAssumed }, func(some []autoscale.Launch) string {
		return fmt.Sprintf("If %s can grow, a model of Cluster Autoscaler adds %s.",
			namePools(some), phrase.Count(len(some), "node"))
	})
	return phrase.Sentences(sentences...)
}

// describeMachines reads like "one r6i.xlarge in eu-west-1b", or like "5 nodes in pools data and spot".
func describeMachines(launches []autoscale.Launch) string {
	if len(groupLaunches(launches)) > 1 {
		return phrase.Count(len(launches), "node") + " in " + namePools(launches)
	}
	kind := kindOfLaunch(launches[0])
	machine := kind.InstanceType
	if kind.CapacityType == autoscaling.Spot {
		machine = "spot " + machine
	}
	text := phrase.Agree(len(launches), "one "+machine, fmt.Sprint(len(launches), " ", machine, " nodes"))
	if kind.Zone != "" {
		text += " in " + kind.Zone
	}
	return text
}

func poolsOf(launches []autoscale.Launch) []string {
	return sets.List(sets.New(lists.Map(launches, func(l autoscale.Launch) string { return l.Pool })...))
}

func namePools(launches []autoscale.Launch) string { return poolsNamed(poolsOf(launches)) }

// poolsNamed reads like "pool data" or "pools data and spot".
func poolsNamed(pools []string) string {
	return phrase.Agree(len(pools), "pool ", "pools ") + phrase.List(pools)
}

// costSentence says what new nodes cost. It is empty if they have no instance type.
func (r *request) costSentence(launches []autoscale.Launch) string {
	cost := r.sim.Catalog().CostIfTyped(autoscale.NodesOf(launches), nil)
	switch {
	case cost == nil:
		return ""
	case cost.Unpriced == len(launches):
		return phrase.Agree(len(launches), "Its", "Their") + " price is unknown."
	default:
		return phrase.Agree(len(launches), "It costs ", "They cost ") + cost.Amount + "."
	}
}

// karpenterNote says what every decision of Karpenter's assumes.
const karpenterNote = "Karpenter runs with its default settings. Each of its nodes is the cheapest allowed type, " +
	"which the cloud may not have in stock."

// growthNotes say what a scaler's launches assume, and where their prices are from.
func (r *request) growthNotes(scaler *autoscale.Scaler, launches []autoscale.Launch) []string {
	var notes []string
	if cost := r.sim.Catalog().CostIfTyped(autoscale.NodesOf(launches), nil); cost != nil {
		notes = append(notes, cost.Source)
	}
	if slices.ContainsFunc(launches, func(l autoscale.Launch) bool { return l.ByKarpenter }) {
		notes = append(notes, karpenterNote)
	}
	var unlimited, lacking []string
	for _, name := range poolsOf(launches) {
		switch group := scaler.Group(name); {
		case group == nil || group.HasLimits:
		case group.LacksNodePool:
			lacking = append(lacking, name)
		default:
			unlimited = append(unlimited, name)
		}
	}
	if len(unlimited) > 0 {
		notes = append(notes, "No limit is known for "+poolsNamed(unlimited)+". A pool file can give one.")
	}
	if len(lacking) > 0 {
		notes = append(notes, "The session has no NodePool for "+poolsNamed(lacking)+
			", so Karpenter could not be run. Import the NodePools too.")
	}
	if len(scaler.LostZones) > 0 {
		notes = append(notes, "No new node comes up in "+phrase.List(scaler.LostZones)+".")
	}
	return append(notes, assumedLabelNotes(scaler)...)
}

func assumedLabelNotes(scaler *autoscale.Scaler) []string {
	assumed := scaler.AssumedLabels()
	if len(assumed) == 0 {
		return nil
	}
	return []string{"Some instance types have no known value for " + phrase.List(assumed) +
		". Schedlab assumes that their pool allows them."}
}

// disagreements say where the scheduler has not done what Karpenter planned.
func (r *request) disagreements(scaler *autoscale.Scaler, unhelped []whatif.UnhelpedPod) []string {
	var sentences []string
	for _, pod := range unhelped {
		if pod.Cause == string(autoscale.SchedulerDisagrees) && len(pod.Pools) > 0 {
			sentences = append(sentences, "Pod "+pod.Pod+": "+pod.Why)
		}
	}
	if repacked := scaler.Repacked(); len(repacked) > 0 {
		sentences = append(sentences, listNames(repacked)+": The scheduler fills the new nodes in another way than "+
			"Karpenter plans, so Karpenter launches again. Those nodes are counted.")
	}
	return sentences
}

// addCost gives an answer its change in cost, with a sentence in its headline and a note. The cost may be nil.
func addCost(summary *whatif.AnswerSummary, cost *autoscaling.Cost) {
	if cost != nil {
		summary.Cost = cost
		summary.Headline = phrase.Sentences(summary.Headline, cost.Message)
		summary.Notes = append(summary.Notes, cost.Source)
	}
}

// leftSpotSentence says that pods go from spot nodes to others. It is empty if none does.
func leftSpotSentence(pods int) string {
	if pods == 0 {
		return ""
	}
	return phrase.Count(pods, "pod") + phrase.Agree(pods, " goes", " go") + " from spot to on-demand nodes."
}
