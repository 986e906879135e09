package operation

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/trace"
)

// Shrink says which nodes RemoveSpareNodes may remove, and what must hold afterwards.
type Shrink struct {
	Nodes []string
	// Survive is whatif.SurviveNode or whatif.SurviveZone if there must be room for the loss of any one of those.
	Survive string
	// IsAtMinimum reports whether a node's pool may not shrink any further.
	IsAtMinimum func(*v1.Node) bool
	// PodWithLocalData, if it is set, returns a pod whose local volumes keep a node, or nil.
	PodWithLocalData func(*v1.Node) *v1.Pod
	// OnRemoved, if it is set, is called with the number of nodes that have been removed one by one.
	OnRemoved func(int)
}

// NodeRemoval is the result of RemoveSpareNodes.
type NodeRemoval struct {
	// Removed are the nodes that can go together, in order of name. Moved are their pods.
	Removed []string
	Moved   []PodResult
	// Terminating are the pods that a drain of those nodes waits for in vain.
	Terminating []*v1.Pod
	// Kept are the other nodes that were tried, in order of name.
	Kept []KeptNode
	// StrandedAnyway are the workloads that a loss which is to be survived strands as things are, in order of key.
	StrandedAnyway []Workload
}

// KeptNode is a node that cannot be removed.
type KeptNode struct {
	Name string
	// Harmed is the first pod that would suffer, and Protection what keeps autoscalers from removing the node. With
	// no field set, it is a control-plane node, which is always kept.
	Harmed     *PodResult
	Protection *Protection
	// Headroom is set if the node is needed only after a loss.
	Headroom *Headroom
	// PoolAtMinimum names its pool, if that may not shrink.
	PoolAtMinimum string
	// LocalData is a pod whose local volumes keep it.
	LocalData *v1.Pod
}

// Headroom is a loss that would strand a pod if a node were removed. It is zero if the effort ran out before the node
// was checked.
type Headroom struct {
	// Loss reads like "node-a" or "zone b".
	Loss string
	Pod  *v1.Pod
}

// RemoveSpareNodes removes as many of the candidates as it can with every pod still placed, and preempts nothing. It
// removes them one by one, the emptiest first, and then checks that those can also go all at once. The options' Trace
// applies to that last check.
func RemoveSpareNodes(s *sim.Simulator, shrink Shrink, options sim.PlaceOptions, progress sim.Progress) NodeRemoval {
	candidates := shrink.Nodes
	options.NoPreemption = true
	untraced := options
	untraced.Trace = false
	start := s.Savepoint()

	var r NodeRemoval
	for i, node := range emptiestFirst(s, candidates) {
		progress("Taking nodes away", i, len(candidates))
		if sim.IsControlPlane(s.Node(node)) {
			r.Kept = append(r.Kept, KeptNode{Name: node})
			continue
		}
		if protection := protectionOf(s, node); protection != nil {
			r.Kept = append(r.Kept, KeptNode{Name: node, Protection: protection})
			continue
		}
		if shrink.PodWithLocalData != nil {
			if pod := shrink.PodWithLocalData(s.Node(node)); pod != nil {
				r.Kept = append(r.Kept, KeptNode{Name: node, LocalData: pod})
				continue
			}
		}
		if kept := shrink.removeOne(s, node, untraced); kept != nil {
			r.Kept = append(r.Kept, *kept)
			continue
		}
		r.Removed = append(r.Removed, node)
		if shrink.OnRemoved != nil {
			shrink.OnRemoved(len(r.Removed))
		}
		// A pod may move again with the next node. When the nodes go together, it is evicted only once.
		s.ForgetJobLosses()
	}

	if shrink.Survive != "" {
		s.Rollback(start)
		s.RestoreNodeOrder()
		r = keepHeadroom(s, shrink, r, untraced, progress)
	}
	slices.Sort(r.Removed)
	for {
		s.Rollback(start)
		s.ClearRecords()
		r.Terminating = terminatingAfterDrain(s, r.Removed)
		total := CountPodsToMove(s, r.Removed)
		onPod := func(tried, _ int) { progress("Checking that they can go together", min(tried, total), total) }
		moved, harmed := removeNodes(s, Evacuation{Nodes: r.Removed, OnPod: onPod}, options)
		if harmed == nil {
			r.Moved = moved
			break
		}
		needed := harmed.Pod.Spec.NodeName
		r.Kept = append(r.Kept, KeptNode{Name: needed, Harmed: harmed})
		r.Removed = slices.DeleteFunc(r.Removed, func(node string) bool { return node == needed })
	}
	slices.SortFunc(r.Kept, func(a, b KeptNode) int { return cmp.Compare(a.Name, b.Name) })
	return r
}

