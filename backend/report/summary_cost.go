package report

import (
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// maxSummaryPools is how many pools a summary gives the cost of.
const maxSummaryPools = 3

// Spending is what a cluster's nodes cost.
type Spending struct {
	// Monthly reads like "about $184 a month".
	Monthly string
	// Pools are those that have a known cost, the highest first.
	Pools []PoolSpending
	// Source has sentences on where the prices came from.
	Source string
}

// PoolSpending is what the nodes of one pool cost.
type PoolSpending struct{ Pool, Monthly string }

// sentences returns none for nil.
func (s *Spending) sentences() []string {
	if s == nil {
		return nil
	}
	sentences := []string{"The machines cost " + s.Monthly + "."}
	if len(s.Pools) > 1 {
		pools := lists.Map(s.Pools[:min(len(s.Pools), maxSummaryPools)], func(pool PoolSpending) string {
			return pool.Pool + " (" + pool.Monthly + ")"
		})
		sentences = append(sentences, "The pools of machines that cost most are "+phrase.Every(pools)+".")
	}
	return append(sentences, s.Source)
}
