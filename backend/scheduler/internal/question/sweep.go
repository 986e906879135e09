package question

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicSweep] = handler{answer: answerSweep, nominatedFirst: true}
}

// sweep is all the outages that the question tries.
type sweep struct{ zones, pools, nodes []outage }

func (s sweep) all() []*outage {
	return slices.Concat(pointersTo(s.zones), pointersTo(s.pools), pointersTo(s.nodes))
}

// outage is one node, zone or pool that a sweep tries to do without.
type outage struct {
	nodes []string
	// traces is how many pods may be traced, to learn why they have no node.
	traces int
	risk   whatif.Risk
	// affected become the risk's Affected, once it is known which names need a namespace.
	affected []whatif.WorkloadImpact
	// sameAs is the outage of the same nodes that is played in place of this one, or nil.
	sameAs *outage
	// result and zoneNotes are kept for the answer's notes.
	result    operation.EvacuationResult
	zoneNotes []string
}

// lacksNodes reports whether the outage has harmed pods that a new node might help.
func (o *outage) lacksNodes() bool { return o.risk.Stranded+o.risk.Blocked+o.risk.Preempted > 0 }

// answerSweep drains or fails each node, zone and pool in turn, and lists those that the cluster cannot do without.
func answerSweep(r *request) (whatif.Result, error) {
	names, err := r.selectedNodes()
	if err != nil {
		return whatif.Result{}, err
	}
	s := sweep{zones: r.zoneOutages(names), pools: r.poolOutages(names)}
	s.nodes = lists.Map(names, func(node string) outage {
		return outage{nodes: []string{node}, risk: whatif.Risk{Node: node}}
	})
	outages := s.distinctOutages()
	steps, clusterSize := 0, len(r.sim.Nodes())
	for _, o := range outages {
		steps += r.stepsOf(*o)
	}
	for _, o := range s.all() {
		o.traces = max(maxTracedNodes/clusterSize, minTraces)
	}
	r.progress("Moving the pods of each node and zone", 0, steps)
	if err := r.parallel(len(outages), func(on *request, i int) { on.tryOutage(outages[i]) }); err != nil {
		return whatif.Result{}, err
	}
	for i := range s.pools {
		s.pools[i].copyResult()
	}

	result := &whatif.SweepResult{
		NodesTried: len(s.nodes),
		ZonesTried: len(s.zones),
		PoolsTried: len(s.pools),
		SweepRisks: s.risks(),
	}
	verb, _ := r.drainVerb()
	result.Title = phrase.Capital(verb) + " each node and each zone" + r.goneSuffix()
	result.Headline = phrase.Sentences(r.sweepHeadline(s), poolsSentence(s))
	result.Notes = r.sweepNotes(s.zones, s.nodes)
	if r.autoscales() {
		result.Grown, err = r.growSweep(s)
	}
	return whatif.Result{Answer: whatif.Answer{Sweep: result}}, err
}

// risks sums up the outages, which have all been played.
func (s sweep) risks() whatif.SweepRisks {
	var suffering []whatif.WorkloadImpact
	for _, o := range s.all() {
		suffering = append(append(suffering, o.affected...), o.risk.Workloads...)
	}
	nameOf := whatif.NamerOf(suffering)
	for _, o := range s.all() {
		o.risk.Affected = lists.Map(o.affected, nameOf)
	}
	criticalNodes := criticalRisks(s.nodes)
	slices.SortStableFunc(criticalNodes, func(a, b whatif.Risk) int {
		return cmp.Or(servicesDown(b)-servicesDown(a), harmedPods(b)-harmedPods(a))
	})
	return whatif.SweepRisks{
		Services: phrase.Sentences(
			takesDownSentence("One node", s.nodes, nameOf), takesDownSentence("One zone", s.zones, nameOf)),
		Workloads:     sweptWorkloads(slices.Concat(s.nodes, s.zones)),
		Critical:      slices.Concat(criticalRisks(s.zones), criticalNodes),
		CriticalPools: criticalRisks(s.pools),
	}
}

