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

// Condition returns nil if the pod has none of that type.
func Condition(pod *v1.Pod, kind v1.PodConditionType) *v1.PodCondition {
	if i := slices.IndexFunc(pod.Status.Conditions, func(c v1.PodCondition) bool { return c.Type == kind }); i >= 0 {
		return &pod.Status.Conditions[i]
	}
	return nil
}

// Disruption returns the condition that says why Kubernetes itself is removing the pod, or nil.
func Disruption(pod *v1.Pod) *v1.PodCondition {
	if c := Condition(pod, v1.DisruptionTarget); c != nil && c.Status == v1.ConditionTrue {
		return c
	}
	return nil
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
