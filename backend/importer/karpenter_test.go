package importer_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/importer"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/testkit/golden"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

func readKarpenter(t *testing.T) *importer.Import {
	t.Helper()
	imported, err := importer.ReadDump(t.Context(), "testdata/karpenter.yaml", model.ImportFilter{}, importer.Host{})
	check(t, err)
	return imported
}

// karpenterValues returns what a session stores of Karpenter's objects, in order of key.
func karpenterValues(t *testing.T, imported *importer.Import) []string {
	t.Helper()
	stored := storedValues(t, imported)
	var values []string
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		if kinds.KarpenterForKey(key) != nil {
			values = append(values, stored[key])
		}
	}
	return values
}

func TestKarpentersObjectsKeepOnlyWhatIsRead(t *testing.T) {
	imported := readKarpenter(t)
	stored := storedValues(t, imported)
	var objects []*unstructured.Unstructured
	for key, value := range stored {
		want.Equal(t, key+" has a secret", strings.Contains(value, "SECRET"), false)
		if strings.HasPrefix(key, kinds.EtcdRoot) {
			object, err := cluster.Unstructured([]byte(value))
			check(t, err)
			objects = append(objects, object)
		}
	}
	want.Contains(t, stored[kinds.NodePool.DefinitionKey()], "Established")
	want.Contains(t, stored[kinds.NodePool.Key("", "default")], `{\"spec\":{\"limits\":{\"cpu\":1000}}}`)

	setup := autoscaling.SetupOf(objects)
	text := fmt.Sprintf("%s\n", setup.NodePools[0])
	for _, c := range setup.NodeClasses {
		text += fmt.Sprintln(c.Kind, c.Name, c.Zones, c.MaxPods, c.DiskBytes>>30, c.KubeReserved.Cpu())
	}
	for _, c := range setup.NodeClaims {
		text += fmt.Sprintf("%s %v %q %t\n", c.Name, c.Labels, c.Node, c.IsDeleted)
	}
	golden.Check(t, "testdata/karpenter.golden", text)
}

func TestARecordingHasKarpentersObjects(t *testing.T) {
	imported := readKarpenter(t)
	path := filepath.Join(t.TempDir(), "recording")
	recorder, err := importer.NewRecorder(path, false, imported)
	check(t, err)
	check(t, recorder.Close())
	replayed, _, err := importer.ReadRecording(t.Context(), path, model.ImportFilter{}, importer.Host{})
	check(t, err)
	want.Equal(t, "the objects", karpenterValues(t, replayed), karpenterValues(t, imported))
}

func TestAnOlderNodePoolGetsANote(t *testing.T) {
	imported, err := readDump(t, nodeJSON+podJSON+
		`{"apiVersion": "karpenter.sh/v1beta1", "kind": "NodePool", "metadata": {"name": "old"}}`)
	check(t, err)
	want.Contains(t, strings.Join(imported.Skipped, "\n"), "Schedlab reads NodePools only as karpenter.sh/v1")
	want.Equal(t, "it is partial", imported.Origin.Partial, false)
}
