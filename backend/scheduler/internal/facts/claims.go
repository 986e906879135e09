package facts

import (
	"fmt"

	v1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/component-helpers/storage/ephemeral"
	"k8s.io/component-helpers/storage/volume"

	"github.com/schedlab/schedlab/backend/trace"
)

// podClaim is one of a pod's volume claims. Whatever does not exist is nil.
type podClaim struct {
	name   string
	claim  *v1.PersistentVolumeClaim
	volume *v1.PersistentVolume
	class  *storagev1.StorageClass
}

func (c podClaim) bound() bool {
	return c.claim != nil && c.claim.Spec.VolumeName != "" && c.claim.Annotations[volume.AnnBindCompleted] != ""
}

func (c podClaim) waitsForPod() bool {
	return c.class != nil && c.class.VolumeBindingMode != nil && *c.class.VolumeBindingMode == storagev1.VolumeBindingWaitForFirstConsumer
}

func (c podClaim) size() string { return c.claim.Spec.Resources.Requests.Storage().String() }

func (g *Gatherer) ownClaims() []podClaim {
	if g.podClaims == nil {
		g.podClaims = g.claimsOf(g.pod)
	}
	return g.podClaims
}

// claimsOf ignores the listers' errors: their only one is "not found", which leaves the field nil.
func (g *Gatherer) claimsOf(pod *v1.Pod) []podClaim {
	var claims []podClaim
	for i := range pod.Spec.Volumes {
		var c podClaim
		switch v := &pod.Spec.Volumes[i]; {
		case v.PersistentVolumeClaim != nil:
			c.name = v.PersistentVolumeClaim.ClaimName
		case v.Ephemeral != nil:
			c.name = ephemeral.VolumeClaimName(pod, v)
		default:
			continue
		}
		if c.claim, _ = g.claims.PersistentVolumeClaims(pod.Namespace).Get(c.name); c.claim != nil {
			c.volume, _ = g.volumes.Get(c.claim.Spec.VolumeName)
			c.class, _ = g.classes.Get(volume.GetPersistentVolumeClaimClass(c.claim))
		}
		claims = append(claims, c)
	}
	return claims
}

func (g *Gatherer) unusableClaims() []trace.Fact {
	var facts []trace.Fact
	for _, c := range g.ownClaims() {
		if why := c.unusable(); why != "" {
			facts = append(facts, trace.Fact{Kind: trace.Claim, Subject: c.name, Why: why})
		}
	}
	return facts
}

// unusable reads after the claim's name, and is empty if the claim holds nothing up.
func (c podClaim) unusable() string {
	if c.claim == nil {
		return "does not exist"
	}
	wanted, class := c.claim.Spec.VolumeName, volume.GetPersistentVolumeClaimClass(c.claim)
	switch {
	case c.claim.DeletionTimestamp != nil:
		return "is being deleted"
	case wanted != "" && c.volume == nil:
		return fmt.Sprintf("names volume %s, which does not exist", wanted)
	case c.bound(), wanted == "" && c.waitsForPod():
		return ""
	case wanted != "" && c.volume.Spec.ClaimRef != nil && c.volume.Spec.ClaimRef.Name != c.name:
		return fmt.Sprintf("names volume %s, which is already bound to claim %s; a volume binds to one claim only, even if it is ReadWriteMany",
			wanted, c.volume.Spec.ClaimRef.Name)
	case wanted != "":
		return fmt.Sprintf("names volume %s and is not bound to it: their class, size, access modes and volume mode must agree", wanted)
	case class == "":
		return fmt.Sprintf("is unbound: it has no StorageClass, and no free volume without a class offers %s with its access modes", c.size())
	case c.class == nil:
		return fmt.Sprintf("is unbound: its StorageClass %s does not exist, and no free volume of that class offers %s", class, c.size())
	case c.class.Provisioner == volume.NotSupportedProvisioner:
		return fmt.Sprintf("is unbound: StorageClass %s provisions nothing, and none of its free volumes offers %s with the claim's access modes", class, c.size())
	default:
		return fmt.Sprintf("is unbound: StorageClass %s has not provisioned a volume for it", class)
	}
}

func (g *Gatherer) lateClaims() []trace.Fact {
	var facts []trace.Fact
	for _, c := range g.ownClaims() {
		if c.claim != nil && !c.bound() && c.waitsForPod() {
			facts = append(facts, trace.Fact{Kind: trace.LateBinding, Subject: c.name})
		}
	}
	return facts
}
