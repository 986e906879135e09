// Package runner runs what-if tasks in engine processes, and keeps those processes warm from one task to the next.
package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/whatif"
)

const (
	// cancelGrace is how long a process may go on with a cancelled task. One that ends by then stays warm.
	cancelGrace = 500 * time.Millisecond
	// onePodCancelGrace is that time for a task about one pod, which the window cancels whenever another pod is opened.
	onePodCancelGrace = 2 * time.Second
	// idleLife is how long a process that nobody asks keeps its memory.
	idleLife = 5 * time.Minute
)

// Request is a task, with the settings and the cluster that it is about.
type Request struct {
	Task whatif.Task
	// Config says which scheduler answers. Its extenders are never called, since they cannot know of a what-if.
	Config  launch.Config
	Objects launch.Objects
	// Generation, unless it is 0, is equal for requests whose Objects are. They are then read only once.
	Generation int64
	// Pods is about how many of the objects are pods.
	Pods int
	// Progress is not called once Run has returned.
	Progress func(whatif.Progress)
}

// process is a child that runs the scheduler in memory. The methods are those of sandbox.Engine.
type process interface {
	Load(ctx context.Context, objects func(yield func(sandbox.Change) error) error) error
	Configure(ctx context.Context, settings wire.Scheduler) error
	Prepare(ctx context.Context) error
	Ask(ctx context.Context, question []byte, onEvent func(wire.Event)) (wire.Reply, error)
	Close() error
}

// processKey is all that a process is started with.
type processKey struct {
	id, config, featureGates, emulatedVersion, binary string
}

func keyOf(c launch.Config) processKey {
	return processKey{c.ID, c.Config, c.FeatureGates, c.EmulatedVersion, c.TrustedBinary}
}

// canBecome reports whether a process can take the configuration of the other key. Feature gates belong to a process,
// and a user's binary may be too old to take one.
func (k processKey) canBecome(other processKey) bool {
	sameGates := k.featureGates == other.featureGates && k.emulatedVersion == other.emulatedVersion
	return sameGates && k.binary == "" && other.binary == ""
}

// Engine runs one request at a time in a process, which it starts when needed and stops when idle.
type Engine struct {
	startProcess func(context.Context, sandbox.Options) (process, error)
	lifetime     context.Context
	endLifetime  context.CancelFunc
	idle         *time.Timer
	// waiting counts the requests that are queued.
	waiting atomic.Int32
	// loading is set while a process is started or given its cluster.
	loading atomic.Bool

	// busy is held while a request runs. It guards the process, which may be nil, its key and its cluster's generation.
	busy       *semaphore.Weighted
	process    process
	key        processKey
	generation int64
}

// NewEngine returns an engine that has no process yet.
func NewEngine() *Engine {
	e := &Engine{busy: semaphore.NewWeighted(1)}
	e.startProcess = func(ctx context.Context, options sandbox.Options) (process, error) {
		return sandbox.StartEngine(ctx, options)
	}
	e.lifetime, e.endLifetime = context.WithCancel(context.Background())
	e.idle = time.AfterFunc(idleLife, func() {
		_ = e.stopWhenFree() // a directory that is left over is removed by a later start
	})
	return e
}

// Close interrupts the request under way, and stops the process.
func (e *Engine) Close() error {
	e.endLifetime()
	err := e.stopWhenFree()
	e.idle.Stop()
	return err
}

func (e *Engine) stopWhenFree() error {
	if err := e.busy.Acquire(context.Background(), 1); err != nil {
		return err
	}
	defer e.busy.Release(1)
	return e.stopProcess()
}

func (e *Engine) stopProcess() error {
	if e.process == nil {
		return nil
	}
	err := e.process.Close()
	e.process = nil
	return err
}

