package autoscale

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/controllers/disruption"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// The reasons for which a node goes, as Karpenter's disruption budgets name them.
const (
	Empty         = karpv1.DisruptionReasonEmpty
	Underutilized = karpv1.DisruptionReasonUnderutilized
	Drifted       = karpv1.DisruptionReasonDrifted
)

// These bound the work of a consolidation.
const (
	// maxDecisions is how many nodes Karpenter may decide on, and maxTrialDecisions is that for the test of a fix.
	maxDecisions      = 1500
	maxTrialDecisions = 50
	// maxBatch is Karpenter's own bound on the nodes that go together. Such a decision takes time for every node of the
	// cluster, so there are also at most batchWork divided by those.
	maxBatch  = 100
	batchWork = 20_000
	// allBatchWork is that for all such decisions together. The nodes then go one at a time, which is quicker.
	allBatchWork = 60_000
	// maxDetails is for how many nodes the pods in the way are looked up.
	maxDetails = 100
)

// Scope says what a consolidation looks at.
type Scope struct {
	// Includes reports whether a node may go.
	Includes func(*v1.Node) bool
	// Drifted are the nodes that are replaced first, because their NodePool has been edited.
	Drifted []string
	// Survive is as in an operation.Shrink. It holds for the nodes that are not Karpenter's.
	Survive string
	// IsTrial is for the test of a fix, which takes less effort and needs no details of the nodes that stay.
	IsTrial bool
	// OnAction may be nil.
	OnAction func(Action)
}

// Action is one step of a consolidation.
type Action struct {
	ByKarpenter bool
	Reason      karpv1.DisruptionReason
	Removed     []*v1.Node
	Launched    []Launch
	// Unplanned counts those of the Launched that were not in Karpenter's plan, but that the scheduler has needed.
	Unplanned int
	// Moved and Lost are the pods of the Removed nodes. LeftSpot counts those that have gone from spot to on-demand.
	Moved, Lost []operation.PodResult
	LeftSpot    int
}

// Consolidation is the result of Consolidate.
type Consolidation struct {
	Actions []Action
	// Blocks are for the nodes in the scope that stay, in order of name. New nodes have none.
	Blocks []Block
	// IsCutShort means that the bound on the effort was reached, so that more nodes may go.
	IsCutShort bool
}

// consolidator is a consolidation under way.
type consolidator struct {
	*Scaler
	Scope
	options  sim.PlaceOptions
	progress sim.Progress
	result   Consolidation
	// blocks has the latest reason of each node, by name.
	blocks map[string]Block
	// effort is how many more nodes Karpenter may decide on.
	effort int
	// batchWork is how much of allBatchWork has been done.
	batchWork int
}

// Consolidate has Karpenter remove and replace its nodes until it finds no more, and then shrinks the other pools. The
// scheduler must place the pods of each step, or the step is taken back.
func (a *Scaler) Consolidate(scope Scope, seed int, progress sim.Progress) Consolidation {
	c := &consolidator{Scaler: a, Scope: scope, progress: progress, blocks: map[string]Block{}}
	c.options = sim.PlaceOptions{Seed: seed, NoPreemption: true, Autoscaler: a}
	initial := lists.Filter(a.sim.Nodes(), scope.Includes)
	c.effort = maxDecisions
	if scope.IsTrial {
		c.effort = maxTrialDecisions
	}
	c.replaceDrifted()
	for changed := len(c.candidateNodes()) > 0; changed && a.err == nil; {
		c.removeTogether()
		changed = c.tryEachNode()
	}
	if !scope.IsTrial {
		c.addDetails()
	}
	c.shrinkOthers()
	for _, node := range initial {
		if a.sim.Node(node.Name) != nil {
			block, wasTried := c.blocks[node.Name]
			if !wasTried {
				block = Block{Node: node, Cause: NotTried}
			}
			c.result.Blocks = append(c.result.Blocks, block)
		}
	}
	return c.result
}

// batchSize returns how many nodes may go together.
func (c *consolidator) batchSize() int { return min(max(batchWork/max(len(c.nodes), 1), 2), maxBatch) }

// candidateNodes returns Karpenter's nodes that are in the scope.
func (c *consolidator) candidateNodes() []*v1.Node {
	return lists.Filter(c.sim.Nodes(), func(node *v1.Node) bool { return c.PoolOf(node) != nil && c.Includes(node) })
}

