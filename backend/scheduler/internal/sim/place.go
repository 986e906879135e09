package sim

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// PlaceOptions say how the simulator places pods. The zero value places them as the scheduler would, without traces.
type PlaceOptions struct {
	// Seed decides between nodes with equal scores.
	Seed int
	// Trace keeps each pod's attempts as a Record, which about doubles the time that an attempt takes.
	Trace bool
	// TraceLimit, unless it is 0, is the number of records from which a pod that simply fits gets one with no attempts.
	// AlwaysTraced is the key of a pod for which there is no limit.
	TraceLimit   int
	AlwaysTraced string
	// AcceptOldTraces lets a pod that is bound to fail again keep its trace, although the cluster has changed since.
	AcceptOldTraces bool
	// NoPreemption keeps pods from preempting others.
	NoPreemption bool
	// MinimalScoring has the scheduler score as few nodes as it allows, so in a large cluster it may choose another
	// node. It also leaves the replacements of preempted pods Pending.
	MinimalScoring bool
	// OtherPending are Pending pods that have been tried already. They compete for the room that a preemption or a
	// rollout frees. Those that have since been placed or deleted are ignored.
	OtherPending []*v1.Pod
	// Autoscaler, if it is set, is called by ScheduleAll with the pods that fit on no node.
	Autoscaler Autoscaler
	// OnTry, if it is set, is called by ScheduleAll each time that it has tried a pod.
	OnTry func(pod *v1.Pod, placed bool)

	// noShortcuts turns off the speed-ups that would change a message or a timing, or overlook a nominated pod.
	noShortcuts bool
	// keepView leaves one of them on, which changes only timings: two plugins are shown only the related pods.
	keepView bool
	// onlyNodes, unless it is nil, are the only nodes that the scheduler looks at.
	onlyNodes sets.Set[string]
}

// Place has the scheduler try one Pending pod, and binds the pod if it fits. The pod preempts others if it must.
// Displaced are the replacements of those victims, which are Pending.
func (s *Simulator) Place(pod *v1.Pod, options PlaceOptions) (placed bool, displaced []*v1.Pod) {
	if s.IsGated(pod) || s.isKnownToFail(pod, options) {
		return false, nil
	}
	if s.placeBeyondTraceLimit(pod, options) {
		return true, nil
	}
	result := s.runCycle(pod, options)
	record := s.addRecord(pod, nil, result.trace)
	// The scheduler waits for its victims to go, which may be for ever.
	for len(result.victims) > 0 && !slices.ContainsFunc(result.victims, s.neverLeaves) {
		node := result.victims[0].Spec.NodeName
		for _, victim := range slices.SortedFunc(slices.Values(result.victims), cluster.ByName) {
			current := s.pods[Key(victim)]
			if current == nil {
				continue // an earlier victim has made its Job fail
			}
			replacement := s.preempt(current, pod)
			if replacement != nil && !options.MinimalScoring {
				displaced = append(displaced, replacement)
			}
		}
		// A nomination keeps the room only from pods of the same or a lower priority.
		higher := Filter(options.OtherPending, func(other *v1.Pod) bool {
			return corev1helpers.PodPriority(other) > corev1helpers.PodPriority(pod)
		})
		s.retryOnNodes(higher, sets.New(node), options)

		nominated := pod.DeepCopy()
		nominated.Status.NominatedNodeName = node
		result = s.runCycle(nominated, options)
		record = s.addRecord(pod, record, result.trace)
	}
	if result.node == "" {
		s.noteFailure(pod, result, record)
		return false, displaced
	}
	s.allocateDevices(pod, result)
	s.bind(pod, result.node)
	return true, displaced
}

