package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/view"
)

var autoscalerNames = map[view.PoolAutoscaler]string{
	view.ByKarpenter:                "Karpenter",
	view.ByKarpenterWithoutNodePool: "Karpenter",
	view.ByClusterAutoscaler:        "Cluster Autoscaler",
	view.ByNoneKnown:                "none known",
}

// Pools writes a table with a row for each pool, and then what they cost together.
func Pools(pools view.Pools) string {
	if len(pools.Pools) == 0 {
		return "The cluster has no nodes and no pools.\n"
	}
	rows := [][]string{{"POOL", "AUTOSCALER", "NODES", "USE OF LIMITS"}}
	if pools.Total != nil {
		rows[0] = append(rows[0], "COST")
	}
	for _, pool := range pools.Pools {
		nodes := fmt.Sprint(pool.Nodes)
		if pool.Spot > 0 {
			nodes += fmt.Sprintf(" (%d spot)", pool.Spot)
		}
		row := []string{cmp.Or(pool.Pool, "(no pool)"), autoscalerNames[pool.Autoscaler], nodes, limitsOf(pool)}
		cost := ""
		if pool.Cost != nil {
			cost = pool.Cost.Amount
		}
		rows = append(rows, append(row, cost))
	}
	var p plaintext.Page
	p.Table(rows)
	p.Line("")
	if pools.Total != nil {
		p.Paragraph(0, pools.Total.Message+" "+pools.Total.Source)
	} else if pools.Note != "" {
		p.Paragraph(0, pools.Note+" "+howToSetPrices)
	}
	if slices.ContainsFunc(pools.Pools, lacksLimits) {
		p.Paragraph(0, "The limits of a node group are kept in the cloud. Give them with `schedlab pools set FILE`.")
	}
	return p.String()
}

const howToSetPrices = "Use `schedlab prices set FILE`, or --prices FILE."

func lacksLimits(pool view.PoolUse) bool {
	mayBeGroup := pool.Autoscaler == view.ByClusterAutoscaler || pool.Autoscaler == view.ByNoneKnown
	return pool.Pool != "" && mayBeGroup && len(pool.Limits) == 0
}

// limitsOf reads like "16 of 64 cpu, 2 of 10 nodes".
func limitsOf(pool view.PoolUse) string {
	var parts []string
	for _, limit := range pool.Limits {
		resource := limit.Resource
		if resource == "cpu" {
			resource = "CPU"
		}
		parts = append(parts, fmt.Sprintf("%s of %s %s", limit.Used, limit.Limit, resource))
	}
	if pool.Min > 0 {
		parts = append(parts, fmt.Sprintf("at least %d", pool.Min))
	}
	switch {
	case len(parts) > 0:
		return strings.Join(parts, ", ")
	case pool.Autoscaler == view.ByKarpenter:
		return "no limit"
	case pool.Autoscaler == view.ByKarpenterWithoutNodePool:
		return "its NodePool is missing"
	case pool.Pool == "":
		return ""
	default:
		return "not known"
	}
}

// Prices writes which price file is in use, and a table with the price of each instance type of the cluster's nodes.
func Prices(prices autoscaling.PricesInUse) string {
	var p plaintext.Page
	if prices.File == "" {
		p.Paragraph(0, "No price file is in use. "+howToSetPrices)
	} else {
		file := fmt.Sprintf("%s has %s, in %s.", prices.File, count(prices.Types, "instance type"), prices.Currency)
		p.Paragraph(0, strings.Join(append([]string{file}, prices.Notes...), " "))
	}
	if len(prices.Nodes) == 0 {
		return p.String()
	}
	rows := [][]string{{"INSTANCE TYPE", "CAPACITY", "NODES", "PRICE OF ONE", "FROM"}}
	for _, row := range prices.Nodes {
		name := cmp.Or(row.InstanceType, "(no label)")
		rows = append(rows, []string{name, row.CapacityType, fmt.Sprint(row.Nodes), row.Amount, row.From})
	}
	p.Line("")
	p.Table(rows)
	p.Line("")
	p.Paragraph(0, prices.Source)
	return p.String()
}
