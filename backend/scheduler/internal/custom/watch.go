package custom

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"time"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// looks is how many times in a row a call must be seen to count as hung. Looks are counted, and not time, which also passes while the machine sleeps.
const looks = 10

var (
	// Patience is set before Watch.
	Patience = 20 * time.Second
	// Cycles counts the scheduling cycles that have begun.
	Cycles atomic.Uint64
)

// receivers makes the methods of a type and of a pointer to it read alike.
var receivers = strings.NewReplacer("(*", "", ").", ".")

// methodPrefixes returns, for each plugin, how a frame of one of its methods begins.
func methodPrefixes() map[string]string {
	mu.Lock()
	defer mu.Unlock()
	prefixes := map[string]string{}
	for _, plugins := range instances {
		for name, plugin := range plugins {
			method, _ := reflect.TypeOf(plugin).MethodByName("Name") // every plugin has it
			prefixes[name] = "\n" + strings.TrimSuffix(receivers.Replace(runtime.FuncForPC(method.Func.Pointer()).Name()), "Name")
		}
	}
	return prefixes
}

// Watch ends the process, with the stack, if a call from the scheduler stays in a plugin. Go cannot stop a goroutine.
func Watch() {
	if len(Registry) == 0 || Patience <= 0 {
		return
	}
	type call struct {
		goroutine, plugin string
		// cycle tells the calls of the scheduling loop apart, which all have one goroutine.
		cycle uint64
	}
	seen := map[call]int{}
	for range time.Tick(max(Patience/looks, time.Millisecond)) {
		var all strings.Builder
		_ = pprof.Lookup("goroutine").WriteTo(&all, 2) // a Builder does not fail
		before, prefixes := seen, methodPrefixes()
		seen = map[call]int{}
		for stack := range strings.SplitSeq(all.String(), "\n\n") {
			for plugin, prefix := range prefixes {
				if !strings.Contains(stack, "\nk8s.io/kubernetes/pkg/scheduler") || !strings.Contains(receivers.Replace(stack), prefix) {
					continue
				}
				c := call{goroutine: strings.Fields(stack)[1], plugin: plugin}
				if strings.Contains(stack, ").ScheduleOne(") {
					c.cycle = Cycles.Load()
				}
				if seen[c] = before[c] + 1; seen[c] > looks {
					fmt.Fprintf(os.Stderr, "%s plugin %s has not returned for %v\n\n%s\n", wire.HangMark, plugin, Patience, stack)
					os.Exit(2)
				}
			}
		}
	}
}
