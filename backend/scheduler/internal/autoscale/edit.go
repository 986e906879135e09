package autoscale

import (
	"maps"
	"reflect"

	v1 "k8s.io/api/core/v1"
	"sigs.k8s.io/karpenter/pkg/scheduling"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file finds what an edit of NodePools does to the nodes that they have.

// DriftedUnder returns the nodes that Karpenter replaces because of an edit: all of a pool whose template or class has
// changed, and those that no longer meet their pool's requirements.
func (a *Scaler) DriftedUnder(edited *Scaler) []string {
	var names []string
	for _, node := range a.sim.Nodes() {
		before, after := a.PoolOf(node), edited.PoolOf(node)
		if before == nil || after == nil {
			continue
		}
		isChanged := before.Hash() != after.Hash() || !a.hasSameClass(before, edited)
		if isChanged || a.meetsRequirements(node, before) && !a.meetsRequirements(node, after) {
			names = append(names, node.Name)
		}
	}
	return names
}

func (a *Scaler) hasSameClass(pool *NodePool, edited *Scaler) bool {
	before, after := a.classOf(pool), edited.classOf(pool)
	// A class that the session lacked may be unchanged in the real cluster.
	return before.Name == "" || reflect.DeepEqual(before, after)
}

// meetsRequirements judges a node by its labels, and by those of its instance type that a dump may lack.
func (a *Scaler) meetsRequirements(node *v1.Node, pool *NodePool) bool {
	known, _ := a.sim.Catalog().Type(cluster.InstanceTypeOf(node))
	required := pool.requirements()
	labels := labelsOfType(known, pool, required)
	maps.Copy(labels, node.Labels)
	return scheduling.NewLabelRequirements(labels).IsCompatible(required, scheduling.AllowUndefinedWellKnownLabels)
}

// Stranded is a pod that gets no node under edited pools.
type Stranded struct {
	// Pod is the pod as it runs now, and Pool the pool of its node.
	Pod      *v1.Pod
	Pool     string
	Refusals []Refusal
}

// PoolWithoutKnownTypes returns a pool that the pod could run in if Schedlab knew any of its instance types, or "". The
// real pool may well have a node for such a pod.
func (s Stranded) PoolWithoutKnownTypes() string {
	for _, refusal := range s.Refusals {
		if refusal.Cause == NoInstanceType && refusal.Largest == "" {
			return refusal.Pool
		}
	}
	return ""
}

// StrandedUnder replaces all nodes of the pools that an edit deletes, or makes launch other nodes. It returns the pods
// that then get no node, beyond those that would get none from the present pools. The simulator stays as it is.
func (a *Scaler) StrandedUnder(edited *Scaler, seed int) []Stranded {
	var nodes []string
	poolOfNode := map[string]string{}
	for _, node := range a.sim.Nodes() {
		before, after := a.PoolOf(node), edited.PoolOf(node)
		if before != nil && (after == nil || !before.LaunchesSameNodes(after) || !a.hasSameClass(before, edited)) {
			nodes = append(nodes, node.Name)
			poolOfNode[node.Name] = before.Name
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	anyway := map[string]int{}
	a.replaceAll(nodes, seed, func(pod *v1.Pod) { anyway[operation.WorkloadOf(a.sim, pod).Key()]++ })
	var stranded []Stranded
	refusals := map[string][]Refusal{}
	edited.replaceAll(nodes, seed, func(pod *v1.Pod) {
		workload := operation.WorkloadOf(a.sim, pod).Key()
		if anyway[workload] > 0 {
			anyway[workload]--
			return
		}
		if refusals[workload] == nil {
			refusals[workload] = edited.WhyNot(a.sim.Pod(sim.Key(pod)))
		}
		stranded = append(stranded, Stranded{Pod: pod, Pool: poolOfNode[pod.Spec.NodeName], Refusals: refusals[workload]})
	})
	return stranded
}

// replaceAll deletes the nodes, lets the pools grow, and calls onStranded for each pod that is then Pending. It leaves
// the simulator as it was.
func (a *Scaler) replaceAll(nodes []string, seed int, onStranded func(*v1.Pod)) {
	defer a.sim.RestoreNodeOrder()
	defer a.sim.Rollback(a.sim.Savepoint())
	options := sim.PlaceOptions{Seed: seed, NoPreemption: true, Autoscaler: a}
	result := operation.Evacuate(a.sim, operation.Evacuation{Nodes: nodes, Method: operation.Delete}, options)
	for _, pod := range result.Stranded {
		if pod.Reason == operation.Unschedulable || pod.Reason == operation.WaitsForPredecessor {
			onStranded(pod.Pod)
		}
	}
}
