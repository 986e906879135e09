package tracer

import (
	"context"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedlab/schedlab/backend/trace"
)

// The hooks in this file run inside SchedulePod, so the current cycle's record is theirs.

func (p *profile) RunPreFilterPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod) (*fwk.PreFilterResult, *fwk.Status, sets.Set[string]) {
	r, start := p.tracer.cycle.Load(), time.Now()
	result, status, narrowers := p.Framework.RunPreFilterPlugins(ctx, state, pod)
	skipped := state.GetSkipFilterPlugins()
	r.step("PreFilter", namesOf(p.plugins.PreFilter, skipped), status, start)
	r.PreFilter.Skipped = sets.List(skipped)
	if !result.AllNodes() {
		r.PreFilter.NarrowedBy, r.PreFilter.NarrowedTo = sets.List(narrowers), sets.List(result.NodeNames)
	}
	if status.IsRejected() {
		r.PreFilter.Rejection = findingOf(status.Plugin(), status)
		r.PreFilter.Rejection.Early = true
		if status.Plugin() == "" {
			r.PreFilter.Rejection.Plugin = strings.Join(r.PreFilter.NarrowedBy, ", ")
		}
	} else if status.IsSuccess() {
		r.filterStart = time.Now()
	}
	return result, status, narrowers
}

func (p *profile) GetNodeHint(ctx context.Context, pod *v1.Pod, signature fwk.PodSignature, state fwk.CycleState, cycle int64) string {
	hint := p.Framework.GetNodeHint(ctx, pod, signature, state, cycle)
	p.tracer.cycle.Load().hint = hint
	return hint
}

// RunFilterPluginsWithNominatedPods is called from many goroutines, and twice for a nominated node that fails.
func (p *profile) RunFilterPluginsWithNominatedPods(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	status := p.Framework.RunFilterPluginsWithNominatedPods(ctx, state, pod, node)
	// Once enough nodes are found the context is cancelled, and device allocation gives up with a rejection.
	interrupted := !status.IsSuccess() && ctx.Err() != nil && strings.Contains(status.Message(), "asked by caller to stop")
	r := p.tracer.cycle.Load()
	r.mu.Lock()
	r.filtered = append(r.filtered, filtered{node: node, status: status, interrupted: interrupted})
	r.mu.Unlock()
	return status
}

func (p *profile) RunPreScorePlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes []fwk.NodeInfo) *fwk.Status {
	r := p.tracer.cycle.Load()
	r.endFilter(nil)
	start := time.Now()
	status := p.Framework.RunPreScorePlugins(ctx, state, pod, nodes)
	r.step("PreScore", namesOf(p.plugins.PreScore, state.GetSkipScorePlugins()), status, start)
	return status
}

// RunScorePlugins copies the scores at once: the scheduler appends to them and reorders them in place.
func (p *profile) RunScorePlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes []fwk.NodeInfo) ([]fwk.NodePluginScores, *fwk.Status) {
	r, start := p.tracer.cycle.Load(), time.Now()
	scores, status := p.Framework.RunScorePlugins(ctx, state, pod, nodes)
	r.step("Score", namesOf(p.plugins.Score, state.GetSkipScorePlugins()), status, start)
	if !status.IsSuccess() || len(scores) == 0 {
		return scores, status
	}
	s := &trace.Scoring{Nodes: make([]string, len(scores)), Skipped: sets.List(state.GetSkipScorePlugins())}
	sorted := byName(p, scores, func(node *fwk.NodePluginScores) string { return node.Name })
	for i, node := range sorted {
		s.Nodes[i] = node.Name
	}
	for c, first := range scores[0].Scores {
		column := newColumn(first.Name, p.weights[first.Name], len(scores))
		for i, node := range sorted {
			column.Raw[i], column.Normalized[i] = node.RawScores[c].Score, node.Scores[c].Score/column.Weight
		}
		s.Columns = append(s.Columns, column)
	}
	r.Scoring = s
	return scores, status
}

func newColumn(plugin string, weight int64, nodes int) trace.ScoreColumn {
	return trace.ScoreColumn{Plugin: plugin, Weight: weight, Raw: make([]int64, nodes), Normalized: make([]int64, nodes)}
}
