package lab

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/scheduler/internal/custom"
)

// tokenVolume begins the name, random in each pod, of the volume that admission adds for the service account.
const tokenVolume = "kube-api-access-"

// twinsAmong groups pods by likeness, in order of name. Unless alike is set, as it cannot be for an extender's eyes, each is alone.
func twinsAmong(pods []*v1.Pod, alike bool) (groups [][]*v1.Pod) {
	index := map[string]int{}
	for _, pod := range slices.SortedFunc(slices.Values(pods), byName) {
		key := likeness(pod)
		if _, known := index[key]; !known || key == "" || !alike {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], pod)
	}
	return groups
}

// likeness is equal for pods that no in-tree plugin can tell apart, as the replicas of a workload mostly are.
// It is empty for a pod whose own name or state matters: one with a node kept for it, or with claims made for it.
// So it is for all if there are out-of-tree plugins.
func likeness(pod *v1.Pod) string {
	if len(custom.Registry) > 0 || pod.DeletionTimestamp != nil || pod.Status.NominatedNodeName != "" || len(pod.Spec.ResourceClaims) > 0 || pod.Status.ExtendedResourceClaimStatus != nil ||
		slices.ContainsFunc(pod.Spec.Volumes, func(v v1.Volume) bool { return v.Ephemeral != nil }) {
		return ""
	}
	same := v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Labels: pod.Labels, Annotations: pod.Annotations, OwnerReferences: pod.OwnerReferences},
		Spec:       *pod.Spec.DeepCopy(),
	}
	same.Spec.Volumes = slices.DeleteFunc(same.Spec.Volumes, func(v v1.Volume) bool { return v.Projected != nil && strings.HasPrefix(v.Name, tokenVolume) })
	for _, containers := range [][]v1.Container{same.Spec.InitContainers, same.Spec.Containers} {
		for i, c := range containers {
			containers[i].VolumeMounts = slices.DeleteFunc(c.VolumeMounts, func(m v1.VolumeMount) bool { return strings.HasPrefix(m.Name, tokenVolume) })
		}
	}
	encoded, _ := same.Marshal() // with an error it is empty
	return string(encoded)
}
