package view

import "github.com/schedlab/schedlab/backend/timeline"

// Workloads is one page of the objects that make pods. A Deployment stands for its ReplicaSets.
type Workloads struct {
	Rows  []Workload `json:"rows"`
	Total int        `json:"total"`
}

// Workload is one workload and where its pods are.
type Workload struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Requests are each pod's.
	Requests string `json:"requests"`
	Scalable bool   `json:"scalable"`
	Desired  int    `json:"desired"`
	Ready    int    `json:"ready"`
	Pending  int    `json:"pending"`
	Finished int    `json:"finished"`
	// Zones has every zone of the cluster, by name. Nodes has the first few of NodeCount, those with most pods first.
	Zones     []Share `json:"zones"`
	Nodes     []Share `json:"nodes"`
	NodeCount int     `json:"nodeCount"`
	// Pods are the first few of PodCount, Pending ones first.
	Pods     []Pod `json:"pods"`
	PodCount int   `json:"podCount"`
}

// Share is how many of a workload's running pods are in one zone or on one node.
type Share struct {
	Name string `json:"name"`
	Pods int    `json:"pods"`
}

// Kind is a kind of object that the cluster serves.
type Kind struct {
	Kind       string `json:"kind"`
	APIVersion string `json:"apiVersion"`
	// Resource names it as kubectl would, such as "deployments.apps".
	Resource   string `json:"resource"`
	Namespaced bool   `json:"namespaced"`
}

// Resources is one page of the objects of one kind, in the API server's own columns.
type Resources struct {
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
	Total   int      `json:"total"`
}

// Row is one object. Its cells run parallel to the columns.
type Row struct {
	Namespace string   `json:"namespace"`
	Name      string   `json:"name"`
	Cells     []string `json:"cells"`
}

// Timeline is one page of what has happened.
type Timeline struct {
	Entries []TimelineEntry `json:"entries"`
	Total   int             `json:"total"`
}

// TimelineEntry is one thing that happened.
type TimelineEntry struct {
	// Time is in RFC 3339.
	Time  string         `json:"time"`
	Event timeline.Event `json:"event"`
	// Kind is the object's, or "Scheduler".
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	UID       string `json:"uid"`
	// Attempt is the number of the pod's attempt that this is, or 0.
	Attempt int `json:"attempt"`
	// Dry is as in an attempt.
	Dry  bool   `json:"dry,omitempty"`
	Text string `json:"text"`
}
