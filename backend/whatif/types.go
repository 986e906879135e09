// Package whatif defines the what-if questions that can be asked about a session's cluster, and their answers. A
// question never changes the session. The same cluster, question and seed always give the same answer, byte for byte.
//
// This file lists the topics. Each has a file types_TOPIC.go with its result, its checks and its tables.
package whatif

import (
	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/model"
)

// Topic says which question is asked.
type Topic string

// The topics.
const (
	TopicCompare  Topic = "compare"
	TopicDrain    Topic = "drain"
	TopicSweep    Topic = "sweep"
	TopicUpgrade  Topic = "upgrade"
	TopicFit      Topic = "fit"
	TopicAddNodes Topic = "add-nodes"
	TopicShrink   Topic = "shrink"
	TopicFixes    Topic = "fixes"
	TopicCheck    Topic = "check"
	TopicAudit    Topic = "audit"
	TopicScale    Topic = "scale"
	// TopicAutoscale is about the nodes for the Pending pods, and TopicConsolidate about the nodes that could go.
	TopicAutoscale   Topic = "autoscale"
	TopicConsolidate Topic = "consolidate"
	// TopicTimings is the only topic whose answer differs from run to run.
	TopicTimings Topic = "timings"
)

// topics is the table of all topics.
var topics = map[Topic]topicSpec{
	TopicCompare: {
		validate: validateCompare,
		result:   func(a *Answer) topicResult { return a.Compare },
	},
	TopicDrain: {
		validate: validateDrain,
		result:   func(a *Answer) topicResult { return a.Drain },
	},
	TopicSweep: {
		result: func(a *Answer) topicResult { return a.Sweep },
	},
	TopicUpgrade: {
		validate: validateUpgrade,
		result:   func(a *Answer) topicResult { return a.Upgrade },
	},
	TopicFit: {
		validate:     validateLikeOrManifest,
		subjectKinds: []string{"Pod", "Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "Job"},
		extraKinds:   []string{"Namespace", "PersistentVolumeClaim"},
		result:       func(a *Answer) topicResult { return a.Fit },
	},
	TopicAddNodes: {
		validate:     validateLikeOrManifest,
		subjectKinds: []string{"Node"},
		result:       func(a *Answer) topicResult { return a.AddNodes },
	},
	TopicShrink: {
		validate: validateSurvive,
		result:   func(a *Answer) topicResult { return a.Shrink },
	},
	TopicFixes: {
		aboutOnePod: true,
		result:      func(a *Answer) topicResult { return a.Fixes },
	},
	TopicCheck: {
		result: func(a *Answer) topicResult { return a.Check },
	},
	TopicAudit: {
		result: func(a *Answer) topicResult { return a.Audit },
	},
	TopicScale: {
		validate: validateScale,
		result:   func(a *Answer) topicResult { return a.Scale },
	},
	TopicAutoscale: {
		result: func(a *Answer) topicResult { return a.Autoscale },
	},
	TopicConsolidate: {
		validate:        validateSurvive,
		subjectKinds:    []string{"NodePool"},
		hasManySubjects: true,
		result:          func(a *Answer) topicResult { return a.Consolidate },
	},
	TopicTimings: {
		aboutOnePod: true,
		result:      func(a *Answer) topicResult { return a.Timings },
	},
}

// Question is a what-if question: a topic, and the parameters that this topic reads.
type Question struct {
	Topic Topic `json:"topic"`
	// Seed decides between nodes with equal scores.
	Seed int `json:"seed,omitempty"`
	// NoAutoscale leaves out what the cluster's autoscalers would do.
	NoAutoscale bool `json:"noAutoscale,omitempty"`

	// A and B are the scheduler settings to compare. Without A, side A has the session's settings.
	A *model.Settings `json:"a,omitempty"`
	B *model.Settings `json:"b,omitempty"`
	// Seeds is how many seeds compare or check tries, starting from Seed. 0 means 5 for compare, and 3 for check.
	Seeds int `json:"seeds,omitempty"`

	// Nodes are the names of the nodes to drain.
	Nodes []string `json:"nodes,omitempty"`
	// Selector is a label selector for the nodes to drain. It limits those of a sweep, an upgrade, a shrink or a
	// consolidation.
	Selector string `json:"selector,omitempty"`
	// Lose has the nodes of a drain or a sweep fail, which no PodDisruptionBudget can stop.
	Lose bool `json:"lose,omitempty"`
	// Gone, together with Lose, has the failed nodes deleted too, as happens when a machine is terminated.
	Gone bool `json:"gone,omitempty"`
	// Surge is how many new nodes an upgrade adds before it drains as many old ones. MaxUnavailable is how many more
	// it drains at the same time, which get their replacement only afterwards.
	Surge          int `json:"surge,omitempty"`
	MaxUnavailable int `json:"maxUnavailable,omitempty"`
	// Survive is node or zone, if a shrink must leave room for the loss of any one of those.
	Survive string `json:"survive,omitempty"`

	// Like names the object that the question is about: [NAMESPACE/]KIND/NAME for fit, a node for add-nodes, and
	// NAMESPACE/POD for fixes and timings.
	Like string `json:"like,omitempty"`
	// Manifest is YAML that takes the place of Like: a pod or a workload for fit, or a Node for add-nodes.
	// For consolidate, it has edited NodePools.
	Manifest string `json:"manifest,omitempty"`
	// Most is the number of replicas at which fit stops counting. 0 means 10,000.
	Most int `json:"most,omitempty"`

	// Scale has the workloads to scale. With HPA set to "max", every other autoscaled workload gets its maximum.
	Scale []ScaleTarget `json:"scale,omitempty"`
	HPA   string        `json:"hpa,omitempty"`
	// Namespace limits the workloads of an audit, and the autoscalers of a scale.
	Namespace string `json:"namespace,omitempty"`
}

// Answer is the answer to a question. Only the field of the question's topic is set.
type Answer struct {
	Compare  *CompareResult  `json:"compare,omitempty"`
	Drain    *DrainResult    `json:"drain,omitempty"`
	Sweep    *SweepResult    `json:"sweep,omitempty"`
	Upgrade  *UpgradeResult  `json:"upgrade,omitempty"`
	Fit      *FitResult      `json:"fit,omitempty"`
	AddNodes *AddNodesResult `json:"addNodes,omitempty"`
	Shrink   *ShrinkResult   `json:"shrink,omitempty"`
	Fixes    *FixesResult    `json:"fixes,omitempty"`
	Check    *ChangeCheck    `json:"check,omitempty"`
	Audit    *AuditResult    `json:"audit,omitempty"`
	Scale    *ScaleResult    `json:"scale,omitempty"`
	Timings  *TimingsResult  `json:"timings,omitempty"`

	Autoscale   *AutoscaleResult   `json:"autoscale,omitempty"`
	Consolidate *ConsolidateResult `json:"consolidate,omitempty"`
}

// AnswerSummary is the part that the results of all topics have.
type AnswerSummary struct {
	// Title restates the question, as in "Drain node-a".
	Title string `json:"title"`
	// Headline answers it in a sentence or two.
	Headline string `json:"headline"`
	// Notes say what was assumed, and what the engine cannot model.
	Notes []string `json:"notes"`
	// Manifest is a step that applies the answer to the session. It is empty if there is nothing to apply.
	Manifest string `json:"manifest"`
	// NodeSuffix is the DNS suffix that the cluster's nodes share, which sentences and tables leave out.
	NodeSuffix string `json:"nodeSuffix,omitempty"`
	// Cost is the change in cost, for an answer that adds or removes nodes. The Headline has its Message, and the Notes
	// have its Source.
	Cost *autoscaling.Cost `json:"cost,omitempty"`
	// Grown is the result once the pools have grown. It is absent if no pod lacks a node, or the cluster has no pool.
	Grown *Grown `json:"grown,omitempty"`
}

// PodOutcome says what becomes of one pod in a what-if. A replacement has the name of the pod that it replaces.
type PodOutcome struct {
	// Pod is NAMESPACE/NAME.
	Pod string `json:"pod"`
	// Workload reads like "Deployment web". It is empty for a bare pod.
	Workload string `json:"workload"`
	// From and To are the pod's nodes before and after. Either is empty if the pod has no node then.
	From string `json:"from"`
	To   string `json:"to"`
	// Cause is a stable code for why the pod is blocked, has no node or does not run, and Headline says that in at most
	// 200 characters. Both are empty for any other pod.
	Cause    string `json:"cause"`
	Headline string `json:"headline"`
	// Why explains the outcome, in one or more sentences. It is empty for a pod that simply moves.
	Why string `json:"why"`
	// Tried means that the scheduler's attempt was recorded, so that its decision can be opened.
	Tried bool `json:"tried"`
}
