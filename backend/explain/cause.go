package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/trace"
)

// cause is one kind of rejection and the nodes that it hit. Its findings differ in numbers only.
type cause struct {
	attempt  *trace.Attempt
	nodes    []trace.Node
	findings []*trace.Finding
	// distance is that of the node closest to fitting. Only causesOf sets it.
	distance int
}

func (c *cause) plugin() string { return c.findings[0].Plugin }

func (c *cause) names() []string {
	names := make([]string, len(c.nodes))
	for i, node := range c.nodes {
		names[i] = node.Name
	}
	return names
}

// columns returns, for each fact of the cause, that fact on every node.
func (c *cause) columns() []column {
	columns := make([]column, len(c.findings[0].Facts))
	for i := range columns {
		columns[i] = column{Fact: c.findings[0].Facts[i], attempt: c.attempt, all: make([]*trace.Fact, len(c.findings))}
		for j, f := range c.findings {
			columns[i].all[j] = &f.Facts[i]
		}
	}
	return columns
}

// column is one fact across the nodes of a cause. The embedded fact is the first node's.
type column struct {
	trace.Fact
	attempt *trace.Attempt
	all     []*trace.Fact
}

func keyOf(f *trace.Finding) string {
	parts := []string{f.Plugin}
	if len(f.Facts) == 0 {
		parts = append(parts, f.Reasons...)
	}
	for _, fact := range f.Facts {
		parts = append(parts, string(fact.Kind), fact.Subject, fact.Want, fact.Why)
		// Having none of a thing is another cause than having too little of it free.
		if fact.Total == 0 && (fact.Kind == trace.Shortage || fact.Kind == trace.Devices) {
			parts = append(parts, "none")
		}
	}
	return strings.Join(parts, "\x00")
}

// group sorts the nodes into causes by the findings that pick returns, in order of first appearance.
func group(a *trace.Attempt, nodes []trace.Node, pick func(*trace.Node) []*trace.Finding) []*cause {
	var causes []*cause
	byKey := map[string]*cause{}
	for i := range nodes {
		for _, f := range pick(&nodes[i]) {
			key := keyOf(f)
			if byKey[key] == nil {
				byKey[key] = &cause{attempt: a}
				causes = append(causes, byKey[key])
			}
			c := byKey[key]
			c.nodes, c.findings = append(c.nodes, nodes[i]), append(c.findings, f)
		}
	}
	return causes
}

func single(a *trace.Attempt, node trace.Node, f *trace.Finding) *cause {
	return &cause{attempt: a, nodes: []trace.Node{node}, findings: []*trace.Finding{f}}
}

// causesOf groups the rejected nodes, those closest to fitting first.
func causesOf(a *trace.Attempt) []*cause {
	causes := group(a, a.Nodes, func(n *trace.Node) []*trace.Finding {
		if n.Rejection == nil {
			return nil
		}
		return []*trace.Finding{n.Rejection}
	})
	for _, c := range causes {
		c.distance = distanceOf(slices.MinFunc(c.nodes, func(x, y trace.Node) int { return distanceOf(x) - distanceOf(y) }))
	}
	slices.SortStableFunc(causes, func(x, y *cause) int {
		return cmp.Or(x.distance-y.distance, filterOrder(a, y.plugin())-filterOrder(a, x.plugin()), len(y.nodes)-len(x.nodes))
	})
	return causes
}

// distanceOf counts a rejected node's failing filters. One that the pod's own selector rules out
// was never meant for it, and is further than any other.
func distanceOf(n trace.Node) int {
	distance := 1 + len(n.Also)
	if n.Rejection.Plugin == nodeAffinity || slices.ContainsFunc(n.Also, func(f trace.Finding) bool { return f.Plugin == nodeAffinity }) {
		distance += 100
	}
	return distance
}

// filterOrder puts extenders, which run after all filters, last.
func filterOrder(a *trace.Attempt, plugin string) int {
	if i := slices.Index(a.Filters, plugin); i >= 0 {
		return i
	}
	return len(a.Filters)
}

// also groups the filters that would fail next on the cause's nodes.
func (c *cause) also() []*cause {
	return group(c.attempt, c.nodes, func(n *trace.Node) []*trace.Finding {
		findings := make([]*trace.Finding, len(n.Also))
		for i := range n.Also {
			findings[i] = &n.Also[i]
		}
		return findings
	})
}
