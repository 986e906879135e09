package question

import (
	"cmp"
	"encoding/json"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/audit"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file finds the findings of an audit that a change adds.

// reach is the workloads whose findings a change may alter, beyond those that it names.
type reach struct {
	// everywhere is where the change has something that bears on all namespaces, or nil.
	everywhere *whatif.Place
	// namespaces has, by namespace, where the change has something that bears on all of its workloads.
	namespaces map[string]whatif.Place
	hasNodes   bool
}

func reachOf(change whatif.Change) reach {
	r := reach{everywhere: change.Config, namespaces: map[string]whatif.Place{}}
	for _, stage := range change.Stages {
		for _, step := range stage.Operations {
			var object metav1.PartialObjectMetadata
			if step.Verb == whatif.VerbKeep || json.Unmarshal(step.Object, &object) != nil {
				continue // an action has no object
			}
			switch object.Kind {
			case "Node", "PriorityClass", "RuntimeClass", "StorageClass":
				r.everywhere = cmp.Or(r.everywhere, &step.Place)
				r.hasNodes = r.hasNodes || object.Kind == "Node"
			case "ResourceQuota", "LimitRange", "PodDisruptionBudget", "HorizontalPodAutoscaler":
				r.namespaces[object.Namespace] = cmp.Or(r.namespaces[object.Namespace], step.Place)
			case "Namespace":
				r.namespaces[object.Name] = cmp.Or(r.namespaces[object.Name], step.Place)
			}
		}
	}
	return r
}

// warnings returns the findings that the cluster has after the change under every seed, and did not have before. It
// leaves out those of low severity, and those about a workload for which the change has a fault.
func (c *changeCheck) warnings() ([]whatif.Finding, error) {
	scope := reachOf(c.task.Change)
	var added []*audit.Finding
	var named []*operation.Rollout
	for i, seed := range c.seeds {
		result, err := operation.PlayChange(c.sim, operation.Play{Change: c.task.Change}, c.restart(seed))
		if err != nil {
			return nil, err
		}
		named = result.Rollouts
		if i > 0 {
			isStill := whatif.AmongFindings(plainFindings(c.auditAgain(added, scope, named, seed)))
			added = slices.DeleteFunc(added, func(f *audit.Finding) bool { return !isStill(f.Finding) })
		} else if added = c.withoutNoise(c.audit(c.workloadsIn(scope, named), scope, seed)); len(added) > 0 {
			wasKnown := whatif.AmongFindings(c.findingsBefore(added, scope, named))
			added = slices.DeleteFunc(added, func(f *audit.Finding) bool { return wasKnown(f.Finding) })
		}
		if len(added) == 0 {
			return nil, nil
		}
	}
	return lists.Map(added, func(f *audit.Finding) whatif.Finding { return asWarning(f, scope, named) }), nil
}

func (c *changeCheck) withoutNoise(findings []*audit.Finding) []*audit.Finding {
	return slices.DeleteFunc(findings, func(f *audit.Finding) bool {
		return f.Severity == whatif.SeverityLow || slices.ContainsFunc(c.faults, func(seen *seenFault) bool {
			return seen.finding.Namespace == f.Namespace && seen.finding.Workload == f.Workload
		})
	})
}

// findingsBefore returns what the workloads of some findings have without the change.
func (c *changeCheck) findingsBefore(of []*audit.Finding, scope reach, named []*operation.Rollout) []whatif.Finding {
	if c.task.Change.Config != nil {
		return c.task.Audit.Known // this engine runs with the new configuration
	}
	c.restart(c.task.Seed)
	return plainFindings(c.auditAgain(of, scope, named, c.task.Seed))
}

// workloadsIn returns the workloads that the change alters or reaches, as the simulator has them now.
func (c *changeCheck) workloadsIn(scope reach, named []*operation.Rollout) []*audit.Workload {
	var pods []*v1.Pod
	isReached := func(namespace string) bool {
		_, isNamed := scope.namespaces[namespace]
		return isNamed || scope.everywhere != nil
	}
	if scope.everywhere != nil || len(scope.namespaces) > 0 {
		pods = sim.Filter(c.sim.Pods(), func(pod *v1.Pod) bool { return isReached(pod.Namespace) })
	}
	for _, rollout := range named {
		if rollout.Operation.Verb == whatif.VerbWrite && !isReached(rollout.Subject.Namespace) {
			pods = append(pods, c.sim.PodsOfWorkload(rollout.UID)...)
		}
	}
	return audit.WorkloadsOf(c.sim, pods)
}

// auditAgain audits only the workloads that some findings are about.
func (c *changeCheck) auditAgain(
	of []*audit.Finding, scope reach, named []*operation.Rollout, seed int,
) []*audit.Finding {
	keys := sets.New(lists.Map(of, func(f *audit.Finding) string { return f.Namespace + "/" + f.Workload })...)
	workloads := slices.DeleteFunc(c.workloadsIn(scope, named), func(w *audit.Workload) bool { return !keys.Has(w.Key()) })
	scope.hasNodes = scope.hasNodes && slices.ContainsFunc(of, func(f *audit.Finding) bool {
		return f.Code == whatif.CodeZoneLossOutage
	})
	return c.audit(workloads, scope, seed)
}

// audit runs the checks on the simulator as it is now. It loses the zones only for a change to nodes.
func (c *changeCheck) audit(workloads []*audit.Workload, scope reach, seed int) []*audit.Finding {
	today := *c.request
	today.growing = nil
	auditor := today.newAuditor(seed)
	var losses []zoneLoss
	if zones := auditor.Zones(); scope.hasNodes && len(zones) > 1 {
		losses = lists.Map(zones, func(zone string) zoneLoss { return today.loseZone(auditor, zone, seed) })
		noteLosses(workloads, losses)
	}
	var findings []*audit.Finding
	for i, w := range workloads {
		c.progress("Looking for new risks", i, len(workloads))
		for _, stage := range []audit.Stage{audit.Placements, audit.Trials, audit.ZoneLosses} {
			findings = append(findings, auditor.CheckWorkload(stage, w)...)
		}
	}
	today.growFindings(findings, workloads, losses, seed)
	return audit.Ranked(findings)
}

// asWarning places a finding in the change. One that leaves a workload with no next pod gets a code that fails.
func asWarning(f *audit.Finding, scope reach, named []*operation.Rollout) whatif.Finding {
	finding := f.Finding
	place, isInNamespace := scope.namespaces[f.Namespace]
	i := slices.IndexFunc(named, func(rollout *operation.Rollout) bool {
		isIt := rollout.Subject.Namespace == f.Namespace && rollout.Subject.String() == f.Workload
		return isIt && rollout.Operation.Verb == whatif.VerbWrite
	})
	switch {
	case i >= 0:
		place = named[i].Operation.Place
	case !isInNamespace && scope.everywhere != nil:
		place = *scope.everywhere
	}
	finding.File = place.File
	finding.Line = place.Line
	finding.Message = "After the change: " + finding.Message
	if f.GetsNoPod != "" {
		finding.OtherCodes = append([]string{finding.Code}, finding.OtherCodes...)
		finding.Code = f.GetsNoPod
	}
	// The what-if and the attempts would be those of the cluster without the change.
	finding.Evidence.Question = nil
	for i := range finding.Evidence.Pods {
		finding.Evidence.Pods[i].Tried = false
	}
	return finding
}
