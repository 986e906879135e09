// Package question answers what-if questions on a simulator. Each question has a file, which adds it to the table of
// handlers, runs operations, and then writes the sentences of the answer.
package question

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// handler answers the questions of one topic.
type handler struct {
	// answer returns a result in which the topic's field is set.
	answer func(*request) (whatif.Result, error)
	// grow, if it is set, plays the question again while the pools grow. It adds that result to the outcome, unless it
	// would change nothing.
	grow func(*request, *whatif.Outcome) error
	// nominatedFirst is for a question that counts free room. It first places the pods that are nominated to a node, and
	// those that replace a pod which was Terminating.
	nominatedFirst bool
	// placesNoPods leaves out the notes on what the simulator cannot model when it places pods.
	placesNoPods bool
}

// handlers is the table of topics. The init function of each question's file adds its row.
var handlers = map[whatif.Topic]handler{}

// request is one question that is being answered.
type request struct {
	sim     *sim.Simulator
	task    whatif.Task
	handler handler
	*reporter

	// pools has the cluster's pools, and launches nothing itself. poolNotes say which NodePools it leaves out.
	pools     *autoscale.Scaler
	poolNotes []string
	// scalers are those that have been made from it, whose errors are the question's.
	scalers *[]*autoscale.Scaler
	// growing is set while the question is played with the pools growing. hasSettled means that it has launched nodes for
	// the pods that were Pending before.
	growing    *autoscale.Scaler
	hasSettled bool
	// fixesNeedNodes means that it has launched nodes while a fix was tested.
	fixesNeedNodes bool
}

// Answer resets the simulator and answers one question on it, with the traces of the pods that the answer names. For a
// question that makes no sense in this cluster, the error is a problem.Problems.
func Answer(s *sim.Simulator, task whatif.Task, progress func(whatif.Progress)) (*whatif.Outcome, error) {
	h, known := handlers[task.Topic]
	if !known {
		return nil, problem.Invalid("this engine cannot answer the question %q", task.Topic)
	}
	r := &request{sim: s, task: task, handler: h, reporter: &reporter{send: progress}}
	r.reset()
	r.findPools()
	var notes []string
	if !h.placesNoPods {
		notes = append(modelLimits(s), r.poolNotes...)
	}
	result, err := h.answer(r)
	if err != nil {
		return nil, err
	}
	if err := result.Answers(task.Topic); err != nil {
		return nil, err
	}
	result.AddNotes(notes...)
	result.Model = whatif.ModelVersion
	outcome := &whatif.Outcome{Result: result}
	if outcome.Trials, err = trialsOf(s); err != nil {
		return nil, err
	}
	if h.grow != nil && r.mayGrow() {
		if err := h.grow(r, outcome); err != nil {
			return nil, err
		}
	}
	return outcome, r.scalerErrors()
}

// reset puts the simulator into the state that the question starts from.
func (r *request) reset() {
	replacements := r.sim.Reset(sim.Source{
		Admission: r.task.Admission,
		Imported:  r.task.Imported,
		Prices:    r.task.Autoscaling.Prices,
	})
	if r.handler.nominatedFirst {
		nominated := sim.Filter(r.sim.PendingPods(), func(pod *v1.Pod) bool { return pod.Status.NominatedNodeName != "" })
		r.sim.ScheduleAll(slices.Concat(nominated, replacements), sim.PlaceOptions{Seed: r.task.Seed, NoPreemption: true})
	}
}

// placeOptions returns the options that a question starts from: its seed, the pods that are Pending now, and the
// autoscaler while the pools grow.
func (r *request) placeOptions() sim.PlaceOptions {
	options := sim.PlaceOptions{
		Seed:         r.task.Seed,
		OtherPending: r.sim.PendingPods(),
		TraceLimit:   r.task.TraceLimit,
		AlwaysTraced: r.task.AlwaysTraced,
	}
	if r.growing != nil {
		options.Autoscaler = r.growing
	}
	return options
}

// selectedNodes returns the nodes that the question names or selects, in order of name. By default those are all.
func (r *request) selectedNodes() ([]string, error) {
	selector, err := labels.Parse(r.task.Selector)
	if err != nil {
		return nil, err
	}
	for _, name := range r.task.Nodes {
		if r.sim.Node(name) == nil {
			return nil, r.noSuchNode(name)
		}
	}
	var names []string
	for _, node := range r.sim.Nodes() {
		named := len(r.task.Nodes) == 0 || slices.Contains(r.task.Nodes, node.Name)
		if named && selector.Matches(labels.Set(node.Labels)) {
			names = append(names, node.Name)
		}
	}
	if len(names) == 0 && r.task.Selector != "" {
		return nil, problem.Invalid("no node matches %s", r.task.Selector)
	}
	return names, nil
}

func (r *request) noSuchNode(name string) error {
	names := cluster.NodeNamesAsTyped(name, r.sim.Nodes())
	return problem.Invalid("there is no node %s%s", name, problem.DidYouMean(name, names))
}
