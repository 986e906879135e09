package apply

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
)

// paces holds the actions that are about the scheduler, and not about objects.
var paces = map[manifest.Verb]wire.Ask{manifest.Pause: wire.AskPause, manifest.Advance: wire.AskStep, manifest.Resume: wire.AskResume}

func (r *run) pace(ctx context.Context, a manifest.Action) error {
	pods, err := r.box.Pace(ctx, paces[a.Verb])
	if err != nil {
		return err
	}
	change := Change{Verb: verbs[a.Verb].done, Kind: schedulerKind}
	if len(pods) > 0 {
		change.Note = pods[0] + " had its turn"
	} else if a.Verb == manifest.Advance {
		change.Note = "no pod was waiting for a turn"
	}
	r.record(change)
	return nil
}

// skip ends the wait of a pod, or of a node's pods, that a NoExecute taint will evict.
func (r *run) skip(ctx context.Context, object manifest.Object) (note string, _ error) {
	request := wire.Request{Ask: wire.AskEvict, Pods: []string{cache.MetaObjectToName(object).String()}}
	if object.GetKind() == nodes.kind {
		residents, err := r.podsOn(ctx, object.GetName())
		if err != nil {
			return "", err
		}
		request.Pods = nil
		for i := range residents {
			request.Pods = append(request.Pods, cache.MetaObjectToName(&residents[i]).String())
		}
	}
	reply, err := r.box.Ask(ctx, wire.RoleControllers, request)
	if err == nil && len(reply.Pods) == 0 {
		r.warnings.add(object, "target", "no timed eviction is pending there")
	}
	return phrase.Count(len(reply.Pods), "pod") + " evicted without waiting", err
}
