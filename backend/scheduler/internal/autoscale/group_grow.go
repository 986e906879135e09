package autoscale

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file is the model of Cluster Autoscaler's growth. It fills copies of each group's nodes with the Pending pods,
// by the scheduler's own filters, and takes the group that wastes the least.

// maxEstimate is how many nodes are added before the groups are compared again.
const maxEstimate = 10

// ExpendablePriority is the default of --expendable-pods-priority-cutoff. A pod below it gets no node.
const ExpendablePriority = -10

// ignores reports whether the group's autoscaler launches no node for the pod.
func (g Group) ignores(pod *v1.Pod) bool {
	return !g.LacksNodePool && corev1helpers.PodPriority(pod) < ExpendablePriority
}

// expansion is some new nodes from one template.
type expansion struct {
	group    Group
	template sim.NodeTemplate
	count    int
	// waste is the share of their CPU that stays unrequested, plus that of their memory.
	waste float64
}

// sizedPod is a pod with its requests.
type sizedPod struct {
	pod         *v1.Pod
	cpu, memory int64
}

// launchInGroups adds the nodes of the best expansion, and reports whether there is any. A group that is known to
// autoscale comes before all others.
func (a *Scaler) launchInGroups(pods []*v1.Pod, options sim.PlaceOptions) bool {
	largestFirst := lists.Map(pods, func(pod *v1.Pod) sizedPod {
		requests := cluster.PodRequests(pod)
		return sizedPod{pod, requests[v1.ResourceCPU], requests[v1.ResourceMemory]}
	})
	slices.SortStableFunc(largestFirst, func(x, y sizedPod) int {
		return cmp.Or(cmp.Compare(y.cpu, x.cpu), cmp.Compare(y.memory, x.memory))
	})
	expansions := a.expansions(largestFirst, true, options)
	if len(expansions) == 0 && a.GrowsAssumed {
		expansions = a.expansions(largestFirst, false, options)
	}
	if len(expansions) == 0 {
		return false
	}
	best := slices.MinFunc(expansions, func(x, y expansion) int { return cmp.Compare(x.waste, y.waste) })
	for range best.count {
		a.launch(Launch{IsAssumed: !best.group.IsKnown}, best.template, options)
	}
	return true
}

// expansions returns those that place any pod, in the groups that are known to autoscale or else in the others.
func (a *Scaler) expansions(all []sizedPod, known bool, options sim.PlaceOptions) []expansion {
	var expansions []expansion
	for _, group := range a.Groups {
		pods := lists.Filter(all, func(p sizedPod) bool { return !group.ignores(p.pod) })
		if group.IsKnown != known || len(pods) == 0 {
			continue
		}
		room := min(group.Max-a.SizeOf(group.Name), maxEstimate)
		for _, template := range lists.Filter(group.templates, a.canSupplyCopy) {
			if e := a.estimate(expansion{group: group, template: template}, room, pods, options); e.count > 0 {
				expansions = append(expansions, e)
			}
		}
	}
	return expansions
}

func (s Settings) canSupplyCopy(template sim.NodeTemplate) bool {
	return s.canSupply(template.Node.Labels[v1.LabelTopologyZone], cluster.IsSpot(template.Node))
}

// estimate fills up to that many new nodes one by one, and leaves the simulator as it was.
func (a *Scaler) estimate(e expansion, room int, pods []sizedPod, options sim.PlaceOptions) expansion {
	defer a.sim.Rollback(a.sim.Savepoint())
	size := e.template.Node.Status.Allocatable
	var cpu, memory int64
	for ; e.count < room; e.count++ {
		name := a.sim.LaunchNode(e.template, sim.PlaceOptions{Seed: options.Seed}).Names[0]
		if !a.fill(name, pods, options.Seed) {
			break
		}
		requestedCPU, requestedMemory, _ := a.sim.RequestedOn(name)
		cpu += requestedCPU
		memory += requestedMemory
	}
	unused := func(requested, each int64) float64 {
		return 1 - float64(requested)/float64(max(each*int64(e.count), 1))
	}
	e.waste = unused(cpu, size.Cpu().MilliValue()) + unused(memory, size.Memory().Value())
	return e
}

// fill places as many of the pods as fit on one node, and reports whether any does.
func (a *Scaler) fill(node string, pods []sizedPod, seed int) bool {
	size := a.sim.Node(node).Status.Allocatable
	cpu, memory, _ := a.sim.RequestedOn(node)
	freeCPU, freeMemory := size.Cpu().MilliValue()-cpu, size.Memory().Value()-memory
	placedAny := false
	for _, p := range pods {
		if p.cpu > freeCPU || p.memory > freeMemory || !a.sim.HasUnchanged(p.pod) {
			continue
		}
		a.sim.TryOnNewNodes([]*v1.Pod{p.pod}, []string{node}, seed)
		if !a.sim.HasUnchanged(p.pod) {
			placedAny = true
			freeCPU -= p.cpu
			freeMemory -= p.memory
		}
	}
	return placedAny
}
