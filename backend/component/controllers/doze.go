package controllers

import (
	"slices"
	"sync/atomic"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/informers/core"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

// The node monitor and the pod garbage collector go through all nodes or pods each second, so that the sandbox reacts at once.
// In a large cluster that is much work. Each begins its round with a List, which is here made to wait while nothing changes.
const (
	// roundsAfterChange lets a controller finish what takes it more than one round.
	roundsAfterChange = 4
	longestDoze       = 5 * time.Minute
	// waking lets the rest of a step arrive.
	waking = 300 * time.Millisecond
)

// dozer is for one controller's loop.
type dozer struct {
	rounds  atomic.Int32
	changed chan struct{}
}

// newDozer wakes for any node, and for a pod that is being deleted or has lost its node.
func newDozer(nodes coreinformers.NodeInformer, pods ...cache.SharedIndexInformer) (*dozer, error) {
	d := &dozer{changed: make(chan struct{}, 1)}
	wake := func(object any) {
		if pod, ok := object.(*v1.Pod); ok && pod.DeletionTimestamp == nil {
			if _, err := nodes.Lister().Get(pod.Spec.NodeName); err == nil || pod.Spec.NodeName == "" {
				return
			}
		}
		d.rounds.Store(roundsAfterChange)
		select {
		case d.changed <- struct{}{}:
		default:
		}
	}
	for _, informer := range append(pods, nodes.Informer()) {
		if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: wake, UpdateFunc: func(_, now any) { wake(now) }, DeleteFunc: wake}); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *dozer) doze() {
	if d.rounds.Add(-1) < 0 {
		select {
		case <-d.changed:
			time.Sleep(waking)
		case <-time.After(longestDoze):
		}
	}
}

type dozingPods struct {
	coreinformers.PodInformer
	*dozer
}

func (p dozingPods) Lister() corelisters.PodLister {
	return dozingPodLister{p.PodInformer.Lister(), p.dozer}
}

type dozingPodLister struct {
	corelisters.PodLister
	*dozer
}

func (l dozingPodLister) List(selector labels.Selector) ([]*v1.Pod, error) {
	l.doze()
	return l.PodLister.List(selector)
}

// dozingFactory and the types below lead to a dozingNodeLister.
type dozingFactory struct {
	informers.SharedInformerFactory
	*dozer
}

func (f dozingFactory) Core() core.Interface {
	return dozingGroup{f.SharedInformerFactory.Core(), f.dozer}
}

type dozingGroup struct {
	core.Interface
	*dozer
}

func (g dozingGroup) V1() coreinformers.Interface { return dozingVersion{g.Interface.V1(), g.dozer} }

type dozingVersion struct {
	coreinformers.Interface
	*dozer
}

func (v dozingVersion) Nodes() coreinformers.TypedNodeInformer {
	return dozingNodes{v.Interface.Nodes(), v.dozer}
}

type dozingNodes struct {
	coreinformers.TypedNodeInformer
	*dozer
}

func (n dozingNodes) Lister() corelisters.NodeLister {
	return dozingNodeLister{n.TypedNodeInformer.Lister(), n.dozer}
}

type dozingNodeLister struct {
	corelisters.NodeLister
	*dozer
}

// List leaves out nodes that KWOK has yet to start. If the first that the monitor saw were such a one, it would take
// the cluster for lost and stop evicting in that zone, and not begin again if the zone then failed in earnest.
func (l dozingNodeLister) List(selector labels.Selector) ([]*v1.Node, error) {
	l.doze()
	nodes, err := l.NodeLister.List(selector)
	return slices.DeleteFunc(nodes, unstarted), err
}
