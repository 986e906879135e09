package enginetest

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/whatif"
)

// autoscalingText writes an answer that is mainly about an autoscaler as a user reads it. It is empty for any other.
func autoscalingText(answer *whatif.Answer) string {
	const maxRows = 40
	switch grown := answer.Summary().Grown; {
	case answer.Autoscale != nil:
		return report.AutoscaleText(answer.Autoscale, maxRows)
	case answer.Consolidate != nil:
		return report.ConsolidateText(answer.Consolidate, maxRows)
	case grown != nil && answer.Sweep != nil:
		return report.SweepText(answer.Sweep, maxRows)
	case grown != nil && grown.Leads:
		return report.GrownText(answer, maxRows)
	default:
		return ""
	}
}

const seededPool = `{"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "default"}, "spec": {
	"disruption": {"budgets": [{"nodes": "50%"}]},
	"template": {"spec": {
		"nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "default"},
		"requirements": [{"key": "karpenter.k8s.aws/instance-family", "operator": "In", "values": ["c6i"]}]}}}}`

// Karpenter loses some nodes of a seeded cluster, grows it and then consolidates it. It must decide in the same way
// whether or not it is shown every pod, which also shows that its decisions do not depend on chance.
func TestKarpenterDecidesAlikeWithAndWithoutShortcuts(t *testing.T) {
	actions, launches := 0, 0
	for seed := range uint64(4) {
		f := seededFixture(t, seed)
		f.Nodes = f.Nodes[:min(len(f.Nodes), 12)]
		for i := range f.Nodes {
			f.Nodes[i].Pool, f.Nodes[i].Type, f.Nodes[i].Count = "default", "c6i.2xlarge", 0
			f.Nodes[i].Zone = fmt.Sprint("zone-", i%3)
		}
		for i, entry := range f.Pods {
			f.Pods[i].Pending += len(entry.Nodes)
			f.Pods[i].Nodes, f.Pods[i].Node = nil, ""
		}
		play := func(noShortcuts bool) (decisions []string) {
			s := f.newSimulator(t, nil)
			s.Reset(sim.Source{})
			pools, refused := autoscale.New(s, autoscaling.Setup{NodePools: []json.RawMessage{[]byte(seededPool)}})
			want.Equal(t, "the refused pools", len(refused), 0)
			scaler := pools.With(func(s *autoscale.Settings) { s.NoShortcuts = noShortcuts })
			scaler.GrowFor(s.PendingPods(), sim.PlaceOptions{})
			lost := lists.Map(s.Nodes()[:6], func(node *v1.Node) string { return node.Name })
			evacuation := operation.Evacuation{Nodes: lost, Method: operation.Delete}
			operation.Evacuate(s, evacuation, sim.PlaceOptions{Autoscaler: scaler})
			launches += len(scaler.Launches())
			all := autoscale.Scope{Includes: func(*v1.Node) bool { return true }}
			result := scaler.Consolidate(all, 0, func(string, int, int) {})
			want.NoError(t, scaler.Err())
			actions += len(result.Actions)
			for _, block := range result.Blocks {
				decisions = append(decisions, block.Node.Name+" "+string(block.Cause))
			}
			for _, node := range s.Nodes() {
				decisions = append(decisions, fmt.Sprint(node.Labels, lists.Map(s.PodsOn(node.Name), func(pod *v1.Pod) string {
					return sim.Key(pod)
				})))
			}
			return decisions
		}
		want.Equal(t, fmt.Sprint("the decisions for seed ", seed), play(false), play(true))
	}
	if actions == 0 || launches == 0 {
		t.Errorf("the seeds led to %d launches and %d actions, and so show too little", launches, actions)
	}
}

func TestTheManualHasEachCauseOfAnAutoscaler(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/autoscaling.md")
	want.NoError(t, err)
	codes := lists.Map(autoscale.RefusalCauses(), func(cause autoscale.RefusalCause) string { return string(cause) })
	for _, cause := range autoscale.BlockCauses() {
		codes = append(codes, string(cause))
	}
	for _, code := range codes {
		if !strings.Contains(string(manual), "`"+code+"`") {
			t.Errorf("the manual lacks the cause %s", code)
		}
	}
}
