package sandbox_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	st "github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/sandbox"
)

func oneNodeAndPod(b *testing.B, command string) *exec.Cmd {
	c := exec.Command(st.Binary(b), command, "-")
	c.Stdin = strings.NewReader(sample.Node("a", "east", "") + sample.Pod("web", "1", ""))
	return c
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkColdRun pairs each whole `run`, from exec to exit, with a start of only etcd and the API server up to /readyz.
func BenchmarkColdRun(b *testing.B) {
	var bare, run, ratio []float64
	for b.Loop() {
		start := time.Now()
		box, err := st.Site(b).StartBare(b.Context(), sandbox.Options{Executable: st.Binary(b)})
		bare = append(bare, time.Since(start).Seconds())
		st.Check(b, err)
		st.Check(b, box.Close())

		start = time.Now()
		out, err := oneNodeAndPod(b, "run").CombinedOutput()
		run = append(run, time.Since(start).Seconds())
		if err != nil || !strings.Contains(string(out), "Placed on a") {
			b.Fatalf("%v: %s", err, out)
		}
		ratio = append(ratio, run[len(run)-1]/bare[len(bare)-1])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(bare), "bare-s")
	b.ReportMetric(median(run), "run-s")
	b.ReportMetric(median(ratio), "ratio")
}

// BenchmarkIdleMemory sums over `serve` and its children, ten seconds after it has settled.
// PSS counts the pages of the shared binary once, and RSS once for each process.
func BenchmarkIdleMemory(b *testing.B) {
	sums := map[string][]float64{}
	for b.Loop() {
		serve := oneNodeAndPod(b, "serve")
		stdout, err := serve.StdoutPipe()
		st.Check(b, err)
		st.Check(b, serve.Start())
		_, err = bufio.NewReader(stdout).ReadString('\n')
		st.Check(b, err)
		time.Sleep(10 * time.Second)
		for _, measure := range []string{"Pss", "Rss"} {
			sums[measure] = append(sums[measure], familyMegabytes(b, fmt.Sprint(serve.Process.Pid), measure))
		}
		st.Check(b, serve.Process.Signal(os.Interrupt))
		st.Check(b, serve.Wait())
	}
	b.ReportMetric(0, "ns/op")
	for measure, values := range sums {
		b.ReportMetric(median(values), measure+"-MB")
	}
}

func familyMegabytes(b *testing.B, pid, measure string) float64 {
	rollup, err := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	st.Check(b, err)
	_, figure, _ := strings.Cut(string(rollup), "\n"+measure+":")
	var kibibytes float64
	_, err = fmt.Sscan(figure, &kibibytes)
	st.Check(b, err)
	total := kibibytes * 1024 / 1e6
	lists, err := filepath.Glob("/proc/" + pid + "/task/*/children")
	st.Check(b, err)
	for _, list := range lists {
		children, err := os.ReadFile(list)
		st.Check(b, err)
		for child := range strings.FieldsSeq(string(children)) {
			total += familyMegabytes(b, child, measure)
		}
	}
	if len(lists) == 0 {
		b.Skip("this kernel does not list a process's children")
	}
	return total
}
