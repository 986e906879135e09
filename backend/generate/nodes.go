package generate

import (
	"fmt"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// poolLabel has a node's pool. All pools but the general one also have a taint with this key.
const (
	poolLabel = "pool"
	general   = "general"
	batch     = "batch"
	gpu       = "gpu"
)

const gpuResource = "nvidia.com/gpu"

var zones = []string{"zone-a", "zone-b", "zone-c"}

// sizes are the kinds of node. The first also gets the nodes that rounding leaves over.
var sizes = []struct {
	pool               string
	percent, cpu, gpus int64
}{{general, 35, 16, 0}, {general, 35, 8, 0}, {general, 15, 32, 0}, {general, 5, 4, 0}, {batch, 7, 16, 0}, {gpu, 3, 32, 4}}

// room is counted over all nodes of a pool, with CPU in millicores.
type room struct{ nodes, pods, cpu, gpus int64 }

func (m *maker) addNodes() {
	m.room = map[string]*room{general: {}, batch: {}, gpu: {}}
	counts, taken := []int64{int64(m.Nodes)}, map[string]bool{}
	for _, size := range sizes[1:] {
		count := int64(m.Nodes) * size.percent / 100
		counts[0] -= count
		counts = append(counts, count)
	}
	for i, size := range sizes {
		for range counts[i] {
			var name string
			// As in a cloud, the names have a part that does not compress.
			for name == "" || taken[name] {
				name = fmt.Sprintf("%s-%d-%05x", size.pool, size.cpu, m.random.IntN(1<<20))
			}
			taken[name] = true
			m.made.Nodes = append(m.made.Nodes, newNode(name, size.pool, zones[len(m.made.Nodes)%len(zones)], size.cpu, size.gpus))
			r := m.room[size.pool]
			*r = room{r.nodes + 1, r.pods + maxDensity, r.cpu + size.cpu*1000, r.gpus + size.gpus}
		}
	}
}

func newNode(name, pool, zone string, cpu, gpus int64) *v1.Node {
	node := &v1.Node{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{
			v1.LabelHostname: name, v1.LabelTopologyZone: zone, v1.LabelOSStable: "linux", v1.LabelArchStable: "amd64",
			v1.LabelInstanceTypeStable: fmt.Sprint(pool, "-", cpu), poolLabel: pool,
		}},
		Status: v1.NodeStatus{Capacity: v1.ResourceList{
			v1.ResourceCPU: *resource.NewQuantity(cpu, resource.DecimalSI), v1.ResourceMemory: *resource.NewQuantity(cpu*4<<30, resource.BinarySI),
			v1.ResourceEphemeralStorage: resource.MustParse("100Gi"), v1.ResourcePods: resource.MustParse("110"),
		}},
	}
	if gpus > 0 {
		node.Status.Capacity[gpuResource] = *resource.NewQuantity(gpus, resource.DecimalSI)
	}
	if pool != general {
		node.Spec.Taints = []v1.Taint{{Key: poolLabel, Value: pool, Effect: v1.TaintEffectNoSchedule}}
	}
	return node
}
