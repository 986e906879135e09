// Package engine runs the real scheduler on a cluster that exists only in memory. The same cluster and
// settings always give the same answers.
package engine

import (
	"context"
	"errors"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/scheduler/internal/settings"
)

// Run checks the settings, tells the parent, and answers its questions until the process exits.
func Run(ctx context.Context, parent *wire.Parent) error {
	ctx = klog.NewContext(ctx, logr.Discard())
	cfg, faults := settings.Prepare(parent.Start)
	if len(faults) > 0 {
		return settings.Refuse(parent, faults...)
	}
	probe, stop := context.WithCancel(ctx)
	empty, err := build(probe, cfg, &world{})
	if stop(); err != nil {
		return settings.Refuse(parent, settings.BuildFault(parent.Start.Scheduler.Config, err))
	}
	parent.Send(wire.Event{Checked: cfg.Checked(empty.Scheduler)})

	var loaded world
	parent.Handle(wire.AskLoad, func(r wire.Request) wire.Reply { return wire.ReplyOf(loaded.add(r.Objects)) })
	parent.Handle(wire.AskJudge, func(wire.Request) wire.Reply { return wire.ReplyOf(judge(ctx, parent, cfg, &loaded)) })
	parent.Ready(func(wire.Probe) wire.Status { return wire.Status{} })
	<-ctx.Done()
	return errors.New("the engine was stopped")
}
