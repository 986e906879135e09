package view

import (
	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Pools are the pools of a cluster, and what they cost together.
type Pools struct {
	// Pools are in order of name. The nodes that are in no pool come last.
	Pools []PoolUse `json:"pools"`
	ClusterCost
}

// ClusterCost is what all nodes of a cluster cost.
type ClusterCost struct {
	// Total is null if no node has a known price. Unless the cluster has no nodes, Note then says how to get prices.
	Total *autoscaling.Cost `json:"total"`
	Note  string            `json:"note"`
}

// PoolAutoscaler is what adds and removes the nodes of a pool.
type PoolAutoscaler string

// The autoscalers.
const (
	ByKarpenter PoolAutoscaler = "karpenter"
	// ByKarpenterWithoutNodePool is for Karpenter's nodes whose NodePool the session lacks.
	ByKarpenterWithoutNodePool PoolAutoscaler = "karpenterWithoutNodePool"
	// ByClusterAutoscaler is for a pool in the user's pool file, or of a cluster that shows Cluster Autoscaler.
	ByClusterAutoscaler PoolAutoscaler = "clusterAutoscaler"
	ByNoneKnown         PoolAutoscaler = "noneKnown"
)

// PoolLimit is how much of one of its limits a pool's nodes take up.
type PoolLimit struct {
	// Resource is the name of a resource, or "nodes".
	Resource string `json:"resource"`
	Used     string `json:"used"`
	Limit    string `json:"limit"`
	Percent  int    `json:"percent"`
}

// PoolUse is one pool: how much of its nodes their pods request, how far it may grow, and what it costs.
type PoolUse struct {
	// Pool is empty for the nodes that are in no pool.
	Pool  string `json:"pool"`
	Nodes int    `json:"nodes"`
	// Spot counts the spot instances among the nodes, and Closed those that are cordoned or NotReady.
	Spot   int   `json:"spot"`
	Closed int   `json:"closed"`
	Bars   []Bar `json:"bars"`

	Autoscaler PoolAutoscaler `json:"autoscaler"`
	// Limits are those of its NodePool, or its max in the pool file. Min is its min in that file.
	Limits []PoolLimit `json:"limits"`
	Min    int         `json:"min"`
	// Cost is null if the pool has no nodes, or if no node of the whole cluster has a known price.
	Cost *autoscaling.Cost `json:"cost"`
}

// AuditStatus is the state of the window's audit, with what it has found so far.
type AuditStatus struct {
	State model.JobState `json:"state"`
	// Doing, Done, Total and SecondsLeft are the progress of an audit that is running, as for a what-if.
	Doing       string `json:"doing"`
	Done        int    `json:"done"`
	Total       int    `json:"total"`
	SecondsLeft int    `json:"secondsLeft"`
	Error       string `json:"error"`
	// Stale means that the cluster or its settings have changed since the audit began.
	Stale bool `json:"stale"`
	// NoAutoscale means that the audit is only of today's nodes.
	NoAutoscale bool `json:"noAutoscale"`
	// Kept means that the audit has been kept for the session's reports.
	Kept  bool      `json:"kept"`
	Found AuditPage `json:"found"`
}

// AuditPage is what the Overview page shows of an audit, for all namespaces or for one.
type AuditPage struct {
	// Findings are one page of FindingCount.
	Findings     []whatif.Finding `json:"findings"`
	FindingCount int              `json:"findingCount"`
	// Severities counts the findings of all pages by severity.
	Severities map[string]int `json:"severities"`
	Zones      []ZoneColumn   `json:"zones"`
	// Harmed are the workloads that the loss of some zone takes down or degrades, the worst first. Recovering are those
	// that always recover. Each list has the first 500 of its count.
	Harmed          []whatif.ZoneLossesOf `json:"harmed"`
	HarmedCount     int                   `json:"harmedCount"`
	Recovering      []whatif.ZoneLossesOf `json:"recovering"`
	RecoveringCount int                   `json:"recoveringCount"`
	Notes           []string              `json:"notes"`
}

// ZoneColumn is one zone in the grid of workloads against zones.
type ZoneColumn struct {
	Zone string `json:"zone"`
	// StayDown counts the workloads that stay down if the zone is lost.
	StayDown int `json:"stayDown"`
	// Question is the what-if that loses the zone.
	Question whatif.Question `json:"question"`
}
