package e2e_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/view"
)

const web = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 3}}}]}}}}`

func TestTheTimelineTellsWhatHappenedInOrder(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("low.yaml", pod("low", "2", ""))
	w.write("high.yaml", pod("high", "2", "priorityClassName: system-node-critical"))
	w.write("packing.yaml", configHead+"# Mine.\n- plugins: {score: {disabled: [{name: ImageLocality}]}}")
	w.run(0, "run", "--session", "s", "add-nodes:small=1", "low.yaml", "packing.yaml", "high.yaml")
	w.run(0, "run", "--session", "s", "label:small-1:disk=ssd", "taint:small-1:x:NoExecute")

	var got []string
	for _, e := range runJSON[view.Timeline](w, "timeline", "--session", "s").Entries {
		// While its victim terminates, the preemptor may be tried again.
		if e.Event != "attempted" {
			got = append(got, fmt.Sprint(e.Event, " ", e.Kind, " ", e.Name))
		}
	}
	want := []string{
		"created Node small-1", "created Pod low", "bound Pod low", "changed Scheduler ",
		"created Pod high", "preempting Pod high", "evicted Pod low", "bound Pod high",
		"changed Node small-1", "changed Node small-1", "evicted Pod high",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	text, _ := w.run(0, "timeline", "--session", "s", "low")
	wantIn(t, text, "preempted on small-1 by high")

	before := runJSON[explain.Decision](w, "explain", "--session", "s", "low").Attempts[0].Config
	after := runJSON[explain.Decision](w, "explain", "--session", "s", "high").Attempts[0].Config
	if text, _ = w.run(0, "config", "--session", "s", after); before != "default" {
		t.Errorf("the first attempt names configuration %s", before)
	}
	wantIn(t, text, "# Mine.", "ImageLocality")
}

func TestDiffAndWorkloadsLeaveASessionAsItIs(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("web.yaml", web)
	w.run(0, "run", "--session", "s", "add-nodes:medium=2:east,west", "web.yaml", "scale:web=3")
	text, _ := w.run(0, "diff", "--session", "s", "web.yaml")
	wantIn(t, text, "Deployment default/web would be configured", "- replicas: 3 + replicas: 1")
	text, _ = w.run(0, "workloads", "--session", "s")
	wantIn(t, text, "Deployment default/web 2/3 1 east=1 west=1 medium-1=1 medium-2=1")
}
