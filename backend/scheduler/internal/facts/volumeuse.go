package facts

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	csitranslation "k8s.io/csi-translation-lib"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumerestrictions"

	"github.com/schedlab/schedlab/backend/trace"
)

func (g *Gatherer) volumesInUse(f *trace.Finding, node fwk.NodeInfo) []trace.Fact {
	if slices.Contains(f.Reasons, volumerestrictions.ErrReasonReadWriteOncePodConflict) {
		return g.exclusiveClaims()
	}
	var facts []trace.Fact
	for _, own := range g.pod.Spec.Volumes {
		disk, readOnly := diskOf(own)
		for _, other := range node.GetPods() {
			if disk != "" && slices.ContainsFunc(other.GetPod().Spec.Volumes, func(v v1.Volume) bool {
				otherDisk, otherReadOnly := diskOf(v)
				return otherDisk == disk && (!readOnly || !otherReadOnly)
			}) {
				facts = append(facts, trace.Fact{Kind: trace.VolumeInUse, Subject: disk, Pods: []trace.Share{shareOf(other.GetPod())}})
				break
			}
		}
	}
	return facts
}

// diskOf names the disks that two pods of a node can share only if both just read.
func diskOf(v v1.Volume) (name string, readOnly bool) {
	switch {
	case v.GCEPersistentDisk != nil:
		return "GCE disk " + v.GCEPersistentDisk.PDName, v.GCEPersistentDisk.ReadOnly
	case v.AWSElasticBlockStore != nil:
		return "EBS volume " + v.AWSElasticBlockStore.VolumeID, false
	case v.ISCSI != nil:
		return "iSCSI target " + v.ISCSI.IQN, v.ISCSI.ReadOnly
	case v.RBD != nil:
		return "RBD image " + v.RBD.RBDPool + "/" + v.RBD.RBDImage, v.RBD.ReadOnly
	default:
		return "", false
	}
}

// exclusiveClaims finds who holds the pod's ReadWriteOncePod claims, anywhere in the cluster.
func (g *Gatherer) exclusiveClaims() []trace.Fact {
	if g.claimHolders != nil {
		return g.claimHolders
	}
	for _, c := range g.ownClaims() {
		if c.claim == nil || !slices.Contains(c.claim.Spec.AccessModes, v1.ReadWriteOncePod) {
			continue
		}
		for _, node := range g.nodes {
			if node.GetPVCRefCounts()[g.pod.Namespace+"/"+c.name] == 0 {
				continue
			}
			for _, other := range node.GetPods() {
				if slices.ContainsFunc(g.claimsOf(other.GetPod()), func(o podClaim) bool { return o.claim != nil && o.claim.UID == c.claim.UID }) {
					g.claimHolders = append(g.claimHolders, trace.Fact{
						Kind: trace.VolumeInUse, Subject: "ReadWriteOncePod claim " + c.name, Pods: []trace.Share{shareOf(other.GetPod())},
					})
				}
			}
		}
	}
	return g.claimHolders
}

// attachments adds the claims' volumes to the set of their CSI driver. One of an in-tree plugin counts for the driver that took its place.
func attachments(byDriver map[string]sets.Set[string], claims []podClaim) {
	translator := csitranslation.New()
	for _, c := range claims {
		var driver, handle string
		switch {
		case c.volume != nil && c.volume.Spec.CSI != nil:
			driver, handle = c.volume.Spec.CSI.Driver, c.volume.Spec.CSI.VolumeHandle
		case c.volume != nil:
			driver, _ = translator.GetInTreePluginNameFromSpec(c.volume, nil) // one that has no such plugin has no limit
			handle = c.volume.Name
		case c.class != nil:
			driver, handle = c.class.Provisioner, string(c.claim.UID)
		default:
			continue
		}
		if successor, err := translator.GetCSINameFromInTreeName(driver); err == nil {
			driver = successor
		}
		if byDriver[driver] == nil {
			byDriver[driver] = sets.New[string]()
		}
		byDriver[driver].Insert(handle)
	}
}

func (g *Gatherer) volumeLimits(node fwk.NodeInfo) []trace.Fact {
	csiNode, err := g.csiNodes.Get(node.Node().Name)
	if err != nil {
		return g.unusableClaims()
	}
	wanted, attached := map[string]sets.Set[string]{}, map[string]sets.Set[string]{}
	attachments(wanted, g.ownClaims())
	for _, other := range node.GetPods() {
		attachments(attached, g.claimsOf(other.GetPod()))
	}
	facts := g.unusableClaims()
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		for _, driver := range csiNode.Spec.Drivers {
			if driver.Name != name || driver.Allocatable == nil || driver.Allocatable.Count == nil {
				continue
			}
			total := int64(*driver.Allocatable.Count)
			need, free := int64(wanted[name].Difference(attached[name]).Len()), total-int64(attached[name].Len())
			if need > free {
				facts = append(facts, trace.Fact{Kind: trace.VolumeLimit, Subject: name, Need: need, Free: free, Total: total})
			}
		}
	}
	return facts
}
