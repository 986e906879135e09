package sim

import (
	"slices"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/component-helpers/storage/ephemeral"
	"k8s.io/component-helpers/storage/volume"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/component/provisioner"
)

func (s *Simulator) volumeClaims() cache.SharedIndexInformer {
	return s.informers.Core().V1().PersistentVolumeClaims().Informer()
}

func (s *Simulator) volumes() cache.SharedIndexInformer {
	return s.informers.Core().V1().PersistentVolumes().Informer()
}

// claimOf returns the claim behind one of the pod's volumes. It returns nil if there is none, or if it does not exist.
func (s *Simulator) claimOf(pod *v1.Pod, podVolume *v1.Volume) *v1.PersistentVolumeClaim {
	var name string
	switch {
	case podVolume.PersistentVolumeClaim != nil:
		name = podVolume.PersistentVolumeClaim.ClaimName
	case podVolume.Ephemeral != nil:
		name = ephemeral.VolumeClaimName(pod, podVolume)
	default:
		return nil
	}
	return getObject[v1.PersistentVolumeClaim](s.volumeClaims(), pod.Namespace+"/"+name)
}

func (s *Simulator) storageClassOf(claim *v1.PersistentVolumeClaim) *storagev1.StorageClass {
	return s.StorageClass(volume.GetPersistentVolumeClaimClass(claim))
}

// bindClaims gives a volume to each claim that has waited for the pod, the smallest first, as the scheduler does.
func (s *Simulator) bindClaims(pod *v1.Pod, node *v1.Node) {
	var unbound []*v1.PersistentVolumeClaim
	for i := range pod.Spec.Volumes {
		claim := s.claimOf(pod, &pod.Spec.Volumes[i])
		if claim != nil && claim.Spec.VolumeName == "" && !slices.Contains(unbound, claim) {
			unbound = append(unbound, claim)
		}
	}
	slices.SortStableFunc(unbound, func(a, b *v1.PersistentVolumeClaim) int {
		return a.Spec.Resources.Requests.Storage().Cmp(*b.Spec.Resources.Requests.Storage())
	})
	for _, claim := range unbound {
		s.bindClaim(claim, node)
	}
}

// bindClaim binds a claim to a volume, if it can get one. The node is nil for a claim that does not wait for a pod.
func (s *Simulator) bindClaim(claim *v1.PersistentVolumeClaim, node *v1.Node) {
	found := s.volumeFor(claim, node)
	if found == nil {
		return
	}
	bound := found.DeepCopy()
	bound.Spec.ClaimRef = &v1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID}
	bound.Status.Phase = v1.VolumeBound
	s.putObject(s.volumes(), bound)

	claim = claim.DeepCopy()
	claim.Spec.VolumeName = bound.Name
	claim.Status.Phase = v1.ClaimBound
	metav1.SetMetaDataAnnotation(&claim.ObjectMeta, volume.AnnBindCompleted, "yes")
	s.putObject(s.volumeClaims(), claim)
}

// volumeFor returns a free volume that suits the claim, or else the one that the sandbox's provisioner would make. It
// returns nil if there is neither.
func (s *Simulator) volumeFor(claim *v1.PersistentVolumeClaim, node *v1.Node) *v1.PersistentVolume {
	candidates := slices.DeleteFunc(listObjects[*v1.PersistentVolume](s.volumes()), func(pv *v1.PersistentVolume) bool {
		return !volume.CheckAccessModes(claim, pv)
	})
	delayedBinding := node != nil
	// This fails only for a selector that cannot be parsed, which matches no volume.
	match, _ := volume.FindMatchingVolume(claim, candidates, node, nil, delayedBinding, true)
	if match != nil {
		return match
	}
	class := s.storageClassOf(claim)
	if class == nil || class.Provisioner == volume.NotSupportedProvisioner {
		return nil
	}
	return provisioner.VolumeFor(claim, class, node)
}

// CreateClaim adds a PersistentVolumeClaim, and binds it unless its class waits for a pod. It does nothing if the claim
// exists. It returns the error with which admission or a quota would refuse the claim.
func (s *Simulator) CreateClaim(claim *v1.PersistentVolumeClaim) error {
	if getObject[v1.PersistentVolumeClaim](s.volumeClaims(), Key(claim)) != nil {
		return nil
	}
	admitted, err := s.admit(claim)
	if err != nil {
		return err
	}
	claim = admitted.(*v1.PersistentVolumeClaim)
	if err := s.chargeQuotas(claim); err != nil {
		return err
	}
	claim.UID = types.UID("claim-" + claim.Namespace + "-" + claim.Name)
	claim.Status.Phase = v1.ClaimPending
	s.putObject(s.volumeClaims(), claim)
	class := s.storageClassOf(claim)
	if class == nil || ptr.Deref(class.VolumeBindingMode, "") != storagev1.VolumeBindingWaitForFirstConsumer {
		s.bindClaim(claim, nil)
	}
	return nil
}

// createEphemeralClaims does the ephemeral volume controller's work for a new pod.
func (s *Simulator) createEphemeralClaims(pod *v1.Pod) {
	for _, podVolume := range pod.Spec.Volumes {
		if podVolume.Ephemeral == nil || podVolume.Ephemeral.VolumeClaimTemplate == nil {
			continue
		}
		// A pod whose claim is refused stays Pending, and the scheduler says that it waits for the claim.
		_ = s.CreateClaim(&v1.PersistentVolumeClaim{
			ObjectMeta: ownedByPod(pod, ephemeral.VolumeClaimName(pod, &podVolume)),
			Spec:       podVolume.Ephemeral.VolumeClaimTemplate.Spec,
		})
	}
}

// deleteEphemeralClaims deletes the claims that end with the pod, and their volumes.
func (s *Simulator) deleteEphemeralClaims(pod *v1.Pod) {
	for _, podVolume := range pod.Spec.Volumes {
		if podVolume.Ephemeral == nil {
			continue
		}
		if claim := s.claimOf(pod, &podVolume); claim != nil {
			s.refundQuotas(claim)
			s.deleteObject(s.volumeClaims(), Key(claim))
			s.deleteObject(s.volumes(), claim.Spec.VolumeName)
		}
	}
}

// ownedByPod returns the metadata of a claim that is made for one pod.
func ownedByPod(pod *v1.Pod, name string) metav1.ObjectMeta {
	owner := metav1.NewControllerRef(pod, v1.SchemeGroupVersion.WithKind("Pod"))
	return metav1.ObjectMeta{Namespace: pod.Namespace, Name: name, OwnerReferences: []metav1.OwnerReference{*owner}}
}