// spend counts nodes against the effort, and reports whether there was any left.
func (c *consolidator) spend(nodes int) bool {
	c.result.IsCutShort = c.result.IsCutShort || c.effort <= 0
	c.effort -= nodes
	return !c.result.IsCutShort
}

// removeTogether removes empty nodes, and then several nodes at once, for as long as Karpenter finds any.
func (c *consolidator) removeTogether() {
	for c.spend(0) {
		c.progress("Looking for nodes that can go together", 0, 0)
		k := c.startedKarpenter()
		candidates := k.candidates(c.candidateNodes())
		if command, _ := k.decide(emptyNodes, candidates, len(candidates)); command != nil && c.carryOut(command) == nil {
			continue
		}
		if c.batchWork >= allBatchWork {
			return
		}
		command, offered := c.startedKarpenter().decide(severalNodes, candidates, c.batchSize())
		c.spend(offered)
		c.batchWork += offered * len(c.nodes)
		if command == nil || c.carryOut(command) != nil {
			return
		}
	}
}

// tryEachNode has Karpenter decide on each node by itself, and reports whether any has gone. The real Karpenter starts
// from its first candidate again after each step. This goes on with the next, and leaves the others to the next pass.
func (c *consolidator) tryEachNode() bool {
	nodes := c.candidateNodes()
	position := map[string]int{}
	for i, candidate := range c.startedKarpenter().candidates(nodes) {
		position[candidate.Name()] = i
	}
	slices.SortStableFunc(nodes, func(a, b *v1.Node) int { return position[a.Name] - position[b.Name] })
	changed := false
	for i, node := range nodes {
		c.progress("Trying each of Karpenter's nodes", i, len(nodes))
		if !c.spend(1) {
			return false
		}
		command, block := c.startedKarpenter().decideOn(node)
		if command != nil {
			block = c.carryOut(command)
		}
		if block == nil {
			changed = true
			continue
		}
		block.Node = node
		if block.Cause == NothingCheaper && c.lacksPriceToReplace(node) {
			block.Cause = PriceUnknown
		}
		c.blocks[node.Name] = *block
	}
	return changed
}

// lacksPriceToReplace reports whether the price of a node is unknown, or that of a type in its pool that is no larger.
func (c *consolidator) lacksPriceToReplace(node *v1.Node) bool {
	catalog, zone := c.sim.Catalog(), node.Labels[v1.LabelTopologyZone]
	mayBeCheaper := func(t *cloudprovider.InstanceType) bool {
		isNoLarger := t.Capacity.Cpu().Cmp(*node.Status.Capacity.Cpu()) <= 0
		return isNoLarger && !catalog.Price(t.Name, zone, cluster.IsSpot(node)).IsKnown()
	}
	allowed := c.karpenter.allowedTypesOf(c.PoolOf(node))
	return !catalog.PriceOf(node).IsKnown() || slices.ContainsFunc(allowed, mayBeCheaper)
}

// carryOut launches a command's replacement, and removes its nodes. It returns nil if that has worked.
func (c *consolidator) carryOut(command *disruption.Command) *Block {
	action := Action{ByKarpenter: true, Reason: Underutilized}
	hasPods := func(candidate *disruption.Candidate) bool { return !candidate.IsEmpty() }
	if !slices.ContainsFunc(command.Candidates, hasPods) {
		action.Reason = Empty
	}
	return c.replace(action, slices.Sorted(slices.Values(command.SourceNodeNames())), func() {
		for _, replacement := range command.Replacements {
			c.karpenter.launchClaim(replacement.NodeClaim, c.options)
		}
	})
}

// replaceDrifted replaces each drifted node whose pods may be evicted and find another node.
func (c *consolidator) replaceDrifted() {
	for i, name := range c.Drifted {
		c.progress("Replacing drifted nodes", i, len(c.Drifted))
		k := c.startedKarpenter()
		node := c.sim.Node(name)
		if candidate, _ := k.candidate(node); candidate != nil && k.budgetsFor(Drifted)[candidate.NodePool.Name] > 0 {
			if c.spend(1) {
				c.replace(Action{ByKarpenter: true, Reason: Drifted}, []string{name}, func() {})
			}
		}
	}
}

