// Package compat speaks kube-scheduler-simulator's formats: its pod annotations, export files, watch and configuration.
package compat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schedlab/schedlab/backend/trace"
)

// byPlugin and byNode are the shapes of the simulator's results.
type (
	byPlugin map[string]string
	byNode   map[string]byPlugin
)

const success = "success"

// stages returns the value of each key, without its prefix, for an attempt and those of its nodes that are kept.
// The scheduler says which plugin objected, and the others' results follow from their order.
func stages(a *trace.Attempt, kept map[string]bool) map[string]any {
	preFilter, narrowed, preScore := resultsOf(a, "PreFilter"), map[string][]string{}, resultsOf(a, "PreScore")
	for _, plugin := range a.PreFilter.Skipped {
		preFilter[plugin] = ""
	}
	for _, plugin := range a.PreFilter.NarrowedBy {
		narrowed[plugin] = a.PreFilter.NarrowedTo
	}
	if a.Scoring != nil {
		for _, plugin := range a.Scoring.Skipped {
			preScore[plugin] = ""
		}
	}
	permit, timeouts := resultsOf(a, "Permit"), byPlugin{}
	for plugin := range permit {
		timeouts[plugin] = "0s"
	}
	for _, wait := range a.Waits {
		permit[wait.Plugin], timeouts[wait.Plugin] = "wait", wait.Timeout.String()
	}
	raw, weighted := scores(a, kept)
	all := map[string]any{
		"prefilter-result-status": preFilter, "prefilter-result": narrowed, "filter-result": filters(a, kept), "postfilter-result": postFilter(a, kept),
		"prescore-result": preScore, "score-result": raw, "finalscore-result": weighted, "reserve-result": resultsOf(a, "Reserve"),
		"permit-result": permit, "permit-result-timeout": timeouts, "prebind-result": resultsOf(a, "PreBind"), "bind-result": resultsOf(a, "Bind"),
	}
	for _, call := range a.Extenders {
		key := "extender-" + call.Verb + "-result"
		if all[key] == nil {
			all[key] = map[string]any{}
		}
		all[key].(map[string]any)[call.Extender] = extenderResult(a, call, kept)
	}
	return all
}

// resultsOf goes up to the plugin that objected. An error names that only in its text.
func resultsOf(a *trace.Attempt, point string) byPlugin {
	results := byPlugin{}
	for _, step := range a.Steps {
		if step.Point != point {
			continue
		}
		for _, plugin := range step.Plugins {
			if step.Code != "Success" && step.Code != "Wait" && (plugin == step.Plugin || step.Plugin == "" && strings.Contains(step.Message, strconv.Quote(plugin))) {
				results[plugin] = step.Message
				break
			}
			results[plugin] = success
		}
	}
	return results
}

func filters(a *trace.Attempt, kept map[string]bool) byNode {
	results := byNode{}
	for _, node := range a.Nodes {
		if !kept[node.Name] || node.Interrupted || node.Rejection != nil && node.Rejection.Early {
			continue
		}
		results[node.Name] = byPlugin{}
		for _, plugin := range a.Filters {
			if node.Rejection != nil && node.Rejection.Plugin == plugin {
				results[node.Name][plugin] = strings.Join(node.Rejection.Reasons, ", ")
				break
			} else if !slices.Contains(a.PreFilter.Skipped, plugin) {
				results[node.Name][plugin] = "passed"
			}
		}
	}
	return results
}

func postFilter(a *trace.Attempt, kept map[string]bool) byNode {
	results := byNode{}
	if len(resultsOf(a, "PostFilter")) == 0 {
		return results
	}
	for node := range filters(a, kept) {
		results[node] = byPlugin{}
	}
	if a.Preemption != nil && a.Preemption.Node != "" {
		results[a.Preemption.Node] = byPlugin{"DefaultPreemption": "preemption victim"}
	}
	return results
}

// scores leaves out those of extenders, which have a key of their own.
func scores(a *trace.Attempt, kept map[string]bool) (raw, weighted byNode) {
	raw, weighted = byNode{}, byNode{}
	for i := 0; a.Scoring != nil && i < len(a.Scoring.Nodes); i++ {
		node := a.Scoring.Nodes[i]
		if !kept[node] {
			continue
		}
		raw[node], weighted[node] = byPlugin{}, byPlugin{}
		for _, c := range a.Scoring.Columns {
			if !slices.ContainsFunc(a.Extenders, func(call trace.ExtenderCall) bool { return call.Extender == c.Plugin }) {
				raw[node][c.Plugin], weighted[node][c.Plugin] = strconv.FormatInt(c.Raw[i], 10), strconv.FormatInt(c.Normalized[i]*c.Weight, 10)
			}
		}
	}
	return raw, weighted
}
