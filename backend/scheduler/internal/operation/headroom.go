package operation

import (
	"maps"
	"slices"

	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// One check of the headroom loses every node or zone in turn. So the checks times the nodes stay within headroomWork,
// but there are at least minHeadroomChecks.
const (
	headroomWork      = 6000
	minHeadroomChecks = 12
)

// headroomSearch finds the nodes that can go while the cluster still survives the loss of any one node, or zone.
type headroomSearch struct {
	sim      *sim.Simulator
	start    sim.Savepoint
	survive  string
	options  sim.PlaceOptions
	progress sim.Progress
	// stranded are the workloads that some loss strands as things are, and mostStranded the most pods that one loss does.
	stranded     map[string]Workload
	mostStranded int
	checksLeft   int
	// removed are the nodes that can go together, and kept the others.
	removed []string
	kept    []KeptNode
}

// keepHeadroom narrows a removal down to the nodes that can go with no loss stranding more than it does as things are.
// The simulator must be at the start.
func keepHeadroom(
	s *sim.Simulator, shrink Shrink, removal NodeRemoval, options sim.PlaceOptions, progress sim.Progress,
) NodeRemoval {
	h := &headroomSearch{sim: s, start: s.Savepoint(), survive: shrink.Survive, options: options, progress: progress}
	h.stranded = map[string]Workload{}
	h.checksLeft = max(headroomWork/max(s.NodeCount(), 1), minHeadroomChecks)
	for _, loss := range h.losses() {
		stranded := h.strandedBy(loss.nodes)
		h.mostStranded = max(h.mostStranded, len(stranded))
		for _, result := range stranded {
			workload := WorkloadOf(s, result.Pod)
			h.stranded[workload.Key()] = workload
		}
	}
	h.tryToRemove(removal.Removed)
	if len(h.kept) > 0 {
		h.judgeAgain(shrink, removal.Kept)
	} else {
		h.kept = removal.Kept
	}
	narrowed := NodeRemoval{Removed: h.removed, Kept: h.kept}
	for _, key := range slices.Sorted(maps.Keys(h.stranded)) {
		narrowed.StrandedAnyway = append(narrowed.StrandedAnyway, h.stranded[key])
	}
	return narrowed
}

// judgeAgain takes the nodes that were needed while others were gone, of which some now stay. It finds out why each is
// still needed, or removes it.
func (h *headroomSearch) judgeAgain(shrink Shrink, nodes []KeptNode) {
	defer h.sim.RestoreNodeOrder()
	defer h.sim.Rollback(h.start)
	// areGone means that the simulator is without the removed nodes.
	areGone := false
	for i, node := range nodes {
		h.progress("Trying the other nodes again", i, len(nodes))
		if node.Harmed == nil && node.PoolAtMinimum == "" {
			h.kept = append(h.kept, node)
			continue
		}
		if !areGone {
			removeNodes(h.sim, Evacuation{Nodes: slices.Sorted(slices.Values(h.removed))}, h.options)
			h.sim.ForgetJobLosses()
			areGone = true
		}
		before := h.sim.Savepoint()
		if kept := shrink.removeOne(h.sim, node.Name, h.options); kept != nil {
			h.kept = append(h.kept, *kept)
			continue
		}
		h.sim.Rollback(before)
		// A check of the headroom begins with all nodes there.
		if h.checksLeft > 0 {
			h.sim.Rollback(h.start)
			h.sim.RestoreNodeOrder()
			areGone = false
		}
		h.tryToRemove([]string{node.Name})
	}
}

// loss is one node, or the nodes of one zone.
type loss struct {
	place string
	nodes []string
}

// losses returns what the cluster must survive as it is now, with the most pods first.
func (h *headroomSearch) losses() []loss {
	byPlace := map[string][]string{}
	for _, node := range h.sim.Nodes() {
		if zone := h.sim.ZoneOf(node.Name); h.survive == whatif.SurviveNode {
			byPlace[node.Name] = []string{node.Name}
		} else if zone != "" {
			byPlace["zone "+zone] = append(byPlace["zone "+zone], node.Name)
		}
	}
	var losses []loss
	pods := map[string]int{}
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		losses = append(losses, loss{place, byPlace[place]})
		pods[place] = CountPodsToMove(h.sim, byPlace[place])
	}
	slices.SortStableFunc(losses, func(a, b loss) int { return pods[b.place] - pods[a.place] })
	return losses
}

// strandedBy returns the pods that find no node if some nodes are terminated. It leaves the simulator as it was.
func (h *headroomSearch) strandedBy(nodes []string) []PodResult {
	defer h.sim.RestoreNodeOrder()
	defer h.sim.Rollback(h.sim.Savepoint())
	return emptyNodes(h.sim, Evacuation{Nodes: nodes, Method: Delete}, h.options).podResults().Stranded
}

// tryToRemove removes the nodes if they can all go. Otherwise it tries each half of them.
func (h *headroomSearch) tryToRemove(nodes []string) {
	if len(nodes) == 0 {
		return
	}
	if h.checksLeft == 0 {
		for _, node := range nodes {
			h.kept = append(h.kept, KeptNode{Name: node, Headroom: &Headroom{}})
		}
		return
	}
	h.checksLeft--
	kept := h.objectionTo(slices.Concat(h.removed, nodes))
	switch {
	case kept == nil:
		h.removed = append(h.removed, nodes...)
	case len(nodes) == 1:
		kept.Name = nodes[0]
		h.kept = append(h.kept, *kept)
	default:
		h.tryToRemove(nodes[:len(nodes)/2])
		h.tryToRemove(nodes[len(nodes)/2:])
	}
}

// objectionTo returns why the nodes cannot go together, without the name of a node. It is nil if they can.
func (h *headroomSearch) objectionTo(nodes []string) *KeptNode {
	defer h.sim.RestoreNodeOrder()
	defer h.sim.Rollback(h.start)
	if _, harmed := removeNodes(h.sim, Evacuation{Nodes: slices.Sorted(slices.Values(nodes))}, h.options); harmed != nil {
		return &KeptNode{Harmed: harmed}
	}
	h.sim.ForgetJobLosses()
	losses := h.losses()
	for i, loss := range losses {
		h.progress("Checking the headroom", i, len(losses))
		stranded := h.strandedBy(loss.nodes)
		for j, result := range stranded {
			if _, isKnown := h.stranded[WorkloadOf(h.sim, result.Pod).Key()]; j >= h.mostStranded || !isKnown {
				return &KeptNode{Headroom: &Headroom{Loss: loss.place, Pod: result.Pod}}
			}
		}
	}
	return nil
}
