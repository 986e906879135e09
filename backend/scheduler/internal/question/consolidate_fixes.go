package question

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fixdraft"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file tests the fixes for what keeps nodes from being consolidated.

// maxLifts is how many blockers one fix may lift, since a node often has a second one behind the first.
const maxLifts = 3

// lift is a change that removes one blocker.
type lift struct {
	// title begins in lower case, so that several can be joined.
	title, effect string
	risk          model.Risk
	// apply makes the change in the simulator or in the settings, and writes it into the draft.
	apply func(*autoscale.Settings, *fixdraft.Draft)
}

// testFix lifts a blocker and consolidates its nodes again. If that saves anything, the blocker gets the fix. It leaves
// the simulator as it was.
func (c *consolidation) testFix(b *blocker) error {
	defer c.sim.RestoreNodeOrder()
	defer c.sim.Rollback(c.sim.Savepoint())
	scope := autoscale.Scope{Survive: c.scope.Survive, IsTrial: true}
	scope.Includes = func(node *v1.Node) bool { return slices.Contains(b.Nodes, node.Name) }
	var d fixdraft.Draft
	fix := whatif.Fix{Risk: model.RiskLow}
	var titles []string
	scaler, blocks := c.scaler, b.blocks
	lifted := sets.New[string]()
	for len(blocks) > 0 && len(lifted) < maxLifts {
		l := c.liftOf(blocks)
		lifted.Insert(c.keyOf(blocks[0]))
		scaler = scaler.With(func(s *autoscale.Settings) { l.apply(s, &d) })
		titles = append(titles, l.title)
		fix.Effects = append(fix.Effects, l.effect)
		if l.risk.Rank() > fix.Risk.Rank() {
			fix.Risk = l.risk
		}
		result := scaler.Consolidate(scope, c.task.Seed, func(string, int, int) {})
		if len(result.Actions) > 0 {
			fix.Title = phrase.Capital(phrase.Every(titles))
			c.addSaving(b, &fix, result, scaler)
			b.fix = finishFix(fix, &d)
			break
		}
		blocks = c.nextBlocks(result.Blocks, lifted)
	}
	if b.fix == nil {
		b.Tried = "It would save nothing to " + phrase.Every(titles) + "."
	}
	if scaler.Err() != nil {
		return scaler.Err()
	}
	return d.Err
}

// nextBlocks returns the blocks of the first annotation or budget that has not been lifted yet.
func (c *consolidation) nextBlocks(blocks []autoscale.Block, lifted sets.Set[string]) []autoscale.Block {
	for _, block := range blocks {
		key := c.keyOf(block)
		isHard := block.Cause == autoscale.Protected || block.Cause == autoscale.PodBudget
		same := lists.Filter(blocks, func(other autoscale.Block) bool { return c.keyOf(other) == key })
		if isHard && !lifted.Has(key) && c.liftOf(same) != nil {
			return same
		}
	}
	return nil
}

// addSaving gives a blocker and its fix the result of the trial.
func (c *consolidation) addSaving(
	b *blocker, fix *whatif.Fix, result autoscale.Consolidation, scaler *autoscale.Scaler,
) {
	gone := lists.Filter(b.blocks, func(block autoscale.Block) bool { return c.sim.Node(block.Node.Name) == nil })
	removed := lists.Map(gone, func(block autoscale.Block) *v1.Node { return block.Node })
	launches := scaler.Launches()
	sentence := phrase.List(nodeNames(removed)) + " can then go"
	if len(launches) > 0 {
		sentence += ", for " + describeMachines(launches)
	}
	effects := []string{sentence + "."}
	if fix.Cost = c.sim.Catalog().CostIfTyped(autoscale.NodesOf(launches), removed); fix.Cost != nil {
		effects = append(effects, fix.Cost.Message)
	}
	for _, a := range result.Actions {
		effects = append(effects, leftSpotSentence(a.LeftSpot), lostSentence(a.Lost))
	}
	fix.Effects = lists.Filter(append(effects, fix.Effects...), func(effect string) bool { return effect != "" })
	b.Holds = fix.Cost
}

// liftOf returns the change that removes the common reason of some blocks, or nil if there is none.
func (c *consolidation) liftOf(blocks []autoscale.Block) *lift {
	first := blocks[0]
	pool := c.scaler.PoolOf(first.Node)
	switch first.Cause {
	case autoscale.Protected:
		return c.liftProtection(blocks)
	case autoscale.PodBudget:
		return c.liftPodBudget(first)
	case autoscale.PoolBudget:
		return poolLift(pool, c.scaler.WithLooserBudgets(pool), model.RiskLow,
			"let the disruption budgets of NodePool "+pool.Name+" allow one more node",
			"Karpenter may then also replace a drifted node.")
	case autoscale.Policy:
		return poolLift(pool, pool.WithConsolidation(), model.RiskMedium,
			"let NodePool "+pool.Name+" consolidate underutilized nodes",
			"Karpenter then evicts the pods of that pool whenever it finds a saving.")
	case autoscale.NothingCheaper, autoscale.FewCheaperTypes:
		return poolLift(pool, c.scaler.WithMoreFamilies(pool), model.RiskMedium,
			"allow all c, m and r instance families in NodePool "+pool.Name,
			"Its pods may then run on other processors of the same architecture.")
	case autoscale.SpotToSpot:
		return liftSpotToSpot()
	default:
		return nil
	}
}

