package workspace

import (
	"context"
	"errors"

	"github.com/schedlab/schedlab/backend/internal/job"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

var errSearchCancelled = errors.New("the search for fixes was cancelled")

// windowSources name the texts of a question from the window, which has no file names.
var windowSources = whatif.Sources{A: "configuration A", B: "configuration B", Manifest: "manifest"}

// question is the progress of a job that answers a what-if.
type question struct {
	asked whatif.Question
	// generation and settingsID are the session's when the question was asked.
	generation int64
	settingsID string

	progress whatif.Progress
	// answered is nil until the question has been answered.
	answered *query.Answered
}

// StartQuestion begins to answer a what-if, and returns at once. It cancels a question that is under way.
func (o *OpenSession) StartQuestion(asked whatif.Question) error {
	if _, _, err := asked.Task(windowSources); err != nil {
		return err
	}
	o.startAnswering(query.AskRequest{Question: asked, Sources: windowSources})
	return nil
}

// StartCheck reads a change, and then begins to check it. The check takes the place of the last what-if.
func (o *OpenSession) StartCheck(ctx context.Context, check model.CheckRequest) error {
	change, err := o.ReadSteps(ctx, check.Change)
	if err != nil {
		return err
	}
	question := whatif.Question{Topic: whatif.TopicCheck, NoAutoscale: check.NoAutoscale}
	request := query.AskRequest{Question: question, Change: change}
	if check.Base != nil {
		request.Base, err = o.ReadSteps(ctx, *check.Base)
		if err != nil {
			return inPreviousVersion(err)
		}
	}
	o.startAnswering(request)
	return nil
}

// inPreviousVersion says of bad input that it is in a check's base, whose files are often named like the change's.
func inPreviousVersion(err error) error {
	problems := problemsIn(err)
	if len(problems) == 0 {
		return err
	}
	return append(problem.Problems{{Message: "The previous version cannot be read."}}, problems...)
}

func (o *OpenSession) startAnswering(request query.AskRequest) {
	state := o.File.State()
	initial := question{asked: request.Question, generation: state.Generation, settingsID: state.Settings.ID}
	o.questions.Replace(o.Session.Lifetime(), nil, initial, func(ctx context.Context, running *job.Job[question]) error {
		request.Progress = func(progress whatif.Progress) {
			running.Update(func(q *question) { q.progress = progress })
		}
		answered, err := o.Queries.Ask(ctx, request)
		running.Update(func(q *question) { q.answered = answered })
		return err
	})
}

// QuestionStatus returns how far the what-if that was asked last has got, and its answer once it is done.
func (o *OpenSession) QuestionStatus() whatif.QuestionStatus {
	latest := o.questions.Latest().Status()
	q := latest.Progress
	status := whatif.QuestionStatus{
		State:    latest.State,
		Question: q.asked,
		Error:    latest.Failure(),
		Omitted:  map[string]int{},
	}
	switch latest.State {
	case model.JobIdle:
		return status
	case model.JobRunning:
		status.Doing = q.progress.Doing
		status.Done = q.progress.Done
		status.Total = q.progress.Total
		status.SecondsLeft = q.progress.SecondsLeft
		status.SoFar = q.progress.SoFar
		status.Found = q.progress.Found
	case model.JobFailed:
		status.Problems = problemsIn(latest.Err)
	case model.JobDone:
		status.Answer, status.Omitted = q.answered.Cut(mostEntries(q.asked.Topic))
		status.Tables = q.answered.Layout(model.MaxPage).Tables
	}
	state := o.File.State()
	status.Stale = q.generation != state.Generation || q.settingsID != state.Settings.ID
	return status
}

// mostEntries returns the length that the lists of an answer are cut to. The page sorts and searches a check's nodes,
// and so needs all of them.
func mostEntries(topic whatif.Topic) int {
	if topic == whatif.TopicCheck {
		return model.MaxNodes
	}
	return model.MaxPage
}

// CancelQuestion cancels the what-if that is under way, if there is one.
func (o *OpenSession) CancelQuestion() {
	o.questions.Latest().Cancel(nil)
}

func (o *OpenSession) lastAnswer() (*query.Answered, error) {
	answered := o.questions.Latest().Status().Progress.answered
	if answered == nil {
		return nil, problem.Invalid("no what-if has been answered; ask the question again")
	}
	return answered, nil
}

// KeepAnswer adds the answer to the last what-if to the session's findings.
func (o *OpenSession) KeepAnswer() error {
	answered, err := o.lastAnswer()
	if err != nil {
		return err
	}
	return o.File.AddFinding(answered.LayoutToKeep())
}

// SimulatedViews returns the views of one pod, as it fared in the answer to the last what-if, or in the audit.
func (o *OpenSession) SimulatedViews(ctx context.Context, pod query.SimulatedPod) (view.Views, error) {
	answered, err := o.lastAnswer()
	if pod.Side == auditSide {
		answered, err = answerOfAudit(o.audits.Latest())
	}
	if err != nil {
		return view.Views{}, err
	}
	return o.Queries.SimulatedViews(ctx, answered, pod)
}

// Fixes returns the tested fixes for a pod. It cancels the search that is under way,
// since the window shows one pod's fixes at a time.
func (o *OpenSession) Fixes(
	ctx context.Context, namespace, name string, noAutoscale bool,
) (*whatif.FixesResult, error) {
	find := func(ctx context.Context, search *job.Job[*whatif.FixesResult]) error {
		found, err := o.Queries.Fixes(ctx, namespace, name, noAutoscale)
		search.Update(func(result **whatif.FixesResult) { *result = found })
		return err
	}
	search := o.fixSearches.Replace(ctx, errSearchCancelled, nil, find)
	err := search.Wait()
	return search.Status().Progress, err
}

// CancelFixes cancels the search for fixes that is under way, if there is one.
func (o *OpenSession) CancelFixes() {
	o.fixSearches.Latest().Cancel(errSearchCancelled)
}
