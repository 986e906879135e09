package scheduler_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"

	st "github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/trace"
)

// recording is a cluster that keeps each pod's attempts.
type recording struct {
	*st.Cluster
	mu       sync.Mutex
	attempts map[string][]*trace.Attempt
}

func record(t *testing.T, settings wire.Scheduler, config string) *recording {
	r := &recording{attempts: map[string][]*trace.Attempt{}}
	settings.Config = []byte(`{"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", ` + config + `}`)
	r.Cluster = st.Start(t, sandbox.Options{Scheduler: settings, OnAttempts: func(attempts []wire.Attempt) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, sent := range attempts {
			a, err := trace.Decode(sent.Blob)
			if err != nil {
				return err
			}
			r.attempts[a.Pod.Name] = append(r.attempts[a.Pod.Name], a)
		}
		return nil
	}})
	return r
}

func (r *recording) last(t *testing.T, pod string) *trace.Attempt {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.attempts[pod]) == 0 {
		t.Fatalf("%s has no attempt", pod)
	}
	return r.attempts[pod][len(r.attempts[pod])-1]
}

// mixedWorkload has more nodes than the scheduler scores, so that sampling takes part, and fills them.
func mixedWorkload() (nodes []string, pods string) {
	random := rand.New(rand.NewPCG(2, 1))
	for i := range 130 {
		taints := []string{"", "", "", "", "", "", "", "", "spec: {taints: [{key: spot, effect: PreferNoSchedule}]}", "spec: {taints: [{key: db, effect: NoSchedule}]}"}
		node := sample.Node(fmt.Sprintf("n%03d", i), fmt.Sprintf("z%d", random.IntN(3)), taints[random.IntN(len(taints))])
		if i%65 == 0 {
			nodes = append(nodes, "") // steps this small are applied in order, which ties depend on
		}
		nodes[len(nodes)-1] += node
	}
	const everyApp = "labelSelector: {matchExpressions: [{key: app, operator: Exists}]}"
	rules := []string{
		"", "tolerations: [{operator: Exists}]", "nodeSelector: {topology.kubernetes.io/zone: z1}",
		"topologySpreadConstraints: [{maxSkew: 40, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, " + everyApp + "}]",
		"affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, podAffinityTerm: {topologyKey: kubernetes.io/hostname, " + everyApp + "}}]}}",
		"affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, preference: {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [z2]}]}}]}}",
	}
	for i := range 260 {
		pods += sample.Pod(fmt.Sprintf("p%03d", i), fmt.Sprintf("%dm", 500+random.IntN(30)*100), rules[random.IntN(len(rules))])
	}
	return nodes, pods
}

func TestTracingChangesNoPlacement(t *testing.T) {
	nodes, pods := mixedWorkload()
	var traced *recording
	place := func(untraced bool) map[string]string {
		placements := map[string]string{}
		t.Run(fmt.Sprint("untraced=", untraced), func(t *testing.T) {
			// With one worker, ties break the same way every time.
			r := record(t, wire.Scheduler{Untraced: untraced}, `"parallelism": 1`)
			for _, step := range append(nodes, pods) {
				r.Apply(t, step)
			}
			for _, pod := range r.Pods(t, "") {
				placements[pod.Name] = pod.Spec.NodeName
			}
			if (len(r.attempts) == 0) != untraced {
				t.Errorf("%d pods have attempts", len(r.attempts))
			}
			traced = r
		})
		return placements
	}
	stock := place(true)
	if diff := cmp.Diff(stock, place(false)); diff != "" {
		t.Errorf("placements differ (-stock +traced):\n%s", diff)
	}

	seen := map[string]int{}
	for pod, node := range stock {
		a := traced.last(t, pod)
		if a.Node != node || (a.Outcome == trace.Bound) != (node != "") {
			t.Errorf("%s is on %q, and its trace says %s on %q", pod, node, a.Outcome, a.Node)
		}
		if node != "" && len(traced.attempts[pod]) > 1 {
			t.Errorf("%s was placed on a retry, so this workload depends on timing", pod)
		}
		seen[string(a.Outcome)]++
		if len(a.Nodes) < a.NodeCount {
			seen["sampled"]++
		}
		if a.Scoring == nil {
			continue
		}
		if totals := a.Scoring.Totals(); totals[slices.Index(a.Scoring.Nodes, node)] != slices.Max(totals) {
			t.Errorf("by the recorded scores, %s did not win %s", node, pod)
		}
		for _, n := range a.Nodes {
			if n.Rejection != nil && (len(n.Rejection.Facts) == 0 || slices.Contains(a.Scoring.Nodes, n.Name)) {
				t.Errorf("%s: the rejection of %s has no facts, or the node was scored", pod, n.Name)
			}
		}
	}
	if seen["bound"] < 100 || seen["unschedulable"] == 0 || seen["sampled"] == 0 {
		t.Errorf("the workload exercises too little: %v", seen)
	}
}

