package operation

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// Upgrade says which nodes to replace by new ones like them, and how many at a time.
type Upgrade struct {
	Nodes []string
	// Surge nodes of each batch get their replacement before they are drained, and MaxUnavailable more get it afterwards.
	// Together they must be at least 1.
	Surge, MaxUnavailable int
}

// Batch is the nodes that are replaced at the same time. The first Surge of them get their replacement first.
type Batch struct {
	Nodes []string
	Surge int
}

// Batches splits the upgrade up. It goes pool by pool and then zone by zone. The nodes that are down come first, each
// by itself.
func (u Upgrade) Batches(s *sim.Simulator) []Batch {
	poolOf := func(node string) string { return cluster.PoolOf(s.Node(node)) }
	nodes := slices.SortedStableFunc(slices.Values(u.Nodes), func(a, b string) int {
		return cmp.Or(cmp.Compare(poolOf(a), poolOf(b)), cmp.Compare(s.ZoneOf(a), s.ZoneOf(b)))
	})
	size := u.Surge + u.MaxUnavailable
	var down, batches []Batch
	for _, node := range nodes {
		if s.IsDown(node) {
			down = append(down, Batch{Nodes: []string{node}})
			continue
		}
		last := len(batches) - 1
		if last < 0 || len(batches[last].Nodes) == size || poolOf(batches[last].Nodes[0]) != poolOf(node) {
			batches = append(batches, Batch{})
			last++
		}
		batches[last].Nodes = append(batches[last].Nodes, node)
		batches[last].Surge = min(u.Surge, len(batches[last].Nodes))
	}
	return append(down, batches...)
}

// UpgradeRun is an upgrade under way. Where the upgrade would stick, the run goes on as if that had been forced.
type UpgradeRun struct {
	sim     *sim.Simulator
	options sim.PlaceOptions
	// Done are the batches that have been accepted.
	Done []BatchResult
	// start is the state before the next batch.
	start sim.Savepoint
	// readyAtFirst counts the pods that were Ready before the upgrade, by WorkloadUID.
	readyAtFirst map[types.UID]int
	// nodeAtFirst has the node of each pod before the upgrade, by a UID that its replacement shares.
	nodeAtFirst map[types.UID]string
	// unready are the pods that were not Ready on a working node, until a budget relies on their replacements.
	unready []*v1.Pod
	// forced are the protected pods that have been an obstacle already.
	forced sets.Set[types.UID]
}

// StartUpgrade places the Pending pods that fit as things are, and returns a run that has replaced no node yet.
func StartUpgrade(s *sim.Simulator, options sim.PlaceOptions) *UpgradeRun {
	u := &UpgradeRun{
		sim:          s,
		options:      options,
		readyAtFirst: map[types.UID]int{},
		nodeAtFirst:  map[types.UID]string{},
		forced:       sets.New[types.UID](),
	}
	for _, pod := range s.Pods() {
		node := pod.Spec.NodeName
		u.nodeAtFirst[pod.UID] = node
		if sim.IsReady(pod) {
			u.readyAtFirst[s.WorkloadUID(pod)]++
		} else if s.Node(node) != nil && !s.IsDown(node) && !sim.IsDaemonOrMirrorPod(pod) {
			u.unready = append(u.unready, pod)
		}
	}
	slices.SortFunc(u.unready, cluster.ByName)
	s.ScheduleAll(s.PendingPods(), sim.PlaceOptions{Seed: options.Seed, NoPreemption: true})
	u.start = s.Savepoint()
	return u
}

// isReady reports whether a pod is Ready, and does not replace one that was not.
func (u *UpgradeRun) isReady(pod *v1.Pod) bool { return sim.IsReady(pod) && !hasPod(u.unready, pod) }

func hasPod(pods []*v1.Pod, pod *v1.Pod) bool {
	return slices.ContainsFunc(pods, func(other *v1.Pod) bool { return other.UID == pod.UID })
}

func (u *UpgradeRun) hasMoved(pod *v1.Pod) bool { return u.nodeAtFirst[pod.UID] != pod.Spec.NodeName }

// replicasOf counts the workload's pods that were Ready before the upgrade.
func (u *UpgradeRun) replicasOf(w Workload) int {
	replicas := 0
	for _, uid := range w.uids {
		replicas += u.readyAtFirst[uid]
	}
	return replicas
}

// isWorseOff reports whether a stranded pod's workload has fewer Ready pods than before the upgrade. That is not so if
// a replica that was Pending has taken the pod's place.
func (u *UpgradeRun) isWorseOff(stranded PodResult) bool {
	w := WorkloadOf(u.sim, stranded.Pod)
	return w.countPods(u.sim, u.isReady) < u.replicasOf(w)
}

// Accept keeps the result of the last call of Replace, so that the next batch starts from there.
func (u *UpgradeRun) Accept(result BatchResult) {
	u.Done = append(u.Done, result)
	u.unready = slices.DeleteFunc(u.unready, func(pod *v1.Pod) bool { return hasPod(result.Result.AssumedReady, pod) })
	for _, o := range lists.Filter(result.Obstacles, func(o Obstacle) bool { return o.Kind == Protected }) {
		for _, protected := range o.Pods {
			u.forced.Insert(protected.Pod.UID)
		}
	}
	u.start = u.sim.Savepoint()
}

// Prepare returns to the state before the batch, and adds the batch's surge nodes. It returns those, and the options
// with which to drain the batch.
func (u *UpgradeRun) Prepare(batch Batch) ([]sim.AddedNodes, sim.PlaceOptions) {
	u.sim.Rollback(u.start)
	u.sim.RestoreNodeOrder()
	added := u.addReplacements(batch.Nodes[:batch.Surge])
	u.placeWaitingPods(u.sim.PendingPods(), added)
	options := u.options
	options.OtherPending = u.sim.PendingPods()
	return added, options
}

