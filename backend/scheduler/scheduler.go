// Package scheduler is the debuggable scheduler: the real kube-scheduler, with every attempt recorded and
// streamed to the Schedlab process that started it. A program that calls [Main] with plugins of its own is a
// scheduler binary, which a session can be pointed at:
//
//	func main() {
//		os.Exit(scheduler.Main(scheduler.WithPlugin("Carbon", NewCarbon)))
//	}
//
// It is Schedlab's one public Go API. Its exported names keep working from release to release.
package scheduler

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/scheduler/internal/custom"
	"github.com/schedlab/schedlab/backend/scheduler/internal/engine"
	"github.com/schedlab/schedlab/backend/scheduler/internal/live"
)

// Option is something that Main takes.
type Option struct{ apply func() error }

// WithPlugin registers an out-of-tree plugin, as kube-scheduler's option of that name does.
// The plugin runs in the profiles that enable it.
func WithPlugin(name string, factory frameworkruntime.PluginFactory) Option {
	return Option{func() error { return custom.Register(name, factory) }}
}

// WithPatience sets how long a plugin may take over one call, or over one pass of the nodes, before it is reported as hung.
// The default is 20 seconds. With 0 none is, as is needed under a debugger.
func WithPatience(limit time.Duration) Option {
	return Option{func() error {
		custom.Patience = limit
		return nil
	}}
}

// Note attaches text to the attempt that the pod is in. It may be called from any extension point but PreEnqueue
// and QueueSort, and from many goroutines. An attempt keeps 200 notes, and gives up a key's first note last. While the
// session annotates pods, a key that is valid for an annotation, and has a prefix, also becomes one.
func Note(pod *v1.Pod, key, text string) { custom.Note(pod, key, text) }

// Main runs the scheduler as a child of Schedlab, which sends its settings on stdin: either for a cluster, or in
// memory for what-if. The process exits when stdin closes. Main returns only on failure, with the exit status.
func Main(options ...Option) int {
	fmt.Fprintln(os.Stderr, "scheduler:", run(options))
	return 1
}

func run(options []Option) error {
	for _, option := range options {
		if err := option.apply(); err != nil {
			return err
		}
	}
	if !slices.Contains(os.Args, wire.Subcommand) {
		return fmt.Errorf("this is a scheduler for Schedlab, with the plugins [%s]. Run: schedlab --scheduler-binary %s", strings.Join(custom.Names(), ", "), os.Args[0])
	}
	parent, err := wire.Connect()
	if err != nil {
		return err
	}
	go custom.Watch()
	if parent.Start.Role == wire.RoleEngine {
		return engine.Run(context.Background(), parent)
	}
	return live.Run(context.Background(), parent)
}
