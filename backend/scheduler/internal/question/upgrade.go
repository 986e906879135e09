package question

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicUpgrade] = handler{answer: answerUpgrade, grow: growUpgrade, nominatedFirst: true}
}

// upgrade is the answer to the question upgrade, while it is being worked out.
type upgrade struct {
	*request
	operation.Upgrade
	result *whatif.UpgradeResult
	run    *operation.UpgradeRun
	// oldNodes are the nodes to replace, as they were.
	oldNodes map[string]*v1.Node
	// leftDown counts the selected nodes that are left out, because their zone is down.
	leftDown int
	// groups are in the order in which the upgrade meets them.
	groups []*obstacleGroup
	byKey  map[operation.ObstacleKey]*obstacleGroup
	// effort is how many attempts each trial of another surge may take, and fixEffort how many are left for fixes.
	effort, fixEffort int
}

// An attempt costs time for each node. So the attempts of one trial times the nodes stay within maxTrialWork, but each
// trial gets at least minTrialAttempts.
const (
	maxTrialWork     = 2_000_000
	minTrialAttempts = 2000
)

// answerUpgrade replaces the nodes batch by batch, and says where that sticks and which workloads suffer.
func answerUpgrade(r *request) (whatif.Result, error) {
	selected, err := r.selectedNodes()
	if err != nil {
		return whatif.Result{}, err
	}
	u, notes := r.newUpgrade(selected)
	// The upgrade itself is played last, because the answer's records are read from the simulator.
	trials := u.trySurges()
	r.reset()
	canBeApplied := u.canBeOneStep()
	pending := r.sim.PendingPods()
	if err := u.play(); err != nil {
		return whatif.Result{}, err
	}

	result := u.result
	if err := u.listObstacles(trials); err != nil {
		return whatif.Result{}, err
	}
	result.LacksRoom = newSurgeTrial(u.Surge, u.run).lacksRoom
	result.Completes = len(result.Stuck) == 0
	result.Workloads = lists.Map(u.run.Workloads(), r.workloadImpact)
	result.Services = u.servicesSentences()
	u.listNodes()
	result.LeastSurge, result.SurgeAdvice = u.leastSurge(trials)
	result.NeedsNoSurge = result.LeastSurge != nil && *result.LeastSurge == 0
	result.Title = u.title()
	evicted := u.evictions()
	result.Headline = phrase.Sentences(u.headline(), u.barePodsSentence())
	result.Notes = slices.Concat(evicted.readinessNotes(), notes, u.notes(operation.CountPlaced(r.sim, pending)),
		r.evictionNotes(evicted))
	if canBeApplied {
		result.Manifest = u.manifest()
	}
	return whatif.Result{Answer: whatif.Answer{Upgrade: result}}, nil
}

// newUpgrade returns the upgrade of the selected nodes before it is played, and notes on the nodes that it leaves out.
func (r *request) newUpgrade(selected []string) (*upgrade, []string) {
	nodes, leftDown, notes := r.nodesToUpgrade(selected)
	u := &upgrade{
		request:  r,
		leftDown: leftDown,
		Upgrade:  operation.Upgrade{Nodes: nodes, Surge: r.task.Surge, MaxUnavailable: r.task.MaxUnavailable},
		result:   &whatif.UpgradeResult{Surge: r.task.Surge, MaxUnavailable: r.task.MaxUnavailable},
		oldNodes: map[string]*v1.Node{},
		byKey:    map[operation.ObstacleKey]*obstacleGroup{},
		effort:   max(maxTrialWork/max(len(r.sim.Nodes()), 1), minTrialAttempts),
	}
	u.fixEffort = 2 * u.effort
	for _, node := range nodes {
		u.oldNodes[node] = r.sim.Node(node)
	}
	return u, notes
}

// nodesToUpgrade leaves out the nodes of a zone that is down, and those of the control plane unless there are no
// others. It counts the former, and returns notes on both.
func (r *request) nodesToUpgrade(selected []string) (nodes []string, leftDown int, notes []string) {
	downZones := r.sim.DownZones()
	var controlPlane, inDownZones []string
	for _, node := range selected {
		_, zoneIsDown := downZones[r.sim.ZoneOf(node)]
		switch {
		case zoneIsDown:
			inDownZones = append(inDownZones, node)
		case sim.IsControlPlane(r.sim.Node(node)):
			controlPlane = append(controlPlane, node)
		default:
			nodes = append(nodes, node)
		}
	}
	if len(inDownZones) > 0 {
		notes = append(notes, "No new node comes up in a zone that is down, so the upgrade leaves out "+
			phrase.List(inDownZones)+".")
	}
	if len(nodes) == 0 {
		return controlPlane, len(inDownZones), notes
	}
	if len(controlPlane) > 0 {
		notes = append(notes, "The control plane is upgraded separately, so the upgrade leaves out "+
			phrase.List(controlPlane)+". To play that, select only those nodes.")
	}
	return nodes, len(inDownZones), notes
}

