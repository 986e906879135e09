package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

// loadBytes is about how much of the cluster goes to the engine in one message.
const loadBytes = 4 << 20

// Judge has the in-memory engine try each Pending pod of Options.Seed, and hands the attempts to
// Options.OnAttempt. It needs no sandbox, and disturbs none. A refusal of the options is a *ConfigError.
func (s *Site) Judge(ctx context.Context, options Options) (wire.Checked, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	engine, err := s.audition(ctx, wire.RoleEngine, options, fail)
	if err != nil {
		return wire.Checked{}, err
	}
	defer engine.stop()
	if err = engine.load(ctx, options.Seed); err == nil {
		err = engine.order(ctx, wire.Request{Ask: wire.AskJudge})
	}
	if errors.Is(err, errExited) {
		err = fmt.Errorf("the engine stopped unexpectedly. The end of its log:\n%s", engine.log.lastLines(25))
	}
	return engine.checked.value, cmp.Or(context.Cause(ctx), err)
}

// order is ask for a request whose reply says only whether it worked.
func (c *child) order(ctx context.Context, request wire.Request) error {
	if err := c.awaitReady(ctx); err != nil {
		return err
	}
	reply, err := c.ask(ctx, request)
	if err == nil && reply.Error != "" {
		return errors.New(reply.Error)
	}
	return err
}

func (c *child) load(ctx context.Context, objects func(yield func(Change) error) error) error {
	request, size := wire.Request{Ask: wire.AskLoad}, 0
	err := objects(func(o Change) error {
		if !cluster.BearsOnScheduling(o.Key) {
			return nil
		}
		if request.Objects, size = append(request.Objects, o.Value), size+len(o.Value); size < loadBytes {
			return nil
		}
		full := request
		request.Objects, size = nil, 0
		return c.order(ctx, full)
	})
	if err != nil {
		return err
	}
	return c.order(ctx, request)
}
