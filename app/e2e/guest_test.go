package e2e_test

import (
	"bufio"
	"os"
	"runtime"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/manifest/sample"
)

func bind(t *testing.T, client kubernetes.Interface, pod, node string) error {
	return client.CoreV1().Pods("default").Bind(t.Context(), &v1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod}, Target: v1.ObjectReference{Kind: "Node", Name: node}}, metav1.CreateOptions{})
}

func TestSchedulerInAnotherCluster(t *testing.T) {
	if t.Parallel(); runtime.GOOS == "windows" {
		t.Skip("it ends the command with a signal")
	}
	cluster, w := serving(t, "--annotations", "off"), newWorkspace(t)
	cluster.apply(sample.Node("a", "one", "") + sample.Pod("early", "1", "schedulerName: schedlab") + sample.Pod("other", "1", "schedulerName: other"))

	unnamed := w.command("scheduler")
	unnamed.Env = append(unnamed.Env, "KUBECONFIG="+cluster.Kubeconfig)
	said, _ := unnamed.CombinedOutput()
	wantIn(t, string(said), "never takes the default kubeconfig")

	guest := w.command("scheduler", "--kubeconfig", cluster.Kubeconfig, "--session", "dev")
	stderr, err := guest.StderrPipe()
	check(t, err)
	check(t, guest.Start())
	lines := bufio.NewScanner(stderr)
	await := func(text string) {
		for told := ""; !strings.Contains(lines.Text(), text); told += lines.Text() {
			if !lines.Scan() {
				t.Fatalf("it ended without saying %q: %s", text, told)
			}
		}
	}
	await("Binding pods in https://127.0.0.1")
	cluster.apply(sample.Pod("late", "9", "schedulerName: schedlab"))
	await("default/late: unschedulable")
	eventually(t, "the pod was bound", func() bool { return cluster.where("a") == "early" })
	check(t, guest.Process.Signal(os.Interrupt))
	check(t, guest.Wait())

	wantEqual(t, "what is left Pending", "late other", cluster.where(""))
	wantEqual(t, "the annotations", "", cluster.annotations("early")["selected-node"])
	wantIn(t, runJSON[explain.Decision](w, "explain", "early").Verdict, "Placed on a, the only node")
	wantIn(t, runJSON[explain.Decision](w, "explain", "late", "--no-fixes").Verdict, "the pod needs 9")
	w.wantNoScratch()
}
