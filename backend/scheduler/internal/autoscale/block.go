package autoscale

import (
	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
)

// BlockCause is the stable code for why a node is neither removed nor replaced.
type BlockCause string

// The causes. docs/autoscaling.md describes them.
const (
	Protected       BlockCause = "protected"
	PodBudget       BlockCause = "pod-budget"
	PoolBudget      BlockCause = "pool-budget"
	Policy          BlockCause = "pool-policy"
	NoPlace         BlockCause = "no-place"
	SeveralNodes    BlockCause = "needs-several-nodes"
	NothingCheaper  BlockCause = "nothing-cheaper"
	PriceUnknown    BlockCause = "price-unknown"
	SpotToSpot      BlockCause = "spot-to-spot"
	FewCheaperTypes BlockCause = "few-cheaper-types"
	SavingTooSmall  BlockCause = "saving-too-small"
	PlanFails       BlockCause = "scheduler-disagrees"
	LocalStorage    BlockCause = "local-storage"
	Needed          BlockCause = "needed"
	NotTried        BlockCause = "not-tried"
	OtherReason     BlockCause = "other"
)

// BlockCauses returns all causes.
func BlockCauses() []BlockCause {
	return []BlockCause{
		Protected, PodBudget, PoolBudget, Policy, NoPlace, SeveralNodes, NothingCheaper, PriceUnknown, SpotToSpot,
		FewCheaperTypes, SavingTooSmall, PlanFails, LocalStorage, Needed, NotTried, OtherReason,
	}
}

// Block says why one node stays. Each of its details is set for some of the causes.
type Block struct {
	Node  *v1.Node
	Cause BlockCause
	// Protection is the annotation that protects the node.
	Protection *operation.Protection
	// Pods are those that keep the node. For a cause of price, they are those that fit on no other node.
	Pods []*v1.Pod
	// Budgets cover the first of the Pods.
	Budgets []*policyv1.PodDisruptionBudget
	// Refusals say why no pool has a node for the first of the Pods.
	Refusals []Refusal
	// Kept is the result of a shrink, for a node that is not Karpenter's, or whose pods the scheduler has not placed.
	Kept *operation.KeptNode
	// Detail is Karpenter's own message.
	Detail string
}
