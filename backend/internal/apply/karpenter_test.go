package apply_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/apply"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/whatif"
)

// nodePool returns a NodePool of the node class "default". The fields end in a comma, unless there are none.
func nodePool(name, fields string) string {
	return sample.Doc("karpenter.sh/v1", "NodePool", fmt.Sprintf("metadata: {name: %s}, spec: {%s template: {spec: "+
		"{requirements: [], nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}}}", name, fields))
}

func nodeClass(maxPods int) string {
	return sample.Doc("karpenter.k8s.aws/v1", "EC2NodeClass",
		fmt.Sprintf("metadata: {name: default}, spec: {role: any, kubelet: {maxPods: %d}}", maxPods))
}

func parseStep(t *testing.T, name, text string) *manifest.Step {
	t.Helper()
	step, err := manifest.ParseStep(name, []byte(text))
	want.NoError(t, err)
	return step
}

// raiseLimit returns the edit that a fix writes for the NodePool.
func raiseLimit(t *testing.T, pool string) string {
	t.Helper()
	before := parseStep(t, "pool.yaml", pool).Objects[0].Unstructured
	after := before.DeepCopy()
	want.NoError(t, unstructured.SetNestedField(after.Object, "24", "spec", "limits", "cpu"))
	var script writer.Script
	script.Edit(before, after)
	return script.String()
}

func testNodePools(t *testing.T, c *sandboxtest.Cluster) {
	pool := nodePool("gpu", "limits: {cpu: 16},")
	wantChanges(t, preview(t, c, pool), "created NodePool gpu")
	wantChanges(t, applyAll(t, c, pool, nodePool("other", ""), nodeClass(30)),
		"created CustomResourceDefinition nodepools.karpenter.sh",
		"created CustomResourceDefinition ec2nodeclasses.karpenter.k8s.aws",
		"created NodePool gpu", "created NodePool other", "created EC2NodeClass default")
	wantChanges(t, applyAll(t, c, nodePool("gpu", "limits: {cpu: 16}, weight: 7,")), "configured NodePool gpu")
	wantChanges(t, applyAll(t, c, raiseLimit(t, pool)), "configured NodePool gpu")
	wantIn(t, draftOf(t, c, "nodepool", "gpu"), `cpu: "24"`, "weight: 7")
	wantChanges(t, applyAll(t, c, sample.Action("Delete", "nodepool/gpu", "")), "deleted NodePool gpu")
	older := applyAll(t, c, strings.Replace(pool, "/v1", "/v1beta1", 1))
	wantIn(t, older.Warnings, "Schedlab reads the kind NodePool only as karpenter.sh/v1")
}

func TestACheckHasThePoolsAsTheChangeLeavesThem(t *testing.T) {
	gpu := nodePool("gpu", "limits: {cpu: 16},")
	values := map[string][]byte{}
	for _, object := range parseStep(t, "cluster.yaml", gpu+nodePool("web", "")+nodeClass(30)).Objects {
		value, err := json.Marshal(object.Object)
		want.NoError(t, err)
		values[kinds.KarpenterNamed(object.GetKind()).Key("", object.GetName())] = value
	}
	stored := func(prefix string, yield func(string, []byte) error) error {
		for key, value := range values {
			if strings.HasPrefix(key, prefix) {
				want.NoError(t, yield(key, value))
			}
		}
		return nil
	}
	for _, test := range []struct{ change, base, pools, warning string }{
		{change: nodePool("gpu", `limits: {cpu: "16000m"},`) + nodeClass(30)},
		{change: nodePool("gpu", ""), warning: "it keeps limits.cpu, which the manifest lacks"},
		{change: nodePool("gpu", ""), base: gpu, pools: "gpu 0 change.yaml, web 0 , 30 pods"},
		{change: raiseLimit(t, gpu), pools: "gpu 24 change.yaml, web 0 , 30 pods"},
		{change: nodeClass(58), pools: "gpu 16 change.yaml, web 0 change.yaml, 58 pods"},
		{change: nodePool("new", ""), base: gpu, pools: "new 0 change.yaml, web 0 , 30 pods"},
		{change: sample.Action("Delete", "nodepool/web", ""), pools: "gpu 16 , 30 pods"},
	} {
		steps := []*manifest.Step{parseStep(t, "change.yaml", test.change)}
		plan, err := apply.PlanChange(t.Context(), stored, steps, []*manifest.Step{parseStep(t, "base.yaml", test.base)})
		want.NoError(t, err)
		want.Equal(t, test.change, describePools(plan.Change.Pools), test.pools)
		want.Equal(t, "the other parts", len(plan.Change.Stages)+len(plan.Change.NotJudged), 0)
		wantIn(t, plan.Warnings, test.warning)
	}
}

// describePools gives each pool's limit on CPU and the file that edits it, and then the pods of the node class.
func describePools(change *whatif.PoolChange) string {
	if change == nil {
		return ""
	}
	text := ""
	for _, pool := range (autoscaling.Setup{NodePools: change.NodePools}).DecodedPools() {
		name := pool.Metadata.Name
		text += fmt.Sprintf("%s %s %s, ", name, pool.Spec.Limits.Cpu(), change.Places[name].File)
	}
	return text + fmt.Sprint(change.NodeClasses[0].MaxPods, " pods")
}
