package autoscale

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// zoneOrder takes the chance out of Karpenter's choice of a zone. If a pod's spread or affinity allows several zones,
// Karpenter picks one by the order of a map. But it tries the topologies of a pod's volume in their order. So such a
// pod is shown with one more volume, whose class allows every zone, in an order that follows from the pod's name.
//
// It lists the zones. It is empty if some node has no zone, since the volume would keep a pod off that node.
type zoneOrder []string

// orderPrefix begins the name of that volume, of its claim and of its class. No real object can have such a name.
const orderPrefix = "zone-order:"

func (a *Scaler) newZoneOrder() zoneOrder {
	if a.firstNodeIn("") != nil {
		return nil
	}
	zones := a.zonesOfNodes()
	for _, pool := range a.Pools {
		zones.Insert(a.zonesOf(pool)...)
	}
	order := zones.UnsortedList()
	slices.Sort(order)
	return order
}

// addTo gives the volume to a copy of a pod, if the pod needs it.
func (z zoneOrder) addTo(pod *v1.Pod) *v1.Pod {
	if len(z) < 2 || !choosesAZone(pod) {
		return pod
	}
	name := orderPrefix + strconv.FormatUint(xxhash.Sum64String(sim.Key(pod))%uint64(len(z)), 10)
	source := v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: name}}
	pod.Spec.Volumes = append(slices.Clip(pod.Spec.Volumes), v1.Volume{Name: name, VolumeSource: source})
	return pod
}

func choosesAZone(pod *v1.Pod) bool {
	var keys []string
	for _, constraint := range pod.Spec.TopologySpreadConstraints {
		keys = append(keys, constraint.TopologyKey)
	}
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.PodAffinity != nil {
		for _, term := range affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			keys = append(keys, term.TopologyKey)
		}
		for _, weighted := range affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			keys = append(keys, weighted.PodAffinityTerm.TopologyKey)
		}
	}
	return slices.Contains(keys, v1.LabelTopologyZone)
}

func (zoneOrder) isNameOfOrder(name string) bool { return strings.HasPrefix(name, orderPrefix) }

func (zoneOrder) claim(name string) v1.PersistentVolumeClaim {
	claim := v1.PersistentVolumeClaim{Spec: v1.PersistentVolumeClaimSpec{StorageClassName: &name}}
	claim.Name = name
	return claim
}

// class returns a StorageClass that has each zone as a topology, from the zone whose number is in the name.
func (z zoneOrder) class(name string) storagev1.StorageClass {
	first, _ := strconv.Atoi(strings.TrimPrefix(name, orderPrefix)) // addTo has written the number
	class := storagev1.StorageClass{VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer)}
	for _, zone := range slices.Concat(z[first:], z[:first]) {
		inZone := []v1.TopologySelectorLabelRequirement{{Key: v1.LabelTopologyZone, Values: []string{zone}}}
		class.AllowedTopologies = append(class.AllowedTopologies, v1.TopologySelectorTerm{MatchLabelExpressions: inZone})
	}
	return class
}
