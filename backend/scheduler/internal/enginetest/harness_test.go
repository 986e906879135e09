package enginetest

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	v1 "k8s.io/api/core/v1"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
	featuregatetesting "k8s.io/component-base/featuregate/testing"
	"k8s.io/klog/v2"
	"sigs.k8s.io/yaml"

	"github.com/schedlab/schedlab/backend/internal/apply"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/custom"
	"github.com/schedlab/schedlab/backend/scheduler/internal/question"
	"github.com/schedlab/schedlab/backend/scheduler/internal/settings"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func TestMain(m *testing.M) {
	klog.SetLogger(logr.Discard())
	if err := custom.Register(acceptAll{}.Name(), newAcceptAll); err != nil {
		panic(err)
	}
	m.Run()
}

func ignoreProgress(whatif.Progress) {}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// forEachFixture runs a subtest for each fixture, with the fixture's feature gates turned on. The subtests run one at
// a time, because feature gates belong to the process.
func forEachFixture(t *testing.T, test func(t *testing.T, f fixture, goldenPath string)) {
	paths, err := filepath.Glob("testdata/*/*.yaml")
	check(t, err)
	if len(paths) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".yaml")
		t.Run(strings.TrimPrefix(filepath.ToSlash(stem), "testdata/"), func(t *testing.T) {
			f := readFixture(t, path)
			for _, gate := range f.FeatureGates {
				featuregatetesting.SetFeatureGateDuringTest(t, utilfeature.DefaultFeatureGate, featuregate.Feature(gate), true)
			}
			test(t, f, stem+".golden")
		})
	}
}

// newSimulator starts a simulator on the fixture's cluster, with the given fields of a KubeSchedulerConfiguration.
func (f fixture) newSimulator(t *testing.T, fields map[string]any) *sim.Simulator {
	t.Helper()
	return startSimulator(t, f.objects(t), fields)
}

func startSimulator(t *testing.T, objects sim.Objects, fields map[string]any) *sim.Simulator {
	t.Helper()
	written := map[string]any{"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}
	maps.Copy(written, fields)
	text, err := json.Marshal(written)
	check(t, err)
	config, faults := settings.Prepare(wire.Start{Scheduler: wire.Scheduler{Config: text}})
	if len(faults) > 0 {
		t.Fatalf("the configuration is refused: %+v", faults)
	}
	simulator, err := sim.New(klog.NewContext(t.Context(), logr.Discard()), config, "test", objects)
	check(t, err)
	check(t, simulator.Start())
	return simulator
}

// testEngine answers questions about one fixture. Like the engine's process, it keeps its simulator for as long as
// that can be reused.
type testEngine struct {
	t       *testing.T
	fixture fixture
	// cores is how many simulators a question may run at once.
	cores     int
	simulator *sim.Simulator
}

// ask answers a question as a session does. It also returns the pods whose attempts were recorded.
func (e *testEngine) ask(q whatif.Question) (*whatif.Answer, whatif.Trials, error) {
	task, notes, err := q.Task(whatif.Sources{Manifest: "manifest.yaml"})
	if err != nil {
		return nil, nil, err
	}
	var plan *apply.Plan
	if q.Topic == whatif.TopicCheck {
		if plan, err = e.planChange(q.Manifest); err != nil {
			return nil, nil, err
		}
		task.Change = plan.Change
		notes = lists.Map(plan.Warnings, problem.Problem.String)
	}
	task.Cores = e.cores
	task.Autoscaling = e.fixture.Autoscaling
	task.Imported = e.fixture.Imported
	if !task.Imported.IsZero() {
		task.Admission = standin.LearnAdmission(slices.Collect(maps.Values(e.fixture.objects(e.t))))
	}
	task.Schedulers = []string{v1.DefaultSchedulerName}
	if e.simulator == nil || e.simulator.NeedsRebuild() {
		e.simulator = e.fixture.newSimulator(e.t, e.fixture.Config)
	}
	outcome, err := question.Answer(e.simulator, task, ignoreProgress)
	if err != nil {
		return nil, nil, err
	}
	if len(outcome.Invalid) > 0 {
		return nil, nil, plan.Problems(outcome.Invalid)
	}
	if q.Topic == whatif.TopicCompare {
		outcome.Compare = e.compare(outcome, q, task)
	}
	outcome.Finish(notes...)
	return &outcome.Answer, outcome.Trials, nil
}

// compare runs side B of a comparison, and sets it against side A.
func (e *testEngine) compare(a *whatif.Outcome, q whatif.Question, task whatif.Task) *whatif.CompareResult {
	var config map[string]any
	check(e.t, yaml.Unmarshal([]byte(q.B.Config), &config))
	b, err := question.Answer(e.fixture.newSimulator(e.t, config), task, ignoreProgress)
	check(e.t, err)
	result, err := whatif.Compare(a, b, "fixture", "other", func(int, int) error { return nil })
	check(e.t, err)
	return result
}
