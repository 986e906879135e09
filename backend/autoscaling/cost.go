package autoscaling

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// hoursPerMonth is the length of a month by which the clouds estimate a bill.
const hoursPerMonth = 730

// bill adds up the prices of some nodes.
type bill struct {
	hourly float64
	// priced and unpriced count the nodes, and unpricedTypes names the known instance types among the latter.
	priced, unpriced int
	unpricedTypes    []string
	// missedZones are those in which a node's type has no price of the user's, although it has in other zones.
	missedZones []string

	usesOwn, usesBuiltIn, assumesSpot bool
}

func (b *bill) add(c *Catalog, nodes []*v1.Node, sign float64) {
	for _, node := range nodes {
		if zone := node.Labels[v1.LabelTopologyZone]; zone != "" && c.isPricedOnlyElsewhere(node) {
			b.missedZones = append(b.missedZones, zone)
		}
		price := c.PriceOf(node)
		if !price.IsKnown() {
			b.unpriced++
			if name := cluster.InstanceTypeOf(node); name != "" && !slices.Contains(b.unpricedTypes, name) {
				b.unpricedTypes = append(b.unpricedTypes, name)
			}
			continue
		}
		b.priced++
		b.hourly += sign * price.Hourly
		b.usesBuiltIn = b.usesBuiltIn || price.IsBuiltIn
		b.usesOwn = b.usesOwn || !price.IsBuiltIn
		b.assumesSpot = b.assumesSpot || price.IsAssumed
	}
}

// CostOf returns what the nodes cost.
func (c *Catalog) CostOf(nodes []*v1.Node) Cost { return c.CostOfChange(nodes, nil) }

// CostOfChange returns by how much the cost rises if some nodes are added and others are removed.
func (c *Catalog) CostOfChange(added, removed []*v1.Node) Cost {
	var b bill
	b.add(c, added, 1)
	b.add(c, removed, -1)
	hourly := rounded(b.hourly)

	cost := Cost{Currency: c.Currency(), Unpriced: b.unpriced, Source: c.sourceOf(b)}
	cost.Amount = c.Money(math.Abs(hourly)) + " an hour"
	switch {
	case b.unpriced == 0:
		cost.Hourly = &hourly
		cost.Message = c.changeSentence(hourly, cost.Amount, "about")
	case b.priced > 0 && (len(added) == 0 || len(removed) == 0):
		cost.Amount = "at least " + cost.Amount
		cost.Message = c.changeSentence(hourly, cost.Amount, "at least")
	default:
		cost.Amount = "unknown"
		cost.Message = unknownChange
	}
	return cost
}

func (c *Catalog) changeSentence(hourly float64, amount, about string) string {
	monthly := about + " " + c.wholeMoney(math.Abs(hourly)*hoursPerMonth) + " a month"
	switch {
	case hourly > 0:
		return fmt.Sprintf("That adds %s, or %s.", amount, monthly)
	case hourly < 0:
		return fmt.Sprintf("That saves %s, or %s.", amount, monthly)
	default:
		return "The cost stays the same."
	}
}

// sourceOf says where the prices of a bill came from, and which are missing.
func (c *Catalog) sourceOf(b bill) string {
	own := fmt.Sprintf("from %s, of %s", c.list.File, c.list.Date)
	switch c.list.DateIs {
	case DateChanged:
		own = fmt.Sprintf("from %s, last changed on %s", c.list.File, c.list.Date)
	case DateLoaded:
		own = fmt.Sprintf("from %s, loaded on %s", c.list.File, c.list.Date)
	}
	builtIn := fmt.Sprintf("AWS's list prices for %s, of %s", builtInRegion, builtInDate)
	var sentences []string
	switch {
	case b.usesOwn && b.usesBuiltIn:
		sentences = append(sentences, "Prices are "+own+".", "Other prices are "+builtIn+".")
	case b.usesOwn:
		sentences = append(sentences, "Prices are "+own+".")
	case b.usesBuiltIn:
		sentences = append(sentences, "Prices are "+builtIn+".")
	}
	if zones := slices.Compact(slices.Sorted(slices.Values(b.missedZones))); len(zones) > 0 {
		sentences = append(sentences,
			"For some nodes in "+phrase.List(zones)+", "+c.list.File+" has prices only in other zones.")
	}
	if b.assumesSpot {
		sentences = append(sentences, fmt.Sprintf("Spot is assumed to cost %d%% of on-demand.", spotPercent))
	}
	switch {
	case len(b.unpricedTypes) > 0:
		slices.Sort(b.unpricedTypes)
		sentences = append(sentences, "No price is known for "+phrase.List(b.unpricedTypes)+". A price file can give it.")
	case b.unpriced > 0:
		sentences = append(sentences, "A node with no label for its instance type has no price.")
	}
	return phrase.Sentences(sentences...)
}

// Money returns an amount in the catalog's currency, as in "$1.20". A small amount gets a third decimal.
func (c *Catalog) Money(amount float64) string {
	if amount > 0 && amount < 0.0995 {
		return c.withCurrency("%.3f", amount)
	}
	return c.withCurrency("%.2f", amount)
}

func (c *Catalog) wholeMoney(amount float64) string {
	if amount < 1 {
		return c.Money(amount)
	}
	return c.withCurrency("%.0f", amount)
}

func (c *Catalog) withCurrency(format string, amount float64) string {
	sign := map[string]string{"USD": "$", "EUR": "€", "GBP": "£"}[c.Currency()]
	return cmp.Or(sign, c.Currency()+" ") + message.NewPrinter(language.English).Sprintf(format, amount)
}