// poolLift returns the lift that gives a pool another version, or nil if that is nil.
func poolLift(before, after *autoscale.NodePool, risk model.Risk, title, effect string) *lift {
	if after == nil {
		return nil
	}
	return &lift{title: title, effect: effect, risk: risk, apply: func(s *autoscale.Settings, d *fixdraft.Draft) {
		s.SetPool(after)
		draftPoolEdit(d, before, after)
	}}
}

func liftSpotToSpot() *lift {
	return &lift{
		title:  "turn on Karpenter's feature gate SpotToSpotConsolidation",
		effect: "Spot nodes are then replaced more often. Schedlab cannot see whether the gate is on already.",
		risk:   model.RiskMedium,
		apply: func(s *autoscale.Settings, d *fixdraft.Draft) {
			s.SpotToSpot = true
			d.Commands = append(d.Commands,
				"# In the values of Karpenter's chart: settings.featureGates.spotToSpotConsolidation=true")
		},
	}
}

// liftProtection removes an annotation from the nodes, or from the pods of one workload on them.
func (c *consolidation) liftProtection(blocks []autoscale.Block) *lift {
	key, holder := blocks[0].Protection.Key, blocks[0].Protection.Pod
	nodes := lists.Map(blocks, func(block autoscale.Block) string { return block.Node.Name })
	if holder == nil {
		return &lift{
			title:  "remove the annotation " + key + " from " + phrase.List(nodes),
			effect: "Ask whoever has set it first.",
			risk:   model.RiskMedium,
			apply: func(_ *autoscale.Settings, d *fixdraft.Draft) {
				for _, name := range nodes {
					before := c.sim.Node(name)
					c.sim.UpdateNode(name, func(node *v1.Node) { delete(node.Annotations, key) })
					d.Edit("configured", before, c.sim.Node(name))
				}
				d.AddKubectl(slices.Concat([]string{"annotate", "node"}, nodes, []string{key + "-"})...)
			},
		}
	}
	workload := operation.WorkloadOf(c.sim, holder)
	l := &lift{
		title:  "remove the annotation " + key + " from the pods of " + workload.Name,
		effect: "The pods may then be evicted. Remove it from their template too, or each replacement keeps its own node.",
		risk:   model.RiskMedium,
	}
	if workload.IsJob || isBare(holder) {
		l.effect = "The work of an evicted pod is lost."
		l.risk = model.RiskHigh
	}
	l.apply = func(_ *autoscale.Settings, d *fixdraft.Draft) {
		var names []string
		for _, node := range nodes {
			for _, pod := range c.sim.PodsOn(node) {
				if _, hasIt := pod.Annotations[key]; hasIt && operation.WorkloadOf(c.sim, pod).Key() == workload.Key() {
					c.sim.RemovePodAnnotation(pod, key)
					d.Edit("configured", pod, c.sim.Pod(sim.Key(pod)))
					names = append(names, pod.Name)
				}
			}
		}
		d.AddKubectl(slices.Concat([]string{"-n", holder.Namespace, "annotate", "pod"}, names, []string{key + "-"})...)
	}
	return l
}

// liftPodBudget lets a budget allow one eviction. There is no lift for a pod that several budgets cover.
func (c *consolidation) liftPodBudget(block autoscale.Block) *lift {
	budgets := c.sim.BudgetsOf(block.Pods[0])
	if len(budgets) != 1 || budgets[0].Status.CurrentHealthy == 0 {
		return nil
	}
	before := budgets[0]
	after := before.DeepCopy()
	healthy := before.Status.CurrentHealthy
	field := fmt.Sprint("minAvailable: ", healthy-1)
	if before.Spec.MaxUnavailable == nil {
		after.Spec.MinAvailable = new(intstr.FromInt32(healthy - 1))
	} else {
		after.Spec.MaxUnavailable = new(intstr.FromInt32(before.Status.ExpectedPods - healthy + 1))
		field = "maxUnavailable: " + after.Spec.MaxUnavailable.String()
	}
	l := &lift{
		title:  "let budget " + sim.Key(before) + " allow one eviction (" + field + ")",
		effect: fmt.Sprintf("Only %d of its pods may then be Ready for a while.", healthy-1),
		risk:   model.RiskMedium,
	}
	if healthy == 1 {
		l.effect = "Its only Ready pod is then down while it moves."
		l.risk = model.RiskHigh
	}
	owner := metav1.GetControllerOfNoCopy(before)
	if owner != nil {
		l.effect += " " + owner.Kind + " " + owner.Name + " owns the budget, so make the change there."
	}
	l.apply = func(_ *autoscale.Settings, d *fixdraft.Draft) {
		c.sim.SetBudget(before, after.Spec)
		d.Edit("configured", before, after)
		if owner == nil {
			d.AddPatchCommand(before, after)
		}
	}
	return l
}
