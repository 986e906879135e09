package tracer

import (
	"fmt"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"
	fwk "k8s.io/kube-scheduler/framework"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// extender records the calls to one scheduler extender. The scheduler calls Filter and Prioritize
// on every extender, also on one that lacks the verb and makes no request.
type extender struct {
	fwk.Extender
	tracer *Tracer
}

// called adds the call to the attempt and, if it succeeded, lets keep store its result under the lock.
func (e *extender) called(r *record, verb string, start time.Time, err error, keep func() (result string)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	call := trace.ExtenderCall{Extender: e.Name(), Verb: verb}
	if err != nil {
		call.Error = err.Error()
	} else {
		call.Result = keep()
	}
	r.Extenders = append(r.Extenders, call)
	r.Clock.Extenders = append(r.Clock.Extenders, time.Since(start))
}

func (e *extender) Filter(pod *v1.Pod, nodes []fwk.NodeInfo) ([]fwk.NodeInfo, extenderv1.FailedNodesMap, extenderv1.FailedNodesMap, error) {
	r, start := e.tracer.cycle.Load(), time.Now()
	passed, failed, unresolvable, err := e.Extender.Filter(pod, nodes)
	if !e.IsFilter() {
		return passed, failed, unresolvable, err
	}
	e.called(r, "filter", start, err, func() string {
		if r.byExtender == nil {
			r.byExtender = map[string]*trace.Finding{}
		}
		for _, node := range nodes {
			name := node.Node().Name
			reason, hopeless := unresolvable[name]
			if !hopeless {
				reason = failed[name]
			}
			r.byExtender[name] = &trace.Finding{Plugin: e.Name(), Reasons: []string{reason}, Unresolvable: hopeless}
		}
		for _, node := range passed {
			delete(r.byExtender, node.Node().Name)
		}
		return fmt.Sprintf("%d of %s passed", len(passed), phrase.Count(len(nodes), "node"))
	})
	return passed, failed, unresolvable, err
}

func (e *extender) Prioritize(pod *v1.Pod, nodes []fwk.NodeInfo) (*extenderv1.HostPriorityList, int64, error) {
	r, start := e.tracer.cycle.Load(), time.Now()
	priorities, weight, err := e.Extender.Prioritize(pod, nodes)
	if !e.IsPrioritizer() {
		return priorities, weight, err
	}
	e.called(r, "prioritize", start, err, func() string {
		given := map[string]int64{}
		for _, host := range *priorities {
			given[host.Host] += host.Score
		}
		column := newColumn(e.Name(), weight, len(r.Scoring.Nodes))
		for i, name := range r.Scoring.Nodes {
			column.Raw[i], column.Normalized[i] = given[name], given[name]*(fwk.MaxScore/extenderv1.MaxExtenderPriority)
		}
		r.Scoring.Columns = append(r.Scoring.Columns, column)
		return fmt.Sprintf("it scored %s, with weight %d", phrase.Count(len(given), "node"), weight)
	})
	return priorities, weight, err
}

func (e *extender) ProcessPreemption(pod *v1.Pod, proposed map[string]*extenderv1.Victims, nodes fwk.NodeInfoLister) (map[string]*extenderv1.Victims, error) {
	r, start := e.tracer.cycle.Load(), time.Now()
	accepted, err := e.Extender.ProcessPreemption(pod, proposed, nodes)
	if r == nil || r.Preemption == nil {
		return accepted, err
	}
	e.called(r, "preempt", start, err, func() string {
		for i := range r.Preemption.Candidates {
			c := &r.Preemption.Candidates[i]
			switch answer := accepted[c.Node]; {
			case proposed[c.Node] == nil:
			case answer == nil:
				c.Victims, c.Obstacle = nil, &trace.Finding{Plugin: e.Name(), Reasons: []string{"the extender refused this preemption"}}
			case !slices.EqualFunc(answer.Pods, c.Victims, func(p *v1.Pod, v trace.Victim) bool { return string(p.UID) == v.UID }):
				c.Victims, c.BudgetViolations = victimsOf(answer.Pods, nil), int(answer.NumPDBViolations)
			}
		}
		return fmt.Sprintf("it accepted the victims on %d of %s", len(accepted), phrase.Count(len(proposed), "node"))
	})
	return accepted, err
}

func (e *extender) Bind(binding *v1.Binding) error {
	r, start := e.tracer.find(binding.UID), time.Now()
	err := e.Extender.Bind(binding)
	if r != nil {
		e.called(r, "bind", start, err, func() string { return "it bound the pod to " + binding.Target.Name })
	}
	return err
}