// The extender turns down node "a", likes node "c", and fails for the pod named "broken".
func newExtender(t *testing.T, binds *atomic.Int64) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var args extenderv1.ExtenderArgs
		var answer any = extenderv1.HostPriorityList{{Host: "c", Score: 10}}
		switch err := json.NewDecoder(r.Body).Decode(&args); {
		case r.URL.Path == "/bind":
			binds.Add(1)
			answer = extenderv1.ExtenderBindingResult{Error: "not today"}
		case err != nil || args.Pod.Name == "broken":
			w.WriteHeader(http.StatusInternalServerError)
		case r.URL.Path == "/filter":
			passed := slices.DeleteFunc(*args.NodeNames, func(name string) bool { return name == "a" })
			answer = extenderv1.ExtenderFilterResult{NodeNames: &passed, FailedNodes: extenderv1.FailedNodesMap{"a": "no licence"}}
		}
		_ = json.NewEncoder(w).Encode(answer)
	}))
	t.Cleanup(server.Close)
	return fmt.Sprintf(`"extenders": [{"urlPrefix": %q, "filterVerb": "filter", "prioritizeVerb": "prioritize", "bindVerb": "bind", "weight": 2, "nodeCacheCapable": true}]`, server.URL)
}

func TestExtenders(t *testing.T) {
	var binds atomic.Int64
	config, nodes := newExtender(t, &binds), sample.Node("a", "z", "")+sample.Node("b", "z", "")+sample.Node("c", "z", "")

	t.Run("are traced, and do not bind without consent of its own", func(t *testing.T) {
		r := record(t, wire.Scheduler{AllowExtenders: true}, config)
		r.Apply(t, nodes+sample.Pod("web", "1", "")+sample.Pod("broken", "1", ""))
		a := r.last(t, "web")
		column := a.Scoring.Columns[len(a.Scoring.Columns)-1]
		if a.Node != "c" || a.Nodes[0].Rejection.Reasons[0] != "no licence" || slices.Max(column.Normalized)*column.Weight != 200 || len(a.Extenders) != 2 || binds.Load() != 0 {
			t.Errorf("after %d binds: %+v", binds.Load(), a)
		}
		if a := r.last(t, "broken"); a.Outcome != trace.Failed || a.Extenders[0].Error == "" || !strings.Contains(strings.Join(r.Timers, ""), "keeps retrying 1 pod") {
			t.Errorf("with timers %q: %+v", r.Timers, a)
		}
	})
	t.Run("bind with it", func(t *testing.T) {
		r := record(t, wire.Scheduler{AllowExtenders: true, AllowExtenderBind: true}, config)
		r.Apply(t, nodes+sample.Pod("web", "1", ""))
		if a := r.last(t, "web"); a.Outcome != trace.Refused || a.Message != "not today" || binds.Load() == 0 {
			t.Errorf("after %d binds: %+v", binds.Load(), a)
		}
	})
}

func TestWhatAnAttemptRecords(t *testing.T) {
	r := record(t, wire.Scheduler{}, `"profiles": [{"schedulerName": "default-scheduler"}, {"schedulerName": "no-spread", "plugins": {"multiPoint": {"disabled": [{"name": "PodTopologySpread"}]}}}]`)
	r.Apply(t, sample.Pod("early", "3", ""))
	if a := r.last(t, "early"); a.Outcome != trace.NoNodes {
		t.Errorf("with no nodes: %s", a.Outcome)
	}
	r.Apply(t, sample.Node("a", "z", ""))
	r.Apply(t, sample.Pod("urgent", "3", "priorityClassName: system-cluster-critical"))

	first, last := r.attempts["urgent"][0], r.last(t, "urgent")
	if p := first.Preemption; first.Outcome != trace.Preempting || p.Node != "a" || len(p.Candidates) != 1 || len(p.Victims) != 1 || p.Victims[0].Pod != "default/early" {
		t.Errorf("the first attempt is %s with %+v", first.Outcome, p)
	}
	var points []string
	for _, step := range last.Steps {
		points = append(points, step.Point)
	}
	if want := []string{"PreFilter", "Filter", "Reserve", "Permit", "PreBind", "Bind"}; !slices.Equal(points, want) || last.Scoring != nil || last.Clock.Total <= 0 {
		t.Errorf("the last attempt ran %v in %v, want %v", points, last.Clock.Total, want)
	}
	if !slices.Contains(last.PreFilter.Skipped, "NodePorts") || slices.Contains(last.PreFilter.Skipped, "NodeResourcesFit") {
		t.Errorf("not applicable: %v", last.PreFilter.Skipped)
	}

	r.Apply(t, sample.Node("b", "z", "")+sample.Pod("other", "100m", "schedulerName: no-spread"))
	if a := r.last(t, "other"); a.Profile != "no-spread" || slices.Contains(a.Filters, "PodTopologySpread") || r.Pod(t, "app=other").Status.Phase != v1.PodRunning {
		t.Errorf("profile %s ran %v", a.Profile, a.Filters)
	}
}
