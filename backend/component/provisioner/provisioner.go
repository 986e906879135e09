// Package provisioner stands in for every storage driver: it makes a PersistentVolume object for
// each claim that asks for one, and deletes it again. No storage is behind them.
package provisioner

import (
	"context"
	"errors"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	storagelisters "k8s.io/client-go/listers/storage/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/component-helpers/storage/volume"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

type provisioner struct {
	client  kubernetes.Interface
	claims  corelisters.PersistentVolumeClaimLister
	volumes corelisters.PersistentVolumeLister
	nodes   corelisters.NodeLister
	classes storagelisters.StorageClassLister
	// queue holds claims and, with no namespace, volumes.
	queue workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

// New must be called before the informers start. It returns the controller's loop.
func New(client kubernetes.Interface, factory informers.SharedInformerFactory) (func(context.Context), error) {
	core, classes := factory.Core().V1(), factory.Storage().V1().StorageClasses()
	p := &provisioner{
		client: client, claims: core.PersistentVolumeClaims().Lister(), volumes: core.PersistentVolumes().Lister(),
		nodes: core.Nodes().Lister(), classes: classes.Lister(),
		queue: workqueue.NewTypedRateLimitingQueueWithConfig(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName](),
			workqueue.TypedRateLimitingQueueConfig[cache.ObjectName]{Name: wire.VolumeProvisioner}),
	}
	enqueue := func(object any) { p.queue.Add(cache.MetaObjectToName(object.(metav1.Object))) }
	onChange := cache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, object any) { enqueue(object) }}
	_, claimErr := core.PersistentVolumeClaims().Informer().AddEventHandler(onChange)
	_, volumeErr := core.PersistentVolumes().Informer().AddEventHandler(onChange)
	_, classErr := classes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
		for _, claim := range core.PersistentVolumeClaims().Informer().GetStore().List() {
			enqueue(claim)
		}
	}})
	return p.run, errors.Join(claimErr, volumeErr, classErr)
}

func (p *provisioner) run(ctx context.Context) {
	context.AfterFunc(ctx, p.queue.ShutDown)
	for {
		name, closed := p.queue.Get()
		if closed {
			return
		}
		sync := p.provision
		if name.Namespace == "" {
			sync = p.reclaim
		}
		if err := sync(ctx, name); err != nil && !apierrors.IsNotFound(err) && !apierrors.IsAlreadyExists(err) {
			klog.ErrorS(err, "Cannot provision or reclaim", "object", name)
			p.queue.AddRateLimited(name)
		} else {
			p.queue.Forget(name)
		}
		p.queue.Done(name)
	}
}

func (p *provisioner) provision(ctx context.Context, name cache.ObjectName) error {
	claim, err := p.claims.PersistentVolumeClaims(name.Namespace).Get(name.Name)
	// Like CSI's provisioner, it leaves a claim with a selector to existing volumes.
	if err != nil || claim.Spec.VolumeName != "" || claim.DeletionTimestamp != nil || claim.Spec.Selector != nil {
		return err
	}
	class, err := p.classes.Get(volume.GetPersistentVolumeClaimClass(claim))
	if err != nil || class.Provisioner == volume.NotSupportedProvisioner {
		return err
	}
	var node *v1.Node
	if ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer {
		// Until the scheduler has selected a node, none is found.
		if node, err = p.nodes.Get(claim.Annotations[volume.AnnSelectedNode]); err != nil {
			return err
		}
	} else if claim.Annotations[volume.AnnStorageProvisioner] == "" {
		// The binder sets that annotation when no volume fits, but never for a retired in-tree provisioner.
		if volumes, err := p.volumes.List(labels.Everything()); err != nil || cluster.FreeVolumeFor(claim, volumes, false) {
			return err
		}
	}
	_, err = p.client.CoreV1().PersistentVolumes().Create(ctx, VolumeFor(claim, class, node), metav1.CreateOptions{})
	return err
}

func (p *provisioner) reclaim(ctx context.Context, name cache.ObjectName) error {
	pv, err := p.volumes.Get(name.Name)
	if err != nil || pv.Status.Phase != v1.VolumeReleased || pv.DeletionTimestamp != nil ||
		pv.Spec.PersistentVolumeReclaimPolicy != v1.PersistentVolumeReclaimDelete || pv.Annotations[volume.AnnDynamicallyProvisioned] == "" {
		return err
	}
	return p.client.CoreV1().PersistentVolumes().Delete(ctx, pv.Name, metav1.DeleteOptions{})
}
