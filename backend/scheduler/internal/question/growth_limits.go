package question

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file finds the higher limits that a drain, a scale or an upgrade needs.

// podsAtLimits returns the pods that the limit of a growing pool keeps Pending, by that pool.
func (r *request) podsAtLimits(results []operation.PodResult) map[string][]*v1.Pod {
	byPool := map[string][]*v1.Pod{}
	for _, result := range results {
		if pool := r.limitedPool(result); pool != "" {
			byPool[pool] = append(byPool[pool], result.Pod)
		}
	}
	return byPool
}

// replay resets the simulator, and plays the question again with a scaler. It returns how many pods or nodes are then
// in trouble.
type replay func(*autoscale.Scaler) (int, error)

// limitSearch finds higher limits for a question that has been played while the pools grew.
type limitSearch struct {
	*request
	// settled and launches are the nodes of that play: for the pods that are Pending now, and for the question.
	settled, launches []autoscale.Launch
	play              replay
}

// searchLimits begins a search. The simulator must be at the end of the play, and is left in the state of the search's
// last trial.
func (r *request) searchLimits(play replay) limitSearch {
	return limitSearch{request: r, settled: r.growing.Settled(), launches: r.growing.Launches(), play: play}
}

// fixes returns a fix for each pool at whose limit some pods stay Pending, if a higher limit helps.
func (s limitSearch) fixes(podsByPool map[string][]*v1.Pod) ([]whatif.Fix, error) {
	var fixes []whatif.Fix
	for _, pool := range slices.Sorted(maps.Keys(podsByPool)) {
		fix, err := s.fixFor(pool, podsByPool[pool])
		if err != nil {
			return nil, err
		}
		if fix != nil {
			s.notePlaces(fix, podsByPool[pool])
			fix.Where = phrase.Count(len(fix.Nodes), "node")
			fix.Effects = slices.Insert(fix.Effects, 0, helpedSentence(fix.Places, fix.Of))
			fixes = append(fixes, *fix)
		}
	}
	return fixes, nil
}

// fixFor returns the limits with which the question ends as well as if the pool had none, or nil if none of the pods
// then gets a node.
func (s limitSearch) fixFor(pool string, pods []*v1.Pod) (*whatif.Fix, error) {
	var errs []error
	var troubles, placed []int
	raise := s.growing.RaiseLimitsSparingly(pool, func(scaler *autoscale.Scaler) bool {
		trouble, err := s.play(scaler)
		errs = append(errs, err, scaler.Err())
		helped := operation.CountPlaced(s.sim, pods)
		troubles = append(troubles, trouble)
		placed = append(placed, helped)
		// The first trial is the one with no limit.
		return helped > 0 && helped >= placed[0] && trouble <= troubles[0]
	})
	if err := errors.Join(errs...); raise == nil || err != nil {
		return nil, err
	}
	return s.render(raise)
}

// render writes a raise down as a fix, with what it adds to the answer's nodes and cost. Its step only edits the pool,
// after which the question can be asked again.
func (s limitSearch) render(raise *autoscale.Raise) (*whatif.Fix, error) {
	fix, d := draftRaise(raise)
	before := slices.Concat(s.settled, s.launches)
	after := slices.Concat(raise.Scaler.Settled(), raise.Scaler.Launches())
	nodes := "no more nodes, but other ones"
	if more := len(after) - len(before); more > 0 {
		nodes = phrase.Count(more, "more node")
	}
	if forPending := len(raise.Scaler.Settled()) - len(s.settled); forPending > 0 {
		nodes += fmt.Sprintf(", %d of them for pods that are Pending already", forPending)
	}
	fix.Effects = []string{"The pools launch " + nodes + "."}
	fix.Cost = s.sim.Catalog().CostIfTyped(autoscale.NodesOf(after), autoscale.NodesOf(before))
	if fix.Cost != nil {
		fix.Effects = append(fix.Effects, fix.Cost.Message, fix.Cost.Source)
	}
	finished := finishFix(fix, d)
	if raise.Before == nil {
		finished.Manifest = "" // a group's limit is in no object
	}
	return finished, d.Err
}

// helpedSentence says how many of the pods that were Pending at a limit get a node with a higher one.
func helpedSentence(placed, pods int) string {
	if placed < pods {
		return fmt.Sprintf("Of the %d Pending pods, %d then %s a node.", pods, placed, phrase.Agree(placed, "gets", "get"))
	}
	several := fmt.Sprintf("The %d Pending pods then get a node.", pods)
	return phrase.Agree(pods, "The Pending pod then gets a node.", several)
}

// failedNodesNotes say that the failed nodes of some pools still count against their limits.
func (r *request) failedNodesNotes(failed []string, podsByPool map[string][]*v1.Pod) []string {
	var pools []string
	for _, name := range failed {
		if node := r.sim.Node(name); node != nil && podsByPool[cluster.PoolOf(node)] != nil {
			pools = append(pools, cluster.PoolOf(node))
		}
	}
	if len(pools) == 0 {
		return nil
	}
	pools = slices.Compact(slices.Sorted(slices.Values(pools)))
	return []string{"The failed nodes of " + poolsNamed(pools) + " count against " +
		phrase.Agree(len(pools), "its", "their") + " limits until they are deleted."}
}
