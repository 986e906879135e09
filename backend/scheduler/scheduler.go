// Package scheduler is the debuggable scheduler: the real kube-scheduler, with every attempt
// recorded and streamed to the Schedlab process that started it.
//
// It is Schedlab's one public Go API. Its exported names keep working from release to release.
package scheduler

import (
	"context"
	"fmt"
	"os"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/scheduler/internal/engine"
	"github.com/schedlab/schedlab/backend/scheduler/internal/live"
)

// Main runs the scheduler as a child of Schedlab, which sends its settings on stdin: either for a
// sandbox, or in memory. The process exits when stdin closes. Main returns only on failure,
// with the exit status.
func Main() int {
	parent, err := wire.Connect()
	if err == nil && parent.Start.Role == wire.RoleEngine {
		err = engine.Run(context.Background(), parent)
	} else if err == nil {
		err = live.Run(context.Background(), parent)
	}
	fmt.Fprintln(os.Stderr, "scheduler:", err)
	return 1
}
