package autoscaling

import (
	"cmp"
	"math"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// CostIfTyped is CostOfChange for an answer in which cost is an aside. It is nil if no node has an instance type, as in
// a cluster that is in no cloud.
func (c *Catalog) CostIfTyped(added, removed []*v1.Node) *Cost {
	hasType := func(node *v1.Node) bool { return cluster.InstanceTypeOf(node) != "" }
	if !slices.ContainsFunc(added, hasType) && !slices.ContainsFunc(removed, hasType) {
		return nil
	}
	return new(c.CostOfChange(added, removed))
}

// Difference returns the change from one cost to another of the same catalog.
func Difference(before, after Cost) Cost {
	c := &Catalog{list: PriceList{Currency: after.Currency}}
	change := Cost{
		Currency: after.Currency,
		Unpriced: max(before.Unpriced, after.Unpriced),
		Source:   cmp.Or(after.Source, before.Source),
		Amount:   "unknown",
		Message:  unknownChange,
	}
	if before.Hourly != nil && after.Hourly != nil {
		change.Hourly = new(rounded(*after.Hourly - *before.Hourly))
		change.Amount = c.Money(math.Abs(*change.Hourly)) + " an hour"
		change.Message = c.changeSentence(*change.Hourly, change.Amount, "about")
	}
	return change
}

// Money returns an amount in the currency with that ISO 4217 code, as in "$1.20".
func Money(currency string, amount float64) string {
	return (&Catalog{list: PriceList{Currency: currency}}).Money(amount)
}

const unknownChange = "The change in cost is unknown."

// rounded drops the error of adding up binary fractions, and turns -0 into 0.
func rounded(amount float64) float64 {
	const precision = 1e6
	return math.Round(amount*precision)/precision + 0
}
