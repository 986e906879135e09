package question

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file finds the groups of nodes that a sweep tries to do without.

// groupNodes returns the nodes by the name of their group. It leaves out those for which that is empty.
func (r *request) groupNodes(nodes []string, groupOf func(*v1.Node) string) map[string][]string {
	groups := map[string][]string{}
	for _, node := range nodes {
		if group := groupOf(r.sim.Node(node)); group != "" {
			groups[group] = append(groups[group], node)
		}
	}
	return groups
}

// zoneOutages returns an outage for each zone, in order of name.
func (r *request) zoneOutages(nodes []string) []outage {
	zones := r.groupNodes(nodes, func(node *v1.Node) string { return node.Labels[v1.LabelTopologyZone] })
	var outages []outage
	for _, zone := range slices.Sorted(maps.Keys(zones)) {
		risk := whatif.Risk{Zone: zone, Selector: r.narrowedTo(v1.LabelTopologyZone, zone)}
		outages = append(outages, outage{nodes: zones[zone], risk: risk})
	}
	return outages
}

// poolOutages returns an outage for each pool, and one for all spot nodes. It leaves out any that is the whole cluster.
func (r *request) poolOutages(nodes []string) []outage {
	var outages []outage
	clusterSize := len(r.sim.Nodes())
	add := func(members []string, risk whatif.Risk, marks func(key, value string) bool) {
		if len(members) > 0 && len(members) < clusterSize {
			risk.Selector = r.selectorFor(members, nodes, marks)
			outages = append(outages, outage{nodes: members, risk: risk})
		}
	}
	pools := r.groupNodes(nodes, cluster.PoolOf)
	for _, pool := range slices.Sorted(maps.Keys(pools)) {
		add(pools[pool], whatif.Risk{Pool: pool}, func(key, _ string) bool { return cluster.IsPoolLabel(key) })
	}
	spot := lists.Filter(nodes, func(node string) bool { return cluster.IsSpot(r.sim.Node(node)) })
	add(spot, whatif.Risk{Spot: true}, cluster.IsSpotLabel)
	return outages
}

// distinctOutages returns the outages to play, the large ones first. It leaves out each pool that has the same nodes as
// another outage, and notes that one in its sameAs.
func (s sweep) distinctOutages() []*outage {
	groups, singles := pointersTo(s.zones), pointersTo(s.nodes)
	for _, pool := range pointersTo(s.pools) {
		others := slices.Concat(groups, singles)
		if i := slices.IndexFunc(others, func(o *outage) bool { return slices.Equal(o.nodes, pool.nodes) }); i >= 0 {
			pool.sameAs = others[i]
		} else {
			groups = append(groups, pool)
		}
	}
	return append(groups, singles...)
}

func pointersTo(outages []outage) []*outage {
	all := make([]*outage, len(outages))
	for i := range outages {
		all[i] = &outages[i]
	}
	return all
}

// copyResult gives a pool the result of the outage that was played in its place, if there is one.
func (o *outage) copyResult() {
	if o.sameAs != nil {
		o.risk = atPlaceOf(o.risk, o.sameAs.risk)
		o.affected = o.sameAs.affected
	}
}

// atPlaceOf returns the harm of one risk, at the place of another.
func atPlaceOf(place, harm whatif.Risk) whatif.Risk {
	harm.Node = place.Node
	harm.Zone = place.Zone
	harm.Pool = place.Pool
	harm.Spot = place.Spot
	harm.Selector = place.Selector
	return harm
}

// selectorFor returns a selector of one marking label that picks just the members from the nodes. It is empty if there
// is no such label.
func (r *request) selectorFor(members, nodes []string, marks func(key, value string) bool) string {
	labels := r.sim.Node(members[0]).Labels
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if !marks(key, labels[key]) {
			continue
		}
		byValue := r.groupNodes(nodes, func(node *v1.Node) string { return node.Labels[key] })
		if slices.Equal(byValue[labels[key]], members) {
			return r.narrowedTo(key, labels[key])
		}
	}
	return ""
}

// narrowedTo returns the selector of those of the question's nodes that have a label.
func (r *request) narrowedTo(key, value string) string {
	if r.task.Selector == "" {
		return key + "=" + value
	}
	return key + "=" + value + "," + r.task.Selector
}