// Replace plays one batch, from the state that the last accepted batch has left.
func (u *UpgradeRun) Replace(batch Batch) BatchResult {
	s := u.sim
	added, options := u.Prepare(batch)
	r := BatchResult{Batch: batch, IsDown: s.IsDown(batch.Nodes[0])}
	var e *evacuator
	var later []sim.AddedNodes
	// A new node copies the static pods of the old one, so it is added while that is still there.
	if r.IsDown {
		later = u.addReplacements(batch.Nodes[batch.Surge:])
		u.placeWaitingPods(options.OtherPending, later)
		e = emptyNodes(s, Evacuation{Nodes: batch.Nodes, Method: Delete, unready: u.unready}, options)
	} else {
		r.Obstacles = protectionObstacles(s, batch.Nodes, u.forced)
		e = emptyNodes(s, Evacuation{Nodes: batch.Nodes, Method: Drain, unready: u.unready}, options)
		drained := e.podResults()
		r.Obstacles = append(r.Obstacles, drainObstacles(drained)...)
		r.Waiting = slices.DeleteFunc(drained.Stranded, func(result PodResult) bool {
			return result.Reason != Unschedulable || slices.Contains(batch.Nodes[:batch.Surge], result.Pod.Spec.NodeName)
		})
		later = u.addReplacements(batch.Nodes[batch.Surge:])
		e.force()
		u.placeWaitingPods(options.OtherPending, later)
		e.scheduleReplacements()
	}
	r.Added = slices.Concat(added, later)
	r.Result = e.podResults()
	r.Result.Workloads = e.meter.impacts(r.Result.Harmed())
	stranded := lists.Filter(r.Result.Stranded, u.isWorseOff)
	r.Obstacles = append(r.Obstacles, strandedObstacles(s, stranded)...)
	for _, one := range r.Added {
		r.Newcomers = append(r.Newcomers, sim.Filter(s.PodsOn(one.Names[0]), func(pod *v1.Pod) bool {
			return !sim.IsDaemonOrMirrorPod(pod) && !e.evictedKeys.Has(sim.Key(pod))
		})...)
	}
	r.Waiting = slices.DeleteFunc(r.Waiting, func(result PodResult) bool { return !ResultOf(s, result.Pod).Runs() })
	return r
}

// force deletes the drained nodes with the pods that are still on them. It also has the victims of the drain's
// preemptions tried again.
func (e *evacuator) force() {
	e.blocked = nil
	e.staying = nil
	for _, node := range e.nodes {
		e.deleteWithPods(node)
	}
	for _, preemption := range e.sim.Preemptions()[e.earlierPreemptions:] {
		e.pending = append(e.pending, sim.Key(preemption.Victim))
	}
}

func (u *UpgradeRun) addReplacements(nodes []string) []sim.AddedNodes {
	var added []sim.AddedNodes
	for _, node := range nodes {
		added = append(added, u.sim.AddNodes(u.sim.Node(node), 1, sim.PlaceOptions{Seed: u.options.Seed}))
	}
	return added
}

// placeWaitingPods lets pods that were Pending already take room on new nodes, as they do before any pod is evicted.
// Once a pod without claims has not fitted, the others of its workload are not tried.
func (u *UpgradeRun) placeWaitingPods(pods []*v1.Pod, added []sim.AddedNodes) {
	var nodes []string
	for _, one := range added {
		nodes = append(nodes, one.Names...)
	}
	pods = slices.SortedStableFunc(slices.Values(pods), func(a, b *v1.Pod) int {
		return cmp.Compare(corev1helpers.PodPriority(b), corev1helpers.PodPriority(a))
	})
	failed := sets.New[types.UID]()
	for _, pod := range pods {
		workload := u.sim.WorkloadUID(pod)
		if failed.Has(workload) || sim.IsDaemonOrMirrorPod(pod) || u.sim.UnreadyPredecessor(pod) != nil {
			continue
		}
		u.sim.TryOnNewNodes([]*v1.Pod{pod}, nodes, u.options.Seed)
		if u.sim.HasUnchanged(pod) && len(standin.ClaimNames(pod)) == 0 {
			failed.Insert(workload)
		}
	}
}

// Workloads returns the impact of all accepted batches on each workload, the worst first. The pods of one batch are
// taken to be Ready before the next begins.
func (u *UpgradeRun) Workloads() []WorkloadImpact {
	var impacts []WorkloadImpact
	positions := map[string]int{}
	for _, batch := range u.Done {
		for _, impact := range batch.Result.Workloads {
			i, isKnown := positions[impact.Key()]
			if !isKnown {
				positions[impact.Key()] = len(impacts)
				impacts = append(impacts, impact)
				continue
			}
			total := &impacts[i]
			if impact.Surviving < total.Surviving {
				total.Surviving = impact.Surviving
				total.Stopped = impact.Stopped
			}
			if blameOf(impact.Culprit) > blameOf(total.Culprit) {
				total.Culprit = impact.Culprit
			}
		}
	}
	for i, impact := range impacts {
		replicas := u.replicasOf(impact.Workload)
		impacts[i].Replicas = replicas
		impacts[i].Surviving = min(impact.Surviving, replicas)
		impacts[i].After = min(impact.countPods(u.sim, u.isReady), replicas)
		impacts[i].HaveMoved = slices.ContainsFunc(impact.Stopped, u.hasMoved)
	}
	return worstFirst(slices.DeleteFunc(impacts, func(impact WorkloadImpact) bool { return impact.Replicas == 0 }))
}