// play replaces every batch. It tests fixes for each obstacle where it first meets it.
func (u *upgrade) play() error {
	options := u.placeOptions()
	options.Trace = true
	u.run = operation.StartUpgrade(u.sim, options)
	replaced := 0
	for _, batch := range u.Batches(u.sim) {
		u.progress("Replacing nodes", replaced, len(u.Nodes))
		result := u.run.Replace(batch)
		if fresh := u.untestedGroups(result); len(fresh) > 0 && u.fixEffort > 0 {
			if err := u.testFixes(batch, fresh); err != nil {
				return err
			}
			result = u.run.Replace(batch)
		}
		u.accept(result)
		replaced += len(batch.Nodes)
		u.soFar(fmt.Sprintf("So far %s replaced, and %s found.",
			phrase.Count(replaced, "node"), phrase.Count(len(u.groups), "obstacle")))
	}
	u.progress("Replacing nodes", replaced, len(u.Nodes))
	return nil
}

// accept adds a batch to the answer, while the simulator is still at its end.
func (u *upgrade) accept(result operation.BatchResult) {
	for _, o := range result.Obstacles {
		u.groupOf(o, result).add(u, o, result)
	}
	for _, waiting := range result.Waiting {
		outcome := u.outcome(operation.ResultOf(u.sim, waiting.Pod))
		_, outcome.Why = u.whyNotBack(waiting)
		u.result.Waiting = append(u.result.Waiting, outcome)
	}
	diagnoseCulprits(result.Result.Workloads)
	u.run.Accept(result)
}

// diagnoseCulprits fixes the diagnosis of each Pending culprit while the nodes that its attempt saw still exist.
// A record keeps its first diagnosis.
func diagnoseCulprits(impacts []operation.WorkloadImpact) {
	for _, impact := range impacts {
		if c := impact.Culprit; c != nil && c.Reason == operation.Unschedulable && c.Record != nil {
			c.Record.Diagnosis()
		}
	}
}

// listNodes lists the nodes of each pool in the order in which they are replaced, with the worst that happens at each.
func (u *upgrade) listNodes() {
	nameOf := whatif.NamerOf(u.result.Workloads)
	for number, batch := range u.run.Done {
		for _, name := range batch.Nodes {
			old := u.oldNodes[name]
			node := whatif.UpgradedNode{Node: name, Zone: old.Labels[v1.LabelTopologyZone], Batch: number + 1}
			node.Stuck = slices.ContainsFunc(batch.Obstacles, func(o operation.Obstacle) bool { return o.Node == name })
			for _, impact := range batch.Result.Workloads {
				isHere := slices.ContainsFunc(impact.Stopped, func(pod *v1.Pod) bool { return pod.Spec.NodeName == name })
				if isHere && impact.Surviving == 0 && !impact.IsJob {
					node.Down = append(node.Down, nameOf(whatif.WorkloadImpact{Namespace: impact.Namespace, Workload: impact.Name}))
				}
			}
			pools := &u.result.Pools
			i := slices.IndexFunc(*pools, func(pool whatif.UpgradedPool) bool { return pool.Pool == cluster.PoolOf(old) })
			if i < 0 {
				i = len(*pools)
				*pools = append(*pools, whatif.UpgradedPool{Pool: cluster.PoolOf(old)})
			}
			(*pools)[i].Nodes = append((*pools)[i].Nodes, node)
		}
	}
}

func (u *upgrade) title() string {
	nodes := phrase.Count(len(u.Nodes), "node")
	if u.task.Selector != "" {
		nodes += " with " + u.task.Selector
	}
	return fmt.Sprintf("Upgrade %s (surge %d, max unavailable %d)", nodes, u.Surge, u.MaxUnavailable)
}

func (u *upgrade) headline() string {
	result := u.result
	completes := "The upgrade completes"
	if u.leftDown > 0 {
		completes += fmt.Sprintf(" for %d of %d nodes", len(u.Nodes), len(u.Nodes)+u.leftDown)
	}
	stuckAt := fmt.Sprintf("%d of %s", countStuckNodes(u.run.Done), phrase.Count(len(u.Nodes), "node"))
	switch waiting := len(result.Waiting); {
	case len(u.Nodes) == 0:
		return "There is no node to upgrade."
	case !result.Completes && u.groups[0].needsAction():
		first := result.Obstacles[0]
		return fmt.Sprintf("The upgrade does not complete: it sticks at %s, for %s. At %s: %s",
			stuckAt, phrase.Count(len(result.Obstacles), "reason"), first.Nodes[0], first.Headline)
	case !result.Completes:
		return "The upgrade waits for an operator at " + stuckAt + ", and completes only if the operator acts."
	case waiting > 0:
		return fmt.Sprintf("%s, but %s %s Pending until a new node is there.",
			completes, phrase.Count(waiting, "pod"), phrase.Agree(waiting, "is", "are"))
	default:
		return completes + "."
	}
}

