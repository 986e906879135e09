package explain

import (
	"cmp"
	"slices"
)

// Scores returns the scored nodes of the attempt that bound the pod: the chosen one, and then the
// best of the others, up to most in all. A pod that was not scored has none.
func (s *Story) Scores(most int) ([]NodeResult, error) {
	results := []NodeResult{}
	if s.pod.Spec.NodeName == "" || len(s.runs) == 0 {
		return results, nil
	}
	a, err := s.trace(len(s.runs))
	if err != nil || a.Scoring == nil || a.Node != s.pod.Spec.NodeName {
		return results, err
	}
	totals, names := a.Scoring.Totals(), a.Scoring.Nodes
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	others := func(i int) int { return map[bool]int{false: 1}[names[i] == a.Node] }
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(totals[j], totals[i]), others(i)-others(j), cmp.Compare(names[i], names[j]))
	})
	for _, i := range order[:min(most, len(order))] {
		result := NodeResult{Name: names[i], State: NodeScored, Chosen: names[i] == a.Node, Total: &totals[i], Scores: map[string]Score{}}
		for _, c := range a.Scoring.Columns {
			result.Scores[c.Plugin] = Score{Raw: c.Raw[i], Normalized: c.Normalized[i], Weighted: c.Normalized[i] * c.Weight}
		}
		results = append(results, result)
	}
	return results, nil
}
