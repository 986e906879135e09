package e2e_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var generatedName = regexp.MustCompile(`pvc-[0-9a-f-]{36}`)

// Each scenario leaves pods Pending in every way that one family of filters can. Its golden file
// has the verdict on each, and every fact behind it.
func TestExplanations(t *testing.T) {
	scenarios, err := filepath.Glob("testdata/explained/*-cluster.yaml")
	if err != nil || len(scenarios) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, cluster := range scenarios {
		stem := strings.TrimSuffix(absolute(t, cluster), "-cluster.yaml")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			result := runJSON[report.Report](w, "run", "--session", "s", stem+"-cluster.yaml", stem+"-pods.yaml")
			var got strings.Builder
			for _, pod := range result.Pods {
				if pod.Node == "" {
					writeDecision(&got, runJSON[explain.Decision](w, "explain", "--session", "s", pod.Namespace+"/"+pod.Name))
				}
			}
			for _, problem := range result.Workloads {
				fmt.Fprintf(&got, "%s %s\n  %s\n\n", problem.Kind, problem.Name, problem.Verdict)
			}
			text := generatedName.ReplaceAllString(got.String(), "pvc-UID")
			if *update {
				check(t, os.WriteFile(stem+".golden", []byte(text), 0o644))
			}
			want, err := os.ReadFile(stem + ".golden")
			check(t, err)
			if diff := cmp.Diff(string(want), text); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestABusyLargeNodeIsNotForgottenForAnIdleSmallOne(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	asking := func(name, cpu, memory, extra string) string { return pod(name, cpu+", memory: "+memory, extra) }
	w.write("cluster.yaml", nodes+asking("busy", "7", "7Gi", "nodeName: large")+asking("next", "3", "1500Mi", ""))
	w.run(0, "run", "--session", "s", "cluster.yaml")
	if verdict := runJSON[explain.Decision](w, "explain", "next", "--no-fixes").Verdict; !strings.Contains(verdict, "CPU") || strings.Contains(verdict, "empty node") {
		t.Error(verdict)
	}
}

func TestALargeClusterTellsItsNodeStatesApart(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	var cluster strings.Builder
	for i := range 150 {
		fmt.Fprintf(&cluster, "---\n{apiVersion: v1, kind: Node, metadata: {name: n%d}, spec: {unschedulable: %t}}\n", i, i%10 == 0)
	}
	w.write("cluster.yaml", cluster.String()+pod("web", "1", ""))
	w.write("config.yaml", configHead+"- schedulerName: default-scheduler\nparallelism: 1\n")
	w.run(0, "run", "--session", "s", "--config", "config.yaml", "cluster.yaml")

	decision := runJSON[explain.Decision](w, "explain", "web")
	attempt, states := decision.Attempts[0], map[explain.NodeState]int{}
	for _, node := range attempt.Nodes {
		states[node.State]++
	}
	// The search ends at the first feasible node past the hundred that are wanted.
	if len(attempt.Nodes) != 150 || states[explain.NodeScored] != 100 || states[explain.NodePassed] != 1 || states[explain.NodeRejected] == 0 ||
		states[explain.NodeNotExamined] != attempt.Funnel[0].Removed || attempt.Scoring.Tied != 100 {
		t.Errorf("states %v, funnel %+v, %d tied", states, attempt.Funnel, attempt.Scoring.Tied)
	}
	wantIn(t, decision.Verdict, "in a tie with")
	text, _ := w.run(0, "explain", "web", "--node", attempt.Nodes[149].Name)
	wantIn(t, text, "Not examined", "percentageOfNodesToScore")
}

func writeDecision(b *strings.Builder, d explain.Decision) {
	fmt.Fprintf(b, "%s\n  %s\n", d.Pod, d.Verdict)
	for _, a := range d.Attempts[max(len(d.Attempts)-1, 0):] {
		for _, node := range a.Nodes {
			fmt.Fprintf(b, "  %s, %s: %s\n", node.Name, node.Plugin, node.Detail)
			for _, plugin := range node.AlsoFails {
				fmt.Fprintf(b, "    also %s: %s\n", plugin, node.AlsoDetails[plugin])
			}
		}
		fmt.Fprintf(b, "  %s\n", a.Preemption.Summary)
	}
	b.WriteString("\n")
}
