package bench

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/schedlab/schedlab/backend/generate"
	"github.com/schedlab/schedlab/backend/internal/apply"
	"github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/library"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/process"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/session"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/workspace"
	"github.com/schedlab/schedlab/build/built"
)

const (
	pause  = "{apiVersion: schedlab/v1, kind: Pause}"
	resume = "{apiVersion: schedlab/v1, kind: Resume}"
	// allWaiting is the snapshot in which every pod is still in the scheduler's queue.
	allWaiting = "waiting"
)

// The targets of the traced scheduler.
const (
	minTracedShare           = 0.9
	maxAttemptKilobytes      = 4
	maxIdenticalPendingRatio = 1.5
)

// queue is a session with waiting pods. The traced scheduler and the stock one take turns at placing them.
type queue struct {
	b       *testing.B
	session *session.Session
	queries *query.Service
	path    string
	pods    int
	// lostAttempts counts the attempts that the traced scheduler's own metrics have, and that the file lacks.
	lostAttempts int
}

// binaryLauncher starts a sandbox's children from a binary of Schedlab, since the test binary has none of their code.
type binaryLauncher struct {
	session.Launcher
	binary string
}

func (l binaryLauncher) Start(
	ctx context.Context, options sandbox.Options, configure apply.Configure,
) (session.Sandbox, session.Applier, error) {
	options.Executable = l.binary
	return l.Launcher.Start(ctx, options, configure)
}

func (l binaryLauncher) CheckOptions(ctx context.Context, options sandbox.Options) (wire.Checked, error) {
	options.Executable = l.binary
	return l.Launcher.CheckOptions(ctx, options)
}

// newQueue applies a step that makes so many pods, while the scheduler is paused.
func newQueue(b *testing.B, pods int, step string) *queue {
	process.TuneGC()
	launcher := binaryLauncher{session.LauncherAt(sandboxtest.Endpoint(b)), built.Headless(b)}
	path := filepath.Join(b.TempDir(), "bench"+sessionfile.Extension)
	open, err := workspace.Open(library.Directory(b.TempDir()), path)
	want.NoError(b, err)
	b.Cleanup(func() { want.NoError(b, open.Close()) })

	q := &queue{b: b, session: open.Session, queries: open.Queries, path: path, pods: pods}
	want.NoError(b, q.session.Start(b.Context(), session.StartOptions{Launcher: launcher}))
	q.apply(pause + "\n---\n" + step)
	q.settle()
	want.NoError(b, q.session.CreateSnapshot(b.Context(), allWaiting))
	return q
}

func (q *queue) apply(text string) {
	step, err := manifest.ParseStep("bench", []byte(text))
	want.NoError(q.b, err)
	_, err = q.session.Apply(q.b.Context(), step)
	want.NoError(q.b, err)
}

func (q *queue) settle() {
	_, err := q.session.Settle(q.b.Context())
	want.NoError(q.b, err)
}

// attemptsMade is the running scheduler's own count of its attempts.
func (q *queue) attemptsMade() int {
	metrics, err := q.session.Metrics(q.b.Context())
	want.NoError(q.b, err)
	made := 0
	for _, metric := range metrics {
		if metric.Name == "scheduler_schedule_attempts_total" {
			made += int(metric.Value)
		}
	}
	return made
}

// attemptsStored is the count of attempts in the session file.
func (q *queue) attemptsStored() int {
	status, err := q.session.Status(q.b.Context(), 0)
	want.NoError(q.b, err)
	return status.Attempts
}

// refill makes all the pods wait again, in a new sandbox whose scheduler has the settings.
func (q *queue) refill(settings launch.Changes) {
	want.NoError(q.b, q.session.Restore(q.b.Context(), allWaiting))
	if waiting := q.queries.Views().Summary().Pending; waiting != q.pods {
		q.b.Fatalf("%d pods wait, want %d", waiting, q.pods)
	}
	want.NoError(q.b, q.session.Configure(q.b.Context(), settings))
	q.settle()
}

// timeUntil resumes the scheduler, and returns the seconds until the condition holds. It then pauses it again.
func (q *queue) timeUntil(done func() bool) float64 {
	began := time.Now()
	q.apply(resume)
	pollUntil(q.b, 100*time.Millisecond, done)
	seconds := time.Since(began).Seconds()
	q.settle()
	q.apply(pause)
	return seconds
}

// timeStock returns the seconds until the stock scheduler has tried each pod.
func (q *queue) timeStock() float64 {
	q.refill(launch.Changes{Untraced: true})
	return q.timeUntil(func() bool { return q.attemptsMade() >= q.pods })
}