// replace launches the planned nodes, and drains and deletes the old ones. It takes that back and returns why, if a pod
// is left without a node, or if a consolidation does not turn out cheaper.
func (c *consolidator) replace(action Action, names []string, launchPlanned func()) *Block {
	before, earlier := c.sim.Savepoint(), len(c.launches)
	action.Removed = lists.Map(names, c.sim.Node)
	launchPlanned()
	planned := len(c.launches)
	result := operation.RemoveNodes(c.sim, names, c.options)
	action.Launched = slices.Clone(c.launches[earlier:])
	if action.Reason != Drifted {
		action.Unplanned = len(c.launches) - planned
	}
	if block := c.objectionTo(action, result); block != nil {
		c.sim.Rollback(before)
		c.sim.RestoreNodeOrder()
		return block
	}
	action.Moved, action.Lost = result.Moved, result.Lost
	action.LeftSpot = operation.CountLeavingSpot(c.sim, action.Removed, result.Moved)
	c.accept(action)
	return nil
}

func (c *consolidator) accept(action Action) {
	c.result.Actions = append(c.result.Actions, action)
	if c.OnAction != nil {
		c.OnAction(action)
	}
}

func (c *consolidator) objectionTo(action Action, result operation.EvacuationResult) *Block {
	cost := c.sim.Catalog().CostOfChange(NodesOf(action.Launched), action.Removed)
	switch {
	case len(result.Blocked) > 0:
		pod := result.Blocked[0].Pod
		return &Block{Cause: PodBudget, Pods: []*v1.Pod{pod}, Budgets: c.sim.BudgetsOf(pod)}
	case len(result.Stranded) > 0:
		harmed := operation.WithReason(c.sim, result.Stranded[0], c.options)
		return &Block{Cause: PlanFails, Pods: []*v1.Pod{harmed.Pod}, Kept: &operation.KeptNode{Harmed: &harmed}}
	case len(action.Launched) == 0 || action.Reason == Drifted:
		return nil
	case cost.Hourly == nil:
		return &Block{Cause: PriceUnknown}
	case *cost.Hourly >= 0:
		return &Block{Cause: PlanFails}
	default:
		return nil
	}
}

// addDetails looks up the pods in the way, for the first nodes that stay because some of their pods fit nowhere else.
func (c *consolidator) addDetails() {
	left := maxDetails
	for _, name := range slices.Sorted(maps.Keys(c.blocks)) {
		block := c.blocks[name]
		causes := []BlockCause{NoPlace, SeveralNodes, NothingCheaper, SpotToSpot, FewCheaperTypes}
		if left > 0 && c.sim.Node(name) != nil && slices.Contains(causes, block.Cause) {
			left--
			c.startedKarpenter().addPodsInTheWay(&block)
			c.blocks[name] = block
		}
	}
}

// shrinkOthers removes the spare nodes that are not Karpenter's, in one action.
func (c *consolidator) shrinkOthers() {
	others := lists.Filter(c.sim.Nodes(), func(node *v1.Node) bool { return c.PoolOf(node) == nil && c.Includes(node) })
	if len(others) == 0 {
		return
	}
	nodes := map[string]*v1.Node{}
	for _, node := range others {
		nodes[node.Name] = node
	}
	shrink := c.Shrink(slices.Sorted(maps.Keys(nodes)), c.Survive)
	shrink.PodWithLocalData = c.podWithLocalData
	removal := operation.RemoveSpareNodes(c.sim, shrink, sim.PlaceOptions{Seed: c.options.Seed}, c.progress)
	for _, kept := range removal.Kept {
		block := Block{Node: nodes[kept.Name], Cause: Needed, Kept: &kept, Protection: kept.Protection}
		switch {
		case kept.Protection != nil:
			block.Cause = Protected
		case kept.LocalData != nil:
			block.Cause = LocalStorage
		case kept.Harmed != nil && kept.Harmed.Reason == operation.BlockedByBudget:
			block.Cause = PodBudget
			block.Pods = []*v1.Pod{kept.Harmed.Pod}
			block.Budgets = c.sim.BudgetsOf(kept.Harmed.Pod)
		}
		c.blocks[kept.Name] = block
	}
	if len(removal.Removed) > 0 {
		action := Action{Reason: Underutilized, Moved: removal.Moved}
		action.Removed = lists.Map(removal.Removed, func(name string) *v1.Node { return nodes[name] })
		action.LeftSpot = operation.CountLeavingSpot(c.sim, action.Removed, removal.Moved)
		c.accept(action)
	}
}
