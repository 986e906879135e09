package autoscaling

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/internal/karpenterapi"
	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// SetupOf returns a Setup that has the NodePools, NodeClaims and node classes among the objects. The Nodes among them
// tell which NodeClaims have a node. It ignores other kinds, and objects whose fields have the wrong types.
func SetupOf(objects []*unstructured.Unstructured) Setup {
	var nodes []*v1.Node
	for _, object := range objects {
		if kinds.ForGVK(object.GroupVersionKind()) == kinds.Node {
			node := &v1.Node{}
			node.Name = object.GetName()
			node.OwnerReferences = object.GetOwnerReferences()
			node.Spec.ProviderID, _, _ = unstructured.NestedString(object.Object, "spec", "providerID")
			nodes = append(nodes, node)
		}
	}
	return SetupOn(nodes, objects)
}

// SetupOn is SetupOf for nodes that are decoded already.
func SetupOn(nodes []*v1.Node, objects []*unstructured.Unstructured) Setup {
	var setup Setup
	var claims []karpenterapi.NodeClaim
	byName := func(a, b *unstructured.Unstructured) int {
		return cmp.Or(strings.Compare(a.GetName(), b.GetName()), strings.Compare(a.GetKind(), b.GetKind()))
	}
	for _, object := range slices.SortedFunc(slices.Values(objects), byName) {
		kind := kinds.KarpenterForGVK(object.GroupVersionKind())
		if kind == nil {
			continue
		}
		typed := karpenterapi.New(kind)
		if karpenterapi.Convert(object, typed) != nil {
			continue
		}
		switch typed := typed.(type) {
		case *karpenterapi.NodePool:
			setup.NodePools = append(setup.NodePools, poolJSON(object))
		case *karpenterapi.NodeClaim:
			claims = append(claims, *typed)
		case *karpenterapi.NodeClass:
			setup.NodeClasses = append(setup.NodeClasses, nodeClassOf(kind, typed))
		}
	}
	setup.NodeClaims = changingClaims(claims, nodes)
	return setup
}

// poolJSON returns a NodePool without what the engine does not read, such as the annotation that repeats all of it.
func poolJSON(pool *unstructured.Unstructured) json.RawMessage {
	reduced := karpenterapi.Reduce(kinds.NodePool, pool)
	annotations := reduced.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool {
		return key == v1.LastAppliedConfigAnnotation || strings.HasPrefix(key, "schedlab/")
	})
	if len(annotations) == 0 {
		annotations = nil
	}
	reduced.SetAnnotations(annotations)
	text, _ := json.Marshal(reduced.Object) // it holds only what JSON can
	return text
}

// DecodedPools returns the NodePools, in order of name.
func (s Setup) DecodedPools() []karpenterapi.NodePool {
	pools := make([]karpenterapi.NodePool, len(s.NodePools))
	for i, text := range s.NodePools {
		_ = json.Unmarshal(text, &pools[i]) // SetupOf has checked the types
	}
	return pools
}

// changingClaims returns the claims that have no node yet, and those that are being deleted. A claim whose node has
// joined and is gone from this cluster, as after a deletion or an import of some nodes, brings no node any more.
func changingClaims(claims []karpenterapi.NodeClaim, nodes []*v1.Node) []NodeClaim {
	if len(claims) == 0 {
		return nil
	}
	byName, byProviderID, byClaim := map[string]string{}, map[string]string{}, map[string]string{}
	for _, node := range nodes {
		byName[node.Name] = node.Name
		byProviderID[node.Spec.ProviderID] = node.Name
		for _, owner := range node.OwnerReferences {
			if owner.Kind == kinds.NodeClaim.Name {
				byClaim[owner.Name] = node.Name
			}
		}
	}
	delete(byProviderID, "")
	var changing []NodeClaim
	for _, claim := range claims {
		meta, status := claim.Metadata, claim.Status
		node := cmp.Or(byName[status.NodeName], byProviderID[status.ProviderID], byClaim[meta.Name])
		isDeleted := meta.DeletionTimestamp != nil
		if isDeleted || node == "" && status.NodeName == "" {
			changing = append(changing, NodeClaim{
				Name: meta.Name, Created: meta.CreationTimestamp.UTC(), Labels: meta.Labels, Node: node, IsDeleted: isDeleted,
			})
		}
	}
	return changing
}

func nodeClassOf(kind *kinds.Kind, object *karpenterapi.NodeClass) NodeClass {
	spec := object.Spec
	class := NodeClass{
		Group:          kind.Group,
		Kind:           kind.Name,
		Name:           object.Metadata.Name,
		MaxPods:        int64(cmp.Or(spec.Kubelet.MaxPods, spec.MaxPods)),
		DiskBytes:      cmp.Or(podVolumeBytes(spec), spec.EphemeralStorage.Size.Value(), int64(spec.OSDiskSizeGB)<<30),
		KubeReserved:   spec.Kubelet.KubeReserved,
		SystemReserved: spec.Kubelet.SystemReserved,
	}
	for _, subnet := range object.Status.Subnets {
		if subnet.Zone != "" && !slices.Contains(class.Zones, subnet.Zone) {
			class.Zones = append(class.Zones, subnet.Zone)
		}
	}
	slices.Sort(class.Zones)
	return class
}

// podVolumeBytes returns the size of that disk of an EC2NodeClass which holds the pods' data, or 0 if it states none.
func podVolumeBytes(spec karpenterapi.NodeClassSpec) int64 {
	family := strings.ToLower(spec.AMIFamily)
	for _, term := range spec.AMISelectorTerms {
		aliased, _, _ := strings.Cut(term.Alias, "@")
		family = cmp.Or(family, aliased)
	}
	device := "/dev/xvda"
	switch {
	case family == "bottlerocket":
		device = "/dev/xvdb"
	case strings.HasPrefix(family, "windows"):
		device = "/dev/sda1"
	}
	var size int64
	for _, disk := range spec.BlockDeviceMappings {
		if disk.RootVolume {
			return disk.EBS.VolumeSize.Value()
		}
		if disk.DeviceName == device || family == "custom" {
			size = disk.EBS.VolumeSize.Value()
		}
	}
	return size
}
