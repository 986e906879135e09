package whatif

import (
	"strconv"
	"strings"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// ConsolidateResult says which nodes the autoscalers would remove or replace, and what keeps the others. Its Manifest
// plays the actions.
type ConsolidateResult struct {
	AnswerSummary
	// Actions come in the order in which they happen.
	Actions []Consolidation `json:"actions"`
	// HourlySaving is that of all actions, in the currency of the answer's Cost. It is null if any price is unknown.
	HourlySaving *float64 `json:"hourlySaving"`
	// Blocked are the nodes that stay, in order of name.
	Blocked []BlockedNode `json:"blocked"`
	// Blockers are the reasons for which they stay, those that hold the most money first.
	Blockers []Blocker `json:"blockers"`
	// Fixes are those of the blockers, in the same order.
	Fixes []Fix `json:"fixes"`
	// Disagreements say where the scheduler does not do what Karpenter has planned.
	Disagreements []string `json:"disagreements"`
	// Edit is set if the question has edited NodePools. The rest of the answer is then for those.
	Edit *PoolEdit `json:"edit,omitempty"`
}

// Consolidation is one step in which nodes are removed, and perhaps replaced by cheaper ones.
type Consolidation struct {
	// Round counts the steps from 1.
	Round int        `json:"round"`
	By    Autoscaler `json:"by"`
	// Reason is empty, underutilized or drifted.
	Reason string   `json:"reason"`
	Remove []string `json:"remove"`
	Launch []Launch `json:"launch"`
	// Cost is the change in cost, and so negative for a saving.
	Cost autoscaling.Cost `json:"cost"`
	// Moves counts the pods that go to another node. Effects are sentences on what else happens to pods.
	Moves   int      `json:"moves"`
	Effects []string `json:"effects"`
}

// BlockedNode is a node that is neither removed nor replaced.
type BlockedNode struct {
	Node string `json:"node"`
	Pool string `json:"pool"`
	// Cause is a stable code, and Why is that in words.
	Cause string `json:"cause"`
	Why   string `json:"why"`
}

// Blocker is one reason for which some nodes stay.
type Blocker struct {
	Cause string `json:"cause"`
	// Why is that of the first of the Nodes.
	Why   string   `json:"why"`
	Nodes []string `json:"nodes"`
	// NodeCost is what the nodes cost.
	NodeCost autoscaling.Cost `json:"nodeCost"`
	// Holds is the change in cost that its fix brings. It is absent if no fix has saved anything.
	Holds *autoscaling.Cost `json:"holds,omitempty"`
	// Fix is the number of its fix among the result's Fixes, counted from 1. It is 0 if there is none.
	Fix int `json:"fix"`
	// Tried says which change was tested in vain. It is empty if none was, or if there is a fix.
	Tried string `json:"tried"`
}

// PoolEdit sets edited NodePools against the present ones.
type PoolEdit struct {
	// Pools are the names of those that are new or differ.
	Pools []string `json:"pools"`
	// Before and After are what the cluster costs once it is consolidated, with the present pools and the edited ones.
	Before autoscaling.Cost `json:"before"`
	After  autoscaling.Cost `json:"after"`
	// Message is the difference in words.
	Message string `json:"message"`
	// Stranded are the pods that get no node under the edited pools, and would under the present ones.
	Stranded []UnhelpedPod `json:"stranded"`
}

// Lead returns the paragraphs that the answer begins with.
func (r *ConsolidateResult) Lead() []string {
	if r.Edit == nil {
		return []string{r.Headline}
	}
	return []string{r.Edit.Message, r.Headline}
}

// MainTables returns the pods that an edit strands, the actions and the disagreements.
func (r *ConsolidateResult) MainTables() []Table {
	var stranded Table
	if r.Edit != nil {
		stranded = UnhelpedTable(r.Edit.Stranded)
		stranded.Title = "Stranded by the edit"
	}
	actions := newTable("Actions", "Round|Remove|Launch|Saves|Pods moved", r.Actions, func(a Consolidation) []string {
		launches := lists.Map(a.Launch, func(l Launch) string {
			return phrase.Sentences(strconv.Itoa(l.Count), l.CapacityType, l.InstanceType)
		})
		saving := a.Cost.Amount
		if a.Cost.Hourly != nil && *a.Cost.Hourly > 0 {
			saving = "nothing: adds " + saving
		}
		pods := lists.Map(a.Effects, func(effect string) string { return strings.TrimSuffix(effect, ".") })
		pods = append([]string{strconv.Itoa(a.Moves)}, pods...)
		return []string{
			strconv.Itoa(a.Round), listFirst(a.Remove), strings.Join(launches, ", "), saving, strings.Join(pods, "; "),
		}
	})
	return []Table{stranded, actions, DisagreementTable(r.Disagreements)}
}

func (r *ConsolidateResult) tables() []Table {
	const columns = "Nodes|They cost|A fix saves|Why"
	blockers := newTable("Why the other nodes stay", columns, r.Blockers, func(b Blocker) []string {
		if b.Holds == nil {
			return []string{listFirst(b.Nodes), b.NodeCost.Amount, "", phrase.Sentences(b.Why, b.Tried)}
		}
		return []string{listFirst(b.Nodes), b.NodeCost.Amount, b.Holds.Amount, b.Why}
	})
	return append(r.MainTables(), blockers, fixTable(r.Fixes))
}
