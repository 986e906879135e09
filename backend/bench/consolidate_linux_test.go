package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/testkit/want"
)

// maxConsolidateRatio is how many times as long as a shrink a consolidation may take.
const maxConsolidateRatio = 5

// fleetNodePool is the one NodePool of a fleet that Karpenter manages. It allows the c, m and r families on demand.
const fleetNodePool = `{"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "default"}, "spec": {
	"template": {"spec": {
		"nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "default"},
		"requirements": [
			{"key": "karpenter.sh/capacity-type", "operator": "In", "values": ["on-demand"]},
			{"key": "kubernetes.io/arch", "operator": "In", "values": ["amd64"]},
			{"key": "karpenter.k8s.aws/instance-category", "operator": "In", "values": ["c", "m", "r"]}]}}}}`

// BenchmarkConsolidate compares a consolidation of a fleet that Karpenter manages with a shrink of the same fleet.
func BenchmarkConsolidate(b *testing.B) {
	p := inSharedDataDir(b)
	session := fleetSession(checkedFleet) + "-karpenter"
	if !p.hasSession(session) {
		p.run("import", "--from", writeKarpenterFleet(b), "--session", session)
	}
	costOf := func(question string) cost {
		return medianCost(func() cost { return p.run("whatif", question, "--session", session) })
	}
	consolidate, shrink := costOf("consolidate"), costOf("shrink")
	result := atMost(fmt.Sprintf("`consolidate`, %d nodes", checkedFleet), "%.1f times",
		consolidate.seconds/shrink.seconds, maxConsolidateRatio)
	result.result = fmt.Sprintf("%v: %s a shrink's %.1f s", consolidate, result.result, shrink.seconds)
	result.print()
}

// writeKarpenterFleet returns the path of a dump of the fleet, with all of its nodes in one NodePool.
func writeKarpenterFleet(b *testing.B) string {
	text, err := os.ReadFile(fleetDump(b, checkedFleet))
	want.NoError(b, err)
	var dump unstructured.UnstructuredList
	want.NoError(b, dump.UnmarshalJSON(text))
	for _, object := range dump.Items {
		if object.GetKind() == "Node" {
			object.SetLabels(labels.Merge(object.GetLabels(), labels.Set{
				"karpenter.sh/nodepool":      "default",
				"karpenter.sh/capacity-type": "on-demand",
				"kubernetes.io/arch":         "amd64",
			}))
		}
	}
	var pool unstructured.Unstructured
	want.NoError(b, pool.UnmarshalJSON([]byte(fleetNodePool)))
	dump.Items = append(dump.Items, pool)
	text, err = json.Marshal(&dump)
	want.NoError(b, err)
	path := filepath.Join(b.TempDir(), "fleet.json")
	want.NoError(b, os.WriteFile(path, text, 0o600))
	return path
}
