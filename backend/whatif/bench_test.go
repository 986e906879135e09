package whatif_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// serveLargeCluster returns the address of the window's API, on a frozen import.
func serveLargeCluster(b *testing.B) string {
	dir := b.TempDir()
	b.Run("import", func(b *testing.B) {
		source := sandboxtest.Start(b, sandbox.Options{Mode: wire.ModeFrozen, Seed: sandboxtest.LargeCluster})
		sandboxtest.Check(b, exec.Command(sandboxtest.Binary(b), "import", "--kubeconfig", source.Kubeconfig(), "--data-dir", dir, "--session", "large").Run())
		b.SkipNow()
	})
	serve := exec.CommandContext(b.Context(), sandboxtest.Binary(b), "serve", "--data-dir", dir, "--session", "large")
	stdout, err := serve.StdoutPipe()
	sandboxtest.Check(b, err)
	sandboxtest.Check(b, serve.Start())
	b.Cleanup(func() { _ = serve.Wait() }) // it reports the kill
	var printed struct{ URL string }
	sandboxtest.Check(b, json.NewDecoder(stdout).Decode(&printed))
	return printed.URL + "api/"
}

func decoded[T any](b *testing.B) func(*http.Response, error) T {
	return func(response *http.Response, err error) (answer T) {
		sandboxtest.Check(b, err)
		sandboxtest.Check(b, json.NewDecoder(response.Body).Decode(&answer))
		sandboxtest.Check(b, response.Body.Close())
		return answer
	}
}

// BenchmarkWarmEngine times what the window waits for, at 1,000 nodes and 30,000 pods. The first question of each kind loads an engine.
func BenchmarkWarmEngine(b *testing.B) {
	api := serveLargeCluster(b)
	fixes := func(b *testing.B, n int) {
		if found := decoded[whatif.Remedies](b)(http.Get(fmt.Sprintf("%spods/default/app-%d-0/fixes", api, n%20*50))); len(found.Fixes) == 0 || found.Fixes[0].Places != 30 {
			b.Fatalf("found %+v", found)
		}
	}
	drain := func(b *testing.B, n int) {
		decoded[any](b)(http.Post(api+"whatif/start", "application/json", strings.NewReader(fmt.Sprintf(`{"topic": "drain", "nodes": ["node-%d"]}`, 100+n))))
		inquiry := whatif.Inquiry{State: view.ImportRunning}
		for ; inquiry.State == view.ImportRunning; time.Sleep(10 * time.Millisecond) {
			inquiry = decoded[whatif.Inquiry](b)(http.Get(api + "whatif/progress"))
		}
		if inquiry.Answer == nil || len(inquiry.Answer.Drain.Moved) < 15 {
			b.Fatalf("answered %+v", inquiry)
		}
	}
	for name, ask := range map[string]func(*testing.B, int){"fixes": fixes, "drain": drain} {
		b.Run(name, func(b *testing.B) {
			began, n := time.Now(), 0
			ask(b, n)
			cold := time.Since(began)
			for b.Loop() {
				n++
				ask(b, n)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(cold.Seconds(), "s/cold")
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/warm")
		})
	}
}
