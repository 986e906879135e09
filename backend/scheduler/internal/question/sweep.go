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
	handlers[whatif.TopicSweep] = handler{answer: answerSweep, grow: growSweep, nominatedFirst: true}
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

// answerSweep drains or fails each node, zone and pool in turn, and lists those that the cluster cannot do without.
func answerSweep(r *request) (whatif.Result, error) {
	names, err := r.selectedNodes()
	if err != nil {
		return whatif.Result{}, err
	}
	zones, pools := r.zoneOutages(names), r.poolOutages(names)
	nodes := lists.Map(names, func(node string) outage {
		return outage{nodes: []string{node}, risk: whatif.Risk{Node: node}}
	})
	outages := distinctOutages(zones, pools, nodes)
	steps, clusterSize := 0, len(r.sim.Nodes())
	for _, o := range outages {
		steps += r.stepsOf(*o)
		o.traces = max(maxTracedNodes/clusterSize, minTraces)
	}
	r.progress("Moving the pods of each node and zone", 0, steps)
	if err := r.parallel(len(outages), func(on *request, i int) { on.tryOutage(outages[i]) }); err != nil {
		return whatif.Result{}, err
	}

	var suffering []whatif.WorkloadImpact
	for _, o := range outages {
		suffering = append(append(suffering, o.affected...), o.risk.Workloads...)
	}
	nameOf := whatif.NamerOf(suffering)
	for _, o := range outages {
		o.risk.Affected = lists.Map(o.affected, nameOf)
	}
	for i := range pools {
		pools[i].copyRisk()
	}
	criticalZones, criticalNodes := criticalRisks(zones), criticalRisks(nodes)
	slices.SortStableFunc(criticalNodes, func(a, b whatif.Risk) int {
		return cmp.Or(servicesDown(b)-servicesDown(a), harmedPods(b)-harmedPods(a))
	})
	sweep := &whatif.SweepResult{
		NodesTried: len(nodes),
		ZonesTried: len(zones),
		PoolsTried: len(pools),
		Services: phrase.Sentences(
			takesDownSentence("One node", nodes, nameOf), takesDownSentence("One zone", zones, nameOf)),
		Workloads:     sweptWorkloads(slices.Concat(nodes, zones)),
		Critical:      slices.Concat(criticalZones, criticalNodes),
		CriticalPools: criticalRisks(pools),
	}
	verb, _ := r.drainVerb()
	sweep.Title = phrase.Capital(verb) + " each node and each zone" + r.goneSuffix()
	sweep.Headline = phrase.Sentences(r.sweepHeadline(sweep, len(criticalNodes), len(criticalZones)), poolsSentence(sweep))
	sweep.Notes = r.sweepNotes(zones, nodes)
	return whatif.Result{Answer: whatif.Answer{Sweep: sweep}}, nil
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
	names := func(workloads []whatif.WorkloadImpact) string {
		return phrase.List(lists.Map(workloads, whatif.NamerOf(workloads)))
	}
	_, participle := r.drainVerb()
	place := cmp.Or(risk.Node, phrase.Capital(risk.Place()))
	if harmed := harmedPods(*risk); harmed > 0 {
		r.found(fmt.Sprintf("%s cannot be %s without harm to %s, of %s.",
			place, participle, phrase.Count(harmed, "pod"), names(o.affected)))
	} else if len(concentrated) > 0 {
		r.found(fmt.Sprintf("Every replica of %s is on %s.", names(concentrated), risk.Place()))
	}
	for _, w := range concentrated {
		o.noteAffected(w.Namespace, w.Workload)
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

func (r *request) sweepHeadline(sweep *whatif.SweepResult, criticalNodes, criticalZones int) string {
	verb, participle := r.drainVerb()
	tried := "node"
	if sweep.ZonesTried > 0 {
		tried = "node or zone"
	}
	var critical []string
	if criticalNodes > 0 {
		critical = append(critical, fmt.Sprintf("%d of %s", criticalNodes, phrase.Count(sweep.NodesTried, "node")))
	}
	if criticalZones > 0 {
		critical = append(critical, fmt.Sprintf("%d of %s", criticalZones, phrase.Count(sweep.ZonesTried, "zone")))
	}
	switch {
	case sweep.NodesTried == 0:
		return "The cluster has no nodes."
	case len(sweep.Critical) == 0:
		return fmt.Sprintf("The cluster can %s any one %s, and every pod finds another place.", verb, tried)
	default:
		return fmt.Sprintf("%s cannot be %s without harm.", phrase.Every(critical), participle)
	}
}

// poolsSentence names the pools that the cluster cannot do without. It is empty if no pool was tried.
func poolsSentence(sweep *whatif.SweepResult) string {
	pools := len(lists.Filter(sweep.CriticalPools, func(risk whatif.Risk) bool { return !risk.Spot }))
	switch {
	case sweep.PoolsTried == 0:
		return ""
	case len(sweep.CriticalPools) == 0:
		return "The cluster can do without any one pool."
	case pools > 2 && pools == sweep.PoolsTried:
		return fmt.Sprintf("The cluster cannot do without any of its %d pools.", pools)
	case pools > 2 && len(sweep.CriticalPools) == sweep.PoolsTried:
		return fmt.Sprintf("The cluster cannot do without any of its %d pools, or without the spot nodes.", pools)
	default:
		return "The cluster cannot do without " + listMany(lists.Map(sweep.CriticalPools, whatif.Risk.Place)) + "."
	}
}
