// Package drainfix finds changes that let a drain go on where PodDisruptionBudgets have stopped it. It tests each by
// making the change in the simulator and playing the drain again.
//
// The files remedies_*.go say which changes there are for which cause, trial.go plays one, harm.go says who
// suffers, and draft.go writes it down.
package drainfix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/budget"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Each trial plays the whole drain. So fixes are tested for at most maxObstacles budgets, and for fewer in a drain that
// moves many pods: the pods times the budgets stay within maxMovedPods. The first budget is always tried.
const (
	maxObstacles = 5
	maxMovedPods = 1000
)

// Drain is a drain that has been played, and in which some pods were blocked.
type Drain struct {
	Nodes []string
	// Selector is the label selector that picked the nodes. It is empty if they were named.
	Selector string
	Result   operation.EvacuationResult
	// IsOneOfMany leaves out the fixes that help only this once, for a drain that others will follow.
	IsOneOfMany bool
	// PoolsGrow means that the drain was played with the autoscalers, so they have added what nodes they can.
	PoolsGrow bool
	// Reset puts the simulator into the state that the drain started from, and returns the options to place pods with.
	Reset func() sim.PlaceOptions
}

// Found is the result of Find.
type Found struct {
	// Fixes come lowest risk first.
	Fixes []whatif.Fix
	Notes []string
}

// obstacle is the pods that the same budgets hold, for the same cause. Its Refusal is that of the first pod.
type obstacle struct {
	*budget.Refusal
	budget.Diagnosis
	held []operation.PodResult
	// healthy counts the pods that the budget covers and that run on each node, at the end of the drain without a fix.
	healthy map[string]int
}

// change is one thing to do about an obstacle.
type change struct {
	// title begins in lower case.
	title string
	// risk is that of the change itself. A trial raises it if pods suffer.
	risk model.Risk
	// outage says how much of a service is down while its pods move. It is left out if they stay down.
	outage  string
	effects []string
	// object names what is changed, so that no two changes of one object are combined.
	object string
	// needsCordon means that the change creates pods, which must not go to the nodes that are drained.
	needsCordon bool
	// helpsOnce means that the change gets round the budget, which will block the next drain too.
	helpsOnce bool
	// apply makes the change in the simulator. It reports whether that worked.
	apply func(*trial) bool
	write func(*draft)
}

// remedy is changes of one sort, the smallest first. Only one of them is offered.
type remedy []change

// finder is one search for fixes. The simulator is at the end of the drain when the search starts.
type finder struct {
	Drain
	sim *sim.Simulator
}

// Find returns the fixes for a drain's blocked pods. The simulator must be at the end of that drain, and is left at the
// end of another.
func Find(s *sim.Simulator, drain Drain, progress sim.Progress) (Found, error) {
	f := &finder{Drain: drain, sim: s}
	all := f.obstacles()
	moved := len(drain.Result.Moved) + len(drain.Result.Stranded) + len(drain.Result.Blocked)
	obstacles := all[:min(len(all), maxObstacles, max(maxMovedPods/moved, 1))]
	remedies := make([][]remedy, len(obstacles))
	for i, o := range obstacles {
		remedies[i] = slices.DeleteFunc(f.remediesFor(o), func(r remedy) bool {
			return drain.IsOneOfMany && len(r) > 0 && r[0].helpsOnce
		})
	}

	var found Found
	var trials, best []*trial
	// Waiting for an operator comes after the fixes that need action.
	var awaited []whatif.Fix
	for i, o := range obstacles {
		progress("Testing fixes", i, len(obstacles))
		passed := f.tryRemedies(o, remedies[i])
		if o.Cause == budget.WaitsForOperator {
			awaited = append(awaited, o.untestedFixes(passed)...)
		} else {
			found.Fixes = append(found.Fixes, o.untestedFixes(passed)...)
		}
		trials = append(trials, passed...)
		if len(passed) > 0 {
			best = append(best, slices.MinFunc(passed, func(a, b *trial) int { return a.risk().Rank() - b.risk().Rank() }))
		}
	}
	if combined := f.tryTogether(best); combined != nil {
		trials = slices.Insert(trials, 0, combined)
	}
	for _, t := range trials {
		fix, err := t.render()
		if err != nil {
			return Found{}, err
		}
		found.Fixes = append(found.Fixes, fix)
	}
	found.Fixes = distinct(append(found.Fixes, awaited...))
	slices.SortStableFunc(found.Fixes, func(a, b whatif.Fix) int { return a.Risk.Rank() - b.Risk.Rank() })
	if n := len(all) - len(obstacles); n > 0 {
		found.Notes = []string{fmt.Sprintf("No fixes were tested for %s. Ask about fewer nodes to get those.",
			phrase.Count(n, "more budget"))}
	}
	return found, nil
}

