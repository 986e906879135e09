package provisioner

import (
	"hash/crc32"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/volume"
	"k8s.io/kubernetes/pkg/apis/core/v1/helper"
	"k8s.io/utils/ptr"
)

// VolumeFor makes the volume that a CSI driver would. Node is nil unless the class waits for a pod.
func VolumeFor(claim *v1.PersistentVolumeClaim, class *storagev1.StorageClass, node *v1.Node) *v1.PersistentVolume {
	name := "pvc-" + string(claim.UID)
	// A provisioner's name may hold a slash, which a driver's may not.
	driver := strings.ReplaceAll(class.Provisioner, "/", ".")
	pv := &v1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{volume.AnnDynamicallyProvisioned: driver}},
		Spec: v1.PersistentVolumeSpec{
			Capacity:    v1.ResourceList{v1.ResourceStorage: claim.Spec.Resources.Requests[v1.ResourceStorage]},
			AccessModes: claim.Spec.AccessModes, VolumeMode: claim.Spec.VolumeMode,
			StorageClassName: class.Name, VolumeAttributesClassName: claim.Spec.VolumeAttributesClassName,
			PersistentVolumeReclaimPolicy: ptr.Deref(class.ReclaimPolicy, v1.PersistentVolumeReclaimDelete),
			PersistentVolumeSource:        v1.PersistentVolumeSource{CSI: &v1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: name}},
			ClaimRef:                      &v1.ObjectReference{APIVersion: "v1", Kind: "PersistentVolumeClaim", Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
		},
	}
	if place := placeOf(claim, class, node); len(place) > 0 {
		pv.Spec.NodeAffinity = &v1.VolumeNodeAffinity{Required: &v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{{MatchExpressions: place}}}}
	}
	return pv
}

// placeOf picks one allowed topology: the selected node's, or else one that follows from the claim's
// name. With none stated, a volume is in the selected node's zone unless many nodes may share it.
func placeOf(claim *v1.PersistentVolumeClaim, class *storagev1.StorageClass, node *v1.Node) []v1.NodeSelectorRequirement {
	is := func(key, value string) v1.NodeSelectorRequirement {
		return v1.NodeSelectorRequirement{Key: key, Operator: v1.NodeSelectorOpIn, Values: []string{value}}
	}
	terms := slices.DeleteFunc(slices.Clone(class.AllowedTopologies), func(term v1.TopologySelectorTerm) bool {
		return node != nil && !helper.MatchTopologySelectorTerms([]v1.TopologySelectorTerm{term}, node.Labels)
	})
	if len(terms) == 0 {
		if node == nil || node.Labels[v1.LabelTopologyZone] == "" || slices.Contains(claim.Spec.AccessModes, v1.ReadWriteMany) {
			return nil
		}
		return []v1.NodeSelectorRequirement{is(v1.LabelTopologyZone, node.Labels[v1.LabelTopologyZone])}
	}
	pick := int(crc32.ChecksumIEEE([]byte(claim.Name)) >> 1)
	var place []v1.NodeSelectorRequirement
	for _, e := range terms[pick%len(terms)].MatchLabelExpressions {
		value := e.Values[pick/len(terms)%len(e.Values)]
		if node != nil {
			value = node.Labels[e.Key]
		}
		place = append(place, is(e.Key, value))
	}
	return place
}
