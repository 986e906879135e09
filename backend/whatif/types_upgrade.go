package whatif

import (
	"strconv"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/problem"
)

// maxBatch is the most that Surge or MaxUnavailable can be: as many nodes as Kubernetes supports in one cluster.
const maxBatch = 5000

// UpgradeResult says what happens when nodes are replaced by new ones, batch by batch. Its Manifest plays the upgrade
// as far as the first batch that sticks.
type UpgradeResult struct {
	AnswerSummary
	Surge          int `json:"surge"`
	MaxUnavailable int `json:"maxUnavailable"`
	// Completes means that the upgrade sticks nowhere.
	Completes bool `json:"completes"`
	// LacksRoom means that some pod has no node at some time.
	LacksRoom bool `json:"lacksRoom"`
	// Stuck has an entry for each node and reason, in the order of the upgrade.
	Stuck []StuckNode `json:"stuck"`
	// Obstacles has an entry for each reason.
	Obstacles []UpgradeObstacle `json:"obstacles"`
	// Fixes are those of all obstacles.
	Fixes []Fix `json:"fixes"`
	// Services sums up the Workloads, which come worst first.
	Services  string           `json:"services"`
	Workloads []WorkloadImpact `json:"workloads"`
	// Waiting are the pods that are Pending from their eviction until their node has been replaced.
	Waiting []PodOutcome `json:"waiting"`
	// LeastSurge is the least surge with which the upgrade completes and no pod is Waiting. It is null if none was found.
	// SurgeAdvice says that in words.
	LeastSurge  *int   `json:"leastSurge"`
	SurgeAdvice string `json:"surgeAdvice"`
	// NeedsNoSurge means that LeastSurge is 0.
	NeedsNoSurge bool `json:"needsNoSurge"`
	// Pools have the nodes that are replaced.
	Pools []UpgradedPool `json:"pools"`
}

// StuckNode is one reason for which an upgrade sticks at one node.
type StuckNode struct {
	Node string `json:"node"`
	// Cause is a stable code, and Why explains it.
	Cause string `json:"cause"`
	Why   string `json:"why"`
	// Obstacle is the number of the reason in the result's Obstacles, counted from 1.
	Obstacle int `json:"obstacle"`
	// Fix is the first tested fix of that obstacle, or else its first advice. It is null if there is neither.
	Fix *Fix `json:"fix"`
}

// UpgradeObstacle is one reason for which an upgrade sticks, at one or more nodes.
type UpgradeObstacle struct {
	// Cause, Headline and Why are those at the first of the Nodes.
	Cause    string   `json:"cause"`
	Headline string   `json:"headline"`
	Why      string   `json:"why"`
	Nodes    []string `json:"nodes"`
	// Pods are the first of the pods concerned.
	Pods []PodOutcome `json:"pods"`
	// Fixes are numbers in the result's Fixes, counted from 1. The best comes first.
	Fixes []int `json:"fixes"`
}

// UpgradedPool has the nodes of one pool, in the order in which they are replaced.
type UpgradedPool struct {
	// Pool is empty for the nodes that are in none.
	Pool  string         `json:"pool"`
	Nodes []UpgradedNode `json:"nodes"`
}

// UpgradedNode is one node that an upgrade replaces.
type UpgradedNode struct {
	Node string `json:"node"`
	Zone string `json:"zone"`
	// Batch is the same for nodes that are replaced at the same time, and counts from 1.
	Batch int  `json:"batch"`
	Stuck bool `json:"stuck"`
	// Down names the workloads that have no Ready replica while the node is replaced.
	Down []string `json:"down"`
}

func validateUpgrade(q Question) error {
	if min(q.Surge, q.MaxUnavailable) < 0 || max(q.Surge, q.MaxUnavailable) > maxBatch {
		return problem.Invalid("the surge and the most unavailable nodes must each be from 0 to %d", maxBatch)
	}
	if q.Surge+q.MaxUnavailable == 0 {
		return problem.Invalid("with no surge and no node unavailable, no node can be replaced; raise one of them to 1")
	}
	if q.Lose {
		return problem.Invalid("an upgrade drains its nodes, and cannot lose them")
	}
	return nil
}

// BestFixOf returns the number of the obstacle's first tested fix, or else of its first advice. It is 0 with neither.
func (r *UpgradeResult) BestFixOf(obstacle UpgradeObstacle) int {
	for _, number := range obstacle.Fixes {
		if r.Fixes[number-1].Tested {
			return number
		}
	}
	if len(obstacle.Fixes) == 0 {
		return 0
	}
	return obstacle.Fixes[0]
}

// setPointers fills in what the engine's reply leaves out: gob would send a stuck node's fix many times over, and
// drops a pointer to 0.
func (r *UpgradeResult) setPointers() {
	if r.NeedsNoSurge {
		r.LeastSurge = new(0)
	}
	for i, stuck := range r.Stuck {
		if number := r.BestFixOf(r.Obstacles[stuck.Obstacle-1]); number > 0 {
			r.Stuck[i].Fix = &r.Fixes[number-1]
		}
	}
}

// Lead returns the paragraphs that the answer begins with.
func (r *UpgradeResult) Lead() []string { return []string{r.Headline, r.Services, r.SurgeAdvice} }

func (r *UpgradeResult) tables() []Table {
	return append(obstacleTables(r.Obstacles, r.Fixes),
		ImpactTable(r.Workloads),
		outcomeTable("Pending until a new node is there", r.Waiting),
		recoveryTable(r.Workloads),
	)
}

// obstacleTables returns the tables of where an upgrade sticks, and of the numbered fixes for that.
func obstacleTables(obstacles []UpgradeObstacle, fixes []Fix) []Table {
	where := newTable("Where it sticks", "Blocks|Fixes|Why", obstacles, func(o UpgradeObstacle) []string {
		return []string{listFirst(o.Nodes), strings.Join(lists.Map(o.Fixes, strconv.Itoa), ", "), o.Why}
	})
	number := 0
	numbered := newTable("Fixes", "Number|Fix|Risk|Side effects", fixes, func(f Fix) []string {
		number++
		return []string{strconv.Itoa(number), f.Title, f.Label(), strings.Join(f.Effects, " ")}
	})
	return []Table{where, numbered}
}
