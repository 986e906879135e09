package whatif

import (
	"fmt"
	"math"
	"slices"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// Compare sets the outcomes of one compare task under two settings against each other. It calls step before it explains
// each difference, and stops if that returns an error.
func Compare(a, b *Outcome, configA, configB string, step func(done, total int) error) (*CompareResult, error) {
	differences, err := findDifferences(a, b, step)
	if err != nil {
		return nil, err
	}
	r := &CompareResult{
		A:           a.Placing.Rounds[0],
		B:           b.Placing.Rounds[0],
		Pods:        len(a.Placing.Fates),
		Seeds:       len(a.Placing.Rounds),
		Differences: differences,
		Noise:       a.Placing.Noise,
	}
	r.A.Config = configA
	r.B.Config = configB
	r.Title = fmt.Sprintf("Compare %s (A) with %s (B)", configA, configB)
	r.Notes = slices.Clone(a.Placing.Notes)
	for _, note := range b.Placing.Notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}

	var gains, losses []string
	for _, m := range metrics {
		measure := m.measure(a.Placing.Rounds, b.Placing.Rounds)
		r.Measures = append(r.Measures, measure)
		if m.describe == nil {
			continue
		}
		switch measure.Effect {
		case EffectBetter:
			gains = append(gains, m.describe(r.A, r.B))
		case EffectWorse:
			losses = append(losses, m.describe(r.A, r.B))
		}
	}
	r.Headline = r.headline(gains, losses)
	r.addCost(a.Placing.Rounds, b.Placing.Rounds)
	return r, nil
}

// addCost compares what the nodes in use cost on each side. The headline has that unless ties could explain it.
func (r *CompareResult) addCost(roundsA, roundsB []Side) {
	if r.A.Cost == nil || r.B.Cost == nil {
		return
	}
	r.Cost = new(autoscaling.Difference(*r.A.Cost, *r.B.Cost))
	r.Notes = append(r.Notes, r.Cost.Source)
	isUnknown := func(side Side) bool { return side.Cost == nil || side.Cost.Hourly == nil }
	if slices.ContainsFunc(slices.Concat(roundsA, roundsB), isUnknown) {
		return
	}
	const parts = 1e6 // a metric is a whole number
	measure := metric{
		name:     "Hourly cost of the nodes in use",
		read:     func(side Side) int64 { return int64(math.Round(*side.Cost.Hourly * parts)) },
		format:   func(n int64) string { return autoscaling.Money(r.Cost.Currency, float64(n)/parts) },
		ifHigher: EffectWorse,
		ifLower:  EffectBetter,
	}.measure(roundsA, roundsB)
	r.Measures = append(r.Measures, measure)
	if direction := map[Effect]string{EffectBetter: "less", EffectWorse: "more"}[measure.Effect]; direction != "" {
		r.Headline += fmt.Sprintf(" If empty nodes are removed, B costs %s %s.", r.Cost.Amount, direction)
	}
}

func (r *CompareResult) headline(gains, losses []string) string {
	moved := len(r.Differences)
	moves := fmt.Sprintf("%d of %s %s elsewhere", moved, phrase.Count(r.Pods, "pod"), phrase.Agree(moved, "lands", "land"))
	if r.Seeds > 1 {
		moves += fmt.Sprintf("; between two seeds of A, %d %s", r.Noise, phrase.Agree(r.Noise, "does", "do"))
	}
	switch {
	case r.Pods == 0:
		return "There is no pod that the scheduler could place anew."
	case moved == 0:
		return "B places every pod where A does."
	case len(gains) > 0 && len(losses) > 0:
		return fmt.Sprintf("B %s, but %s. %s.", phrase.Every(gains), phrase.Every(losses), moves)
	case len(gains)+len(losses) > 0:
		return fmt.Sprintf("B %s. %s.", phrase.Every(slices.Concat(gains, losses)), moves)
	default:
		return fmt.Sprintf("B places as many pods as A, on as many nodes, as far as tie-breaks let one tell. %s.", moves)
	}
}
