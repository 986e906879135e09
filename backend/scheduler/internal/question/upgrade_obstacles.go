package question

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/budget"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

const (
	causeDoNotDisrupt = "do-not-disrupt"
	// maxObstaclePods is how many pods an obstacle lists.
	maxObstaclePods = 20
)

// obstacleGroup is one reason for which an upgrade sticks, with all the nodes at which it does.
type obstacleGroup struct {
	whatif.UpgradeObstacle
	// first is the obstacle at the first of the nodes, and all has those at every node.
	first operation.Obstacle
	all   []operation.Obstacle
	// forced is what has become of the pods of a Protected obstacle, and takesDown whether a service went down with them.
	forced    []operation.PodResult
	takesDown bool

	fixes     []whatif.Fix
	wasTested bool
	// surgeHelps means that the first node would not stick if its whole batch were surge.
	surgeHelps bool
	// limitedPool is the growing pool at whose limit limitedPod is Pending, or "".
	limitedPool string
	limitedPod  *v1.Pod
}

// isUntested reports whether the group still needs its search for fixes.
func (g *obstacleGroup) isUntested() bool { return !g.wasTested && needsTrials(g.first) }

// needsAction reports whether the obstacle stays until the user does something.
func (g *obstacleGroup) needsAction() bool { return g.Cause != string(budget.WaitsForOperator) }

func needsTrials(o operation.Obstacle) bool {
	return o.Kind == operation.Budget || o.Kind == operation.NoPlace
}

// groupOf returns the group of an obstacle of the batch. It makes one if the obstacle is the first of its reason.
func (u *upgrade) groupOf(o operation.Obstacle, batch operation.BatchResult) *obstacleGroup {
	g := u.byKey[o.ObstacleKey]
	if g == nil {
		g = &obstacleGroup{first: o}
		g.Cause, g.Headline, g.Why = u.whyStuck(o)
		g.Why = phrase.Sentences(g.Why, newcomersSentence(o, batch))
		if o.Kind == operation.NoPlace {
			u.noteLimit(g, o.Pods[0])
		}
		u.byKey[o.ObstacleKey] = g
	}
	return g
}

// untestedGroups returns the groups that the batch is the first to meet, and whose fixes need trials.
func (u *upgrade) untestedGroups(batch operation.BatchResult) []*obstacleGroup {
	var fresh []*obstacleGroup
	for _, o := range batch.Obstacles {
		if g := u.groupOf(o, batch); len(g.all) == 0 && g.isUntested() && !slices.Contains(fresh, g) {
			fresh = append(fresh, g)
		}
	}
	return fresh
}

// newcomersSentence names the pods that have taken the room which the obstacle's pods lack. It may be empty.
func newcomersSentence(o operation.Obstacle, batch operation.BatchResult) string {
	if o.Kind != operation.NoPlace || len(batch.Newcomers) == 0 {
		return ""
	}
	return "Room on the new node went to " + listNames(batch.Newcomers) + ", which had no node before."
}

// add notes one more node at which the upgrade sticks for the group's reason.
func (g *obstacleGroup) add(u *upgrade, o operation.Obstacle, batch operation.BatchResult) {
	stuck := whatif.StuckNode{Node: o.Node, Cause: g.Cause, Why: g.Why}
	if len(g.all) == 0 {
		u.groups = append(u.groups, g)
		if u.growing == nil {
			u.found(o.Node + ": " + g.Headline)
		}
	} else {
		stuck.Cause, _, stuck.Why = u.whyStuck(o)
	}
	stuck.Obstacle = slices.Index(u.groups, g) + 1
	u.result.Stuck = append(u.result.Stuck, stuck)
	g.all = append(g.all, o)
	g.Nodes = append(g.Nodes, o.Node)
	for _, pod := range operation.PodsOf(o.Pods) {
		now := operation.ResultOf(u.sim, pod)
		if o.Kind == operation.Protected {
			g.forced = append(g.forced, now)
		}
		isListed := slices.ContainsFunc(g.Pods, func(listed whatif.PodOutcome) bool { return listed.Pod == sim.Key(pod) })
		if !isListed && len(g.Pods) < maxObstaclePods {
			outcome := u.namePod(pod)
			outcome.From = o.Node
			outcome.Tried = now.Record != nil
			g.Pods = append(g.Pods, outcome)
		}
	}
	g.takesDown = g.takesDown || slices.ContainsFunc(batch.Result.Workloads, func(w operation.WorkloadImpact) bool {
		return w.Key() == o.Subject && w.Surviving == 0
	})
}

