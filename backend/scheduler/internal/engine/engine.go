// Package engine is the child process that keeps a cluster in memory and answers its parent's questions about it. The
// same cluster, settings and question always give the same answer.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/process"
	"github.com/schedlab/schedlab/backend/scheduler/internal/question"
	"github.com/schedlab/schedlab/backend/scheduler/internal/settings"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/trace"
	"github.com/schedlab/schedlab/backend/whatif"
)

const (
	// progressInterval is the least time between two reports of progress.
	progressInterval = 100 * time.Millisecond
	// loadBytesPerObject is about how much memory it takes to load a cluster of small pods.
	loadBytesPerObject = 6 << 10
)

type engine struct {
	ctx      context.Context
	parent   *wire.Parent
	config   *settings.Config
	configID string
	objects  sim.Objects
	// simulator is nil if a new one must be built. Otherwise changes are those to the objects that it has yet to get.
	simulator *sim.Simulator
	changes   []sim.ObjectChange
	// stopSimulator ends the goroutines of the simulator that was built last.
	stopSimulator context.CancelFunc
	lastProgress  time.Time
}

// Run checks the scheduler's settings, tells the parent the result, and then serves the parent until ctx ends.
func Run(ctx context.Context, parent *wire.Parent) error {
	config, faults := settings.Prepare(parent.Start)
	if len(faults) > 0 {
		return settings.Refuse(parent, faults...)
	}
	e := &engine{
		ctx:           klog.NewContext(ctx, logr.Discard()),
		parent:        parent,
		config:        config,
		configID:      parent.Start.Scheduler.ConfigID,
		objects:       sim.Objects{},
		stopSimulator: func() {},
	}
	// A plugin checks its arguments only when it is built.
	empty, err := e.newSimulator()
	if err != nil {
		return settings.Refuse(parent, settings.BuildFault(parent.Start.Scheduler.Config, err))
	}
	parent.Send(wire.Event{Checked: config.Checked(empty.Scheduler())})

	parent.Handle(wire.AskLoad, func(r wire.Request) wire.Reply { return wire.ReplyOf(e.load(r.Objects)) })
	parent.Handle(wire.AskConfigure, func(r wire.Request) wire.Reply { return wire.ReplyOf(e.configure(*r.Scheduler)) })
	parent.Handle(wire.AskPrepare, func(wire.Request) wire.Reply { return wire.ReplyOf(e.prepare()) })
	parent.Handle(wire.AskDryRun, func(wire.Request) wire.Reply { return wire.ReplyOf(e.dryRunPending()) })
	parent.Handle(wire.AskQuestion, func(r wire.Request) wire.Reply {
		answer, err := e.answer(r.Question)
		reply := wire.ReplyOf(err)
		_, reply.Invalid = errors.AsType[problem.Problems](err)
		reply.Answer = answer
		return reply
	})
	parent.Ready(func(wire.Probe) wire.Status { return wire.Status{} })
	<-ctx.Done()
	return errors.New("the engine was stopped")
}

// newSimulator stops the last simulator, and builds one on the objects as they are now.
func (e *engine) newSimulator() (*sim.Simulator, error) {
	e.stopSimulator()
	ctx, stop := context.WithCancel(e.ctx)
	e.stopSimulator = stop
	return sim.New(ctx, e.config, e.configID, e.objects)
}

// load takes objects that have been added, changed or deleted.
func (e *engine) load(objects []wire.Object) error {
	process.ExpectHeap(int64(len(e.objects)) * loadBytesPerObject)
	changes, err := e.objects.Load(objects...)
	if e.simulator != nil {
		e.changes = append(e.changes, changes...)
	}
	return err
}

// configure takes another configuration. The next simulator is built with it, on the objects that are decoded already.
func (e *engine) configure(asked wire.Scheduler) error {
	config, faults := settings.Reconfigure(asked)
	if len(faults) > 0 {
		return errors.New(faults[0].Message)
	}
	e.config = config
	e.configID = asked.ConfigID
	e.simulator = nil
	return nil
}

// prepare makes sure that there is a simulator with the objects as they are now.
func (e *engine) prepare() error {
	changes := e.changes
	e.changes = nil
	if e.simulator != nil && e.simulator.Update(changes) {
		return nil
	}
	e.simulator = nil
	simulator, err := e.newSimulator()
	if err != nil {
		return err
	}
	if err := simulator.Start(); err != nil {
		return err
	}
	e.simulator = simulator
	return nil
}

// dryRunPending sends the parent one attempt for each Pending pod.
func (e *engine) dryRunPending() error {
	return e.simulator.DryRunPending(func(attempt *trace.Attempt) error {
		encoded, err := wire.EncodeAttempt(attempt, 0)
		if err != nil {
			return err
		}
		e.parent.Send(wire.Event{Attempts: []wire.Attempt{encoded}})
		return nil
	})
}

// answer takes a whatif.Task and returns a whatif.Result, both as JSON. It sends the parent the traced pods first.
func (e *engine) answer(encodedTask []byte) ([]byte, error) {
	var task whatif.Task
	if err := json.Unmarshal(encodedTask, &task); err != nil {
		return nil, err
	}
	outcome, err := question.Answer(e.simulator, task, e.sendProgress)
	if err != nil {
		return nil, err
	}
	e.sendTrials(outcome)
	return json.Marshal(outcome.Result)
}

// manyTrials is the number of traced pods from which their traces are a large part of an engine's memory.
const manyTrials = 5000

// sendTrials hands the outcome's traces over to the parent. If they are many, it gives memory back to the system both
// before and after that, since the parent is about to need as much.
func (e *engine) sendTrials(outcome *whatif.Outcome) {
	if len(outcome.Trials) >= manyTrials {
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
	}
	for _, trial := range outcome.Trials {
		e.parent.Send(wire.Event{Trial: &trial})
	}
	for _, trial := range outcome.GrownTrials {
		trial.IsGrown = true
		e.parent.Send(wire.Event{Trial: &trial})
	}
	outcome.Trials = nil
	outcome.GrownTrials = nil
	e.simulator.ClearRecords()
}

func (e *engine) sendProgress(progress whatif.Progress) {
	if progress.Partial == nil && time.Since(e.lastProgress) <= progressInterval {
		return
	}
	e.lastProgress = time.Now()
	e.parent.Send(wire.Event{Progress: &progress})
}
