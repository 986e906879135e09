package e2e_test

import (
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/view"
)

const (
	limitedPool = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: zebra}
spec:
  limits: {cpu: 16}
  template: {spec: {requirements: [], nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}}
`
	pooledNodes = `---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {karpenter.sh/nodepool: zebra, node.kubernetes.io/instance-type: m6i.xlarge}
  ownerReferences: [{apiVersion: karpenter.sh/v1, kind: NodeClaim, name: zebra-a, uid: claim}]
status: {capacity: {cpu: "4", pods: "10"}, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: zebra-a, uid: claim}
status: {nodeName: a}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {eks.amazonaws.com/nodegroup: walrus, node.kubernetes.io/instance-type: odd}}
status: {capacity: {cpu: "4", pods: "10"}, conditions: [{type: Ready, status: "True"}]}
`
)

func TestPoolsAndPricesStayWithTheSession(t *testing.T) {
	t.Parallel()
	w := newWorkdir(t)
	w.write("dump.yaml", limitedPool+pooledNodes)
	w.write("raised.yaml", strings.Replace(limitedPool, "cpu: 16", "cpu: 24", 1))
	w.write("pools.yaml", "pools: [{name: walrus, max: 5}]")
	w.write("ourprices.csv", "Prices of 2026-11-01\nType;Price\nodd;0,5")
	wantIn(t, w.run("pools", "--from", "dump.yaml", "--pools", "pools.yaml"), "4 of 16 CPU", "1 of 5 nodes", "unknown")

	w.run("import", "--from", "dump.yaml", "--session", "s")
	w.run("pools", "set", "pools.yaml")
	w.run("prices", "set", "ourprices.csv")
	w.run("run", "--session", "s", "raised.yaml", "delete:nodeclaim/zebra-a")
	pools := runJSON[view.Pools](w, "pools")
	want.Equal(t, "the limit", pools.Pools[1].Limits[0].Limit, "24")
	want.Equal(t, "the cost", pools.Total.Hourly, new(0.692))
	manifests := w.run("report", "-o", "manifests")
	wantIn(t, manifests, "kind: NodePool", "cpu: 24")
	want.Equal(t, "it has a definition", strings.Contains(manifests, "CustomResourceDefinition"), false)
	summary := w.run("report", "--summary", "--pseudonyms")
	wantIn(t, summary, "The machines cost about", "505 a month")
	for _, name := range []string{"zebra", "walrus", "ourprices"} {
		want.Equal(t, "the summary has "+name, strings.Contains(summary, name), false)
	}

	w.run("snapshot", "restore", "import-1")
	wantIn(t, w.run("pools"), "4 of 16 CPU", "1 of 5 nodes", "ourprices.csv")
}
