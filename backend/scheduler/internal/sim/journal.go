package sim

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/standin"
)

// journal lists the changes to the cluster, with what it takes to undo each.
type journal struct {
	changes []change
	// lastLeaving is the state just after the last change in which a pod left its node. It is 0 after a rollback.
	lastLeaving Savepoint
}

// change is one change to the cluster. With only undo set, it cannot help a Pending pod.
type change struct {
	undo func()
	// left and arrived are the pods that have left a node, or have come to one.
	left, arrived *v1.Pod
	// freesAnywhere is for any other change that may make room for a pod, such as a new node.
	freesAnywhere bool
}

// add notes a change that cannot make room for a pod.
func (j *journal) add(undo func()) { j.changes = append(j.changes, change{undo: undo}) }

// addFreeing notes a change that may make room for any pod on any node.
func (j *journal) addFreeing(undo func()) {
	j.changes = append(j.changes, change{undo: undo, freesAnywhere: true})
}

// addPodChange notes that one pod has been replaced by another. Either may be nil, or Pending.
func (j *journal) addPodChange(before, after *v1.Pod, undo func()) {
	c := change{undo: undo}
	if before != nil && !IsUnbound(before) {
		c.left = before
		j.lastLeaving = Savepoint(len(j.changes) + 1)
	}
	if after != nil && !IsUnbound(after) {
		c.arrived = after
	}
	j.changes = append(j.changes, c)
}

// setEntry sets an entry of a map, in a way that can be rolled back. The zero value deletes the entry.
func setEntry[K, V comparable](j *journal, entries map[K]V, key K, value V) {
	set := func(value V) {
		var zero V
		if value == zero {
			delete(entries, key)
		} else {
			entries[key] = value
		}
	}
	before := entries[key]
	set(value)
	j.add(func() { set(before) })
}

// Savepoint is a state of the cluster that Rollback can return to.
type Savepoint int

// Savepoint returns a savepoint for the cluster as it is now.
func (s *Simulator) Savepoint() Savepoint { return Savepoint(len(s.journal.changes)) }

// Rollback undoes every change since the savepoint. The scheduler's next search for nodes starts at the first node.
func (s *Simulator) Rollback(to Savepoint) {
	for _, change := range slices.Backward(s.journal.changes[to:]) {
		change.undo()
	}
	clear(s.journal.changes[to:])
	s.journal = journal{changes: s.journal.changes[:to]}
	*s.sched = s.untraced
	clear(s.failures)
	clear(s.equivalences)
}

// Source is what is known of the real cluster that the objects were imported from. It is zero for any other cluster.
type Source struct {
	// Admission is what the real cluster's admission adds to new pods. It may be nil.
	Admission *standin.Admission
	// Imported is when the real cluster was read.
	Imported time.Time
	// Prices are the user's own, which any cluster may have.
	Prices autoscaling.PriceList
}

// Reset returns to the initial cluster and forgets all attempts. It then lets the Terminating pods go, unless they are
// stuck. It returns the Pending replacements that have waited for that.
func (s *Simulator) Reset(source Source) []*v1.Pod {
	s.Rollback(0)
	s.restorePodOrder()
	s.RestoreNodeOrder()
	s.source = source
	s.catalog = autoscaling.NewCatalog(source.Prices, s.Nodes())
	clear(s.admitted)
	s.attempts = 0
	s.ClearRecords()
	s.countNewBudgets()
	return s.settleTerminatingPods()
}

// restorePodOrder puts each node's pods back in order of key in the scheduler's cache, which a rollback does not.
func (s *Simulator) restorePodOrder() {
	for _, node := range sets.List(s.reorderedNodes) {
		pods := s.PodsOn(node)
		for _, pod := range pods {
			s.storePod(pod, nil)
		}
		for _, pod := range pods {
			s.storePod(nil, pod)
		}
	}
	clear(s.reorderedNodes)
}

// NeedsRebuild reports whether something was done that Reset cannot undo, so that the next question needs a new
// simulator.
func (s *Simulator) NeedsRebuild() bool { return s.needsRebuild }

// now returns the simulated time, which advances with each change.
func (s *Simulator) now() metav1.Time {
	return metav1.NewTime(s.startTime.Add(time.Duration(len(s.journal.changes))))
}
