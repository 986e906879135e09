package generate_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedlab/schedlab/backend/generate"
)

func TestASpecGivesItsNumbersAndAlwaysTheSameObjects(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 1))
	for range 60 {
		spec := generate.Spec{Nodes: 1 + random.IntN(60), Seed: random.Uint64(), Detailed: random.IntN(4) == 0}
		spec.Pods = random.IntN(spec.Nodes * 40)
		made, names := generate.New(spec), map[string]bool{}
		pods := len(made.DaemonSets) * len(made.Nodes)
		for _, d := range made.Deployments {
			pods, names[d.Name] = pods+int(*d.Spec.Replicas), true
		}
		for _, node := range made.Nodes {
			names[node.Name] = true
		}
		if len(made.Nodes) != spec.Nodes || pods != spec.Pods || len(names) != spec.Nodes+len(made.Deployments) {
			t.Fatalf("%+v gives %d nodes, %d pods and %d names", spec, len(made.Nodes), pods, len(names))
		}
		if !cmp.Equal(made.Nodes, generate.New(spec).Nodes) || !cmp.Equal(made.Deployments, generate.New(spec).Deployments) {
			t.Fatalf("%+v gives another cluster the second time", spec)
		}
		if spec.Seed++; made.Nodes[0].Name == generate.New(spec).Nodes[0].Name {
			t.Fatalf("%+v begins with the same node as the seed before", spec)
		}
	}
}
