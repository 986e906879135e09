package e2e_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedlab/schedlab/backend/explain"

	"github.com/schedlab/schedlab/backend/report"
)

const (
	nodes = `{apiVersion: v1, kind: Node, metadata: {name: large}, status: {capacity: {cpu: 8, memory: 8Gi, pods: 9}}}
---
{apiVersion: v1, kind: Node, metadata: {name: small}, status: {capacity: {cpu: 2, memory: 2Gi, pods: 9}}}
---
{apiVersion: v1, kind: Node, metadata: {name: tainted}, spec: {taints: [{key: gpu, effect: NoSchedule}]}}
`
	configHead = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nprofiles:\n"
)

func pod(name, cpu, extra string) string {
	return "---\n{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", labels: {app: " + name + "}}, spec: {containers: [{name: c, image: i, resources: {requests: {cpu: " + cpu + "}}}], " + extra + "}}\n"
}

func TestASessionIsKeptAndContinued(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("first.yaml", nodes+pod("web", "1", "")+pod("huge", "9", ""))
	w.write("config.yaml", configHead+"- schedulerName: default-scheduler\n- schedulerName: second\n")
	first := runJSON[report.Report](w, "run", "--session", "my shop", "--config", "config.yaml", "first.yaml")
	if diff := cmp.Diff(first, runJSON[report.Report](w, "report", "--session", "my shop")); diff != "" || first.KubernetesVersion != "v1.37.2" {
		t.Errorf("the stored report of Kubernetes %s differs:\n%s", first.KubernetesVersion, diff)
	}

	attempt := runJSON[explain.Decision](w, "explain", "web").Attempts[0]
	best, sum := attempt.Nodes[0], int64(0)
	for _, score := range best.Scores {
		sum += score.Weighted
	}
	if taint := best.Scores["TaintToleration"]; attempt.Node != "large" || best.State != "scored" || *best.Total != sum || taint != (explain.Score{Raw: 0, Normalized: 100, Weighted: 300}) ||
		attempt.Scoring.RunnerUp != "small" || attempt.Nodes[2].Plugin != "TaintToleration" {
		t.Errorf("the attempt is %+v", attempt)
	}
	text, _ := w.run(0, "explain", "default/web")
	wantIn(t, text, "Placed on large", "ahead of small", "NodeResourcesFit decided it", "tainted has the untolerated taint gpu:NoSchedule", "chosen")
	text, _ = w.run(0, "explain", "huge", "--node", "tainted")
	wantIn(t, text, "WHY NOT tainted", "NodeResourcesFit would also fail: tainted has 4 CPU free and the pod needs 9")
	_, text = w.run(2, "explain", "wbe")
	wantIn(t, text, `did you mean "default/web"?`)

	// The stored configuration still serves its second profile, and web's decision is still told as it was made.
	w.write("second.yaml", pod("late", "1", "schedulerName: second"))
	second := runJSON[report.Report](w, "run", "--session", "my shop", "delete:node/small", "second.yaml")
	if diff := cmp.Diff(first.Pods[1], second.Pods[2]); diff != "" || second.Pods[1].Node != "large" {
		t.Errorf("late is on %q, and web has changed:\n%s", second.Pods[1].Node, diff)
	}

	w.write("expect.yaml", "checks:\n- {selector: {app: huge}, scheduled: 1, rejectedBy: {large: NodePorts}}\n")
	text, log := w.run(1, "run", "--session", "my shop", "drain:large", "--expect", "expect.yaml")
	wantIn(t, text, "2 nodes, 0 pods placed, 1 Pending", "PENDING default/huge")
	wantIn(t, log, "2 of 2 pods evicted", "pods with app=huge: 0 scheduled, expected 1", "expected NodePorts")
	text, _ = w.run(0, "explain", "web")
	wantIn(t, text, "This pod was evicted from large", "Placed on large")
	w.wantNoScratch()
}

