package manifest

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// The limits on one step. Kubernetes itself supports 5,000 nodes and 150,000 pods.
const (
	MaxBytes   = 256 << 20
	maxObjects = 250_000
	maxDepth   = 200
	// maxAliased is how many values the aliases of one file may expand to.
	maxAliased = 2_000_000
)

// These also bind what else writes to a sandbox. MaxReplicas is for one workload, and the others are for all of a step or of a cluster.
const (
	MaxReplicas = 200_000
	MaxPods     = 250_000
	MaxNodes    = 20_000
)

// size is what a step asks for so far.
type size struct{ nodes, pods int }

func (r *reader) countNodes(at Source, path string, count int) bool {
	return r.count(at, path, &r.nodes, count, MaxNodes, "nodes")
}

func (r *reader) countPods(at Source, path string, count int) bool {
	return r.count(at, path, &r.pods, count, MaxPods, "pods")
}

// count reports whether the total is still within the limit. It refuses the step where the total first passes it.
func (r *reader) count(at Source, path string, total *int, more, limit int, noun string) bool {
	if *total += more; *total > limit && *total-more <= limit {
		r.refuse(at.At(path, "with this the step asks for %d %s, over the limit of %d", *total, noun, limit))
	}
	return *total <= limit
}

func (r *reader) checkSize(object Object) {
	switch object.GetKind() {
	case "Node":
		r.countNodes(object.Source, "", 1)
	case "Pod":
		r.countPods(object.Source, "", 1)
	}
	for _, field := range []string{"replicas", "parallelism"} {
		value, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", field)
		var count int64
		switch path := "spec." + field; {
		case recode(value, &count) != nil || count <= 0:
		case count > MaxReplicas:
			r.refuse(object.At(path, "%s is %d, over the limit of %d", path, count, MaxReplicas))
		default:
			r.countPods(object.Source, path, int(count))
		}
	}
}
