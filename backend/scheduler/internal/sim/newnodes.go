package sim

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/standin"
)

// AddedNodes is what AddNodes has added to the cluster.
type AddedNodes struct {
	Names []string
	// Objects are the nodes, each followed by its CSINode, its ResourceSlices and the mirror pods of its static pods.
	Objects []runtime.Object
	// DaemonPods are the DaemonSets' pods for the nodes, as they were before they were placed.
	DaemonPods []*v1.Pod
	// staticPods are those that each of the nodes runs.
	staticPods []*v1.Pod
}

// Nodes returns the nodes among the Objects.
func (a AddedNodes) Nodes() []*v1.Node {
	var nodes []*v1.Node
	for _, object := range a.Objects {
		if node, isNode := object.(*v1.Node); isNode {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// DaemonOverhead describes what one new node runs by itself, as in "2 DaemonSet pods and 1 static pod with 300m CPU".
// It is empty if that is nothing.
func (a AddedNodes) DaemonOverhead() string {
	daemons := Filter(a.DaemonPods, func(pod *v1.Pod) bool { return TargetNodeOf(pod) == a.Names[0] })
	var counts []string
	if len(daemons) > 0 {
		counts = append(counts, phrase.Count(len(daemons), "DaemonSet pod"))
	}
	if len(a.staticPods) > 0 {
		counts = append(counts, phrase.Count(len(a.staticPods), "static pod"))
	}
	if len(counts) == 0 {
		return ""
	}
	requested := cluster.RequestsOf(slices.Concat(daemons, a.staticPods))
	return phrase.Every(counts) + " with " + explain.DescribeAmounts(requested)
}

// AddNodes adds Ready copies of a node with their static pods, and places their DaemonSet pods. The original need not
// be in the cluster.
func (s *Simulator) AddNodes(original *v1.Node, count int, options PlaceOptions) AddedNodes {
	prefix := namePrefix(original.Name)
	if s.nodes[original.Name] != nil {
		host, _, _ := strings.Cut(prefix, ".") // the copy has no DNS suffix
		prefix = host + "-new"
	}
	return s.addCopies(NodeTemplate{Node: original, Peer: original.Name, HasDevicesOfPeer: true}, prefix, count, options)
}

// namePrefix shortens a name so that a node's name can begin with it.
func namePrefix(name string) string { return strings.TrimRight(fmt.Sprintf("%.50s", name), ".-") }

func (s *Simulator) addCopies(template NodeTemplate, prefix string, count int, options PlaceOptions) AddedNodes {
	var devices []*resourcev1.ResourceSlice
	if template.HasDevicesOfPeer {
		devices = s.resourceSlicesOf(template.Peer)
	}
	added := AddedNodes{staticPods: s.staticPodsFor(template.Peer)}
	for number := 1; len(added.Names) < count; number++ {
		name := fmt.Sprint(prefix, "-", number)
		if _, wasUsed := s.nodeOrder[name]; wasUsed || s.nodes[name] != nil || len(s.podsByNode[name]) > 0 {
			continue
		}
		node := copyNode(template.Node, name)
		setEntry(&s.journal, s.nodeOrder, name, len(s.nodeOrder))
		s.replaceNode(nil, node)
		added.Names = append(added.Names, name)
		added.Objects = append(added.Objects, node)
		if csiNode := s.copyCSINode(template.Peer, name); csiNode != nil {
			added.Objects = append(added.Objects, csiNode)
		}
		added.Objects = append(added.Objects, s.copyResourceSlices(devices, template.Peer, name)...)
		for _, static := range added.staticPods {
			added.Objects = append(added.Objects, s.copyStaticPod(static, name))
		}
	}
	added.DaemonPods = s.RunDaemonSets(added.Names, options)
	return added
}

// copyNode returns a new, Ready node of the same pool as the original.
func copyNode(original *v1.Node, name string) *v1.Node {
	node := &v1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID("node-" + name), Labels: maps.Clone(original.Labels)},
		Spec:       v1.NodeSpec{Taints: slices.DeleteFunc(slices.Clone(original.Spec.Taints), IsTransientTaint)},
		Status: v1.NodeStatus{
			Capacity:         original.Status.Capacity,
			Allocatable:      original.Status.Allocatable,
			DeclaredFeatures: original.Status.DeclaredFeatures,
			Conditions:       []v1.NodeCondition{{Type: v1.NodeReady, Status: v1.ConditionTrue}},
		},
	}
	// Drivers of local storage have labels of their own that name the host.
	hostname := original.Labels[v1.LabelHostname]
	for key, value := range node.Labels {
		namesHost := strings.Contains(key, "host") || strings.HasSuffix(key, "node")
		if namesHost && hostname != "" && value == hostname {
			node.Labels[key] = name
		}
	}
	metav1.SetMetaDataLabel(&node.ObjectMeta, v1.LabelHostname, name)
	return node
}

// staticPodsFor returns the mirror pods of the node of that name. If the cluster has no such node, it returns one for
// each static pod that all of its workers run.
func (s *Simulator) staticPodsFor(original string) []*v1.Pod {
	if s.nodes[original] != nil {
		return Filter(s.PodsOn(original), IsMirrorPod)
	}
	workers := slices.DeleteFunc(s.Nodes(), IsControlPlane)
	if len(workers) == 0 {
		return nil
	}
	return Filter(s.PodsOn(workers[0].Name), func(pod *v1.Pod) bool {
		lacksIt := func(node *v1.Node) bool { return s.pods[pod.Namespace+"/"+staticPodName(pod, node.Name)] == nil }
		return IsMirrorPod(pod) && !slices.ContainsFunc(workers, lacksIt)
	})
}

// staticPodName returns the name that a kubelet gives the same static pod on another node.
func staticPodName(mirror *v1.Pod, node string) string {
	return strings.TrimSuffix(mirror.Name, "-"+mirror.Spec.NodeName) + "-" + node
}

// copyStaticPod runs a static pod on a new node. It returns the mirror pod as a step would create it.
func (s *Simulator) copyStaticPod(mirror *v1.Pod, node string) *v1.Pod {
	written := standin.OperatorReplacement(mirror)
	written.Name = staticPodName(mirror, node)
	written.OwnerReferences = nil
	written.Spec.NodeName = node

	running := s.started(written)
	running.UID = types.UID("static-" + written.Namespace + "-" + written.Name)
	running.Spec.Priority = mirror.Spec.Priority
	s.replacePod(nil, running)
	return written
}

// DownZones returns the health of each zone that is all or mostly down, by its name. No new node comes up there.
// If no other zone is left, it is more likely the nodes that are broken, and DownZones returns none.
func (s *Simulator) DownZones() map[string]standin.ZoneHealth {
	zones := map[string]standin.ZoneHealth{}
	for name, node := range s.nodes {
		health := zones[s.ZoneOf(name)]
		health.Total++
		if standin.IsDown(node) {
			health.Down++
		}
		zones[s.ZoneOf(name)] = health
	}
	all := len(zones)
	maps.DeleteFunc(zones, func(name string, health standin.ZoneHealth) bool {
		return name == "" || health.Down < health.Total && !health.IsMostlyDown()
	})
	if len(zones) == all {
		return nil
	}
	return zones
}

// copyCSINode gives a new node the volume attachment limits of the original. It returns nil if that has none.
func (s *Simulator) copyCSINode(original, name string) *storagev1.CSINode {
	limits := s.CSINode(original)
	if limits == nil {
		return nil
	}
	copied := &storagev1.CSINode{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: limits.Annotations},
		Spec:       limits.Spec,
	}
	s.putObject(s.informers.Storage().V1().CSINodes().Informer(), copied)
	return copied
}

func (s *Simulator) resourceSlicesOf(node string) []*resourcev1.ResourceSlice {
	all := listObjects[*resourcev1.ResourceSlice](s.resourceSlices)
	return slices.DeleteFunc(all, func(slice *resourcev1.ResourceSlice) bool {
		return ptr.Deref(slice.Spec.NodeName, "") != node
	})
}

// copyResourceSlices gives a new node the devices of the original, in pools of its own.
func (s *Simulator) copyResourceSlices(devices []*resourcev1.ResourceSlice, original, name string) []runtime.Object {
	var copies []runtime.Object
	for i, slice := range devices {
		copied := &resourcev1.ResourceSlice{Spec: slice.Spec}
		copied.Name = fmt.Sprint(name, "-devices-", i+1)
		copied.Spec.NodeName = &name
		copied.Spec.Pool.Name = name
		if slice.Spec.Pool.Name != original {
			copied.Spec.Pool.Name += "/" + slice.Spec.Pool.Name
		}
		s.putObject(s.resourceSlices, copied)
		copies = append(copies, copied)
	}
	return copies
}
