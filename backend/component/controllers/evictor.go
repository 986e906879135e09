package controllers

import (
	"context"
	"errors"
	"reflect"

	"k8s.io/kubernetes/cmd/kube-controller-manager/app"
	"k8s.io/kubernetes/cmd/kube-controller-manager/names"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/tainteviction"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// evictor is the real taint eviction controller, with its timers in reach. Shortening a pod's
// tolerationSeconds would not do, since the controller keeps a timer that it has started.
type evictor struct {
	// timers is nil if the controller does not run.
	timers *tainteviction.TimedWorkerQueue
}

func (e *evictor) build(ctx context.Context, shared app.ControllerContext) (loop, error) {
	const name = names.TaintEvictionController
	core := shared.InformerFactory.Core().V1()
	if err := controller.AddPodNodeNameIndexer(core.Pods().Informer()); err != nil {
		return nil, err
	}
	c, err := tainteviction.New(ctx, shared.ClientBuilder.ClientOrDie(name), core.Pods(), core.Nodes(), name)
	if err != nil {
		return nil, err
	}
	field := reflect.ValueOf(c).Elem().FieldByName("taintEvictionQueue")
	if !field.IsValid() || field.Type() != reflect.TypeOf(e.timers) {
		return nil, errors.New("this version of Kubernetes keeps its eviction timers elsewhere")
	}
	e.timers = (*tainteviction.TimedWorkerQueue)(field.UnsafePointer())
	return c.Run, nil
}

// timerOf returns nil unless the pod, given as NAMESPACE/NAME, waits to be evicted.
func (e *evictor) timerOf(pod string) *tainteviction.TimedWorker {
	if e.timers == nil {
		return nil
	}
	return e.timers.GetWorkerUnsafe(pod)
}

// evict lets the pods' timers run out now. The controller does the rest.
func (e *evictor) evict(request wire.Request) (reply wire.Reply) {
	for _, pod := range request.Pods {
		if worker := e.timerOf(pod); worker != nil && worker.Timer.Stop() {
			worker.Timer.Reset(0)
			reply.Pods = append(reply.Pods, pod)
		}
	}
	return reply
}