// whyStuck returns the code of an obstacle, its headline, and the whole explanation.
func (u *upgrade) whyStuck(o operation.Obstacle) (cause, headline, why string) {
	switch o.Kind {
	case operation.Protected:
		holder := "The node"
		if len(o.Pods) > 0 {
			holder = "Pod " + sim.Key(o.Pods[0].Pod)
		}
		cause = causeDoNotDisrupt
		why = fmt.Sprintf("%s has the annotation %s, so Karpenter does not replace the node.", holder, o.Annotation)
		headline = phrase.Headline(why)
		if len(o.Pods) > 0 && u.passesOnAnnotation(o.Pods[0].Pod, o.Annotation) {
			why += " Its replacement has the annotation too, so the upgrade may stick again where that lands."
		}
	case operation.NeverTerminates:
		cause, why = causeStuckTerminating, u.whyTerminating(o.Pods[0].Pod)
	case operation.Budget:
		cause, headline = u.causeOf(o.Pods[0])
		why = u.why(o.Pods[0])
	case operation.NoPlace:
		cause, headline = u.causeOf(o.Pods[0])
		lead := sim.Key(o.Pods[0].Pod) + " does not run again once the node has been replaced."
		headline = phrase.Headline(o.Pods[0].Pod.Name + " has no place to run. " + headline)
		why = phrase.Sentences(lead, u.whyNoNewNode(o.Pods[0]), u.why(o.Pods[0]))
	}
	return cause, cmp.Or(headline, phrase.Headline(why)), why
}

// passesOnAnnotation reports whether a pod's replacement on another node would get the annotation from its template.
func (u *upgrade) passesOnAnnotation(pod *v1.Pod, key string) bool {
	workload := u.sim.WorkloadOf(pod)
	return workload != nil && workload.Template != nil && workload.Template.Annotations[key] != "" &&
		!sim.IsDaemonOrMirrorPod(pod) && !isOfJob(pod)
}

// putActionsFirst moves the groups that only wait for an operator to the end.
func (u *upgrade) putActionsFirst() {
	met := u.groups
	waiting := lists.Filter(met, func(g *obstacleGroup) bool { return !g.needsAction() })
	u.groups = append(lists.Filter(met, (*obstacleGroup).needsAction), waiting...)
	for i, stuck := range u.result.Stuck {
		u.result.Stuck[i].Obstacle = slices.Index(u.groups, met[stuck.Obstacle-1]) + 1
	}
}

// likeOldNodes returns what rewrites a fix that copies a new node, so that it names the node that the user has.
func (u *upgrade) likeOldNodes() *strings.Replacer {
	var pairs []string
	for _, batch := range u.run.Done {
		for i, added := range batch.Added {
			pairs = append(pairs, "like "+added.Names[0], "like "+batch.Nodes[i])
		}
	}
	return strings.NewReplacer(pairs...)
}

// listObstacles puts the groups into the answer, and numbers their fixes. Groups may share a fix. It may be called
// again when a group has more fixes.
func (u *upgrade) listObstacles(trials []surgeTrial) error {
	result := u.result
	result.Obstacles = nil
	result.Fixes = nil
	u.putActionsFirst()
	likeOld := u.likeOldNodes()
	for _, g := range u.groups {
		g.Fixes = nil
		fixes, err := u.fixesWithoutTrials(g)
		if err != nil {
			return err
		}
		for _, fix := range slices.Concat(u.moreSurgeFixes(g, trials), g.fixes, fixes) {
			fix.Title, fix.Commands = likeOld.Replace(fix.Title), likeOld.Replace(fix.Commands)
			i := slices.IndexFunc(result.Fixes, func(other whatif.Fix) bool {
				return other.Title == fix.Title && other.Commands == fix.Commands
			})
			if i < 0 {
				i = len(result.Fixes)
				result.Fixes = append(result.Fixes, fix)
			}
			g.Fixes = append(g.Fixes, i+1)
		}
		result.Obstacles = append(result.Obstacles, g.UpgradeObstacle)
	}
	return nil
}
