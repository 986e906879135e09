package operation

import (
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// Protection is an annotation that keeps autoscalers from removing a node.
type Protection struct {
	Key, Value string
	// Pod is the pod that has the annotation. It is nil if the node has it.
	Pod *v1.Pod
}

// SafeToEvict is the annotation by which a pod tells Cluster Autoscaler whether it may be evicted.
const SafeToEvict = "cluster-autoscaler.kubernetes.io/safe-to-evict"

const doNotDisrupt = "karpenter.sh/do-not-disrupt"

// These protect if their value is "true".
var (
	nodeProtections = []string{
		"cluster-autoscaler.kubernetes.io/scale-down-disabled",
		doNotDisrupt,
		"karpenter.sh/do-not-consolidate",
	}
	podProtections = []string{doNotDisrupt, "karpenter.sh/do-not-evict"}
)

// protectionOf returns the first annotation that protects a node, on the node or on one of its pods, or nil.
func protectionOf(s *sim.Simulator, name string) *Protection {
	for _, key := range nodeProtections {
		if s.Node(name).Annotations[key] == "true" {
			return &Protection{Key: key, Value: "true"}
		}
	}
	for _, pod := range s.PodsOn(name) {
		for _, key := range podProtections {
			if pod.Annotations[key] == "true" {
				return &Protection{Key: key, Value: "true", Pod: pod}
			}
		}
		// A duration protects the pod for that long after its start, which may not be over when the node is removed.
		if _, err := time.ParseDuration(pod.Annotations[doNotDisrupt]); err == nil {
			return &Protection{Key: doNotDisrupt, Value: pod.Annotations[doNotDisrupt], Pod: pod}
		}
		// Cluster Autoscaler does not read this on a pod that belongs to its node.
		if pod.Annotations[SafeToEvict] == "false" && !sim.IsDaemonOrMirrorPod(pod) {
			return &Protection{Key: SafeToEvict, Value: "false", Pod: pod}
		}
	}
	return nil
}
