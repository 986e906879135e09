package whatif

import (
	"slices"
	"strconv"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// SweepResult lists the single nodes, zones and pools that cannot be drained, or cannot fail, without harm.
type SweepResult struct {
	AnswerSummary
	NodesTried int `json:"nodesTried"`
	ZonesTried int `json:"zonesTried"`
	// PoolsTried counts all spot nodes together as one more pool.
	PoolsTried int `json:"poolsTried"`
	SweepRisks
}

// SweepRisks is what a sweep has found, on today's nodes or once the pools have grown.
type SweepRisks struct {
	// Services names the workloads that one node or one zone takes down. It is empty if there are none.
	Services string `json:"services"`
	// Workloads are those that suffer from one node or one zone, the worst first.
	Workloads []SweptWorkload `json:"workloads"`
	// Critical has the zones first, and then the nodes, the most harmful first.
	Critical []Risk `json:"critical"`
	// CriticalPools has the pools, and then all spot nodes together.
	CriticalPools []Risk `json:"criticalPools"`
}

// SweptWorkload is one impact on one workload. Its counts and its cause are those at the first of its Places.
type SweptWorkload struct {
	WorkloadImpact
	// Places are the nodes and zones that each have this impact, as in "node-a" and "zone b".
	Places []string `json:"places"`
}

// Risk says what suffers if one node, zone or pool is drained or fails. The counts are those of a DrainResult.
type Risk struct {
	// One of Node, Zone, Pool and Spot is set. Selector picks the nodes of the last three, if one label does.
	Node      string `json:"node"`
	Zone      string `json:"zone"`
	Pool      string `json:"pool,omitempty"`
	Spot      bool   `json:"spot,omitempty"`
	Selector  string `json:"selector"`
	Stranded  int    `json:"stranded"`
	Blocked   int    `json:"blocked"`
	Lost      int    `json:"lost"`
	Preempted int    `json:"preempted"`
	// Affected names the workloads and the bare pods that suffer.
	Affected []string `json:"affected"`
	// Workloads are those that do not simply recover, and those that have all their replicas on the Node.
	Workloads []WorkloadImpact `json:"workloads"`
	// Budgets say why the blocked pods stay.
	Budgets []BlockingBudget `json:"budgets"`
	// NewNodes counts the nodes that the pools have launched. It is 0 in the result on today's nodes.
	NewNodes int `json:"newNodes,omitempty"`
}

// Place names the node, the zone or the pool.
func (r Risk) Place() string {
	switch {
	case r.Spot:
		return "the spot nodes"
	case r.Pool != "":
		return "pool " + r.Pool
	case r.Zone != "":
		return "zone " + r.Zone
	default:
		return r.Node
	}
}

// Lead returns the paragraphs that the answer begins with.
func (r *SweepResult) Lead() []string { return []string{r.Services, r.Headline} }

func (r *SweepRisks) tables() []Table {
	const columns = "Node or zone|Stranded|Blocked|Lost|Preempted|Goes down|Affected"
	critical := newTable("Cannot do without", columns, r.Critical, func(risk Risk) []string {
		return []string{
			risk.Place(),
			strconv.Itoa(risk.Stranded),
			strconv.Itoa(risk.Blocked),
			strconv.Itoa(risk.Lost),
			strconv.Itoa(risk.Preempted),
			strconv.Itoa(len(lists.Filter(risk.Workloads, func(w WorkloadImpact) bool { return w.Surviving == 0 }))),
			listFirst(risk.Affected),
		}
	})
	addNewNodes(&critical, r.Critical)
	pools := r.poolTable()
	addNewNodes(&pools, r.CriticalPools)
	return []Table{r.workloadTable(), critical, pools, r.budgetTable()}
}

// addNewNodes gives a table of risks a second column with their new nodes, if any has some.
func addNewNodes(table *Table, risks []Risk) {
	if !slices.ContainsFunc(risks, func(risk Risk) bool { return risk.NewNodes > 0 }) {
		return
	}
	table.Columns = slices.Insert(table.Columns, 1, "New nodes")
	for i, risk := range risks {
		table.Rows[i] = slices.Insert(table.Rows[i], 1, strconv.Itoa(risk.NewNodes))
	}
}

func (r *SweepRisks) workloadTable() Table {
	return newTable(impactTitle, impactColumns+"|Without|Why", r.Workloads, func(w SweptWorkload) []string {
		return append(w.cells(), listFirst(w.Places), w.Why)
	})
}

// poolTable counts the workloads that suffer without each pool, and names those that go down.
func (r *SweepRisks) poolTable() Table {
	const columns = "Pool|Stay down|Down and then back|Degraded|Blocked pods|Worst"
	return newTable("Pools that it cannot do without", columns, r.CriticalPools, func(risk Risk) []string {
		cells := []string{risk.Place()}
		for _, impact := range []Impact{ImpactStaysDown, ImpactDownThenBack, ImpactDegraded} {
			cells = append(cells, strconv.Itoa(len(WithImpact(risk.Workloads, impact))))
		}
		names := lists.Map(risk.Workloads, NamerOf(risk.Workloads))
		if len(names) == 0 {
			names = risk.Affected
		}
		return append(cells, strconv.Itoa(risk.Blocked), phrase.List(names))
	})
}

// budgetTable has a row for each budget and cause, with the nodes and zones that it keeps from being drained.
func (r *SweepRisks) budgetTable() Table {
	type key struct{ budget, cause string }
	var budgets []BlockingBudget
	places := map[key][]string{}
	for _, risk := range r.Critical {
		for _, blocking := range risk.Budgets {
			k := key{blocking.Budget, blocking.Cause}
			if places[k] == nil {
				budgets = append(budgets, blocking)
			}
			places[k] = append(places[k], risk.Place())
		}
	}
	return newTable("Budgets that block a drain", "Budget|Blocks|Why", budgets, func(blocking BlockingBudget) []string {
		return []string{blocking.Budget, listFirst(places[key{blocking.Budget, blocking.Cause}]), blocking.Headline}
	})
}