// timeTraced returns the seconds until the traced scheduler has tried each pod, and the file has those attempts.
func (q *queue) timeTraced() float64 {
	q.refill(launch.Changes{})
	before := q.attemptsStored()
	seconds := q.timeUntil(func() bool { return q.attemptsMade() >= q.pods && q.attemptsStored()-before >= q.pods })
	q.lostAttempts += q.attemptsMade() - (q.attemptsStored() - before)
	return seconds
}

// timePairs times both schedulers -pairs times, with each one first in turn, and the traced one last of all.
// It calls check after each pair. It returns the seconds of "stock" and "traced", and the "ratio" of traced to stock.
func (q *queue) timePairs(check func()) figures {
	times := figures{}
	for left := *pairs; left > 0; left-- {
		var stock, traced float64
		if left%2 == 1 {
			stock = q.timeStock()
			traced = q.timeTraced()
		} else {
			traced = q.timeTraced()
			stock = q.timeStock()
		}
		q.b.Logf("stock %.1f s, traced %.1f s", stock, traced)
		check()
		times.add("stock", stock)
		times.add("traced", traced)
		times.add("ratio", traced/stock)
	}
	return times
}

// bytesPerAttempt is how much each attempt adds to the file, including its share of the indexes.
func (q *queue) bytesPerAttempt() float64 {
	execute := func(path, statement string, args ...any) {
		db, err := sql.Open("sqlite3", path)
		want.NoError(q.b, err)
		_, err = db.Exec(statement, args...)
		want.NoError(q.b, errors.Join(err, db.Close()))
	}
	copied := filepath.Join(q.b.TempDir(), "copy")
	execute(q.path, `VACUUM INTO ?`, copied)
	with, err := os.Stat(copied)
	want.NoError(q.b, err)
	execute(copied, `DELETE FROM attempts; DELETE FROM parts; VACUUM`)
	without, err := os.Stat(copied)
	want.NoError(q.b, err)
	return float64(with.Size()-without.Size()) / float64(q.attemptsStored())
}

func generateStep(spec generate.Spec) string {
	return fmt.Sprintf("{apiVersion: schedlab/v1, kind: Generate, nodes: %d, pods: %d}\n", spec.Nodes, spec.Pods)
}

// BenchmarkThroughput compares how fast the traced scheduler and the stock one place the same pods.
func BenchmarkThroughput(b *testing.B) {
	for _, nodes := range []int{100, 1000, 5000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			spec := generate.Spec{Nodes: nodes, Pods: 2000}
			placed := float64(spec.Pods - spec.UnschedulablePods())
			q := newQueue(b, spec.Pods, generateStep(spec))
			times := q.timePairs(func() {
				if pending := q.queries.Views().Summary().Pending; pending != spec.UnschedulablePods() {
					b.Fatalf("%d pods are Pending, want %d", pending, spec.UnschedulablePods())
				}
			})
			share := 1 / times.median("ratio")
			kilobytes := q.bytesPerAttempt() / 1000
			result := row{
				measure: fmt.Sprintf("`Throughput`, %d nodes", nodes),
				result: fmt.Sprintf("%.3f of the stock %.0f pods a second, %d attempts lost, %.1f KB for each",
					share, placed/times.median("stock"), q.lostAttempts, kilobytes),
				target: fmt.Sprint(minTracedShare, " of the stock rate, none lost"),
				missed: share < minTracedShare || q.lostAttempts != 0,
			}
			if nodes == 1000 {
				result.target += fmt.Sprint(", at most ", maxAttemptKilobytes, " KB")
				result.missed = result.missed || kilobytes > maxAttemptKilobytes
			}
			result.print()
		})
	}
}

// BenchmarkIdenticalPending compares how fast the two schedulers reject the replicas of a pod that fits nowhere.
func BenchmarkIdenticalPending(b *testing.B) {
	const pods = 2000
	deployment := sample.Workload("Deployment", "huge", fmt.Sprint("replicas: ", pods), "")
	deployment = strings.Replace(deployment, "cpu: 100m", "cpu: 48", 1)
	q := newQueue(b, pods, generateStep(generate.Spec{Nodes: 1000})+deployment)
	times := q.timePairs(func() {
		if q.lostAttempts != 0 {
			b.Fatalf("%d attempts were lost", q.lostAttempts)
		}
	})
	pending, err := q.queries.Views().Pending(model.Page{})
	want.NoError(b, err)
	if pending.Groups[0].Count != pods || pending.Groups[0].Cause != "pod-too-large" {
		b.Fatalf("explained %+v", pending.Groups)
	}
	result := atMost("`IdenticalPending`", "%.2f times", times.median("ratio"), maxIdenticalPendingRatio)
	result.result += fmt.Sprintf(" the stock %.1f s", times.median("stock"))
	result.print()
}
