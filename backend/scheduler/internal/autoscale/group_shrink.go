package autoscale

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// This file has what keeps the model of Cluster Autoscaler from removing a node.

// Shrink returns the removal of some nodes that keeps each group at its minimum.
func (a *Scaler) Shrink(nodes []string, survive string) operation.Shrink {
	return operation.Shrink{Nodes: nodes, Survive: survive, IsAtMinimum: func(node *v1.Node) bool {
		group := a.Group(a.GroupOf(node))
		return group != nil && group.Min > 0 && a.SizeOf(group.Name) <= group.Min
	}}
}

// podWithLocalData returns a pod for whose local volumes Cluster Autoscaler keeps a node, or nil. GKE and AKS run it
// with --skip-nodes-with-local-storage turned off.
func (a *Scaler) podWithLocalData(node *v1.Node) *v1.Pod {
	provider, _, _ := strings.Cut(cluster.PoolLabelOf(node), "/")
	isTurnedOff := slices.Contains([]string{"cloud.google.com", "kubernetes.azure.com", "agentpool"}, provider)
	if group := a.Group(a.GroupOf(node)); group == nil || !group.IsKnown || isTurnedOff {
		return nil
	}
	for _, pod := range a.sim.PodsOn(node.Name) {
		if !sim.IsDaemonOrMirrorPod(pod) && hasLocalData(pod) {
			return pod
		}
	}
	return nil
}

// hasLocalData reports whether a pod has a volume on its node's disk that no annotation gives up.
func hasLocalData(pod *v1.Pod) bool {
	if pod.Annotations[operation.SafeToEvict] == "true" {
		return false
	}
	givenUp := strings.Split(pod.Annotations[operation.SafeToEvict+"-local-volumes"], ",")
	return slices.ContainsFunc(pod.Spec.Volumes, func(volume v1.Volume) bool {
		isOnDisk := volume.HostPath != nil || volume.EmptyDir != nil && volume.EmptyDir.Medium != v1.StorageMediumMemory
		return isOnDisk && !slices.Contains(givenUp, volume.Name)
	})
}
