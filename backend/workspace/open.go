package workspace

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/schedlab/schedlab/backend/export"
	"github.com/schedlab/schedlab/backend/ingest"
	"github.com/schedlab/schedlab/backend/internal/job"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/library"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/scenario"
	"github.com/schedlab/schedlab/backend/session"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/whatif"
)

// OpenSession is a session that this process writes, with all that works on it.
// It can be read at once, and changed once its Session has been started.
type OpenSession struct {
	// File is for what needs no sandbox, such as notes and findings. Changes to the cluster go through Session.
	File    *sessionfile.Writer
	Session *session.Session
	Queries *query.Service

	trust     *library.Trust
	closeOnce func() error
	// feed is nil unless a sync or a replay has begun since the session was opened.
	feed        atomic.Pointer[ingest.Feed]
	questions   job.Slot[question]
	audits      job.Slot[audit]
	fixSearches job.Slot[*whatif.FixesResult]
}

// Open continues the session at path, or creates it. With an empty path, the session is temporary.
// The directory says which scheduler binaries may run.
func Open(dir library.Directory, path string) (*OpenSession, error) {
	file, err := sessionfile.Open(path)
	if err != nil {
		return nil, err
	}
	return newOpenSession(dir, file), nil
}

func newOpenSession(dir library.Directory, file *sessionfile.Writer) *OpenSession {
	trust := dir.NewTrust()
	o := &OpenSession{
		File:    file,
		Session: session.New(file, trust),
		Queries: query.New(file.Reader, trust),
		trust:   trust,
	}
	o.closeOnce = sync.OnceValue(o.close)
	return o
}

// Close ends the session's background jobs, stops its sandbox, and releases its file.
// Later calls return the same result.
func (o *OpenSession) Close() error {
	return o.closeOnce()
}

func (o *OpenSession) close() error {
	var feedErr error
	if feed := o.feed.Load(); feed != nil {
		feedErr = feed.Close()
	}
	sessionErr := o.Session.Close()
	o.questions.CancelAndWait(session.ErrClosed)
	o.audits.CancelAndWait(session.ErrClosed)
	o.fixSearches.CancelAndWait(session.ErrClosed)
	queriesErr := o.Queries.Close()
	return errors.Join(feedErr, sessionErr, queriesErr, o.File.Close())
}

func (o *OpenSession) isClosed() bool {
	return o.Session.Lifetime().Err() != nil
}

// Reset empties the cluster, as Session.Reset does. It also forgets the last answer and the audit, which were about
// that cluster.
func (o *OpenSession) Reset(ctx context.Context, changes launch.Changes) error {
	o.questions.Clear()
	o.audits.Clear()
	return o.Session.Reset(ctx, changes)
}

// Target returns the session in the form that scenarios and lessons are played on.
func (o *OpenSession) Target() scenario.Target {
	return scenario.Target{Session: o.Session, Queries: o.Queries}
}

// Status returns the session's status, with any sync or replay, once its revision is other than seen or ctx ends.
func (o *OpenSession) Status(ctx context.Context, seen int64) (model.Status, error) {
	status, err := o.Session.Status(ctx, seen)
	if feed := o.currentFeed(); feed != nil {
		status.Feed = new(feed.Status())
	}
	return status, err
}

// Settings returns the settings with that ID, and what the user has allowed in this process.
// The empty ID means the current settings.
func (o *OpenSession) Settings(id string) (model.Settings, error) {
	settings, err := o.Queries.Settings(id)
	consent := o.Session.Consent()
	settings.AllowExtenders = consent.AllowExtenders
	settings.AllowExtenderBind = consent.AllowExtenderBind
	return settings, err
}

// Render returns the session in the options' format, with the timers of its running sandbox.
// A summary is made from the window's audit, if that is up to date.
func (o *OpenSession) Render(ctx context.Context, options report.Options) ([]byte, error) {
	options.Audit = o.currentAudit(options.Summary)
	return export.Render(ctx, o.Queries, options, o.Session.Timers())
}

// LeaveLesson keeps the cluster, and forgets that it is a lesson's. It does not wait for a step that is under way.
func (o *OpenSession) LeaveLesson() error {
	defer o.Session.NotifyChanged()
	return o.File.SetLesson(nil)
}

// Follow begins the sync or the replay that goes with the import which the session holds.
// It returns nil for an import that has neither.
func (o *OpenSession) Follow(imported *ingest.Prepared) *ingest.Feed {
	feed := imported.Follow(o.Session)
	o.feed.Store(feed)
	o.Session.NotifyChanged()
	return feed
}

// currentFeed returns nil unless the present cluster has had a sync or a replay since the session was opened.
func (o *OpenSession) currentFeed() *ingest.Feed {
	feed := o.feed.Load()
	if feed == nil || feed.IsDiscarded() {
		return nil
	}
	return feed
}

// ControlFeed plays, pauses, steps or stops the sync or the replay.
func (o *OpenSession) ControlFeed(control model.FeedControl) error {
	feed := o.currentFeed()
	if feed == nil {
		return problem.Invalid("there is no sync or replay under way")
	}
	return feed.Control(control)
}
