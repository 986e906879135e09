package e2e_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/whatif"
)

// autoscaledCluster has one node of a NodePool, a DaemonSet, and spread replicas of which most are Pending.
const autoscaledCluster = `
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  limits: {cpu: "40"}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
        - {key: topology.kubernetes.io/zone, operator: In, values: [east, west]}
---
apiVersion: v1
kind: Node
metadata:
  name: first
  labels:
    karpenter.sh/nodepool: general
    karpenter.sh/capacity-type: on-demand
    node.kubernetes.io/instance-type: m6i.4xlarge
    topology.kubernetes.io/zone: east
status: {capacity: {cpu: "16", memory: 64Gi, pods: "110"}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: main, image: agent, resources: {requests: {cpu: 500m}}}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 5
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: web, resources: {requests: {cpu: 1800m}}}]
      topologySpreadConstraints:
        - maxSkew: 1
          minDomains: 2
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: web}}
`

func TestAnAutoscalersPlansComeTrueInTheSandbox(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.apply(autoscaledCluster)
	want.Equal(t, "the Pending pods", s.pendingApps(), "web web web web")

	plan := s.ask(whatif.Question{Topic: whatif.TopicAutoscale}).Autoscale
	want.Equal(t, "the pods that the plan places", len(plan.Placed), 4)
	wantIn(t, plan.Headline, "Karpenter would launch one m6i.2xlarge in west")
	s.apply(plan.Manifest)
	want.Equal(t, "the Pending pods with the plan's nodes", s.pendingApps(), "")

	consolidation := s.ask(whatif.Question{Topic: whatif.TopicConsolidate}).Consolidate
	want.Equal(t, "the first nodes to go", consolidation.Actions[0].Remove, []string{"first"})
	s.apply(consolidation.Manifest)
	want.Equal(t, "the Pending pods after the consolidation", s.pendingApps(), "")

	// Settling counts the retries of work queues. The library under Karpenter would take those metrics for itself.
	metrics, err := s.client().CoreV1().RESTClient().Get().AbsPath("/metrics").DoRaw(t.Context())
	want.NoError(t, err)
	wantIn(t, string(metrics), "workqueue_retries_total{")
}

func TestKarpenterContactsNothingAndReadsNoSettings(t *testing.T) {
	t.Parallel()
	var connections atomic.Int32
	listener := httptest.NewUnstartedServer(http.NotFoundHandler())
	listener.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	listener.Start()
	defer listener.Close()

	w := newWorkdir(t)
	w.write("cluster.yaml", autoscaledCluster)
	w.run("run", "--session", "s", "cluster.yaml")
	w.write("kubeconfig", fmt.Sprintf(`{"apiVersion": "v1", "kind": "Config", "current-context": "c",
		"clusters": [{"name": "c", "cluster": {"server": %q}}], "contexts": [{"name": "c", "context": {"cluster": "c"}}]}`,
		listener.URL))
	host, port, err := net.SplitHostPort(listener.Listener.Addr().String())
	want.NoError(t, err)
	watched := w.withEnv("KUBECONFIG="+w.path("kubeconfig"),
		"KUBERNETES_SERVICE_HOST="+host, "KUBERNETES_SERVICE_PORT="+port,
		"HTTP_PROXY="+listener.URL, "HTTPS_PROXY="+listener.URL, "http_proxy="+listener.URL, "https_proxy="+listener.URL,
		"NO_PROXY=", "no_proxy=",
		// Karpenter's own start would fail on these values.
		"PREFERENCE_POLICY=none", "FEATURE_GATES=none")
	headlines := map[string]string{"autoscale": "Karpenter would launch", "consolidate": "Karpenter would remove"}
	for question, says := range headlines {
		answer := watched.run("whatif", question, "--session", "s")
		wantIn(t, answer, says)
		want.Equal(t, "the answer without those settings", w.run("whatif", question, "--session", "s"), answer)
	}
	// No node of the edited pool has room for a replica beside the DaemonSet's pod.
	pool, _, _ := strings.Cut(autoscaledCluster, "---")
	w.write("pool.yaml", strings.Replace(pool, "karpenter.k8s.aws/instance-family, operator: In, values: [m6i]",
		"node.kubernetes.io/instance-type, operator: In, values: [m6i.large]", 1))
	checked, _ := watched.runStatus(exitExpectation, "check", "--session", "s", "pool.yaml")
	wantIn(t, checked, "FAIL Deployment web has no place for 1 pod once")
	want.Equal(t, "the connections", connections.Load(), 0)

	// The count must rise if something does connect.
	watched.runStatus(exitFailure, "pending")
	if connections.Load() == 0 {
		t.Error("the test server did not notice a command that reads the kubeconfig")
	}
}
