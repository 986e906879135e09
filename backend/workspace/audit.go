package workspace

import (
	"context"

	"github.com/schedlab/schedlab/backend/internal/job"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// auditSide is the side of a simulated pod that is evidence in the audit, and not in the last what-if.
const auditSide = "audit"

// audit is the progress of the job that audits the cluster for the Overview page.
type audit struct {
	// generation, settingsID and imported are the session's when the audit began.
	generation int64
	settingsID string
	imported   string
	// noAutoscale means that the audit is only of today's nodes.
	noAutoscale bool

	progress whatif.Progress
	// found is what has been found so far, and is nil at first. Answered is nil until the audit is done.
	found    *whatif.AuditResult
	answered *query.Answered
	kept     bool
}

func (a audit) isStale(state *sessionfile.State) bool {
	return a.generation != state.Generation || a.settingsID != state.Settings.ID
}

// importTime tells one import of a session from another. It is empty if the cluster was not imported.
func importTime(state *sessionfile.State) string {
	if state.Import == nil {
		return ""
	}
	return state.Import.Origin.Taken
}

// StartAudit begins to audit the cluster, and returns at once. It cancels an audit that is under way.
func (o *OpenSession) StartAudit(noAutoscale bool) {
	state := o.File.State()
	initial := audit{
		generation:  state.Generation,
		settingsID:  state.Settings.ID,
		imported:    importTime(state),
		noAutoscale: noAutoscale,
	}
	o.audits.Replace(o.Session.Lifetime(), nil, initial, func(ctx context.Context, running *job.Job[audit]) error {
		answered, err := o.Queries.Ask(ctx, query.AskRequest{
			Question:     whatif.Question{Topic: whatif.TopicAudit, NoAutoscale: noAutoscale},
			InBackground: true,
			Progress:     func(progress whatif.Progress) { running.Update(func(a *audit) { a.progress = progress }) },
			OnPartial:    func(found *whatif.AuditResult) { running.Update(func(a *audit) { a.found = found }) },
		})
		if err != nil {
			return err
		}
		running.Update(func(a *audit) {
			a.answered = answered
			a.found = answered.Audit
		})
		return nil
	})
}

// StartAuditIfDue is for a visit to the Overview page. It starts an audit if this cluster has had none.
// It repeats a finished audit that is out of date only if that is quick, and never one that was cancelled.
func (o *OpenSession) StartAuditIfDue() error {
	isQuick, err := o.Queries.IsAuditQuick()
	if err != nil {
		return err
	}
	if latest := o.audits.Latest().Status(); isAuditDue(latest, o.File.State(), isQuick) {
		o.StartAudit(latest.Progress.noAutoscale)
	}
	return nil
}

func isAuditDue(latest job.Status[audit], state *sessionfile.State, isQuick bool) bool {
	if latest.State == model.JobIdle || latest.Progress.imported != importTime(state) {
		return true
	}
	return latest.State == model.JobDone && latest.Progress.isStale(state) && isQuick
}

// AuditStatus returns how far the last audit has got, and a page of what it has found. The namespace may be empty.
func (o *OpenSession) AuditStatus(namespace string, page model.Page) view.AuditStatus {
	latest := o.audits.Latest().Status()
	a := latest.Progress
	return view.AuditStatus{
		State:       latest.State,
		Doing:       a.progress.Doing,
		Done:        a.progress.Done,
		Total:       a.progress.Total,
		SecondsLeft: a.progress.SecondsLeft,
		Error:       latest.Failure(),
		Stale:       latest.State != model.JobIdle && a.isStale(o.File.State()),
		Kept:        a.kept,
		NoAutoscale: a.noAutoscale,
		Found:       view.PageOfAudit(a.found, namespace, page),
	}
}

// CancelAudit cancels the audit that is under way, if there is one. What it has found stays.
func (o *OpenSession) CancelAudit() {
	o.audits.Latest().Cancel(nil)
}

// KeepAudit adds the finished audit to the session's findings.
func (o *OpenSession) KeepAudit() error {
	latest := o.audits.Latest()
	answered, err := answerOfAudit(latest)
	if err != nil {
		return err
	}
	if err := o.File.AddFinding(answered.LayoutToKeep()); err != nil {
		return err
	}
	latest.Update(func(a *audit) { a.kept = true })
	return nil
}

func answerOfAudit(audited *job.Job[audit]) (*query.Answered, error) {
	answered := audited.Status().Progress.answered
	if answered == nil {
		return nil, problem.Invalid("the audit has not finished")
	}
	return answered, nil
}

// currentAudit returns the finished audit of the cluster as it is now, with its autoscalers, or nil.
// With wait, it first waits for such an audit that is under way.
func (o *OpenSession) currentAudit(wait bool) *whatif.AuditResult {
	latest := o.audits.Latest()
	if a := latest.Status().Progress; a.isStale(o.File.State()) || a.noAutoscale {
		return nil
	}
	if wait && latest.Wait() != nil {
		return nil
	}
	if answered := latest.Status().Progress.answered; answered != nil {
		return answered.Audit
	}
	return nil
}
