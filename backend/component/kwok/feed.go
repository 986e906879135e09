package kwok

import (
	"context"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kubernetes/pkg/controller"
)

// fedClient shows KWOK only the pods that a stage may act on, from the controllers' informer. By itself KWOK
// lists all pods, lists them again node by node, and runs its selectors on each: minutes of work in a large cluster.
type fedClient struct {
	kubernetes.Interface
	informer cache.SharedIndexInformer
}

func (c fedClient) CoreV1() corev1.CoreV1Interface { return fedGroup{c.Interface.CoreV1(), c.informer} }

type fedGroup struct {
	corev1.CoreV1Interface
	informer cache.SharedIndexInformer
}

func (g fedGroup) Pods(namespace string) corev1.PodInterface {
	return fedPods{g.CoreV1Interface.Pods(namespace), g.informer}
}

type fedPods struct {
	corev1.PodInterface
	informer cache.SharedIndexInformer
}

func due(pod *v1.Pod) bool {
	return pod.Spec.NodeName != "" && (pod.DeletionTimestamp != nil || HasWork(pod))
}

// List answers for one node, which KWOK asks when it first sees that node. The list of all pods is empty, as Watch begins with them.
func (p fedPods) List(_ context.Context, options metav1.ListOptions) (*v1.PodList, error) {
	selector, err := fields.ParseSelector(options.FieldSelector)
	if err != nil {
		return nil, err
	}
	node, _ := selector.RequiresExactMatch("spec.nodeName")
	residents, err := p.informer.GetIndexer().ByIndex(controller.PodNodeNameKeyIndex, node)
	list := &v1.PodList{}
	for _, resident := range residents {
		if pod := resident.(*v1.Pod); due(pod) {
			list.Items = append(list.Items, *pod)
		}
	}
	return list, err
}

// Watch lasts as long as the process.
func (p fedPods) Watch(context.Context, metav1.ListOptions) (watch.Interface, error) {
	events := make(chan watch.Event)
	changed := func(object any) {
		if pod := object.(*v1.Pod); due(pod) {
			events <- watch.Event{Type: watch.Modified, Object: pod}
		}
	}
	_, err := p.informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: changed, UpdateFunc: func(_, now any) { changed(now) },
		DeleteFunc: func(object any) {
			if pod, ok := object.(*v1.Pod); ok {
				events <- watch.Event{Type: watch.Deleted, Object: pod}
			}
		},
	})
	return watch.NewProxyWatcher(events), err
}