func TestBadInputExitsWithStatus2(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("typo.yaml", nodes+pod("web", "1", "tolerations: [{operator: Exit}]"))
	w.write("plugin.yaml", configHead+"- plugins:\n    score:\n      disabled:\n      - name: ImageLocality\n      - name: NodeResourceFit\n")
	w.write("args.yaml", configHead+"- pluginConfig:\n  - name: NodeResourcesFit\n    args:\n      scoringStratgy: {}\n")
	w.write("strategy.yaml", configHead+"- pluginConfig:\n  - name: NodeResourcesFit\n    args:\n      scoringStrategy:\n        type: MostAlocated\n")
	w.write("point.yaml", configHead+"- plugins:\n    score:\n      enabled:\n      - name: NodePorts\n")
	for args, want := range map[string][]string{
		"run typo.yaml":                             {"typo.yaml:7:", `did you mean "Exists"?`},
		"run --config plugin.yaml":                  {"plugin.yaml:8:", `did you mean "NodeResourcesFit"?`},
		"run --config args.yaml":                    {"args.yaml:7:", `did you mean "scoringStrategy"?`},
		"run --config strategy.yaml":                {"strategy.yaml:8:", `did you mean "MostAllocated"?`},
		"run --config point.yaml":                   {"point.yaml:7:", `"NodePorts" does not extend`},
		"run --config typo.yaml":                    {"typo.yaml:3:", "only one is expected"},
		"run --feature-gates GenericWorkloads=true": {"--feature-gates:", `did you mean "GenericWorkload"?`},
		"run --emulated-version 1.20":               {"--emulated-version:", "1.34"},
		"run --controllers deploymnet":              {`did you mean "deployment-controller"?`},
		"run --session ../escape":                   {"cannot name a session"},
		"run -o yaml":                               {`there is no format "yaml"`},
		"report":                                    {"there is no session"},
		"import --from=":                            {"the file's name is empty"},
		"explian web":                               {`did you mean "explain"?`},
		"typo.yaml":                                 {"this build has no window"},
	} {
		stdout, stderr := w.run(2, strings.Fields(args)...)
		if wantIn(t, stderr, want...); stdout != "" {
			t.Errorf("%s printed a result: %s", args, stdout)
		}
	}
	w.wantNoScratch()
}

// A script whose variable is unset must not act on another session, or on a cluster.
func TestAnEmptyNameIsRefused(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	for _, args := range [][]string{{"replay", ""}, {"session", "notes", "", "notes.txt"}, {"session", "export", "", "out.schedlab"}} {
		_, log := w.run(2, args...)
		wantIn(t, log, map[string]string{"replay": "the file's name is empty", "session": `"" cannot name a session`}[args[0]])
	}
}

func TestAProfileStandsInForTheSchedulerThatAStepNames(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("app.yaml", nodes+pod("batch", "3", "schedulerName: volcano"))
	text, _ := w.run(0, "run", "--approximate-profiles", "app.yaml")
	wantIn(t, text, "Placed on large")
}

func TestAFinishedPodIsNotCountedAsPlaced(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("app.yaml", nodes+pod("web", "1", "")+pod("done", "1", ""))
	text, _ := w.run(0, "run", "app.yaml", "finish:pod/done")
	wantIn(t, text, "1 pod placed, 0 Pending, 1 finished", "default/done")
}

func TestAGateBringsTheAPIThatItNeeds(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("app.yaml", pod("web", "1", "")+"---\n"+nodes+"---\n{apiVersion: example.com/v1, kind: Unknown, metadata: {name: skipped}}\n")
	text, _ := w.run(0, "run", "--session", "s", "--feature-gates", "GenericWorkload=true", "--timeout", "2m", "app.yaml")
	wantIn(t, text, "Placed on large")
	text, log := w.run(0, "run", "--session", "s", "delete:app.yaml")
	wantIn(t, text+log, "0 nodes, 0 pods placed", "4 deleted", "app.yaml:10: warning: the cluster has no kind")
}

func TestAStartThatRunsOutOfTimeShowsTheLog(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	_, log := w.run(3, "run", "--timeout", "1ns")
	wantIn(t, log, "Starting etcd: not done after 1ns", "The end of the log of etcd")
	w.wantNoScratch()
}
