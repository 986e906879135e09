package question

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file has the part of a check that is about autoscalers: the pods that only wait for a node, and changes to
// pools.

// withChangedPools returns the request with the pools as the change leaves them.
func (r *request) withChangedPools() (*request, error) {
	change := r.task.Change.Pools
	if change == nil {
		return r, nil
	}
	pools, refused := autoscale.ParseNodePools(change.NodePools)
	for _, err := range refused {
		if !slices.Contains(r.poolNotes, poolNote(err)) {
			return nil, problem.Invalid("%v", err)
		}
	}
	changed := *r
	changed.pools = r.pools.WithPools(pools, change.NodeClasses)
	return &changed, nil
}

// lacksNodes reports whether any fault has a pod that a new node might help.
func (c *changeCheck) lacksNodes() bool {
	return slices.ContainsFunc(c.faults, func(seen *seenFault) bool {
		return slices.ContainsFunc(seen.Pods, func(pod operation.PodResult) bool {
			return pod.Reason == operation.Unschedulable || pod.Reason == operation.BlockedByBudget
		})
	})
}

// whileGrowing returns a check that has found nothing yet, and plays the change while the pools grow.
func (c *changeCheck) whileGrowing() *changeCheck {
	c.restart(c.task.Seed)
	var lostZones []string
	for _, stage := range c.task.Change.Stages {
		var failing []string
		for _, step := range stage.Operations {
			if step.Verb == whatif.VerbFail {
				failing = append(failing, step.Nodes...)
			}
		}
		lostZones = append(lostZones, c.zonesLostWith(failing, "")...)
	}
	g := &changeCheck{request: c.growingWith(losing(lostZones...)), seeds: c.seeds}
	g.baseline = c.sim.Savepoint()
	g.pendingBefore = c.sim.PendingPods()
	return g
}

// waitingFindings returns a finding for each fault on today's nodes that the growing check does not have. The simulator
// must be as the shown play has left it. A preemption stays a fault, since it happens before any node can come.
func (c *changeCheck) waitingFindings(today []*seenFault) []whatif.Finding {
	var findings []whatif.Finding
	for _, fault := range today {
		isPreemption := fault.Code == whatif.CodePreemption
		if slices.ContainsFunc(c.faults, func(seen *seenFault) bool {
			return seen.Subject == fault.Subject && (seen.Code == whatif.CodePreemption) == isPreemption
		}) {
			continue
		}
		finding := fault.finding
		for i := range finding.Evidence.Pods {
			finding.Evidence.Pods[i].Tried = false
		}
		if !isPreemption {
			own := lists.Filter(c.growing.Launches(), func(l autoscale.Launch) bool {
				isOwn := func(pod *v1.Pod) bool { return operation.SubjectOfPod(c.sim, pod) == fault.Subject }
				return slices.ContainsFunc(c.sim.PodsOn(l.Node.Name), isOwn)
			})
			finding.Why = phrase.Sentences(launchSentences(own), "On today's nodes alone: "+finding.Message, finding.Why)
			finding.Message = finding.Workload + " waits for " + phrase.Agree(max(len(own), 1), "a new node.", "new nodes.")
			finding.Code = whatif.CodeWaitsForNode
			finding.OtherCodes = nil
			finding.Severity = whatif.SeverityLow
			finding.WaitsForNode = true
		}
		findings = append(findings, finding)
	}
	return findings
}

// grownCheck sums up the growth of the play that has just ended.
func (c *changeCheck) grownCheck(result operation.ChangeResult) *whatif.Grown {
	if len(c.growing.Launches()) == 0 {
		return nil
	}
	var pods []operation.PodResult
	faults := result.Faults(c.sim)
	for _, fault := range faults {
		pods = append(pods, fault.Pods...)
	}
	outcome := ""
	if !c.growing.IsKnown() {
		outcome = "The change makes nothing worse."
		if len(faults) > 0 {
			outcome = "The change still has " + phrase.Count(len(faults), "finding") + "."
		}
	}
	return c.grown(outcome, "", pods)
}

