package question

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file says why nodes stay, and ranks those reasons by the money that they hold.

// maxBlockerTrials is for how many blockers a fix is tested, the dearest first.
const maxBlockerTrials = 12

// blocker is the blocks of some nodes that stay for one reason.
type blocker struct {
	whatif.Blocker
	blocks []autoscale.Block
	fix    *whatif.Fix
}

// keyOf is the same for blocks that one fix would lift.
func (c *consolidation) keyOf(block autoscale.Block) string {
	subject := cluster.PoolOf(block.Node)
	switch block.Cause {
	case autoscale.Protected:
		if pod := block.Protection.Pod; pod != nil {
			subject = operation.WorkloadOf(c.sim, pod).Key()
		}
	case autoscale.PodBudget:
		subject = sim.Key(block.Budgets[0])
	case autoscale.NoPlace, autoscale.PlanFails:
		if len(block.Pods) > 0 {
			subject = operation.WorkloadOf(c.sim, block.Pods[0]).Key()
		}
	case autoscale.Needed, autoscale.LocalStorage, autoscale.OtherReason:
		subject = c.whyItStays(block)
		if block.Kept != nil && block.Kept.Harmed != nil {
			subject = operation.WorkloadOf(c.sim, block.Kept.Harmed.Pod).Key()
		}
	}
	return string(block.Cause) + " " + subject
}

// listBlockers gives the answer each node that stays, and the reasons with their fixes.
func (c *consolidation) listBlockers() error {
	var blockers []*blocker
	byKey := map[string]*blocker{}
	for _, block := range c.result.Blocks {
		node := whatif.BlockedNode{Node: block.Node.Name, Pool: cluster.PoolOf(block.Node), Cause: string(block.Cause)}
		node.Why = c.whyItStays(block)
		c.answer.Blocked = append(c.answer.Blocked, node)
		key := c.keyOf(block)
		if byKey[key] == nil {
			byKey[key] = &blocker{Blocker: whatif.Blocker{Cause: node.Cause, Why: node.Why}}
			blockers = append(blockers, byKey[key])
			if block.Cause == autoscale.PlanFails {
				c.answer.Disagreements = append(c.answer.Disagreements, "Node "+node.Node+": "+node.Why)
			}
		}
		if len(byKey[key].blocks) == 1 && len(block.Pods) > 0 {
			// The reason names the pods of only the first node.
			byKey[key].Why = "On " + byKey[key].Nodes[0] + ", for example: " + byKey[key].Why
		}
		byKey[key].blocks = append(byKey[key].blocks, block)
		byKey[key].Nodes = append(byKey[key].Nodes, node.Node)
	}
	for _, b := range blockers {
		b.NodeCost = c.sim.Catalog().CostOf(lists.Map(b.blocks, func(block autoscale.Block) *v1.Node { return block.Node }))
	}
	slices.SortStableFunc(blockers, byMoney)
	liftable := lists.Filter(blockers, func(b *blocker) bool { return c.liftOf(b.blocks) != nil })
	liftable = liftable[:min(len(liftable), maxBlockerTrials)]
	for i, b := range liftable {
		c.progress("Testing fixes", i, len(liftable))
		if err := c.testFix(b); err != nil {
			return err
		}
	}
	slices.SortStableFunc(blockers, byMoney)
	for _, b := range blockers {
		if b.fix != nil {
			c.answer.Fixes = append(c.answer.Fixes, *b.fix)
			b.Fix = len(c.answer.Fixes)
		}
		c.answer.Blockers = append(c.answer.Blockers, b.Blocker)
	}
	return nil
}

// byMoney puts first the blockers whose fix saves the most, and then those whose nodes cost the most.
func byMoney(a, b *blocker) int {
	figures := func(x *blocker) []float64 {
		var hasFix, saving, cost float64
		if x.fix != nil {
			hasFix = 1
		}
		if x.Holds != nil && x.Holds.Hourly != nil {
			saving = -*x.Holds.Hourly
		}
		if x.NodeCost.Hourly != nil {
			cost = *x.NodeCost.Hourly
		}
		return []float64{hasFix, saving, cost, float64(len(x.Nodes))}
	}
	return slices.Compare(figures(b), figures(a))
}

// bestFixSentence names the fix that saves the most. It is empty if there is none.
func (c *consolidation) bestFixSentence() string {
	if len(c.answer.Fixes) == 0 {
		return ""
	}
	best := c.answer.Blockers[0]
	if best.Holds == nil || best.Holds.Hourly == nil {
		return "A tested fix lets more nodes go."
	}
	more := ""
	if len(c.answer.Actions) > 0 {
		more = " more"
	}
	return "The best tested fix would save " + best.Holds.Amount + more + "."
}