// Run runs a request after those that are under way. It returns at once if ctx ends.
func (e *Engine) Run(ctx context.Context, request Request) (*whatif.Outcome, error) {
	var reporting sync.Mutex
	report := request.Progress
	request.Progress = func(progress whatif.Progress) {
		reporting.Lock()
		defer reporting.Unlock()
		if ctx.Err() == nil {
			report(progress)
		}
	}
	request.Progress(whatif.Progress{Doing: "Loading the cluster"})
	if err := e.acquire(ctx); err != nil {
		return nil, err
	}

	// The process works under a context of its own, which outlasts ctx by cancelGrace.
	work, abandon := context.WithCancel(e.lifetime)
	var outcome *whatif.Outcome
	done := make(chan error, 1)
	go func() {
		defer e.busy.Release(1)
		defer abandon()
		var err error
		outcome, err = e.loadAndAsk(work, ctx, request)
		done <- err
	}()
	select {
	case err := <-done:
		return outcome, request.Config.AsInputError(err)
	case <-ctx.Done():
	}
	grace := cancelGrace
	tracesOnePod := request.Task.TraceLimit == 1
	if request.Task.Topic.IsAboutOnePod() || tracesOnePod {
		grace = onePodCancelGrace
	}
	time.AfterFunc(grace, func() {
		// A large cluster takes long to load, and the next request would have to begin that again.
		if !e.loading.Load() || e.waiting.Load() == 0 {
			abandon()
		}
	})
	reporting.Lock() // waits for a report of progress that has begun
	defer reporting.Unlock()
	return nil, context.Cause(ctx)
}

func (e *Engine) acquire(ctx context.Context) error {
	e.waiting.Add(1)
	defer e.waiting.Add(-1)
	if e.busy.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// loadAndAsk does the request under the context work. It leaves the question out if caller has ended by then.
func (e *Engine) loadAndAsk(work, caller context.Context, request Request) (outcome *whatif.Outcome, err error) {
	e.idle.Stop()
	defer e.idle.Reset(idleLife)
	err = e.load(work, request)
	if err == nil && caller.Err() == nil {
		outcome, err = e.ask(work, request)
	}
	if err != nil && !problem.IsBadInput(err) {
		err = errors.Join(err, e.stopProcess())
	}
	return outcome, cmp.Or(err, context.Cause(caller))
}

// load gives the request's cluster to a process that runs the request's settings.
func (e *Engine) load(ctx context.Context, request Request) error {
	e.loading.Store(true)
	defer e.loading.Store(false)
	options := request.Config.SandboxOptions()
	options.Scheduler.AllowExtenders = false
	options.Scheduler.AllowExtenderBind = false
	options.SeedPods = request.Pods
	if e.process != nil && e.reuseProcess(ctx, request, options.Scheduler) {
		return nil
	}
	if err := e.stopProcess(); err != nil {
		return err
	}
	started, err := e.startProcess(ctx, options)
	if err != nil {
		return err
	}
	e.process = started
	e.key = keyOf(request.Config)
	e.generation = request.Generation
	return started.Load(ctx, request.Objects.Seed)
}

// reuseProcess gives the warm process what has changed since its last request, and reports whether that has worked.
// The process may have died since. If it refuses a configuration, a new process says why.
func (e *Engine) reuseProcess(ctx context.Context, request Request, settings wire.Scheduler) bool {
	if key := keyOf(request.Config); key != e.key {
		if !e.key.canBecome(key) || e.process.Configure(ctx, settings) != nil {
			return false
		}
		e.key = key
	}
	if request.Generation != 0 && request.Generation == e.generation {
		return e.process.Prepare(ctx) == nil
	}
	e.generation = request.Generation
	return e.process.Load(ctx, request.Objects.Seed) == nil
}

func (e *Engine) ask(ctx context.Context, request Request) (*whatif.Outcome, error) {
	question, err := json.Marshal(request.Task)
	if err != nil {
		return nil, err
	}
	outcome := &whatif.Outcome{Trials: whatif.Trials{}, GrownTrials: whatif.Trials{}}
	reply, err := e.process.Ask(ctx, question, func(event wire.Event) {
		switch {
		case event.Trial != nil && event.Trial.IsGrown:
			outcome.GrownTrials[event.Trial.Key] = *event.Trial
		case event.Trial != nil:
			outcome.Trials[event.Trial.Key] = *event.Trial
		case event.Progress != nil:
			request.Progress(*event.Progress)
		}
	})
	if err != nil {
		return nil, err
	}
	if reply.Invalid {
		return nil, problem.Invalid("%s", reply.Error)
	}
	if err := json.Unmarshal(reply.Answer, &outcome.Result); err != nil {
		return nil, err
	}
	// A scheduler binary that was built with an earlier release may not know the topic.
	if err := outcome.Answers(request.Task.Topic); err != nil {
		return nil, err
	}
	if outcome.Model < whatif.ModelVersion {
		outcome.AddNotes("The scheduler binary was built with an earlier Schedlab, which knows nothing of webhooks, " +
			"dead nodes or attached disks. Build it again before you trust this answer.")
	}
	return outcome, nil
}
