package query

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/store"
)

const clusterAutoscaler = "cluster-autoscaler"

// hasClusterAutoscaler reports whether a cluster shows Cluster Autoscaler: by its taints, its Deployment, its pod, or
// its events. In GKE and AKS it runs outside the cluster, and only its taints and events show.
func hasClusterAutoscaler(file *store.Store, nodes []*v1.Node) (bool, error) {
	if slices.ContainsFunc(nodes, hasAutoscalerTaint) {
		return true, nil
	}
	found := false
	onObject := func(stored store.Object) error {
		object, err := cluster.Decode(stored.Value)
		if err != nil {
			return store.Damaged(stored.Key + ": " + err.Error())
		}
		found = found || runsClusterAutoscaler(object)
		return nil
	}
	onSourcePod := func(stored store.Object) error {
		var pod model.SourcePod
		if err := json.Unmarshal(stored.Value, &pod); err != nil {
			return store.Damaged(stored.Key + ": " + err.Error())
		}
		for _, event := range pod.Events {
			isScaleUp := event.Reason == "TriggeredScaleUp" || event.Reason == "NotTriggerScaleUp"
			found = found || isScaleUp || strings.Contains(event.Source, clusterAutoscaler)
		}
		return nil
	}
	err := errors.Join(
		file.ObjectsWithKeyPart(kinds.Named("Deployment").EtcdPrefix, "autoscaler", onObject),
		file.ObjectsWithKeyPart(kinds.Pod.EtcdPrefix+metav1.NamespaceSystem+"/", "autoscaler", onObject),
		file.ObjectsWithValuePart(model.SourcePodPrefix, "Scale", onSourcePod),
	)
	return found, err
}

func hasAutoscalerTaint(node *v1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint v1.Taint) bool {
		return taint.Key == "ToBeDeletedByClusterAutoscaler" || taint.Key == "DeletionCandidateOfClusterAutoscaler"
	})
}

// runsClusterAutoscaler is false for a Deployment that is scaled to zero, as one is after a move to Karpenter.
func runsClusterAutoscaler(object metav1.Object) bool {
	switch o := object.(type) {
	case *appsv1.Deployment:
		isIt := strings.HasSuffix(o.Name, clusterAutoscaler) || hasAutoscalerContainer(o.Spec.Template.Spec)
		return isIt && ptr.Deref(o.Spec.Replicas, 1) > 0
	case *v1.Pod:
		return hasAutoscalerContainer(o.Spec) && !cluster.Finished(o) && o.DeletionTimestamp == nil
	default:
		return false
	}
}

func hasAutoscalerContainer(spec v1.PodSpec) bool {
	return slices.ContainsFunc(spec.Containers, func(container v1.Container) bool {
		image, _, _ := strings.Cut(strings.ReplaceAll(path.Base(container.Image), "@", ":"), ":")
		return strings.HasSuffix(image, clusterAutoscaler) || strings.HasSuffix(container.Name, clusterAutoscaler)
	})
}