// sweepNotes returns the notes that a drain of each node would have.
func (r *request) sweepNotes(zones, nodes []outage) []string {
	notes := []string{
		"A node or a zone is listed if any pod would be stranded, held back by a budget, lost for good or preempted.",
		"It is also listed if a workload with several replicas loses them all, or has them all on that one node.",
	}
	for _, o := range slices.Concat(zones, nodes) {
		for _, note := range o.zoneNotes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	var evicted evictions
	for _, o := range nodes {
		evicted.add(o.result)
	}
	staysTerminating := func(w whatif.SweptWorkload) bool { return w.Cause == causeStuckTerminating }
	swept := sweptWorkloads(slices.Concat(zones, nodes))
	if r.evacuationMethod() == operation.Fail && slices.ContainsFunc(swept, staysTerminating) {
		notes = append(notes, "Deleting the Node object lets a pod that stays Terminating be replaced. "+
			"To see the cluster after that, lose the nodes for good, with --gone.")
	}
	return slices.Concat(evicted.readinessNotes(), notes, r.methodNotes(), r.evictionNotes(evicted))
}

// stepsOf returns an outage's share of the sweep's progress: the pods that it moves.
func (r *request) stepsOf(o outage) int { return operation.CountPodsToMove(r.sim, o.nodes) }

// tryOutage fills in the outage's risk, and leaves the simulator as it was.
func (r *request) tryOutage(o *outage) {
	defer r.sim.RestoreNodeOrder()
	defer r.sim.Rollback(r.sim.Savepoint())
	steps, reported := r.stepsOf(*o), 0
	onPod := func(tried, _ int) {
		r.advance(min(tried, steps) - reported)
		reported = min(tried, steps)
	}
	evacuation := operation.Evacuation{Nodes: o.nodes, Method: r.evacuationMethod(), OnPod: onPod}
	result := operation.Evacuate(r.sim, evacuation, r.placeOptions())
	r.advance(steps - reported)
	concentrated := r.noteWorkloads(o, result.Workloads)
	result.Workloads = nil
	if o.risk.Node != "" {
		o.result = result
	}
	o.zoneNotes = r.zoneNotes(result.Health, o.nodes)
	risk := &o.risk
	risk.Stranded = len(result.Stranded)
	risk.Blocked = len(result.Blocked)
	risk.Budgets = blockingBudgets(result.Blocked)
	risk.Lost = len(result.Lost)
	risk.Preempted = len(result.Preempted)
	for _, harmed := range slices.Concat(result.Stranded, result.Blocked, result.Lost, result.Preempted) {
		name := cmp.Or(r.sim.OwnerName(harmed.Pod), "Pod "+sim.Key(harmed.Pod))
		o.noteAffected(harmed.Pod.Namespace, name)
	}
	if r.growing != nil {
		risk.NewNodes = len(r.growing.Launches())
	}
	// Harm on today's nodes may turn out to be none.
	if r.growing != nil || !r.autoscales() || !o.lacksNodes() {
		r.reportRisk(o, concentrated)
	}
	for _, w := range concentrated {
		o.noteAffected(w.Namespace, w.Workload)
	}
}

// reportRisk sends an outage's harm as a partial result. Concentrated are the workloads that lose every replica.
func (r *request) reportRisk(o *outage, concentrated []whatif.WorkloadImpact) {
	names := func(workloads []whatif.WorkloadImpact) string {
		return phrase.List(lists.Map(workloads, whatif.NamerOf(workloads)))
	}
	_, participle := r.drainVerb()
	place := cmp.Or(o.risk.Node, phrase.Capital(o.risk.Place()))
	if harmed := harmedPods(o.risk); harmed > 0 {
		r.found(fmt.Sprintf("%s cannot be %s without harm to %s, of %s.",
			place, participle, phrase.Count(harmed, "pod"), names(o.affected)))
	} else if len(concentrated) > 0 {
		r.found(fmt.Sprintf("Every replica of %s is on %s.", names(concentrated), o.risk.Place()))
	}
}

func (o *outage) noteAffected(namespace, name string) {
	if w := (whatif.WorkloadImpact{Namespace: namespace, Workload: name}); !slices.Contains(o.affected, w) {
		o.affected = append(o.affected, w)
	}
}

// servicesDown counts the workloads of which no replica survives, apart from single replicas that come back.
func servicesDown(risk whatif.Risk) int {
	return len(lists.Filter(risk.Workloads, func(w whatif.WorkloadImpact) bool {
		return w.Surviving == 0 && w.Cause != causeOnlyReplica
	}))
}

func harmedPods(risk whatif.Risk) int {
	return risk.Stranded + risk.Blocked + risk.Lost + risk.Preempted
}

// criticalRisks returns the risks of those outages that harm any pod or workload.
func criticalRisks(outages []outage) []whatif.Risk {
	var risks []whatif.Risk
	for _, o := range outages {
		if len(o.risk.Affected) > 0 {
			risks = append(risks, o.risk)
		}
	}
	return risks
}

// sweepHeadline counts the nodes and zones that the cluster cannot do without.
func (r *request) sweepHeadline(s sweep) string {
	verb, participle := r.drainVerb()
	tried := "node"
	if len(s.zones) > 0 {
		tried = "node or zone"
	}
	var critical []string
	if nodes := len(criticalRisks(s.nodes)); nodes > 0 {
		critical = append(critical, fmt.Sprintf("%d of %s", nodes, phrase.Count(len(s.nodes), "node")))
	}
	if zones := len(criticalRisks(s.zones)); zones > 0 {
		critical = append(critical, fmt.Sprintf("%d of %s", zones, phrase.Count(len(s.zones), "zone")))
	}
	switch {
	case len(s.nodes) == 0:
		return "The cluster has no nodes."
	case len(critical) == 0:
		return fmt.Sprintf("The cluster can %s any one %s, and every pod finds another place.", verb, tried)
	default:
		return fmt.Sprintf("%s cannot be %s without harm.", phrase.Every(critical), participle)
	}
}

// poolsSentence names the pools that the cluster cannot do without. It is empty if no pool was tried.
func poolsSentence(s sweep) string {
	critical := criticalRisks(s.pools)
	pools := len(lists.Filter(critical, func(risk whatif.Risk) bool { return !risk.Spot }))
	switch {
	case len(s.pools) == 0:
		return ""
	case len(critical) == 0:
		return "The cluster can do without any one pool."
	case pools > 2 && pools == len(s.pools):
		return fmt.Sprintf("The cluster cannot do without any of its %d pools.", pools)
	case pools > 2 && len(critical) == len(s.pools):
		return fmt.Sprintf("The cluster cannot do without any of its %d pools, or without the spot nodes.", pools)
	default:
		return "The cluster cannot do without " + listMany(lists.Map(critical, whatif.Risk.Place)) + "."
	}
}
