package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/view"
)

func TestAGeneratedClusterIsPlacedSummarisedAndQuestionedOnAllCores(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	manifests, _ := w.run(0, "generate", "--nodes", "34", "--pods", "400", "--seed", "3")
	for i := range 100 {
		manifests += sample.Pod(fmt.Sprint("zoo/bare-", i), "1m", "")
	}
	w.write("cluster.yaml", manifests)
	text, log := w.run(0, "run", "--session", "s", "cluster.yaml")
	wantIn(t, text, "34 nodes, 492 pods placed, 8 Pending", "more workloads; -o json has them all")
	page, _ := w.run(0, "report", "-o", "html")
	if wantIn(t, page, "more workloads. The CSV and JSON reports have every pod."); strings.Contains(log, "warning") || strings.Contains(text, "bare-99") {
		t.Errorf("the reports leave nothing out, or there is a warning: %s", log)
	}
	if pods := runJSON[report.Report](w, "report").Pods; len(pods) != 500 || slices.ContainsFunc(pods, func(p report.Pod) bool { return p.Attempts == 0 || p.Verdict == "" }) {
		t.Errorf("of %d pods, not all are explained", len(pods))
	}

	for _, question := range []string{"compare --preset bin-packing --seeds 2", "sweep"} {
		answer := func(cores string) string {
			command := w.command(append(strings.Fields("whatif "+question), "-o", "json")...)
			command.Env = append(command.Env, "GOMAXPROCS="+cores)
			text, err := command.Output()
			check(t, err)
			return string(text)
		}
		wantEqual(t, question, answer("1"), answer("4"))
	}
}

func TestReplicasShareADiagnosisOnlyWhileTheClusterIsTheSame(t *testing.T) {
	t.Parallel()
	s := serving(t)
	verdicts := func() (found []string) {
		for _, pod := range s.report().Pods {
			if pod.Node == "" {
				found = append(found, get[view.PodDetail](s, "pods/default/"+pod.Name).Decision.Attempts[0].Nodes[0].Detail)
			}
		}
		return slices.Sorted(slices.Values(found))
	}
	s.apply(sample.Node("a", "one", ""))
	s.apply(sized("Deployment", "wide", "5", "replicas: 2", ""))
	// A pod that arrives frees nothing, so the first two are not tried again.
	s.apply(sample.Pod("small", "1", ""))
	s.apply(sample.Action("Scale", "deployment/wide", "replicas: 4"))
	const before, after = "a has 4 CPU free and the pod needs 5", "a has 3 CPU free and the pod needs 5"
	for i, got := range verdicts() {
		wantIn(t, got, []string{after, after, before, before}[i])
	}

	config, err := clientcmd.BuildConfigFromFlags("", s.Kubeconfig)
	check(t, err)
	scale := &autoscalingv1.Scale{ObjectMeta: metav1.ObjectMeta{Name: "wide"}, Spec: autoscalingv1.ScaleSpec{Replicas: 100_000_000}}
	_, err = kubernetes.NewForConfigOrDie(config).AppsV1().Deployments("default").UpdateScale(t.Context(), "wide", scale, metav1.UpdateOptions{})
	wantIn(t, fmt.Sprint(err), "over Schedlab's limit")
}

func TestTheMapNamesTheCauseOnMoreNodesThanThePanelLists(t *testing.T) {
	t.Parallel()
	const nodes = 110
	s := serving(t, fmt.Sprint("add-nodes:small=", nodes), "cordon:small-99")
	s.apply(sample.Pod("wide", "64", ""))
	if omitted := get[view.PodDetail](s, "pods/default/wide").NodesOmitted; omitted == 0 {
		t.Fatal("the panel lists every node")
	}
	cells, cards := get[view.Cluster](s, "cluster?heat=cpu&pod=default/wide").Cells, get[view.Cluster](s, "cluster?pod=default/wide").Nodes
	for i := range nodes {
		name, badge := fmt.Sprint("small-", i+1), map[bool]string{true: "Cordoned", false: "CPU"}[i+1 == 99]
		if cell, card := cells[i], cards[i]; cell.Name != name || cell.Result.Badge != badge || card.Result.Badge != badge || !strings.HasPrefix(card.Result.Detail, name+" ") {
			t.Errorf("%s has the cell %+v and the card %+v", name, cell.Result, card.Result)
		}
	}
}

func TestAReopenedQueueKeepsItsOrder(t *testing.T) {
	t.Parallel()
	w, waiting := newWorkspace(t), ""
	for i := range 30 {
		waiting += sample.Pod(fmt.Sprintf("pod-%02d", i), "1", "")
	}
	w.write("waiting.yaml", sample.Node("a", "one", "")+waiting)
	w.run(0, "run", "--session", "s", "pause:scheduler", "waiting.yaml")
	for i, pod := range runJSON[report.Report](w, "run", "--session", "s").Pods {
		if placed := pod.Node != ""; placed != (i < 4) {
			t.Errorf("%s: %s", pod.Name, pod.Verdict)
		}
	}
}
