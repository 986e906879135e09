// Package kwok plays the kubelets, with KWOK and Schedlab's own stages.
package kwok

import (
	"context"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/component-base/version"
	"k8s.io/component-helpers/nodedeclaredfeatures/features"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/utils/clock"
	"sigs.k8s.io/kwok/pkg/kwok/controllers"
	"sigs.k8s.io/kwok/pkg/utils/gotpl"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

// wakeAnnotation makes KWOK look at a pod again, which by itself it does only when the pod changes.
const wakeAnnotation = "schedlab/wake"

// New must be called before the informers start. KWOK gets this client and no other: its own
// command would fall back on the user's kubeconfig.
func New(client kubernetes.Interface, factory informers.SharedInformerFactory) (*controllers.Controller, error) {
	nodes, pods := factory.Core().V1().Nodes(), factory.Core().V1().Pods().Informer()
	if err := controller.AddPodNodeNameIndexer(pods); err != nil {
		return nil, err
	}
	_, err := nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: func(before, after any) {
		if node := after.(*v1.Node); cluster.Ready(node) && !cluster.Ready(before.(*v1.Node)) {
			residents, _ := pods.GetIndexer().ByIndex(controller.PodNodeNameKeyIndex, node.Name) // the index exists
			for _, pod := range residents {
				wake(client, pod.(*v1.Pod))
			}
		}
	}})
	if err != nil {
		return nil, err
	}
	var declared []string
	for _, feature := range features.AllFeatures {
		declared = append(declared, feature.Name())
	}
	slices.Sort(declared)
	return controllers.NewController(controllers.Config{
		Clock: clock.RealClock{}, TypedClient: fedClient{client, pods}, RESTClient: client.CoreV1().RESTClient(),
		ManageAllNodes: true, CIDR: "10.0.0.1/8", LocalStages: stages(),
		PodPlayStageParallelism: 16, NodePlayStageParallelism: 8, PodsOnNodeSyncParallelism: 2,
		FuncMap: gotpl.FuncMap{
			"KubeletVersion":   func() string { return version.Get().GitVersion },
			"DeclaredFeatures": func() []string { return declared },
			"NodeReady": func(name string) bool {
				node, err := nodes.Lister().Get(name)
				return err == nil && cluster.Ready(node)
			},
		},
	})
}

func wake(client kubernetes.Interface, pod *v1.Pod) {
	// A container that was failing in the cluster it was imported from is no better for its node's return.
	if cluster.Finished(pod) || slices.ContainsFunc(pod.Status.ContainerStatuses, func(c v1.ContainerStatus) bool { return !c.Ready }) {
		return
	}
	patch := []byte(`{"metadata":{"annotations":{"` + wakeAnnotation + `":"now"}}}`)
	if _, err := client.CoreV1().Pods(pod.Namespace).Patch(context.Background(), pod.Name, types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
		klog.ErrorS(err, "Cannot restart a pod of a recovered node", "pod", klog.KObj(pod))
	}
}

// HasWork reports whether a stage has yet to act on a live pod of a Ready node.
func HasWork(pod *v1.Pod) bool {
	finish := pod.Annotations[wire.FinishAnnotation]
	return pod.Status.Phase == v1.PodPending && len(pod.Status.ContainerStatuses) == 0 || pod.Annotations[wakeAnnotation] != "" ||
		pod.Status.Phase == v1.PodRunning && (finish == "succeeded" || finish == "failed")
}
