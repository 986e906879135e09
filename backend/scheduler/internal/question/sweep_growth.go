package question

import (
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxGrownOutages is how many of a sweep's outages are played again while the pools grow.
const maxGrownOutages = 200

// growSweep plays each outage again that strands or blocks pods, in a cluster that is known to autoscale.
func growSweep(r *request, answer *whatif.Answer) (*whatif.Grown, error) {
	var risks []*whatif.Risk
	for _, list := range [][]whatif.Risk{answer.Sweep.Critical, answer.Sweep.CriticalPools} {
		for i, risk := range list {
			if risk.Stranded+risk.Blocked > 0 {
				risks = append(risks, &list[i])
			}
		}
	}
	if len(risks) == 0 || !r.autoscales() {
		return nil, nil
	}
	r.reset()
	names, err := r.selectedNodes()
	if err != nil {
		return nil, err
	}
	groups := slices.Concat(r.zoneOutages(names), r.poolOutages(names))
	grown := &whatif.Grown{Leads: true}
	if len(risks) > maxGrownOutages {
		grown.Notes = append(grown.Notes, fmt.Sprintf("Only the first %d were played again with new nodes.", maxGrownOutages))
		risks = risks[:maxGrownOutages]
	}
	var g *request
	var remaining []string
	for i, risk := range risks {
		r.progress("Letting the pools grow", i, len(risks))
		nodes := []string{risk.Node}
		if j := slices.IndexFunc(groups, func(o outage) bool { return o.risk.Place() == risk.Place() }); j >= 0 {
			nodes = groups[j].nodes
		}
		// The loss of a zone needs a scaler of its own.
		losesZone := r.task.Lose && risk.Zone != ""
		switch {
		case losesZone:
			r.reset()
			g = r.growingWith(losing(risk.Zone))
		case g == nil:
			r.reset()
			g = r.growingWith(nil)
		}
		risk.Grown = g.riskWithout(nodes)
		if risk.Grown.Stranded+risk.Grown.Blocked > 0 {
			remaining = append(remaining, risk.Place())
		}
		if losesZone {
			g = nil
		}
	}
	grown.Headline = "Once the pools have grown, no pod is stranded or blocked."
	if len(remaining) > 0 {
		grown.Headline = "Once the pools have grown, pods are still stranded or blocked without " + listMany(remaining) + "."
	}
	if mended := len(risks) - len(remaining); mended > 0 && len(remaining) > 0 {
		grown.Headline += " New nodes mend that for " + phrase.Count(mended, "other place") + "."
	}
	grown.Today = "On today's nodes alone: " + phrase.Sentences(answer.Sweep.Lead()...)
	return grown, nil
}

// riskWithout takes some nodes away while the pools grow, and leaves the simulator as it was.
func (r *request) riskWithout(nodes []string) *whatif.GrownRisk {
	defer r.sim.RestoreNodeOrder()
	defer r.sim.Rollback(r.sim.Savepoint())
	evacuation := operation.Evacuation{Nodes: nodes, Method: r.evacuationMethod()}
	result := operation.Evacuate(r.sim, evacuation, r.placeOptions())
	risk := &whatif.GrownRisk{
		NewNodes: len(r.growing.Launches()),
		Stranded: len(result.Stranded),
		Blocked:  len(result.Blocked),
	}
	risk.Worst = whatif.ImpactRecovers
	if len(result.Workloads) > 0 {
		risk.Worst = result.Workloads[0].Impact()
	}
	return risk
}
