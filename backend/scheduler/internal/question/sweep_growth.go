package question

import (
	"slices"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// growSweep returns the result of a sweep once the pools have grown. It plays each outage again in which a pod has
// lacked a node. It returns nil if no pod has needed a new one.
func (r *request) growSweep(today sweep) *whatif.Grown {
	s := sweep{zones: slices.Clone(today.zones), pools: slices.Clone(today.pools), nodes: slices.Clone(today.nodes)}
	outages := lists.Filter(s.all(), (*outage).lacksNodes)
	steps := 0
	for _, o := range outages {
		steps += r.stepsOf(*o)
	}
	r.progress("Moving pods while the pools grow", 0, steps)
	zonesLostIn := map[*outage][]string{}
	for _, o := range outages {
		if r.task.Lose && o.risk.Zone != "" {
			zonesLostIn[o] = r.zonesLostWith(o.nodes, o.risk.Selector)
		}
	}

	var g *request
	var lostZones []string
	var hasSettled, wasAsked bool
	for _, o := range outages {
		// The outages that lose no zone share one scaler, which takes long to start in a large cluster.
		if zones := zonesLostIn[o]; g == nil || !slices.Equal(zones, lostZones) {
			lostZones = zones
			r.reset()
			g = r.growingWith(losing(zones...))
		}
		g.growing.ForgetLatest()
		*o = outage{nodes: o.nodes, traces: o.traces, risk: atPlaceOf(o.risk, whatif.Risk{})}
		g.tryOutage(o)
		hasSettled = hasSettled || g.hasSettled
		wasAsked = wasAsked || g.growing.WasAsked()
	}
	if !hasSettled && !wasAsked {
		return nil
	}

	risks := s.risks()
	grown := &whatif.Grown{
		Leads:    true,
		Headline: phrase.Sentences(risks.Services, r.sweepHeadline(s), poolsSentence(s)),
		Sweep:    &risks,
	}
	basis := "That is with the nodes that the pools would launch."
	if !hasSettled && !slices.ContainsFunc(outages, func(o *outage) bool { return o.risk.NewNodes > 0 }) {
		basis = "No pool can add a node that helps."
	}
	grown.Today = basis + " On today's nodes alone: " + r.sweepHeadline(today)
	if len(r.pools.Pools) > 0 {
		grown.Notes = append(grown.Notes, karpenterNote)
	}
	if slices.ContainsFunc(r.pools.Groups, func(group autoscale.Group) bool { return group.IsKnown }) {
		grown.Notes = append(grown.Notes, "The pools that are not Karpenter's grow by a model of Cluster Autoscaler.")
	}
	if r.task.Lose {
		grown.Notes = append(grown.Notes, "A lost zone supplies no node. A lost pool may launch new ones.")
	}
	if r.evacuationMethod() == operation.Fail {
		grown.Notes = append(grown.Notes, "A failed node counts against its pool's limits until it is deleted.")
	}
	return grown
}