// placeBeyondTraceLimit places a pod without a trace, if the TraceLimit has been reached and the pod simply fits.
// Otherwise it changes nothing.
func (s *Simulator) placeBeyondTraceLimit(pod *v1.Pod, options PlaceOptions) bool {
	if !options.Trace || options.TraceLimit == 0 || len(s.records) < options.TraceLimit {
		return false
	}
	// An out-of-tree plugin might notice a second cycle, or not decide in the same way when the question is played again.
	if !s.takesShortcuts {
		return false
	}
	options.Trace = false
	options.NoPreemption = true
	before := *s.sched
	result := s.runCycle(pod, options)
	if result.node == "" || Key(pod) == options.AlwaysTraced {
		*s.sched = before // the next cycle starts at the same node
		return false
	}
	s.records[Key(pod)] = &Record{Pod: pod}
	s.allocateDevices(pod, result)
	s.bind(pod, result.node)
	return true
}

// neverLeaves reports whether a pod would still be on its node after it has been deleted.
func (s *Simulator) neverLeaves(pod *v1.Pod) bool {
	return pod.DeletionTimestamp != nil || s.holdsDeletedPods(pod.Spec.NodeName)
}

// ScheduleAll places as many of the Pending pods as it can, and reports whether it placed any. It tries them by
// priority and then in the order given, followed by the pods that they displace. It repeats that until no more are
// placed, since one pod's place may be what another waits for.
func (s *Simulator) ScheduleAll(pods []*v1.Pod, options PlaceOptions) bool {
	placedAny := false
	queue := slices.Clone(pods)
	for {
		slices.SortStableFunc(queue, func(a, b *v1.Pod) int {
			return cmp.Compare(corev1helpers.PodPriority(b), corev1helpers.PodPriority(a))
		})
		var next []*v1.Pod
		progressed := false
		for _, pod := range queue {
			if !s.HasUnchanged(pod) || !IsUnbound(pod) {
				continue
			}
			placed, displaced := s.Place(pod, options)
			if options.OnTry != nil {
				options.OnTry(pod, placed)
			}
			next = append(next, displaced...)
			if placed {
				progressed = true
			} else {
				next = append(next, pod)
			}
		}
		if !progressed {
			hasGrown := options.Autoscaler != nil && len(next) > 0 && options.Autoscaler.Grow(next, options)
			return placedAny || hasGrown
		}
		placedAny = true
		queue = next
	}
}

// HasUnchanged reports whether the pod is still in the cluster as it is given, and has not been placed, replaced or
// deleted since.
func (s *Simulator) HasUnchanged(pod *v1.Pod) bool { return s.pods[Key(pod)] == pod }

// maxUnsampledNodes is the most nodes of which the scheduler is sure to look at all. Given more names than that, it
// would look at some of them, in the order of a map.
const maxUnsampledNodes = 100

// retryOnNodes is ScheduleAll for pods that did not fit before, and that can gain only from a change on the given
// nodes. They preempt nothing. Among thousands of nodes, looking at only those is far quicker.
func (s *Simulator) retryOnNodes(pods []*v1.Pod, nodes sets.Set[string], options PlaceOptions) {
	if len(nodes) == 0 {
		return
	}
	options.NoPreemption = true
	options.Autoscaler = nil
	if len(nodes) <= maxUnsampledNodes && !options.Trace {
		options.onlyNodes = nodes
	}
	s.ScheduleAll(pods, options)
}

// Preemption is one pod that was preempted, as it was on its node, and the pod that preempted it.
type Preemption struct{ Victim, By *v1.Pod }

// Preemptions returns the preemptions that have not been rolled back, in order.
func (s *Simulator) Preemptions() []Preemption { return s.preemptions }

// preempt deletes a victim, and returns its Pending replacement, or nil if it gets none.
func (s *Simulator) preempt(victim, by *v1.Pod) *v1.Pod {
	before := len(s.preemptions)
	s.preemptions = append(s.preemptions, Preemption{Victim: victim, By: by})
	s.journal.add(func() { s.preemptions = s.preemptions[:before] })
	replacement := s.Evict(victim)
	if replacement == victim {
		s.deletePod(victim) // the replacement names the node, whose kubelet refuses it for lack of room
		s.noteAbsence(Absence{Pod: victim, Cause: NamedNodeUnusable})
		return nil
	}
	return replacement
}
