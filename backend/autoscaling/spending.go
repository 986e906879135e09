package autoscaling

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// This file says what the nodes of a cluster cost as they are, with no change.

// HowToGetPrices is what stands in place of the cost of a cluster in which no node has a known price.
const HowToGetPrices = "No node has a known price. To see costs, give a CSV file of instance types and hourly prices."

// RunningCost is CostOf with a message about nodes that exist.
func (c *Catalog) RunningCost(nodes []*v1.Node) Cost {
	cost := c.CostOf(nodes)
	cost.Message = fmt.Sprintf("%s %s %s, or %s.",
		phrase.Count(len(nodes), "node"), phrase.Agree(len(nodes), "costs", "cost"), cost.Amount, c.Monthly(nodes))
	if cost.Unpriced == len(nodes) {
		cost.Message = "The cost is unknown."
	}
	return cost
}

// Spending is RunningCost, but returns nil if none of the nodes has a known price.
func (c *Catalog) Spending(nodes []*v1.Node) *Cost {
	if cost := c.RunningCost(nodes); cost.Unpriced < len(nodes) {
		return &cost
	}
	return nil
}

// Monthly returns what the nodes cost in a month, as in "about $184 a month" or "at least $184 a month".
func (c *Catalog) Monthly(nodes []*v1.Node) string {
	var b bill
	b.add(c, nodes, 1)
	amount := c.wholeMoney(b.hourly*hoursPerMonth) + " a month"
	if b.unpriced > 0 {
		return "at least " + amount
	}
	return "about " + amount
}

// InUse returns the prices of the nodes, in order of instance type.
func (c *Catalog) InUse(nodes []*v1.Node) PricesInUse {
	inUse := PricesInUse{
		File:     c.list.File,
		Date:     c.list.Date,
		Types:    len(c.own),
		Currency: c.Currency(),
		Source:   HowToGetPrices,
		Nodes:    []NodePrice{},
		Notes:    []string{},
	}
	if total := c.CostOf(nodes); total.Unpriced < len(nodes) || c.list.File != "" {
		inUse.Source = total.Source
	}
	type pricedNodes struct {
		instanceType string
		isSpot       bool
		price        Price
	}
	counts := map[pricedNodes]int{}
	for _, node := range nodes {
		counts[pricedNodes{cluster.InstanceTypeOf(node), cluster.IsSpot(node), c.PriceOf(node)}]++
	}
	for same, count := range counts {
		row := NodePrice{InstanceType: same.instanceType, CapacityType: OnDemand, Nodes: count, Amount: "unknown"}
		if same.isSpot {
			row.CapacityType = Spot
		}
		if same.price.IsKnown() {
			row.Hourly = new(math.Round(same.price.Hourly*1e6) / 1e6)
			row.Amount = c.withCurrency("%.4f", same.price.Hourly) + " an hour"
			row.From = c.originOf(same.price)
		}
		inUse.Nodes = append(inUse.Nodes, row)
	}
	slices.SortFunc(inUse.Nodes, func(a, b NodePrice) int {
		return cmp.Or(cmp.Compare(a.InstanceType, b.InstanceType), cmp.Compare(a.CapacityType, b.CapacityType),
			cmp.Compare(a.Amount, b.Amount), cmp.Compare(a.From, b.From), cmp.Compare(a.Nodes, b.Nodes))
	})
	return inUse
}

func (c *Catalog) originOf(price Price) string {
	origin := c.list.File
	if price.IsBuiltIn {
		origin = "built-in table"
	}
	if price.IsAssumed {
		origin += fmt.Sprintf(", %d%% of on-demand", spotPercent)
	}
	return origin
}