func (c *consolidation) whyItStays(block autoscale.Block) string {
	pool := "pool " + cluster.PoolOf(block.Node)
	switch block.Cause {
	case autoscale.Protected:
		return c.whyKept(operation.KeptNode{Protection: block.Protection})
	case autoscale.PodBudget:
		return c.whyBudgetHolds(block)
	case autoscale.PoolBudget:
		return c.whyPoolBudgetHolds(block.Node)
	case autoscale.Policy:
		return whyPolicyHolds(c.scaler.PoolOf(block.Node))
	case autoscale.NoPlace:
		if len(block.Refusals) == 0 {
			return "Some of its pods fit on no other node, and no pool has a new one for them."
		}
		return phrase.Sentences(sim.Key(block.Pods[0])+" fits on no other node.", whyNoPool(block.Refusals))
	case autoscale.SeveralNodes:
		return podsInTheWay(block) + " It would take several new nodes, and Karpenter launches at most one."
	case autoscale.NothingCheaper:
		return podsInTheWay(block) + " No cheaper instance type that the pools allow has room."
	case autoscale.PriceUnknown:
		return "It could only be replaced, and Schedlab lacks a price to judge that by. A price file can give it."
	case autoscale.SpotToSpot:
		return podsInTheWay(block) + " By default Karpenter replaces no spot node with a cheaper one."
	case autoscale.FewCheaperTypes:
		return podsInTheWay(block) + " The pool allows too few cheaper instance types for Karpenter to replace it."
	case autoscale.SavingTooSmall:
		return "The saving is too small for the disruption, by the policy Balanced of " + pool + "."
	case autoscale.PlanFails:
		if block.Kept == nil {
			return "Karpenter would remove it. The scheduler then leaves pods over, and their new nodes cost as much."
		}
		return "Karpenter would remove it, but " + c.whyKept(*block.Kept)
	case autoscale.Needed, autoscale.LocalStorage:
		return c.whyKept(*block.Kept)
	case autoscale.NotTried:
		return "The search was cut short before it got to this node."
	default:
		return "Karpenter leaves it alone: " + block.Detail + "."
	}
}

// podsInTheWay names the pods of a node that fit on no other, and any rule by which they keep apart.
func podsInTheWay(block autoscale.Block) string {
	if len(block.Pods) == 0 {
		return "Its pods do not all fit on the other nodes."
	}
	sentence := listNames(block.Pods) + phrase.Agree(len(block.Pods), " fits", " fit") + " on no other node"
	hasRule := func(pod *v1.Pod) bool {
		hasAntiAffinity := pod.Spec.Affinity != nil && pod.Spec.Affinity.PodAntiAffinity != nil
		return hasAntiAffinity || len(pod.Spec.TopologySpreadConstraints) > 0
	}
	if len(sim.Filter(block.Pods, hasRule)) == len(block.Pods) {
		sentence += " that " + phrase.Agree(len(block.Pods), "its", "their") + " spread or anti-affinity allows"
	}
	return sentence + "."
}

func (c *consolidation) whyBudgetHolds(block autoscale.Block) string {
	pod := cmp.Or(c.sim.Pod(sim.Key(block.Pods[0])), block.Pods[0])
	lead := sim.Key(pod) + " cannot be evicted."
	if !c.sim.RefusesEviction(pod) {
		return lead + " Budget " + block.Budgets[0].Name + " allows no disruption when its turn comes."
	}
	return phrase.Sentences(lead, c.sim.RefusalOf(pod, nil).Diagnose().Headline())
}

func (c *consolidation) whyPoolBudgetHolds(node *v1.Node) string {
	pool := c.scaler.PoolOf(node)
	sentence := "The disruption budgets of NodePool " + pool.Name + " let no node go"
	down := lists.Filter(c.sim.Nodes(), func(other *v1.Node) bool {
		return c.scaler.PoolOf(other) == pool && !cluster.Ready(other)
	})
	if len(down) > 0 {
		return fmt.Sprintf("%s while %s %s not Ready.",
			sentence, phrase.List(nodeNames(down)), phrase.Agree(len(down), "is", "are"))
	}
	return sentence + "."
}

func whyPolicyHolds(pool *autoscale.NodePool) string {
	switch {
	case pool.IsStatic():
		return "NodePool " + pool.Name + " has a fixed number of nodes."
	case pool.Spec.Disruption.ConsolidateAfter.Duration == nil:
		return "NodePool " + pool.Name + " has consolidateAfter: " + karpv1.Never + "."
	default:
		return "NodePool " + pool.Name + " has the policy WhenEmpty, and the node has pods."
	}
}
