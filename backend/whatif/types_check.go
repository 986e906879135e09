package whatif

// ChangeCheck says what a change makes worse, and how each of its workloads rolls out.
type ChangeCheck struct {
	AnswerSummary
	// OK means that no finding fails, and that all of the change was judged.
	OK bool `json:"ok"`
	// Findings come failures first, and then by severity.
	Findings []Finding `json:"findings"`
	// Workloads are those that the change names, in its order.
	Workloads []WorkloadRollout `json:"workloads"`
	// PendingBefore counts the pods that have no node without the change.
	PendingBefore int `json:"pendingBefore"`
	// Seeds is how many ways of breaking ties between nodes were tried.
	Seeds int  `json:"seeds"`
	Room  Room `json:"room"`
	// Nodes are those that the change adds or removes, or whose pods it changes, in order of name.
	Nodes []NodeUse `json:"nodes"`
}

// RolloutOutcome is how a workload's part of a change ends.
type RolloutOutcome string

// The outcomes.
const (
	// Unchanged is for a workload that the cluster has already, as far as its pods go.
	Unchanged RolloutOutcome = "unchanged"
	// RollsOut is for a workload whose controller does all that its strategy asks for.
	RollsOut RolloutOutcome = "rollsOut"
	// Stuck is for a workload that keeps old pods, or that lacks more pods than before.
	Stuck RolloutOutcome = "stuck"
	// Removed is for a workload that the change deletes.
	Removed RolloutOutcome = "removed"
)

// WorkloadRollout is what a change does to one of the workloads that it names.
type WorkloadRollout struct {
	Namespace string `json:"namespace"`
	// Workload reads like "Deployment web".
	Workload string         `json:"workload"`
	Result   RolloutOutcome `json:"result"`
	// Message is the result in words, as in "Deployment web rolls out, 14 of 14."
	Message string `json:"message"`
	// Replicas is how many pods the workload should have. Before counts those that have a node without the change, After
	// those that have one with it, and Updated those of After that have the new template.
	Replicas int `json:"replicas"`
	Before   int `json:"before"`
	After    int `json:"after"`
	Updated  int `json:"updated"`
	// Pods are the first 100 of its pods afterwards, those that do not run first.
	Pods []PodOutcome `json:"pods"`
	File string       `json:"file,omitempty"`
	Line int          `json:"line,omitempty"`
}

// Room is how much of the nodes a change takes.
type Room struct {
	// Peak is the most that the pods on the nodes request during the rollouts, beyond what they do now. After is the same
	// once the rollouts have ended, and is negative if the change frees room.
	Peak  Amounts `json:"peak"`
	After Amounts `json:"after"`
	// Left is what is then free on the schedulable nodes of Pools. Those are the pools that get new pods. If there are
	// none, Left is of the whole cluster.
	Left  Amounts  `json:"left"`
	Pools []string `json:"pools"`
	// Message is all that in words. It is empty if the change neither takes nor frees any room.
	Message string `json:"message"`
}

// Amounts are CPU in millicores, memory in bytes, and a number of pods.
type Amounts struct {
	CPU    int64 `json:"cpu"`
	Memory int64 `json:"memory"`
	Pods   int64 `json:"pods"`
}

// NodeUse is how full one node is before and after a change.
type NodeUse struct {
	Node string `json:"node"`
	Pool string `json:"pool"`
	// Before is missing for a node that the change adds, and After for one that it removes.
	Before *Use `json:"before,omitempty"`
	After  *Use `json:"after,omitempty"`
}

// Use is what the pods on a node request, in percent of what it has, and how many they are.
type Use struct {
	CPUPercent    int `json:"cpuPercent"`
	MemoryPercent int `json:"memoryPercent"`
	Pods          int `json:"pods"`
}

// The codes of a check's own findings, which docs/check.md describes. Any other code is that of an audit, and only
// warns.
const (
	CodeNewPending   = "new-pending"
	CodePreemption   = "preemption"
	CodeStuckRollout = "stuck-rollout"
	CodeNeverCreated = "never-created"
	CodeDrainBlocked = "drain-blocked"
	CodeNotJudged    = "not-judged"
	// CodeWaitsForNode is for pods that an autoscaler launches a node for. It does not fail by default.
	CodeWaitsForNode = "waits-for-node"
)
