// Package component is what runs inside the sandbox's children.
package component

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schedlab/schedlab/backend/component/apiserver"
	"github.com/schedlab/schedlab/backend/component/controllers"
	"github.com/schedlab/schedlab/backend/component/etcd"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/scheduler"
)

var roles = map[string]func(context.Context, *wire.Parent) error{
	wire.RoleEtcd:        etcd.Run,
	wire.RoleAPIServer:   apiserver.Run,
	wire.RoleControllers: controllers.Run,
}

// RunChild returns at once unless the arguments make this process a child. A child runs until its
// stdin closes, and returns only on failure.
func RunChild(args []string) (status int, isChild bool) {
	if len(args) != 2 || args[0] != wire.Subcommand {
		return 0, false
	}
	role := args[1]
	if role == wire.RoleScheduler || role == wire.RoleEngine {
		return scheduler.Main(), true
	}
	parent, err := wire.Connect()
	if run := roles[role]; run == nil {
		err = errors.New("there is no such role")
	} else if err == nil {
		err = run(context.Background(), parent)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", role, err)
	return 1, true
}
