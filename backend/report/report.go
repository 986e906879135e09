// Package report describes a whole session, and writes reports and decisions as text.
package report

import (
	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// SchemaVersion rises only if a field of the JSON form changes meaning.
const SchemaVersion = 1

// Report is a cluster with the reason for every pod's place.
type Report struct {
	SchemaVersion     int    `json:"schemaVersion"`
	KubernetesVersion string `json:"kubernetesVersion"`
	EmulatedVersion   string `json:"emulatedVersion,omitempty"`
	Nodes             []Node `json:"nodes"`
	// Pods are those that exist now.
	Pods        []Pod              `json:"pods"`
	Preemptions []explain.Eviction `json:"preemptions"`
	// Workloads are those that lack pods which were never created.
	Workloads []explain.WorkloadProblem `json:"workloads"`
	// Timers say what would have happened later. Only a running sandbox knows them.
	Timers []string `json:"timers,omitempty"`
}

// Node is one node.
type Node struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels"`
}

// Pod is one pod and its verdict.
type Pod struct {
	Namespace string            `json:"namespace"`
	Name      string            `json:"name"`
	UID       string            `json:"uid"`
	Labels    map[string]string `json:"labels"`
	Workload  string            `json:"workload"`
	Status    explain.Status    `json:"status"`
	// Node is empty for a Pending pod.
	Node string `json:"node"`
	// Attempts counts stored attempts. Identical ones in a row are stored once.
	Attempts int    `json:"attempts"`
	Verdict  string `json:"verdict"`
	// Message is the pod's PodScheduled message.
	Message string `json:"message"`
	// Rejections come from a Pending pod's last attempt.
	Rejections []explain.Rejection `json:"rejections"`
}

// Of explains every pod of the snapshot.
func Of(snapshot *cluster.Snapshot, explainer *explain.Explainer) (*Report, error) {
	r := &Report{SchemaVersion: SchemaVersion, Nodes: []Node{}, Pods: []Pod{}, Workloads: explainer.WorkloadProblems()}
	for _, node := range snapshot.Nodes {
		r.Nodes = append(r.Nodes, Node{Name: node.Name, Labels: orEmpty(node.Labels)})
	}
	for _, pod := range snapshot.Pods {
		story, err := explainer.Story(pod.Namespace, pod.Name)
		if err != nil {
			return nil, err
		}
		d, err := story.Decision()
		if err != nil {
			return nil, err
		}
		rejections, err := story.Rejections()
		if err != nil {
			return nil, err
		}
		r.Pods = append(r.Pods, Pod{
			Namespace: pod.Namespace, Name: pod.Name, UID: d.UID, Labels: orEmpty(pod.Labels), Workload: d.Workload, Status: d.Status,
			Node: d.Node, Attempts: len(story.History()), Verdict: d.Verdict, Message: d.Message, Rejections: rejections,
		})
	}
	var err error
	r.Preemptions, err = explainer.Evictions()
	return r, err
}

func orEmpty(labels map[string]string) map[string]string {
	if labels == nil {
		return map[string]string{}
	}
	return labels
}
