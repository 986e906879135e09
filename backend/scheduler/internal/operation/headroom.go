package operation

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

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
	stranded     sets.Set[string]
	mostStranded int
	checksLeft   int
	// removed are the nodes that can go together, and kept the others.
	removed []string
	kept    []KeptNode
}

// keepHeadroom returns those of the nodes that can go with no loss stranding more than it does as things are, and the
// others. It also returns the workloads that some loss strands already. The simulator must be at the start.
func keepHeadroom(
	s *sim.Simulator, nodes []string, survive string, options sim.PlaceOptions, progress sim.Progress,
) (removed []string, kept []KeptNode, strandedAnyway []string) {
	h := &headroomSearch{sim: s, start: s.Savepoint(), survive: survive, options: options, progress: progress}
	h.stranded = sets.New[string]()
	h.checksLeft = max(headroomWork/max(s.NodeCount(), 1), minHeadroomChecks)
	for _, loss := range h.losses() {
		stranded := h.strandedBy(loss.nodes)
		h.mostStranded = max(h.mostStranded, len(stranded))
		for _, result := range stranded {
			h.stranded.Insert(WorkloadOf(s, result.Pod).Key())
		}
	}
	h.tryToRemove(nodes)
	return h.removed, h.kept, sets.List(h.stranded)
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
			if j >= h.mostStranded || !h.stranded.Has(WorkloadOf(h.sim, result.Pod).Key()) {
				return &KeptNode{Headroom: &Headroom{Loss: loss.place, Pod: result.Pod}}
			}
		}
	}
	return nil
}
