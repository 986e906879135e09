package sandbox

import (
	"context"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

func (s *Sandbox) EtcdAddress() string { return s.start.EtcdAddress }

func (s *Sandbox) Kill(role string) error { return s.child(role).process.Kill() }

// StartBare starts only etcd and the API server, and returns when that is ready.
func StartBare(ctx context.Context, options Options) (*Sandbox, error) {
	launch := step{"", func(s *Sandbox, _ context.Context) error { return s.launch(wire.RoleEtcd, wire.RoleAPIServer) }, nil}
	return start(ctx, options, []step{launch, startSteps[1], startSteps[2]})
}

var ChosenControllers = chosenControllers
