package autoscale

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/controllers/disruption"
	karpscheduling "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/utils/pdb"
	podutil "sigs.k8s.io/karpenter/pkg/utils/pod"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file asks Karpenter's methods of consolidation about some nodes.

// disruptionView is what those methods need to know of the whole cluster.
type disruptionView struct {
	nodes     map[string]*state.StateNode
	pools     map[string]*karpv1.NodePool
	types     map[string]map[string]*cloudprovider.InstanceType
	podLimits pdb.Limits
	// budgets has how many nodes of each pool may go at once, by reason. totals is nil unless some pool is Balanced.
	budgets map[karpv1.DisruptionReason]map[string]int
	totals  map[string]disruption.NodePoolTotals
}

func (k *karpenter) disruptionView() *disruptionView {
	if k.view != nil {
		return k.view
	}
	view := &disruptionView{nodes: map[string]*state.StateNode{}, budgets: map[karpv1.DisruptionReason]map[string]int{}}
	for node := range k.whole.state.Nodes() {
		view.nodes[node.Node.Name] = node
	}
	var err error
	view.pools, view.types, err = disruption.BuildNodePoolMap(k.ctx, k.reader, k.cloud)
	k.noteError(err)
	view.podLimits, err = pdb.NewLimits(k.ctx, k.reader)
	k.noteError(err)
	if k.hasBalancedPool() {
		none := func(context.Context, *disruption.Candidate) bool { return false }
		_, view.totals, err = disruption.GetCandidatesWithTotals(k.ctx, k.whole.state, k.reader, k.recorder, k.clock,
			k.cloud, none, disruption.GracefulDisruptionClass, k.queue, nil)
		k.noteError(err)
	}
	k.view = view
	return view
}

// budgetsFor returns a copy of how many nodes of each pool may go at once for one reason.
func (k *karpenter) budgetsFor(reason karpv1.DisruptionReason) map[string]int {
	view := k.disruptionView()
	if view.budgets[reason] == nil {
		var err error
		view.budgets[reason], err = disruption.BuildDisruptionBudgetMapping(
			k.ctx, k.whole.state, k.clock, k.reader, k.cloud, k.recorder, reason)
		k.noteError(err)
	}
	return maps.Clone(view.budgets[reason])
}

// acceptAll takes the place of the validator that waits for 15 seconds, and then looks whether the cluster has changed.
type acceptAll struct{}

func (acceptAll) Validate(_ context.Context, command disruption.Command, _ time.Duration) (disruption.Command, error) {
	return command, nil
}

// way is one of Karpenter's three ways to consolidate.
type way int

const (
	emptyNodes way = iota
	severalNodes
	oneNode
)

// newMethod returns the method for one way, which decides on a state. A method remembers that it has found nothing, and
// so is used once.
func (k *karpenter) newMethod(w way, m *mirror) disruption.Method {
	common := disruption.MakeConsolidation(k.clock, m.state, k.reader, m.provisioner, k.cloud, k.recorder, k.queue)
	if totals := k.disruptionView().totals; totals != nil {
		common.SetNodePoolTotals(totals)
	}
	validator := disruption.WithValidator(acceptAll{})
	switch w {
	case emptyNodes:
		return disruption.NewEmptiness(common, validator)
	case severalNodes:
		return disruption.NewMultiNodeConsolidation(common, validator)
	default:
		return disruption.NewSingleNodeConsolidation(common, validator)
	}
}

// candidate returns a node as a candidate for disruption, or else what keeps it from being one.
func (k *karpenter) candidate(node *v1.Node) (*disruption.Candidate, *Block) {
	view := k.disruptionView()
	if view.nodes[node.Name] == nil {
		return nil, &Block{Cause: OtherReason, Detail: "the node has not been initialized"}
	}
	candidate, err := disruption.NewCandidate(k.ctx, k.reader, k.recorder, k.clock, view.nodes[node.Name], view.podLimits,
		view.pools, view.types, k.queue, disruption.GracefulDisruptionClass)
	if err == nil {
		return candidate, nil
	}
	protection := &operation.Protection{Key: karpv1.DoNotDisruptAnnotationKey}
	if node.Annotations[protection.Key] == "true" {
		protection.Value = "true"
		return nil, &Block{Cause: Protected, Protection: protection}
	}
	if !state.IsPodBlockEvictionError(err) {
		return nil, &Block{Cause: OtherReason, Detail: err.Error()}
	}
	pods := k.sim.PodsOn(node.Name)
	if i := slices.IndexFunc(pods, func(pod *v1.Pod) bool { return !podutil.IsDisruptable(pod, k.clock, nil) }); i >= 0 {
		protection.Pod = pods[i]
		protection.Value = pods[i].Annotations[protection.Key]
		return nil, &Block{Cause: Protected, Protection: protection, Pods: pods[i : i+1]}
	}
	held := sim.Filter(pods, func(pod *v1.Pod) bool {
		_, mayGo := view.podLimits.CanEvictPods([]*v1.Pod{pod}, k.clock, nil)
		return !mayGo
	})
	return nil, &Block{Cause: PodBudget, Pods: held, Budgets: k.sim.BudgetsOf(held[0])}
}

