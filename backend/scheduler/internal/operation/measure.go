package operation

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxLoads is how many nodes the chart of a measurement has.
const maxLoads = 200

// Measure returns the figures of the cluster as it is now: how full it is, and how well its workloads are spread.
func Measure(s *sim.Simulator) whatif.Side {
	side := whatif.Side{Pending: len(s.PendingPods()), Preemptions: len(s.Preemptions())}
	for _, preemption := range s.Preemptions() {
		if s.Pod(sim.Key(preemption.Victim)) == nil {
			side.Pending++ // a victim that nothing replaces has no node either
		}
	}
	// A pod that has a node and never starts has the phase Pending too.
	side.Pending += len(sim.Filter(s.Pods(), sim.CannotStart))
	measureNodes(s, &side)
	measureWorkloads(s, &side)
	return side
}

func measureNodes(s *sim.Simulator, side *whatif.Side) {
	// These add up the nodes that are not empty.
	var totalRequestedCPU, totalRequestedMemory, totalCPU, totalMemory int64
	var loads []int
	var inUse []*v1.Node
	for _, node := range s.Nodes() {
		pods := s.PodsOn(node.Name)
		requested := cluster.RequestsOf(slices.Concat(pods, s.TerminatingOn(node.Name)))
		cpu := node.Status.Allocatable.Cpu().MilliValue()
		memory := node.Status.Allocatable.Memory().Value()
		if len(sim.Filter(pods, sim.IsDaemonOrMirrorPod)) == len(pods) {
			side.EmptyNodes++
		} else {
			inUse = append(inUse, node)
			totalRequestedCPU += requested[v1.ResourceCPU]
			totalRequestedMemory += requested[v1.ResourceMemory]
			totalCPU += cpu
			totalMemory += memory
		}
		if cluster.Ready(node) && !node.Spec.Unschedulable {
			side.LargestFreeCPU = max(side.LargestFreeCPU, cpu-requested[v1.ResourceCPU])
			side.LargestFreeMemory = max(side.LargestFreeMemory, memory-requested[v1.ResourceMemory])
		}
		loads = append(loads, phrase.Percent(requested[v1.ResourceCPU], cpu))
	}
	side.CPUPercent = phrase.Percent(totalRequestedCPU, totalCPU)
	side.MemoryPercent = phrase.Percent(totalRequestedMemory, totalMemory)
	side.Cost = s.Catalog().CostIfTyped(inUse, nil)
	side.Loads = phrase.SampleDescending(loads, maxLoads)
}

func measureWorkloads(s *sim.Simulator, side *whatif.Side) {
	allZones := sets.New[string]()
	for _, node := range s.Nodes() {
		allZones.Insert(s.ZoneOf(node.Name))
	}
	for _, workload := range s.Workloads() {
		placed := sim.Filter(s.PodsOfWorkload(workload.GetUID()), func(pod *v1.Pod) bool {
			return s.Node(pod.Spec.NodeName) != nil && !sim.IsDaemonOrMirrorPod(pod) && !sim.CannotStart(pod)
		})
		if len(placed) < 2 {
			continue
		}
		nodes, zones := sets.New[string](), sets.New[string]()
		for _, pod := range placed {
			nodes.Insert(pod.Spec.NodeName)
			zones.Insert(s.ZoneOf(pod.Spec.NodeName))
		}
		if len(nodes) == 1 {
			side.OnOneNode = append(side.OnOneNode, sim.Key(workload))
		}
		if len(zones) == 1 && len(allZones) > 1 {
			side.InOneZone = append(side.InOneZone, sim.Key(workload))
		}
	}
}
