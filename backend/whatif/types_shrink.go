package whatif

import "github.com/schedlab/schedlab/backend/problem"

// The values of a question's Survive.
const (
	SurviveNode = "node"
	SurviveZone = "zone"
)

func validateSurvive(q Question) error {
	if q.Survive != "" && q.Survive != SurviveNode && q.Survive != SurviveZone {
		return problem.Invalid("--survive takes %s or %s, not %q", SurviveNode, SurviveZone, q.Survive)
	}
	return nil
}

// ShrinkResult says which nodes can be removed together with every pod still placed.
type ShrinkResult struct {
	AnswerSummary
	Removable []string `json:"removable"`
	// Moved are the pods of the removable nodes.
	Moved []PodOutcome `json:"moved"`
	Kept  []Needed     `json:"kept"`
}

// Needed is a node that cannot be removed, once the removable nodes that were tried before it have gone.
type Needed struct {
	Node string `json:"node"`
	// Cause and Headline are those of the first pod that would suffer, as in a PodOutcome. They are empty if none would.
	Cause    string `json:"cause"`
	Headline string `json:"headline"`
	Why      string `json:"why"`
}

func (r *ShrinkResult) tables() []Table {
	return []Table{
		newTable("Removable", "Node", r.Removable, func(node string) []string { return []string{node} }),
		outcomeTable("Moved", r.Moved),
		newTable("Needed", "Node|Why", r.Kept, func(kept Needed) []string { return []string{kept.Node, kept.Why} }),
	}
}
