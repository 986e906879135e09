package cluster

import (
	"slices"
	"sync"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// NodeIndex is what takes a look at every node to know. Snapshots share it until a node changes.
type NodeIndex struct {
	// InOrder has node-2 before node-10.
	InOrder []*v1.Node
	// LabelKeys and Extended, which are resources, are those that any node has. Both are sorted.
	LabelKeys, Extended []string
}

// NodeIndex is worked out when it is first asked for.
func (s *Snapshot) NodeIndex() NodeIndex { return s.nodeIndex() }

func indexOf(nodes []*v1.Node) func() NodeIndex {
	return sync.OnceValue(func() NodeIndex {
		keys, extended, compare := sets.New[string](), sets.New[string](), phrase.Naturally()
		for _, node := range nodes {
			for key := range node.Labels {
				keys.Insert(key)
			}
			for _, name := range MainResources(node)[2:] {
				extended.Insert(string(name))
			}
		}
		return NodeIndex{
			InOrder:   slices.SortedFunc(slices.Values(nodes), func(a, b *v1.Node) int { return compare(a.Name, b.Name) }),
			LabelKeys: sets.List(keys), Extended: sets.List(extended),
		}
	})
}