// limitFix returns the higher limit with which a fault is gone, or nil.
func (c *changeCheck) limitFix(seen *seenFault) (*whatif.Fix, error) {
	if seen.limitedPool == "" {
		return nil, nil
	}
	trial := *c
	trial.request = new(*c.request)
	var pods []*v1.Pod
	raise := c.growing.RaiseLimitsSparingly(seen.limitedPool, func(scaler *autoscale.Scaler) bool {
		trial.growing = scaler
		options := trial.restart(seen.seeds[len(seen.seeds)-1])
		result, err := operation.PlayChange(c.sim, operation.Play{Change: c.task.Change}, options)
		pods = c.sim.PodsOfWorkload(seen.WorkloadUID)
		isSame := func(fault operation.Fault) bool { return fault.FaultKey == seen.FaultKey }
		return err == nil && !slices.ContainsFunc(result.Faults(c.sim), isSame)
	})
	if raise == nil {
		return nil, nil
	}
	return c.raiseFix(raise, raise.Scaler.Launches(), pods)
}

// costOfNodes returns the cost of the nodes that have come and gone in a play, or nil if there are none.
func (r *request) costOfNodes(result operation.ChangeResult) *autoscaling.Cost {
	var added, removed []*v1.Node
	for _, name := range slices.Sorted(maps.Keys(result.Nodes)) {
		if node := result.Nodes[name]; node.Before == nil {
			added = append(added, node.After)
		} else if node.After == nil {
			removed = append(removed, node.Before)
		}
	}
	return r.sim.Catalog().CostIfTyped(added, removed)
}

// strandedFindings returns a finding for each workload whose pods get no node from the changed pools, once their
// present nodes are replaced. Present has the pools from before the change.
func (c *changeCheck) strandedFindings(present *autoscale.Scaler) ([]whatif.Finding, error) {
	if c.task.Change.Pools == nil {
		return nil, nil
	}
	c.progress("Replacing the nodes of the changed pools", 0, 0)
	if _, err := operation.PlayChange(c.sim, operation.Play{Change: c.task.Change}, c.restart(c.task.Seed)); err != nil {
		return nil, err
	}
	var findings []whatif.Finding
	counts := map[operation.Subject]int{}
	all := present.With(func(*autoscale.Settings) {}).StrandedUnder(c.newScaler(nil), c.task.Seed)
	for _, stranded := range all {
		counts[operation.SubjectOfPod(c.sim, stranded.Pod)]++
	}
	for _, stranded := range all {
		subject := operation.SubjectOfPod(c.sim, stranded.Pod)
		if counts[subject] == 0 {
			continue
		}
		edit := &whatif.Operation{Place: c.task.Change.Pools.Places[stranded.Pool]}
		finding := newFinding(whatif.CodeNewPending, subject, edit)
		finding.Message = fmt.Sprintf("%s has no place for %s once the nodes of pool %s are replaced.",
			subject, phrase.Count(counts[subject], "pod"), stranded.Pool)
		unhelped := c.appendUnhelped(nil, stranded.Pod, stranded.Refusals)[0]
		finding.Cause, finding.Why = unhelped.Cause, unhelped.Why
		finding.Evidence.Pods = []whatif.PodOutcome{{
			Pod: sim.Key(stranded.Pod), Workload: unhelped.Workload, From: stranded.Pod.Spec.NodeName,
			Cause: unhelped.Cause, Headline: phrase.Headline(unhelped.Why), Why: unhelped.Why,
		}}
		if pool := stranded.PoolWithoutKnownTypes(); pool != "" {
			finding = asNotJudged(finding, noKnownTypeSentence(pool))
		}
		findings = append(findings, finding)
		delete(counts, subject)
	}
	slices.SortStableFunc(findings, func(a, b whatif.Finding) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Workload, b.Workload))
	})
	return findings, nil
}

// driftNotes say how many nodes Karpenter replaces because of the change to its pools.
func (c *changeCheck) driftNotes(present *autoscale.Scaler) []string {
	if c.task.Change.Pools == nil {
		return nil
	}
	c.restart(c.task.Seed)
	drifted := present.DriftedUnder(c.pools)
	if len(drifted) == 0 {
		return nil
	}
	return []string{"The change makes " + phrase.Count(len(drifted), "node") + " drift, so Karpenter replaces " +
		phrase.List(drifted) + "."}
}
