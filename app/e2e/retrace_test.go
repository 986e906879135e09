package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// The engine traces only the first pods of a large drain, and any other when it is opened.
func TestTheLastPodOfALargeDrainOpens(t *testing.T) {
	t.Parallel()
	const node = `---
{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {pool: %[1]s}},
 status: {allocatable: {cpu: "4", memory: 8Gi, pods: "1000"}, conditions: [{type: Ready, status: "True"}]}}
`
	const pod = `---
{apiVersion: v1, kind: Pod, spec: {nodeName: a, containers: [{name: main, image: app}]}, status: {phase: Running},
 metadata: {name: web-%03d, namespace: default, generateName: web-,
  ownerReferences: [{apiVersion: example.com/v1, kind: Web, name: web, uid: web, controller: true}]}}
`
	var dump strings.Builder
	for _, name := range []string{"a", "b", "c"} {
		fmt.Fprintf(&dump, node, name)
	}
	for i := range model.MaxPage + 2 {
		fmt.Fprintf(&dump, pod, i)
	}
	w := newWorkdir(t)
	w.write("large.yaml", dump.String())
	w.run("import", "--from", "large.yaml")

	drain := []string{"whatif", "drain", "--session", "large", "--selector", "pool=a"}
	last := runJSON[whatif.DrainResult](w, drain...).Moved[model.MaxPage+1]
	printed := runJSON[explain.Decision](w, append(drain, "--explain", last.Pod)...)
	want.Equal(t, "the node on the command line", printed.Node, last.To)

	s := w.serve("--session", "large")
	s.ask(whatif.Question{Topic: whatif.TopicDrain, Selector: "pool=a"})
	opened := get[view.PodDetail](s, "pods/"+last.Pod+"?whatif=a").Decision
	want.Equal(t, "the node in the window", opened.Node, last.To)
	wantIn(t, opened.Verdict, "would go to "+last.To)

	// Once every node is drained, the pods have a place only on a new one.
	w.write("pools.yaml", `pools: [{name: spare, max: 1, resources: {cpu: "4", memory: 8Gi, pods: "1000"}},
  {name: a, max: 1}, {name: b, max: 1}, {name: c, max: 1}]`)
	everyNode := []string{"whatif", "drain", "--from", "large.yaml", "--selector", "pool", "--pools", "pools.yaml"}
	everyNode = append(everyNode, "--explain", last.Pod)
	want.Equal(t, "the node once the pools have grown", runJSON[explain.Decision](w, everyNode...).Node, "spare-new-1")
	want.Equal(t, "the node today", runJSON[explain.Decision](w, append(everyNode, "--no-autoscale")...).Node, "")
}
