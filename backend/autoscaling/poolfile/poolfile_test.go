package poolfile_test

import (
	"encoding/json"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/autoscaling/poolfile"
	"github.com/schedlab/schedlab/backend/testkit/clustertest"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

func read(text string) ([]autoscaling.Group, error) {
	node := clustertest.Node("a")
	node.Labels = map[string]string{"eks.amazonaws.com/nodegroup": "general"}
	setup := autoscaling.Setup{NodePools: []json.RawMessage{[]byte(`{"metadata": {"name": "spot"}}`)}}
	return poolfile.Read("p.yaml", []byte(text), poolfile.Cluster{Nodes: []*v1.Node{node}, Setup: setup})
}

func TestLimitsAndPoolsThatAreScaledToZero(t *testing.T) {
	groups, err := read("\uFEFFpools:\r\n- {name: general, min: 1, max: 5}\r\n" +
		"- {name: gpu, max: 2, instanceType: g5.xlarge, taints: [{key: gpu, effect: NoSchedule}]}\r\n" +
		"- {name: metal, max: 0, resources: {cpu: 8, memory: 32Gi}}\r\n")
	want.NoError(t, err)
	want.Equal(t, "the first pool", groups[0], autoscaling.Group{Name: "general", Min: 1, Max: 5})
	want.Equal(t, "the taints", groups[1].Taints, []v1.Taint{{Key: "gpu", Effect: v1.TaintEffectNoSchedule}})
	want.Equal(t, "the memory", groups[2].Resources.Memory().String(), "32Gi")
}

func TestMistakesHaveTheirLine(t *testing.T) {
	for entry, message := range map[string]string{
		"{name: general}":                                       "pool general has no max",
		"{name: general, maxx: 3}":                              `did you mean "max"?`,
		"{name: general, min: 4, max: 3}":                       "the min of pool general",
		"{name: genral, max: 3}":                                `did you mean "general"?`,
		"{name: spot, max: 3}":                                  "is Karpenter's",
		"{name: <b>, max: 3}":                                   "cannot name a pool",
		"null":                                                  "the pool has no name",
		"{name: big, max: 3, instanceType: x9.huge}":            `the size of "x9.huge" is not known`,
		"{name: big, max: 3, resources: {cpu: 4}}":              "need both cpu and memory",
		"{name: big, max: 3, resources: {cpu: 4, memory: 16}}":  "give it a unit",
		"{name: general, max: 3, resources: {gpu: 1}}":          `a node has no resource "gpu"`,
		"{name: general, max: 3, taints: [{key: a}]}":           "effect: Required value",
		"{name: general, max: 3, labels: {team: not a label!}}": "Invalid value",
	} {
		_, err := read("pools:\n- " + entry)
		want.Error(t, err, message)
		want.Error(t, err, "p.yaml:2: ")
	}
	_, err := read("pools:\n" + strings.Repeat("- {name: general, max: 3}\n", 2))
	want.Error(t, err, "p.yaml:3: pool general is in the file twice")
}
