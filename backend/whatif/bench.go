package whatif

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/sandbox"
)

const (
	// grace is how long an engine may go on with a cancelled question. One that ends by then stays warm for the next.
	grace = 2 * time.Second
	// idleLife is how long an engine that nobody asks keeps its memory.
	idleLife = 5 * time.Minute
)

// Progress is how far a question has got.
type Progress = wire.Progress

// Trials are the pods that a question had the scheduler try, by NAMESPACE/NAME.
type Trials map[string]wire.Trial

// Bench keeps an engine warm from one question to the next. It answers one at a time. The zero value has none yet.
type Bench struct {
	once sync.Once
	life context.Context
	end  context.CancelFunc
	// turn guards the rest. Engine is nil while there is none, and config identifies its settings.
	turn   chan struct{}
	engine *sandbox.Engine
	config string
	idle   *time.Timer
}

func (b *Bench) init() {
	b.turn = make(chan struct{}, 1)
	b.life, b.end = context.WithCancel(context.Background())
	b.idle = time.AfterFunc(idleLife, func() { _ = b.cool() }) // a directory that is left over is removed by a later start
}

// Close interrupts the question under way.
func (b *Bench) Close() error {
	b.once.Do(b.init)
	b.end()
	b.idle.Stop()
	return b.cool()
}

func (b *Bench) cool() error {
	b.turn <- struct{}{}
	defer func() { <-b.turn }()
	return b.discard()
}

func (b *Bench) discard() (err error) {
	if b.engine != nil {
		err, b.engine = b.engine.Close(), nil
	}
	return err
}

// Outcome is a Result with what goes with it.
type Outcome struct {
	Result
	Trials Trials
}

// Job is one task for a bench.
type Job struct {
	Task
	// Options are the settings, with the cluster as their Seed. Extenders are never called, since they cannot know of a what-if.
	Options sandbox.Options
	// Progress is not called once Run has returned.
	Progress func(Progress)
}

// Run returns at once if ctx ends. A refusal of the options is a *sandbox.ConfigError.
func (b *Bench) Run(ctx context.Context, job Job) (*Outcome, error) {
	b.once.Do(b.init)
	var telling sync.Mutex
	tell := job.Progress
	job.Progress = func(p Progress) {
		telling.Lock()
		defer telling.Unlock()
		if ctx.Err() == nil {
			tell(p)
		}
	}
	job.Progress(Progress{Doing: "Loading the cluster"})
	select {
	case b.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	work, abandon := context.WithCancel(b.life)
	var found *Outcome
	done := make(chan error, 1)
	go func() {
		defer func() { <-b.turn }()
		defer abandon()
		var err error
		found, err = b.run(work, job)
		if _, refused := errors.AsType[manifest.Problems](err); err != nil && !refused {
			err = errors.Join(err, b.discard())
		}
		b.idle.Reset(idleLife)
		done <- err
	}()
	select {
	case err := <-done:
		return found, err
	case <-ctx.Done():
		time.AfterFunc(grace, abandon)
		telling.Lock()
		defer telling.Unlock()
		return nil, context.Cause(ctx)
	}
}

func (b *Bench) run(ctx context.Context, job Job) (_ *Outcome, err error) {
	job.Options.Scheduler.AllowExtenders, job.Options.Scheduler.AllowExtenderBind = false, false
	// A warm engine that does not take the cluster has died since the last question.
	if b.engine != nil && (b.config != job.Options.Scheduler.ConfigID || b.engine.Load(ctx, job.Options.Seed) != nil) {
		err = b.discard()
	}
	if err == nil && b.engine == nil {
		b.config = job.Options.Scheduler.ConfigID
		if b.engine, err = sandbox.StartEngine(ctx, job.Options); err == nil {
			err = b.engine.Load(ctx, job.Options.Seed)
		}
	}
	question, marshalErr := json.Marshal(job.Task)
	if err = errors.Join(err, marshalErr); err != nil {
		return nil, err
	}
	outcome := &Outcome{Trials: Trials{}}
	reply, err := b.engine.Ask(ctx, question, func(e wire.Event) {
		if e.Trial != nil {
			outcome.Trials[e.Trial.Key] = *e.Trial
		} else if e.Progress != nil {
			job.Progress(*e.Progress)
		}
	})
	if err != nil {
		return nil, err
	} else if reply.Invalid {
		return nil, manifest.Invalid("%s", reply.Error)
	}
	return outcome, json.Unmarshal(reply.Answer, &outcome.Result)
}

// Finish adds notes to an answer, and readies it for JSON.
func (a *Answer) Finish(notes ...string) {
	a.Gist().Notes = append(a.Gist().Notes, notes...)
	fill(reflect.ValueOf(a.Content()).Elem())
}