// candidates returns those of the nodes that may be disrupted, in the order in which Karpenter prefers them.
func (k *karpenter) candidates(nodes []*v1.Node) []*disruption.Candidate {
	var candidates []*disruption.Candidate
	for _, node := range nodes {
		if candidate, _ := k.candidate(node); candidate != nil {
			candidates = append(candidates, candidate)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *disruption.Candidate) int {
		return cmp.Compare(b.SavingsRatio(), a.SavingsRatio())
	})
	return candidates
}

// decide returns the command that a method has for at most that many of the candidates, or nil. It also returns how
// many it has offered to the method.
func (k *karpenter) decide(
	w way, candidates []*disruption.Candidate, most int,
) (_ *disruption.Command, offeredCount int) {
	method := k.newMethod(w, k.whole)
	left := k.budgetsFor(method.Reason())
	var offered []*disruption.Candidate
	var pods []*v1.Pod
	for _, candidate := range candidates {
		if len(offered) < most && left[candidate.NodePool.Name] > 0 && method.ShouldDisrupt(k.ctx, candidate) {
			left[candidate.NodePool.Name]--
			offered = append(offered, candidate)
			pods = append(pods, k.sim.PodsOn(candidate.Name())...)
		}
	}
	if len(offered) == 0 {
		return nil, 0
	}
	m, restore := k.focusOn(pods, lists.Map(offered, (*disruption.Candidate).Name)...)
	defer restore()
	commands, err := k.newMethod(w, m).ComputeCommands(k.ctx, k.budgetsFor(method.Reason()), offered...)
	k.noteError(err)
	if len(commands) == 0 || commands[0].Decision() == disruption.NoOpDecision {
		return nil, len(offered)
	}
	return &commands[0], len(offered)
}

// decideOn returns Karpenter's command for one node, or else why it has none.
func (k *karpenter) decideOn(node *v1.Node) (*disruption.Command, *Block) {
	candidate, block := k.candidate(node)
	if block != nil {
		return nil, block
	}
	w, reason := oneNode, Underutilized
	if candidate.IsEmpty() {
		w, reason = emptyNodes, Empty
	}
	k.recorder.unconsolidatable = ""
	if command, _ := k.decide(w, []*disruption.Candidate{candidate}, 1); command != nil {
		return command, nil
	}
	pool := k.PoolOf(node)
	policy := pool.Spec.Disruption
	onlyWhenEmpty := policy.ConsolidationPolicy == karpv1.ConsolidationPolicyWhenEmpty
	switch {
	case pool.IsStatic() || policy.ConsolidateAfter.Duration == nil || onlyWhenEmpty && !candidate.IsEmpty():
		return nil, &Block{Cause: Policy}
	case k.budgetsFor(reason)[pool.Name] == 0:
		return nil, &Block{Cause: PoolBudget}
	default:
		return nil, &Block{Cause: causeOfMessage(k.recorder.unconsolidatable), Detail: k.recorder.unconsolidatable}
	}
}

// causeOfMessage returns the cause for the message of an Unconsolidatable event. Only the policy Balanced refuses a
// node with no event.
func causeOfMessage(message string) BlockCause {
	for _, known := range []struct {
		prefix string
		cause  BlockCause
	}{
		{"Not all pods would schedule", NoPlace},
		{"Can't remove without creating", SeveralNodes},
		{"Can't replace with a cheaper node", NothingCheaper},
		{"SpotToSpotConsolidation is disabled", SpotToSpot},
		{"SpotToSpotConsolidation requires", FewCheaperTypes},
		{"Filtering by price", FewCheaperTypes},
	} {
		if strings.HasPrefix(message, known.prefix) {
			return known.cause
		}
	}
	if message == "" {
		return SavingTooSmall
	}
	return OtherReason
}

// addPodsInTheWay gives a block the pods that Karpenter's scheduler finds no other node for, in order of key.
func (k *karpenter) addPodsInTheWay(block *Block) {
	candidate, _ := k.candidate(block.Node)
	if candidate == nil {
		return
	}
	m, restore := k.focusOn(k.sim.PodsOn(block.Node.Name), block.Node.Name)
	results, err := disruption.SimulateScheduling(k.ctx, k.reader, m.state, m.provisioner, k.clock, k.recorder,
		[]karpscheduling.Options{karpscheduling.IsConsolidationSimulation}, candidate)
	restore()
	k.noteError(err)
	pods := slices.Collect(maps.Keys(results.PodErrors))
	if block.Cause != NoPlace {
		for _, claim := range results.NewNodeClaims {
			pods = append(pods, claim.Pods...)
		}
	}
	block.Pods = lists.Map(pods, func(pod *v1.Pod) *v1.Pod { return k.sim.Pod(sim.Key(pod)) })
	slices.SortFunc(block.Pods, cluster.ByName)
	if block.Cause == NoPlace && len(block.Pods) > 0 {
		block.Refusals = k.WhyNot(block.Pods[0])
	}
}
