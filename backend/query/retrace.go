package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/whatif/runner"
)

// traceLimit is how many pods of a large drain are traced at once. It is as many as the window lists.
const traceLimit = model.MaxPage

// mayMoveManyPods reports whether a task may move far more pods than anyone will open.
func mayMoveManyPods(task whatif.Task) bool {
	const fewNodes = 10
	isLargeDrain := task.Topic == whatif.TopicDrain && (len(task.Nodes) == 0 || len(task.Nodes) > fewNodes)
	others := []whatif.Topic{whatif.TopicShrink, whatif.TopicUpgrade, whatif.TopicScale, whatif.TopicAutoscale}
	return isLargeDrain || slices.Contains(others, task.Topic)
}

// answerWithFewTraces answers a question without tracing most of the pods that simply find a node. Tracing them would
// double its time. Such a pod is traced when it is opened.
func (s *Service) answerWithFewTraces(ctx context.Context, run runner.Request, opens SimulatedPod) (*Answered, error) {
	// The question must be played again on the same cluster, also if the session has changed by then.
	objects, err := s.engineObjects()
	if err != nil {
		return nil, err
	}
	run.Objects = launch.ObjectsIn(objects)
	run.Generation = 0 // these objects may be newer than the generation that was read before them
	run.Task.TraceLimit = cmp.Or(run.Task.TraceLimit, traceLimit)
	run.Task.AlwaysTraced = opens.Namespace + "/" + opens.Name
	answered, err := answerOn(ctx, s.engines.Questions, run)
	if err != nil {
		return nil, err
	}
	if hasUntraced(answered.trials) || hasUntraced(answered.grownTrials) {
		run.Progress = func(whatif.Progress) {}
		answered.retracer = &retracer{engine: s.engines.Questions, run: run, trials: map[retraced]wire.Trial{}}
	}
	return answered, nil
}

func hasUntraced(trials whatif.Trials) bool {
	for _, trial := range trials {
		if len(trial.Attempts) == 0 {
			return true
		}
	}
	return false
}

// retracer traces one pod of an answer at a time, by playing the question again. The engine decides as it did before.
type retracer struct {
	engine *runner.Engine
	run    runner.Request

	mu     sync.Mutex
	trials map[retraced]wire.Trial
}

// retraced names a pod in the result on today's nodes, or in that with new nodes.
type retraced struct {
	key     string
	isGrown bool
}

// trialOf returns the traces of a pod that the answer has left untraced.
func (r *retracer) trialOf(ctx context.Context, untraced wire.Trial) (wire.Trial, error) {
	key := untraced.Key
	r.mu.Lock()
	known, isKnown := r.trials[retraced{key, untraced.IsGrown}]
	r.mu.Unlock()
	if isKnown {
		return known, nil
	}
	run := r.run
	run.Task.TraceLimit = 1
	run.Task.AlwaysTraced = key
	// These two have only one result, for which the pools grow.
	alwaysGrows := run.Task.Topic == whatif.TopicCheck || run.Task.Topic == whatif.TopicAutoscale
	if !alwaysGrows && !untraced.IsGrown {
		run.Task.NoAutoscale = true
	}
	outcome, err := r.engine.Run(ctx, run)
	if err != nil {
		return wire.Trial{}, err
	}
	trial := outcome.Trials[key]
	if untraced.IsGrown {
		trial = outcome.GrownTrials[key]
	}
	if len(trial.Attempts) == 0 {
		return wire.Trial{}, fmt.Errorf("the engine did not try pod %s when it played the what-if again", key)
	}
	if trial.Node != untraced.Node {
		return wire.Trial{}, fmt.Errorf("pod %s went to another node when the engine played the what-if again", key)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trials[retraced{key, untraced.IsGrown}] = trial
	return trial, nil
}
