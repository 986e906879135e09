package export

import (
	"cmp"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/pseudonym"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
)

// findSpending returns what a report's summary says about cost, or nil if no node has a known price.
func findSpending(queries *query.Service) (*report.Spending, error) {
	catalog, err := queries.Catalog()
	if err != nil {
		return nil, err
	}
	nodes := queries.File().State().Nodes().Nodes
	total := catalog.Spending(nodes)
	if total == nil {
		return nil, nil
	}
	nodesByPool := map[string][]*v1.Node{}
	hourly := map[string]float64{}
	for _, node := range nodes {
		pool := cluster.PoolOf(node)
		nodesByPool[pool] = append(nodesByPool[pool], node)
		hourly[pool] += catalog.PriceOf(node).Hourly
	}
	spending := &report.Spending{Monthly: catalog.Monthly(nodes), Source: total.Source}
	dearestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(hourly[b], hourly[a]), cmp.Compare(a, b)) }
	for _, pool := range slices.SortedFunc(maps.Keys(nodesByPool), dearestFirst) {
		if pool != "" && hourly[pool] > 0 {
			spending.Pools = append(spending.Pools, report.PoolSpending{Pool: pool, Monthly: catalog.Monthly(nodesByPool[pool])})
		}
	}
	return spending, nil
}

// spendingWithPseudonyms returns nil for nil. The amounts have only numbers and a currency.
func spendingWithPseudonyms(replacer *pseudonym.Replacer, plain *report.Spending) *report.Spending {
	if plain == nil {
		return nil
	}
	return &report.Spending{
		Monthly: plain.Monthly,
		Source:  replacer.Prose(plain.Source),
		Pools: lists.Map(plain.Pools, func(pool report.PoolSpending) report.PoolSpending {
			return report.PoolSpending{Pool: replacer.Names(pool.Pool), Monthly: pool.Monthly}
		}),
	}
}
