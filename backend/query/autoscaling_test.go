package query

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/library"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

// emptySession returns a session, and a function that changes one of its keys as a sandbox would.
func emptySession(t *testing.T) (*Service, *sessionfile.Writer, func(key, value string)) {
	t.Helper()
	file, err := sessionfile.Open("")
	want.NoError(t, err)
	service := New(file.Reader, library.Directory(t.TempDir()).NewTrust())
	t.Cleanup(func() { want.NoError(t, errors.Join(service.Close(), file.Close())) })
	journal, err := file.NewJournal()
	want.NoError(t, err)
	return service, file, func(key, value string) {
		change := sessionfile.Change{Key: key, Value: []byte(value), Revision: journal.Revision() + 1}
		want.NoError(t, journal.SaveChanges([]sessionfile.Change{change}))
	}
}

func TestWhatShowsClusterAutoscaler(t *testing.T) {
	deployment := func(replicas int, image string) string {
		return fmt.Sprintf(`{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "autoscaler"}, `+
			`"spec": {"replicas": %d, "template": {"spec": {"containers": [{"image": %q}]}}}}`, replicas, image)
	}
	event, err := json.Marshal(model.SourcePod{Events: map[string]model.PodEvent{"e": {Reason: "NotTriggerScaleUp"}}})
	want.NoError(t, err)
	const deploymentKey = "/registry/deployments/tools/autoscaler"
	for _, test := range []struct {
		key, value string
		shows      bool
	}{
		{deploymentKey, deployment(1, "registry.k8s.io/autoscaling/cluster-autoscaler:v1.33.0"), true},
		{deploymentKey, deployment(0, "registry.k8s.io/autoscaling/cluster-autoscaler:v1.33.0"), false},
		{deploymentKey, deployment(1, "registry.k8s.io/cpa/cluster-proportional-autoscaler:v1.8.9"), false},
		{model.SourcePodPrefix + "uid", string(event), true},
		{
			"/registry/minions/a", `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, ` +
				`"spec": {"taints": [{"key": "DeletionCandidateOfClusterAutoscaler"}]}}`, true,
		},
	} {
		service, _, put := emptySession(t)
		put(test.key, test.value)
		setup, err := service.Setup()
		want.NoError(t, err)
		want.Equal(t, test.value, setup.HasClusterAutoscaler, test.shows)
	}
}

func TestPoolsAndPricesBeginANewGeneration(t *testing.T) {
	service, file, put := emptySession(t)
	for i, change := range []func(){
		func() {
			put("/registry/karpenter.sh/nodepools/a",
				`{"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "a"}}`)
		},
		func() { want.NoError(t, file.SetGroups([]autoscaling.Group{{Name: "b", Max: 1}})) },
		func() { want.NoError(t, file.SetPrices(autoscaling.PriceList{Rows: make([]autoscaling.PriceRow, 1)})) },
	} {
		before := file.State().Generation
		change()
		want.Equal(t, "the generation has risen", file.State().Generation > before, true)
		setup, err := service.Setup()
		want.NoError(t, err)
		want.Equal(t, "the parts of the setup", len(setup.NodePools)+len(setup.Groups)+len(setup.Prices.Rows), i+1)
	}
}