// barePodsSentence names the drained pods that have no controller. It is empty if there are none.
func (u *upgrade) barePodsSentence() string {
	var bare []*v1.Pod
	for _, batch := range u.run.Done {
		if !batch.IsDown {
			bare = append(bare, sim.Filter(operation.PodsOf(batch.Result.Lost), isBare)...)
		}
	}
	if len(bare) == 0 {
		return ""
	}
	return fmt.Sprintf("%s %s %s no controller, so kubectl drain refuses to go on without --force.",
		phrase.Agree(len(bare), "Pod", "Pods"), listNames(bare), phrase.Agree(len(bare), "has", "have"))
}

// servicesSentences name the workloads that go down: services, then Jobs, and then those that do so only if an
// annotation is overridden. If none goes down, they sum up the others.
func (u *upgrade) servicesSentences() string {
	workloads := u.result.Workloads
	down := lists.Filter(workloads, func(w whatif.WorkloadImpact) bool { return w.Surviving == 0 })
	if len(down) == 0 {
		return impactSentences(workloads)
	}
	isProtected := func(w whatif.WorkloadImpact) bool {
		return u.byKey[operation.ObstacleKey{Kind: operation.Protected, Subject: w.Key()}] != nil
	}
	var sentences []string
	add := func(some []whatif.WorkloadImpact, singular, plural string) {
		if names := lists.Map(some, whatif.NamerOf(workloads)); len(names) > 0 {
			sentences = append(sentences, listMany(names)+" "+phrase.Agree(len(names), singular, plural)+".")
		}
	}
	for _, isJob := range []bool{false, true} {
		some := lists.Filter(down, func(w whatif.WorkloadImpact) bool { return w.IsJob == isJob && !isProtected(w) })
		add(whatif.WithImpact(some, whatif.ImpactStaysDown), "stays down", "stay down")
		add(whatif.WithImpact(some, whatif.ImpactDownThenBack), "is down and then back", "are down and then back")
	}
	add(whatif.WithImpact(workloads, whatif.ImpactDegraded), "is left with fewer replicas", "are left with fewer replicas")
	add(lists.Filter(down, isProtected),
		"goes down only if do-not-disrupt is overridden", "go down only if do-not-disrupt is overridden")
	return phrase.Sentences(sentences...)
}

func (u *upgrade) evictions() evictions {
	var evicted evictions
	for _, batch := range u.run.Done {
		evicted.add(batch.Result)
	}
	return evicted
}

// notes say what the upgrade assumes. Placed counts the pods that were Pending before it, and run now.
func (u *upgrade) notes(placed int) []string {
	notes := []string{"Each new node is like the one that it replaces, in the same zone. " +
		"The pods of one batch of nodes are taken to be Ready before the next batch begins."}
	if !u.result.Completes {
		notes = append(notes, "Where the upgrade sticks, it is played on as if the node had been deleted with its pods. "+
			"The impact on the workloads includes that. Each fix was tested at the first node that needs it.")
	}
	var down []string
	for _, batch := range u.run.Done {
		if batch.IsDown {
			down = append(down, batch.Nodes...)
		}
	}
	if n := len(down); n > 0 {
		notes = append(notes, phrase.List(down)+phrase.Agree(n, " is", " are")+" down, and so replaced first, with no drain.")
	}
	if placed > 0 {
		notes = append(notes, fmt.Sprintf("%s that %s Pending now %s room on the nodes of the upgrade.",
			phrase.Count(placed, "pod"), phrase.Agree(placed, "is", "are"), phrase.Agree(placed, "takes", "take")))
	}
	if untested := len(lists.Filter(u.groups, (*obstacleGroup).isUntested)); untested > 0 {
		notes = append(notes, "No fixes were tested for "+phrase.Count(untested, "more obstacle")+
			". Upgrade one pool at a time to get those.")
	}
	return notes
}

func countStuckNodes(batches []operation.BatchResult) int {
	stuck := map[string]bool{}
	for _, batch := range batches {
		for _, o := range batch.Obstacles {
			stuck[o.Node] = true
		}
	}
	return len(stuck)
}
