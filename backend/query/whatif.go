package query

import (
	"context"
	"runtime"
	"time"

	"github.com/schedlab/schedlab/backend/internal/kubectl"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/whatif/runner"
)

// AskRequest is a what-if question, and how to speak of it.
type AskRequest struct {
	Question whatif.Question
	// Sources name the question's texts in error messages.
	Sources whatif.Sources
	// Change is the steps that a check applies, and Base those of the version that they take the place of.
	Change, Base []*manifest.Step
	// Opens, if it is set, is a pod whose decision the caller is going to ask for.
	Opens SimulatedPod
	// OpensNoOther says that the caller will open no other pod, so that a check need not trace those that simply fit.
	OpensNoOther bool
	// Ignore hides findings of an audit, and Since names a snapshot whose findings it leaves out.
	Ignore []whatif.IgnoreRule
	Since  string
	// OnPartial gets an audit's findings so far, whenever there are more. It may be nil.
	OnPartial func(*whatif.AuditResult)
	// InBackground leaves one core free, for a question that the user is not waiting for.
	InBackground bool
	// Progress may be nil.
	Progress func(whatif.Progress)
}

// Ask answers a what-if question from what is saved.
func (s *Service) Ask(ctx context.Context, request AskRequest) (*Answered, error) {
	asked := time.Now()
	task, notes, err := request.Question.Task(request.Sources)
	if err != nil {
		return nil, err
	}
	state := s.file.State()
	request.Progress = forUsers(request.Progress, state.Nodes())
	if err := task.ResolveNodeNames(state.Nodes()); err != nil {
		return nil, err
	}
	pods, err := s.file.PodCount()
	if err != nil {
		return nil, err
	}
	run := runner.Request{
		Task:       task,
		Config:     launch.New(s.currentSettings(), launch.Changes{}, s.trust.Allows),
		Objects:    s.file.Store().Objects,
		Pods:       pods,
		Progress:   request.Progress,
		Generation: state.Generation,
	}
	run.Task.Cores = whatif.CoresFor(run.Pods)
	if request.InBackground {
		run.Task.Cores = min(run.Task.Cores, max(runtime.GOMAXPROCS(0)-1, 1))
	}
	run.Task.Admission, err = s.file.Admission()
	if err != nil {
		return nil, err
	}
	run.Task.Autoscaling, err = s.Setup()
	if err != nil {
		return nil, err
	}
	if state.Import != nil {
		run.Task.Imported = model.ParseTimestamp(state.Import.Origin.Taken)
	}

	var answered *Answered
	switch topic := request.Question.Topic; {
	case topic == whatif.TopicCompare:
		answered, err = s.compareSettings(ctx, request, run)
	case topic == whatif.TopicCheck:
		answered, err = s.checkChange(ctx, request, run)
	case topic == whatif.TopicAudit:
		answered, err = s.audit(ctx, request, run)
	case mayMoveManyPods(task):
		answered, err = s.answerWithFewTraces(ctx, run, request.Opens)
	case topic.IsAboutOnePod():
		answered, err = answerOn(ctx, s.engines.Pods, run)
	default:
		answered, err = answerOn(ctx, s.engines.Questions, run)
	}
	if err != nil {
		return nil, err
	}
	answered.asked = asked
	if answered.Fixes != nil {
		if err := s.addAdvice(answered.Fixes, task.Like); err != nil {
			return nil, err
		}
	}
	addressCommands(answered.FixesOnTodaysNodes(), state.Import)
	if grown := answered.Summary().Grown; grown != nil {
		addressCommands(grown.Fixes, state.Import)
	}
	for _, finding := range answered.FindingList() {
		if finding.Fix != nil {
			fixes := []whatif.Fix{*finding.Fix}
			addressCommands(fixes, state.Import)
			*finding.Fix = fixes[0]
		}
	}
	answered.ShortenNodeNames(state.Nodes())
	answered.Finish(append(notes, caveats(request.Question, state.Import, run.Config)...)...)
	return answered, nil
}

func answerOn(ctx context.Context, engine *runner.Engine, run runner.Request) (*Answered, error) {
	outcome, err := engine.Run(ctx, run)
	if err != nil {
		return nil, err
	}
	return &Answered{
		Answer:      outcome.Answer,
		trials:      outcome.Trials,
		grownTrials: outcome.GrownTrials,
		invalid:     outcome.Invalid,
	}, nil
}

// addressCommands names the imported cluster in the fixes' kubectl commands. The record is nil for a session that was
// never imported, which stands for no cluster.
func addressCommands(fixes []whatif.Fix, imported *model.ImportRecord) {
	if imported == nil {
		return
	}
	var source kubectl.Cluster
	// The name of a dump or a recording is its file's, and no context.
	if imported.Origin.Server != "" {
		source = kubectl.Cluster{Context: imported.Origin.Name, Kubeconfig: imported.Kubeconfig}
	}
	for i, fix := range fixes {
		fixes[i].Commands = source.AddFlags(fix.Commands)
	}
}
