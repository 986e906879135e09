package manifest_test

import (
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

const nodePool = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  limits: {cpu: 100}
  disruption: {consolidateAfter: 1m, budgets: [{nodes: 10%}]}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.k8s.aws/instance-generation, operator: Gte, values: ["5"]}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec: {role: any, kubelet: {maxPods: 110}}
`

func TestMistakesInNodePoolsHaveTheirLine(t *testing.T) {
	_, err := manifest.ParseStep("f.yaml", []byte(nodePool))
	want.NoError(t, err)
	for _, test := range []struct{ right, wrong, message string }{
		{"limits", "limts", `f.yaml:5: unknown field "limts" in spec; did you mean "limits"?`},
		{"cpu: 100", "cpu: lots", "f.yaml:5: spec.limits.cpu must be a quantity"},
		{"1m", "1 minute", "f.yaml:6: NodePool default: spec.disruption.consolidateAfter: Invalid value"},
		{"10%", "10%, schedule: '@daily'", "f.yaml:6: NodePool default: spec.disruption.budgets[0]: Required value"},
		{"nodeClassRef", "# ", "f.yaml:8: NodePool default: spec.template.spec.nodeClassRef: Required value"},
		{"Gte", "Notin", `f.yaml:11: NodePool default: spec.template.spec.requirements[0].operator: Unsupported value`},
		{`["5"]`, "[five]", "the operator Gte needs one whole number"},
		{"110", "many", "f.yaml:16: spec.kubelet.maxPods must be a whole number"},
	} {
		_, err := manifest.ParseStep("f.yaml", []byte(strings.Replace(nodePool, test.right, test.wrong, 1)))
		want.Error(t, err, test.message)
	}
}
