package whatif

import "slices"

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	SeverityHigh   Severity = "high"
	SeverityMedium Severity = "medium"
	SeverityLow    Severity = "low"
)

// Severities returns the severities, the highest first.
func Severities() []Severity { return []Severity{SeverityHigh, SeverityMedium, SeverityLow} }

// Rank orders the severities from 0, which is the highest.
func (s Severity) Rank() int { return slices.Index(Severities(), s) }

// Finding is one thing that a check or an audit has found wrong.
type Finding struct {
	// Code is stable, and says what sort of finding this is.
	Code string `json:"code"`
	// OtherCodes are codes that are true of the finding too. A stuck rollout may leave a pod Pending, for example.
	OtherCodes []string `json:"otherCodes,omitempty"`
	Severity   Severity `json:"severity"`
	// Fails means that the finding is among those that the user has asked to fail on.
	Fails bool `json:"fails"`
	// Namespace and Workload name what the finding is about. Workload reads like "Deployment web". Both are empty for a
	// finding about the whole cluster.
	Namespace string `json:"namespace"`
	Workload  string `json:"workload"`
	// Message is one sentence that names the workload, and says what happens to it.
	Message string `json:"message"`
	// Cause is the code of the reason for it, as for a Pending pod, and Why is that reason in words. Either may be empty.
	Cause string `json:"cause"`
	Why   string `json:"why"`
	// WaitsForNode means that an autoscaler mends it, by launching a node.
	WaitsForNode bool `json:"waitsForNode,omitempty"`
	// DependsOnTies means that it happens only if the scheduler breaks its ties between nodes in some ways.
	DependsOnTies bool     `json:"dependsOnTies,omitempty"`
	Evidence      Evidence `json:"evidence"`
	// Fix is null if none was found.
	Fix *Fix `json:"fix"`
	// File and Line are where a change has what leads to the finding.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// HasCode reports whether the code is the finding's own, or one of its other codes.
func (f Finding) HasCode(code string) bool {
	return f.Code == code || slices.Contains(f.OtherCodes, code)
}

// Evidence is what shows a finding to be true.
type Evidence struct {
	// Pods are the first of the pods concerned, with what becomes of each.
	Pods []PodOutcome `json:"pods"`
	// Question, if it is set, is the what-if that shows the finding in full.
	Question *Question `json:"question,omitempty"`
}
