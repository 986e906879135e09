package whatif

import (
	"strconv"
	"strings"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/lists"
)

// Autoscaler names what decides on a pool's nodes.
type Autoscaler string

// The autoscalers. Karpenter is the real one. Cluster Autoscaler is a model of Schedlab's.
const (
	ByKarpenter Autoscaler = "karpenter"
	ByModel     Autoscaler = "cluster-autoscaler-model"
)

// Launch is some new nodes that are alike.
type Launch struct {
	Pool string `json:"pool"`
	// InstanceType is, for Karpenter, the cheapest of those that it allows. It and Zone are empty for nodes that have no
	// such label.
	InstanceType string `json:"instanceType"`
	Zone         string `json:"zone"`
	// CapacityType is on-demand or spot.
	CapacityType string     `json:"capacityType"`
	Count        int        `json:"count"`
	By           Autoscaler `json:"by"`
	// Assumed means that no autoscaler is known to manage the pool.
	Assumed bool `json:"assumed"`
	// UnderWay means that Karpenter is launching the nodes already.
	UnderWay bool `json:"underWay"`
	// Cost is that of all Count nodes.
	Cost autoscaling.Cost `json:"cost"`
	// Workloads names the first ten of those that get pods on the nodes, as in "Deployment web".
	Workloads []string `json:"workloads"`
}

// UnhelpedPod is a Pending pod for which no pool supplies a node.
type UnhelpedPod struct {
	// Pod is NAMESPACE/NAME, and Workload reads like "Deployment web".
	Pod      string `json:"pod"`
	Workload string `json:"workload"`
	// Cause is a stable code for the pool that comes closest to helping, and Why is that in words.
	Cause string `json:"cause"`
	Why   string `json:"why"`
	// Pools has the reason of each pool, the closest first. Only the first pod of those that share a Why has it.
	Pools []PoolRefusal `json:"pools"`
	// Tried means that the scheduler's decision can be opened.
	Tried bool `json:"tried"`
}

// PoolRefusal says why one pool supplies no node for a pod.
type PoolRefusal struct {
	Pool  string `json:"pool"`
	Cause string `json:"cause"`
	Why   string `json:"why"`
}

// Grown is the result of a question once the pools have grown. The rest of the answer is on today's nodes.
type Grown struct {
	// Leads means that the cluster is known to autoscale, so that this is the result to expect.
	Leads bool `json:"leads"`
	// Headline sums the result up, with the new nodes and their cost.
	Headline string `json:"headline"`
	// Today is the result on today's nodes in brief. It is empty for a check, whose warnings say that.
	Today    string           `json:"today"`
	Launches []Launch         `json:"launches"`
	Cost     autoscaling.Cost `json:"cost"`
	// Unhelped are the pods that are still Pending.
	Unhelped []UnhelpedPod `json:"unhelped"`
	// Disagreements say where the scheduler does not do what an autoscaler has planned.
	Disagreements []string `json:"disagreements"`
	// Notes say what the growth assumes.
	Notes []string `json:"notes"`

	// Workloads and the counts of pods are those of a drain or an upgrade, and Stuck counts an upgrade's stuck nodes.
	Workloads []WorkloadImpact `json:"workloads"`
	Stranded  int              `json:"stranded"`
	Blocked   int              `json:"blocked"`
	Lost      int              `json:"lost"`
	Preempted int              `json:"preempted"`
	Stuck     int              `json:"stuck"`
	// Held are the pods of a drain that a budget holds back, and Obstacles are where an upgrade sticks.
	Held      []PodOutcome      `json:"held"`
	Obstacles []UpgradeObstacle `json:"obstacles"`
	// Fixes are for Held, for Obstacles and for the pods that a pool's limit keeps Pending. They are tested while the
	// pools grow. An obstacle's numbers count in this list.
	Fixes []Fix `json:"fixes"`
	// Fits is the count of a fit.
	Fits int `json:"fits"`
	// Sweep is the result of a sweep, which has no Launches because each of its places needs other nodes.
	Sweep *SweepRisks `json:"sweep,omitempty"`
}

// LaunchTable returns the table of new nodes.
func LaunchTable(launches []Launch) Table {
	const columns = "Pool|Nodes|Type|Zone|Capacity|Cost"
	return newTable("New nodes", columns, launches, func(l Launch) []string {
		count := strconv.Itoa(l.Count)
		if l.UnderWay {
			count += " (under way)"
		}
		return []string{l.Pool, count, l.InstanceType, l.Zone, l.CapacityType, l.Cost.Amount}
	})
}

// FirstsOf returns the first pod of each run of pods that are Pending for the same reason.
func FirstsOf(pods []UnhelpedPod) []UnhelpedPod {
	return lists.Map(runsOf(pods), func(run []UnhelpedPod) UnhelpedPod { return run[0] })
}

func runsOf(pods []UnhelpedPod) [][]UnhelpedPod {
	var runs [][]UnhelpedPod
	for i, pod := range pods {
		if i > 0 && pod.Workload != "" && pods[i-1].Workload == pod.Workload && pods[i-1].Why == pod.Why {
			runs[len(runs)-1] = append(runs[len(runs)-1], pod)
		} else {
			runs = append(runs, []UnhelpedPod{pod})
		}
	}
	return runs
}

// UnhelpedTable returns a table with one row for each of those runs.
func UnhelpedTable(pods []UnhelpedPod) Table {
	return newTable("No pool helps", "Pod|Why", runsOf(pods), func(run []UnhelpedPod) []string {
		if len(run) > 1 {
			return []string{run[0].Pod + " and " + strconv.Itoa(len(run)-1) + " more", run[0].Why}
		}
		return []string{run[0].Pod, run[0].Why}
	})
}

// DisagreementTable returns the table of where the scheduler does not do what an autoscaler has planned.
func DisagreementTable(disagreements []string) Table {
	return newTable("The scheduler disagrees", "Where|What happens", disagreements, func(text string) []string {
		where, what, _ := strings.Cut(text, ": ")
		return []string{where, what}
	})
}

// Tables lays the growth out. It leaves out the Pending pods if the workloads' impacts say why those have no node.
func (g *Grown) Tables() []Table {
	if g.Sweep != nil {
		return g.Sweep.tables()
	}
	impacts := ImpactTable(g.Workloads)
	impacts.Title = "Workloads once the pools have grown"
	tables := []Table{LaunchTable(g.Launches), impacts}
	if len(g.Obstacles) > 0 {
		tables = append(tables, obstacleTables(g.Obstacles, g.Fixes)...)
	} else {
		tables = append(tables, outcomeTable("Blocked by a budget", g.Held), fixTable(g.Fixes))
	}
	if len(g.Workloads) == 0 {
		tables = append(tables, UnhelpedTable(g.Unhelped))
	}
	return lists.Filter(append(tables, DisagreementTable(g.Disagreements)), func(t Table) bool { return len(t.Rows) > 0 })
}
