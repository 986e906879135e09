package compat

import (
	"slices"
	"strings"

	extenderv1 "k8s.io/kube-scheduler/extender/v1"

	"github.com/schedlab/schedlab/backend/trace"
)

// extenderResult rebuilds an extender's answer from what the scheduler made of it. Nodes are given by name, whichever way it gave them.
func extenderResult(a *trace.Attempt, call trace.ExtenderCall, kept map[string]bool) any {
	switch call.Verb {
	case "filter":
		return filterResult(a, call, kept)
	case "prioritize":
		priorities := extenderv1.HostPriorityList{}
		for i := 0; a.Scoring != nil && i < len(a.Scoring.Nodes); i++ {
			for _, c := range a.Scoring.Columns {
				if c.Plugin == call.Extender && kept[a.Scoring.Nodes[i]] {
					priorities = append(priorities, extenderv1.HostPriority{Host: a.Scoring.Nodes[i], Score: c.Normalized[i] * c.Weight})
				}
			}
		}
		slices.SortFunc(priorities, func(x, y extenderv1.HostPriority) int { return strings.Compare(x.Host, y.Host) })
		return priorities
	case "preempt":
		result := extenderv1.ExtenderPreemptionResult{NodeNameToMetaVictims: map[string]*extenderv1.MetaVictims{}}
		for _, c := range a.Preemption.Candidates {
			victims := &extenderv1.MetaVictims{NumPDBViolations: int64(c.BudgetViolations)}
			for _, victim := range c.Victims {
				victims.Pods = append(victims.Pods, &extenderv1.MetaPod{UID: victim.UID})
			}
			if len(victims.Pods) > 0 && kept[c.Node] && call.Error == "" {
				result.NodeNameToMetaVictims[c.Node] = victims
			}
		}
		return result
	default:
		return extenderv1.ExtenderBindingResult{Error: call.Error}
	}
}

func filterResult(a *trace.Attempt, call trace.ExtenderCall, kept map[string]bool) extenderv1.ExtenderFilterResult {
	result := extenderv1.ExtenderFilterResult{FailedNodes: extenderv1.FailedNodesMap{}, FailedAndUnresolvableNodes: extenderv1.FailedNodesMap{}, Error: call.Error}
	if call.Error != "" {
		return result
	}
	turn := func(name string) int {
		return slices.IndexFunc(a.Extenders, func(other trace.ExtenderCall) bool { return other.Extender == name })
	}
	passed := []string{}
	for _, node := range a.Nodes {
		switch r := node.Rejection; {
		case !kept[node.Name]:
		case node.Passed(), r != nil && turn(r.Plugin) > turn(call.Extender):
			passed = append(passed, node.Name)
		case r != nil && r.Plugin == call.Extender && r.Unresolvable:
			result.FailedAndUnresolvableNodes[node.Name] = strings.Join(r.Reasons, ", ")
		case r != nil && r.Plugin == call.Extender:
			result.FailedNodes[node.Name] = strings.Join(r.Reasons, ", ")
		}
	}
	result.NodeNames = &passed
	return result
}
