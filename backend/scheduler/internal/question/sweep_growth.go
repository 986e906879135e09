package question

import (
	"slices"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// nodesForOneScaler is how many outages of single nodes share a scaler, which takes long to start in a large cluster.
const nodesForOneScaler = 50

// outageBatch is some outages that are played in turn with one scaler.
type outageBatch struct {
	outages   []*outage
	lostZones []string
	// hasSettled and wasAsked mean that a pod has needed a node: one that is Pending now, or one of an outage.
	hasSettled, wasAsked bool
}

// batchesToGrow returns the outages of a sweep in which a pod has lacked a node. Each zone and pool is a batch.
func (r *request) batchesToGrow(s sweep) []outageBatch {
	var batches []outageBatch
	for _, o := range lists.Filter(slices.Concat(pointersTo(s.zones), pointersTo(s.pools)), (*outage).lacksNodes) {
		batch := outageBatch{outages: []*outage{o}}
		if r.task.Lose && o.risk.Zone != "" {
			batch.lostZones = r.zonesLostWith(o.nodes, o.risk.Selector)
		}
		batches = append(batches, batch)
	}
	for outages := range slices.Chunk(lists.Filter(pointersTo(s.nodes), (*outage).lacksNodes), nodesForOneScaler) {
		batches = append(batches, outageBatch{outages: outages})
	}
	return batches
}

// growBatch plays the outages again while the pools grow, and replaces their results.
func (r *request) growBatch(batch *outageBatch) {
	r.reset()
	g := r.growingWith(losing(batch.lostZones...))
	batch.hasSettled = g.hasSettled
	for _, o := range batch.outages {
		g.growing.ForgetLatest()
		*o = outage{nodes: o.nodes, traces: o.traces, risk: atPlaceOf(o.risk, whatif.Risk{})}
		g.tryOutage(o)
		batch.wasAsked = batch.wasAsked || g.growing.WasAsked()
	}
}

// growSweep returns the result of a sweep once the pools have grown. It returns nil if no pod has needed a new node.
func (r *request) growSweep(today sweep) (*whatif.Grown, error) {
	s := sweep{zones: slices.Clone(today.zones), pools: slices.Clone(today.pools), nodes: slices.Clone(today.nodes)}
	outages := lists.Filter(s.all(), (*outage).lacksNodes)
	steps := 0
	for _, o := range outages {
		steps += r.stepsOf(*o)
	}
	r.progress("Moving pods while the pools grow", 0, steps)
	batches := r.batchesToGrow(s)
	if err := r.parallel(len(batches), func(on *request, i int) { on.growBatch(&batches[i]) }); err != nil {
		return nil, err
	}
	hasSettled := slices.ContainsFunc(batches, func(b outageBatch) bool { return b.hasSettled })
	if !hasSettled && !slices.ContainsFunc(batches, func(b outageBatch) bool { return b.wasAsked }) {
		return nil, nil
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
	return grown, nil
}