// untestedFixes returns the obstacle's advice, without that on Pending pods which one of the trials places.
func (o *obstacle) untestedFixes(passed []*trial) []whatif.Fix {
	arePlaced := len(o.Unplaced) > 0 && slices.ContainsFunc(passed, func(t *trial) bool { return t.placesAwaited })
	var fixes []whatif.Fix
	for _, advice := range o.Advice {
		if advice.IsForUnplaced && arePlaced {
			continue
		}
		fixes = append(fixes, whatif.Fix{Title: advice.Title, Risk: advice.Risk, Effects: []string{advice.Detail}})
	}
	return fixes
}

// obstacles groups the blocked pods. Those that an operator will release come last.
func (f *finder) obstacles() []*obstacle {
	var urgent, awaited []*obstacle
	byKey := map[string]*obstacle{}
	for _, blocked := range f.Result.Blocked {
		diagnosis := blocked.Refusal.Diagnose()
		key := []string{string(diagnosis.Cause)}
		for _, b := range blocked.Refusal.Budgets {
			key = append(key, sim.Key(b))
		}
		o := byKey[strings.Join(key, " ")]
		if o == nil {
			o = &obstacle{Refusal: blocked.Refusal, Diagnosis: diagnosis}
			o.healthy = f.healthyPodsElsewhere(o)
			byKey[strings.Join(key, " ")] = o
			if diagnosis.Cause == budget.WaitsForOperator {
				awaited = append(awaited, o)
			} else {
				urgent = append(urgent, o)
			}
		}
		o.held = append(o.held, blocked)
	}
	return slices.Concat(urgent, awaited)
}

// healthyPodsElsewhere counts the healthy pods of the obstacle's budget on each node that is not drained.
func (f *finder) healthyPodsElsewhere(o *obstacle) map[string]int {
	counts := map[string]int{}
	for _, pod := range sim.Filter(f.sim.PodsSelectedBy(o.Budget()), sim.IsReady) {
		if !slices.Contains(f.Nodes, pod.Spec.NodeName) {
			counts[pod.Spec.NodeName]++
		}
	}
	return counts
}

// remediesFor returns what may help against an obstacle. Of two with the same risk, the better comes first.
func (f *finder) remediesFor(o *obstacle) []remedy {
	switch o.Cause {
	case budget.SeveralBudgets:
		return append(f.deleteOtherBudgets(o), deletePods(o))
	case budget.CannotCount:
		return []remedy{leaveOutJobs(o), useIntegerMinAvailable(o), deletePods(o)}
	case budget.HoldsUnreadyPod:
		return []remedy{alwaysAllow(o), deletePods(o)}
	case budget.NeverAllows:
		scale := f.addReplicas(o)
		if len(scale) > 0 && scale[0].risk != model.RiskLow {
			// A short outage is better than harm to the data.
			return []remedy{f.restart(o), allowOne(o), deletePods(o), scale}
		}
		return []remedy{scale, f.restart(o), allowOne(o), deletePods(o)}
	case budget.WaitsForReplacement, budget.WaitsForPods, budget.NoneToSpare:
		return []remedy{f.addNodes(o), allowMore(o)}
	default:
		return nil // an operator or the disruption controller has to act
	}
}

// tryRemedies returns a trial for each remedy that works: that of its first change which harms no pod, or else of its
// first change that places the most pods.
func (f *finder) tryRemedies(o *obstacle, remedies []remedy) []*trial {
	var passed []*trial
	for _, changes := range remedies {
		var chosen *trial
		for _, c := range changes {
			t := f.try([]*obstacle{o}, []change{c})
			if t != nil && (chosen == nil || len(t.harms) == 0 || t.places > chosen.places) {
				chosen = t
			}
			if chosen != nil && len(chosen.harms) == 0 {
				break
			}
		}
		if chosen != nil {
			passed = append(passed, chosen)
		}
	}
	return passed
}

// tryTogether plays the drain with the changes of all the trials. It returns nil unless there are several, and they
// work together.
func (f *finder) tryTogether(trials []*trial) *trial {
	var obstacles []*obstacle
	var changes []change
	for _, t := range trials {
		c := t.changes[0]
		if !slices.ContainsFunc(changes, func(other change) bool { return other.object == c.object }) {
			changes = append(changes, c)
		}
		obstacles = append(obstacles, t.obstacles...)
	}
	if len(changes) < 2 {
		return nil
	}
	return f.try(obstacles, changes)
}

// distinct leaves out each fix that has the title of an earlier one.
func distinct(fixes []whatif.Fix) []whatif.Fix {
	var kept []whatif.Fix
	for _, fix := range fixes {
		if !slices.ContainsFunc(kept, func(other whatif.Fix) bool { return other.Title == fix.Title }) {
			kept = append(kept, fix)
		}
	}
	return kept
}
