package cluster

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/storage/volume"
)

// Finished reports whether the pod has run to its end, and so holds no resources.
func Finished(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
}

// Ready reports whether the node's Ready condition is True.
func Ready(node *v1.Node) bool {
	return slices.ContainsFunc(node.Status.Conditions, func(c v1.NodeCondition) bool { return c.Type == v1.NodeReady && c.Status == v1.ConditionTrue })
}

// FreeVolumeFor reports whether the binder has a volume for the claim. A claim that binds late
// takes only one that is reserved for it.
func FreeVolumeFor(claim *v1.PersistentVolumeClaim, volumes []*v1.PersistentVolume, late bool) bool {
	suitable := slices.DeleteFunc(slices.Clone(volumes), func(v *v1.PersistentVolume) bool { return !volume.CheckAccessModes(claim, v) })
	match, err := volume.FindMatchingVolume(claim, suitable, nil, nil, late, true)
	return err == nil && match != nil
}
