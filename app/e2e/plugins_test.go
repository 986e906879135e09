package e2e_test

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

func (w workspace) buildPlugin() {
	build := exec.CommandContext(w.t.Context(), "go", "build", "-ldflags", "-s -w", "-o", "../carbon.bin", ".")
	build.Dir = filepath.Join(w.dir, "carbon")
	if output, err := build.CombinedOutput(); err != nil {
		w.t.Fatalf("%v: %s", err, output)
	}
}

func (s served) configure(change func(*view.Settings)) {
	s.t.Helper()
	settings := get[view.Settings](s, "settings")
	change(&settings)
	text, err := json.Marshal(settings)
	check(s.t, err)
	call[any](s.t, http.StatusOK, s.api+"settings", string(text))
}

func TestCustomPlugins(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.run(0, "scaffold", "carbon")
	w.buildPlugin()
	s := w.serving("--scheduler-binary", "carbon.bin", "--config", "carbon/scenario/scheduler.yaml", "carbon/scenario/01-nodes.yaml", "carbon/scenario/02-pods.yaml")

	// These commands are not told of the binary: the session remembers it.
	web := runJSON[explain.Decision](w, "explain", "web").Attempts[0]
	wantEqual(t, "the nodes", []any{"hydro-1", explain.Score{Raw: 95, Normalized: 95, Weighted: 475}, "coal-1", "Carbon", "820 g/kWh is over the limit of 500"},
		[]any{web.Node, web.Nodes[0].Scores["Carbon"], web.Nodes[2].Name, web.Nodes[2].Plugin, web.Nodes[2].Reason})
	wantEqual(t, "the notes", []explain.Note{{Key: "Carbon", Text: "gas-1 has 400 g/kWh"}, {Key: "Carbon", Text: "hydro-1 has 25 g/kWh"}}, web.Notes)
	held := s.annotations("backup")
	wantEqual(t, "the permit", []string{`{"Carbon":"wait"}`, `{"Carbon":"11s"}`, "1s"}, []string{held["permit-result"], held["permit-result-timeout"], held["example.com/held"]})
	c := runJSON[whatif.Contest](w, "whatif", "compare", "--preset", "default")
	wantEqual(t, "without the plugin", whatif.Difference{Pod: "default/web", A: "hydro-1", B: "coal-1", Plugin: "Carbon", Why: "Carbon (filter) rejects coal-1 under A"}, c.Differences[0])
	wantIn(t, strings.Join(c.Notes, " "), "What Carbon would do from Reserve on was not run")
	s.apply(sample.Action("Delete", "node/coal-1", ""))
	wantIn(t, runJSON[whatif.Contest](w, "whatif", "compare", "--base-preset", "default", "--config", "carbon/scenario/scheduler.yaml").Differences[0].Why, "Carbon +375")
	timings := runJSON[whatif.Timings](w, "explain", "web", "--timings")
	if wantIn(t, timings.Headline, "re-run"); !slices.ContainsFunc(timings.Plugins, func(row whatif.Timing) bool { return row.Plugin == "Carbon" && row.Point == "Score" && row.Calls == 2 }) {
		t.Errorf("the timings are %+v", timings.Plugins)
	}

	w.run(0, "session", "export", "live", "gift.schedlab")
	stranger := newWorkspace(t)
	stranger.run(0, "session", "import", filepath.Join(w.dir, "gift.schedlab"), "gift")
	_, refusal := stranger.run(2, "whatif", "shrink")
	wantIn(t, refusal, `unknown plugin "Carbon"`, "which is run only once you name it")
	_, refusal = stranger.run(2, "run", "--scheduler-binary", absolute(t, "plugins_test.go"))
	wantIn(t, refusal, "must be built with scheduler.Main")

	faulty, err := os.ReadFile("testdata/faulty.go.txt")
	check(t, err)
	w.write("carbon/main.go", string(faulty))
	w.buildPlugin()
	before := s.report()
	s.configure(func(settings *view.Settings) {
		settings.Config = strings.Replace(settings.Config, "- { name: Carbon,", "- { name: Faulty }\n          - { name: Carbon,", 1)
	})
	wantEqual(t, "the pods after a reload", before.Pods, s.report().Pods)

	// Each annotation puts this pod back in the queue, and its attempts are never the same.
	s.apply(sample.Pod("restless", "1", ""))
	if attempts := len(get[view.PodDetail](s, "pods/default/restless").History); attempts < 2 || attempts > 10 {
		t.Errorf("it came to rest after %d attempts", attempts)
	}
	s.apply(sample.Action("Delete", "pod/restless", ""))

	for pod, said := range map[string]string{"panic": "panic: out of ideas", "hang": "plugin Faulty has not returned for 2s"} {
		call[any](t, http.StatusOK, s.api+"apply", sample.Pod(pod, "1", ""))
		eventually(t, "the fault was told", func() bool { return get[view.Status](s, "status").SchedulerFault != "" })
		wantIn(t, get[view.Status](s, "status").SchedulerFault, said, "main.faulty.Filter")
		wantIn(t, s.inquire(whatif.Question{Topic: whatif.TopicFixes, Like: "default/" + pod}).Error, said, "main.faulty.Filter")
		call[any](t, http.StatusOK, s.api+"apply", sample.Action("Delete", "pod/"+pod, ""))
		s.configure(func(*view.Settings) {})
		eventually(t, "the reload resumed", func() bool { return !get[view.Status](s, "status").Paused })
	}
	s.apply(sample.Pod("after", "1", ""))
	wantEqual(t, "the pods on hydro-1", "after backup web", s.where("hydro-1"))
}
