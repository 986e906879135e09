package importer_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/view"
)

// BenchmarkImport times a whole `schedlab import`, and `kubectl get -A -o json` for the same kinds if kubectl is on the PATH.
func BenchmarkImport(b *testing.B) {
	source := sandboxtest.Start(b, sandbox.Options{Mode: wire.ModeFrozen, Seed: sandboxtest.LargeCluster})
	timed := func(program string, args ...string) ([]byte, time.Duration) {
		began := time.Now()
		output, err := exec.CommandContext(b.Context(), program, append(args, "--kubeconfig", source.Kubeconfig(), "-o", "json")...).Output()
		sandboxtest.Check(b, err)
		return output, time.Since(began)
	}
	var ours, theirs time.Duration
	for b.Loop() {
		output, took := timed(sandboxtest.Binary(b), "import", "--data-dir", b.TempDir())
		var f view.Fidelity
		if sandboxtest.Check(b, json.Unmarshal(output, &f)); f.Kinds[0].Count != sandboxtest.LargePods || len(f.Pods) != sandboxtest.LargePods/50 {
			b.Fatalf("imported %+v, with %d Pending", f.Kinds, len(f.Pods))
		}
		var served []string
		for _, k := range f.Kinds {
			if k.State == view.KindRead {
				served = append(served, k.Kind)
			}
		}
		if ours += took; exec.Command("kubectl", "version", "--client").Run() == nil {
			_, took = timed("kubectl", "get", strings.Join(served, ","), "-A", "--cache-dir", b.TempDir())
			theirs += took
		}
	}
	b.ReportMetric(0, "ns/op")
	if b.ReportMetric(ours.Seconds()/float64(b.N), "s/import"); theirs > 0 {
		b.ReportMetric(theirs.Seconds()/float64(b.N), "s/kubectl")
		b.ReportMetric(ours.Seconds()/theirs.Seconds(), "ratio")
	}
}