// removeOne removes a node. If its pool or its pods need it, it says why, and leaves the simulator as it was.
func (shrink Shrink) removeOne(s *sim.Simulator, node string, options sim.PlaceOptions) *KeptNode {
	if shrink.IsAtMinimum(s.Node(node)) {
		return &KeptNode{Name: node, PoolAtMinimum: cluster.PoolOf(s.Node(node))}
	}
	before := s.Savepoint()
	if _, harmed := removeNodes(s, Evacuation{Nodes: []string{node}}, options); harmed != nil {
		s.Rollback(before)
		return &KeptNode{Name: node, Harmed: harmed}
	}
	return nil
}

// terminatingAfterDrain returns the pods that are stuck Terminating on the nodes, or would be after a drain.
func terminatingAfterDrain(s *sim.Simulator, nodes []string) []*v1.Pod {
	var pods []*v1.Pod
	for _, node := range nodes {
		pods = append(pods, s.TerminatingOn(node)...)
		if standin.HoldsDeletedPods(s.Node(node)) {
			pods = append(pods, slices.DeleteFunc(s.PodsOn(node), sim.IsDaemonOrMirrorPod)...)
		}
	}
	return pods
}

// emptiestFirst sorts nodes by their fullest resource, counting only the pods that would have to move.
func emptiestFirst(s *sim.Simulator, nodes []string) []string {
	percentFull := map[string]int{}
	for _, node := range nodes {
		requested := cluster.RequestsOf(slices.DeleteFunc(s.PodsOn(node), sim.IsDaemonOrMirrorPod))
		for name, allocatable := range s.Node(node).Status.Allocatable {
			percent := phrase.Percent(requested[name], trace.Amount(name, allocatable))
			percentFull[node] = max(percentFull[node], percent)
		}
	}
	return slices.SortedStableFunc(slices.Values(nodes), func(a, b string) int { return percentFull[a] - percentFull[b] })
}

// removeNodes drains the nodes and deletes them. It returns the pods that have moved, or else the first that suffers.
func removeNodes(s *sim.Simulator, drain Evacuation, options sim.PlaceOptions) (moved []PodResult, harmed *PodResult) {
	e := emptyNodes(s, drain, options)
	if len(e.blocked) > 0 {
		return nil, new(e.resultOfBlocked(e.blocked[0]))
	}
	for _, pod := range e.staying {
		if !sim.IsDaemonOrMirrorPod(pod) {
			return nil, new(e.resultOfStaying(pod))
		}
	}
	for _, node := range drain.Nodes {
		// These are replacements that tolerate the cordon and have come back.
		for _, pod := range slices.DeleteFunc(s.PodsOn(node), sim.IsDaemonOrMirrorPod) {
			e.pending = append(e.pending, sim.Key(s.Unbind(pod)))
		}
		e.deleteNode(node)
	}
	// A cordoned node still counts as a domain to spread over, so some pods fit only now that it is gone.
	e.scheduleReplacements()

	for _, pod := range e.evicted {
		result := e.resultOf(pod)
		switch {
		case result.Runs():
			moved = append(moved, result)
		case result.Reason != Unschedulable && result.Reason != WaitsForPredecessor:
			return nil, &result
		case len(s.Nodes()) == 0:
			result.Reason = NoNodesLeft
			return nil, &result
		default:
			return nil, new(WithReason(s, result, options))
		}
	}
	return moved, nil
}

// WithReason returns the result of a pod with a record that says why it has no node, if that is its reason.
func WithReason(s *sim.Simulator, result PodResult, options sim.PlaceOptions) PodResult {
	if result.Reason != Unschedulable {
		return result
	}
	options.Trace = true
	s.Place(s.Pod(sim.Key(result.Pod)), options)
	return ResultOf(s, result.Pod)
}

// RemoveNodes drains the nodes, and deletes them unless a budget holds one of their pods.
func RemoveNodes(s *sim.Simulator, nodes []string, options sim.PlaceOptions) EvacuationResult {
	e := emptyNodes(s, Evacuation{Nodes: nodes, Method: Drain}, options)
	if len(e.blocked) == 0 {
		e.force()
		e.scheduleReplacements()
	}
	return e.podResults()
}

// CountLeavingSpot counts the moved pods that were on a spot node among the removed ones, and are on no spot node now.
func CountLeavingSpot(s *sim.Simulator, removed []*v1.Node, moved []PodResult) int {
	wasSpot := map[string]bool{}
	for _, node := range removed {
		wasSpot[node.Name] = cluster.IsSpot(node)
	}
	count := 0
	for _, result := range moved {
		if wasSpot[result.Pod.Spec.NodeName] && !cluster.IsSpot(s.Node(result.Node)) {
			count++
		}
	}
	return count
}
