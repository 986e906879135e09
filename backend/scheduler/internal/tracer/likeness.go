package tracer

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/scheduler/internal/custom"
)

// tokenVolume begins the name, random in each pod, of the volume that admission adds for the service account.
const tokenVolume = "kube-api-access-"

// Likeness is equal for pods that no in-tree plugin can tell apart, as the replicas of a workload mostly are.
// It is empty for a pod whose own name or state matters: one with a node kept for it, or with claims made for it.
// So it is for all if there are out-of-tree plugins.
func Likeness(pod *v1.Pod) string {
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
