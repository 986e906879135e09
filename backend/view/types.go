// Package view makes the paged, summarised views of a session that the window reads.
package view

import (
	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/manifest"
)

// Phase is the state of the sandbox.
type Phase string

// The phases of the sandbox.
const (
	PhaseStarting Phase = "starting"
	PhaseReady    Phase = "ready"
	PhaseFailed   Phase = "failed"
)

// Status is the state of the session as a whole.
type Status struct {
	// Revision rises whenever this or any other view may have changed.
	Revision int64 `json:"revision"`
	Phase    Phase `json:"phase"`
	// Busy says what is going on: a start-up step, or what has yet to settle. It is empty once settled.
	Busy string `json:"busy"`
	// Error is why the sandbox failed, with the end of the child's log. It may span many lines.
	Error string `json:"error"`
	// Timers are sentences about what will happen later by itself.
	Timers []string `json:"timers"`
	// Notices are things to tell the user once, such as the problems of the file that they opened.
	Notices []string `json:"notices"`
	// Session is the session's name. It is empty if nothing is kept.
	Session           string `json:"session"`
	KubernetesVersion string `json:"kubernetesVersion"`
	Attempts          int    `json:"attempts"`
	// Kubectl is a shell command that lists the sandbox's pods. It is empty until the sandbox is ready.
	Kubectl string `json:"kubectl"`
}

// Cluster is one page of nodes, ordered by group and then by name.
type Cluster struct {
	Summary Summary `json:"summary"`
	// GroupBy is the label in use, or empty. LabelKeys are the ones worth grouping by.
	GroupBy   string   `json:"groupBy"`
	LabelKeys []string `json:"labelKeys"`
	// Groups and Total cover every node that matches the search, not only this page.
	Groups []Group `json:"groups"`
	Total  int     `json:"total"`
	Nodes  []Node  `json:"nodes"`
}

// Summary counts the whole cluster.
type Summary struct {
	Nodes     int `json:"nodes"`
	Scheduled int `json:"scheduled"`
	Pending   int `json:"pending"`
	// CPUPercent is requests over allocatable. It is not usage.
	CPUPercent int `json:"cpuPercent"`
}

// Group is the nodes that share a value of the grouping label. The value is empty for those without it.
type Group struct {
	Value string `json:"value"`
	Nodes int    `json:"nodes"`
}

// Node is one node's card.
type Node struct {
	Name     string   `json:"name"`
	Group    string   `json:"group"`
	Ready    bool     `json:"ready"`
	Cordoned bool     `json:"cordoned"`
	Taints   []string `json:"taints"`
	// Bars are CPU, memory, and then any extended resources.
	Bars []Bar `json:"bars"`
	// Pods may be cut short of PodCount. The selected pod is always among them.
	Pods     []Pod `json:"pods"`
	PodCount int   `json:"podCount"`
	// Result is the selected pod's verdict on this node. It is absent if the node is newer than the attempt.
	Result *explain.NodeResult `json:"result,omitempty"`
}

// Bar is how much of one resource a node's pods request.
type Bar struct {
	Resource    string `json:"resource"`
	Requested   string `json:"requested"`
	Allocatable string `json:"allocatable"`
	Percent     int    `json:"percent"`
}

// Pod is a pod in a list.
type Pod struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Workload is such as "Deployment web", or empty for a bare pod.
	Workload string         `json:"workload"`
	Status   explain.Status `json:"status"`
}

// Pending is one page of what is not running.
type Pending struct {
	Groups []PendingGroup `json:"groups"`
	// Total counts the groups on all pages.
	Total int `json:"total"`
	// Workloads lack pods that were never created.
	Workloads []explain.WorkloadProblem `json:"workloads"`
}

// PendingGroup is the Pending pods of one workload that share a cause.
type PendingGroup struct {
	Count int `json:"count"`
	// Pods are the first few. Verdict is that of the first.
	Pods    []Pod  `json:"pods"`
	Verdict string `json:"verdict"`
}

// PodDetail is what the decision panel shows.
type PodDetail struct {
	// Decision holds one attempt at most: the one asked for, or the last. Its node and candidate
	// lists are cut short for a large cluster.
	Decision explain.Decision         `json:"decision"`
	History  []explain.AttemptSummary `json:"history"`
	// NodesOmitted counts the nodes cut from the attempt.
	NodesOmitted int    `json:"nodesOmitted"`
	YAML         string `json:"yaml"`
}

// Applied is what a step did.
type Applied struct {
	Changes  []Change           `json:"changes"`
	Warnings []manifest.Problem `json:"warnings"`
}

// Change is what a step did to one object.
type Change struct {
	// Verb is such as created, configured, unchanged, replaced, deleted or scaled.
	Verb      string `json:"verb"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Note      string `json:"note,omitempty"`
}

// Text is a file's content, decoded.
type Text struct {
	Text string `json:"text"`
}

// Log is the end of one child's log.
type Log struct {
	Component string `json:"component"`
	Text      string `json:"text"`
}

// Failure is the body of every error response.
type Failure struct {
	Error string `json:"error"`
	// Problems locate bad input. The list is empty for any other failure.
	Problems []manifest.Problem `json:"problems"`
}
