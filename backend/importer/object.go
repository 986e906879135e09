package importer

import (
	"path"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// importedObject is an object that has been read and redacted. It holds the encoded object and the few facts that an
// import needs about it, so that a large cluster is in memory only in its compact form.
type importedObject struct {
	kind            *kinds.Kind
	namespace       string
	name            string
	uid             types.UID
	resourceVersion string
	// value is the object as etcd stores it. It is nil if the object was deleted, or if the filter leaves it out.
	value []byte

	created time.Time
	// latestTime is the latest time that the object mentions.
	latestTime time.Time
	// needs are the kinds that the object refers to.
	needs []*kinds.Kind

	// These two are set for a node.
	kubeletVersion  string
	isKarpenterNode bool
	// These four are set for a pod. A finished pod has no schedulerName.
	nodeName      string
	schedulerName string
	finished      bool
	terminating   bool
	// desiredPods is how many pods a workload asks for.
	desiredPods int

	// incomplete means that the object lacks containers or a selector, which the API server insists on.
	incomplete bool
	// redactedValues counts the values that were replaced or dropped.
	redactedValues int
	// wasRedacted means that the object had placeholders when it was read.
	wasRedacted bool
	// unknownFields are the paths of the fields that this version of Kubernetes does not have.
	unknownFields []string
	// hasUnreadFields is set for a NodePool whose spec has fields that package karpenterapi lacks.
	hasUnreadFields bool
}

func (o importedObject) key() string {
	return o.kind.Key(o.namespace, o.name)
}

// String reads like "Pod shop/web-1".
func (o importedObject) String() string {
	return o.kind.Name + " " + path.Join(o.namespace, o.name)
}

func (o importedObject) isPendingPod() bool {
	return o.kind == kinds.Pod && o.value != nil && o.nodeName == "" && !o.finished
}

// asDeleted returns only what identifies the object. Having no value, the result stands for the object's deletion.
func (o importedObject) asDeleted() importedObject {
	return importedObject{
		kind:            o.kind,
		namespace:       o.namespace,
		name:            o.name,
		uid:             o.uid,
		resourceVersion: o.resourceVersion,
	}
}

// asKnown returns what a watch remembers of the object: what identifies it, and a pod's node.
func (o importedObject) asKnown() importedObject {
	known := o.asDeleted()
	known.nodeName = o.nodeName
	return known
}

// noteFacts fills in the facts about an object that the import needs after it has encoded the object.
func (o *importedObject) noteFacts(object apiObject) {
	o.created = object.GetCreationTimestamp().Time
	o.latestTime = latestTimeIn(object)
	o.needs = kindsNeededBy(object)
	o.incomplete = isIncomplete(object)
	switch typed := object.(type) {
	case *v1.Pod:
		o.nodeName = typed.Spec.NodeName
		o.finished = cluster.Finished(typed)
		o.terminating = typed.DeletionTimestamp != nil
		if !o.finished {
			o.schedulerName = typed.Spec.SchedulerName
		}
	case *v1.Node:
		o.kubeletVersion = typed.Status.NodeInfo.KubeletVersion
		o.isKarpenterNode = typed.Labels[cluster.KarpenterPoolLabel] != ""
	}
}

// latestTimeIn returns the latest time that an object mentions. From it a dump gets the time at which it was taken.
func latestTimeIn(object apiObject) time.Time {
	times := []time.Time{object.GetCreationTimestamp().Time}
	switch o := object.(type) {
	case *v1.Pod:
		for _, condition := range o.Status.Conditions {
			times = append(times, condition.LastTransitionTime.Time)
		}
	case *v1.Node:
		for _, condition := range o.Status.Conditions {
			times = append(times, condition.LastHeartbeatTime.Time)
		}
	case *v1.Event:
		times = append(times, o.LastTimestamp.Time, o.EventTime.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// kindsNeededBy returns the kinds that an object refers to. An import cautions if it lacks one of them.
func kindsNeededBy(object apiObject) []*kinds.Kind {
	switch o := object.(type) {
	case *v1.Pod:
		return kindsNeededByPod(o)
	case *v1.PersistentVolumeClaim:
		if o.Spec.VolumeName == "" {
			return []*kinds.Kind{kinds.StorageClass}
		}
		return []*kinds.Kind{kinds.PersistentVolume}
	case *v1.PersistentVolume:
		if o.Spec.CSI != nil {
			return []*kinds.Kind{kinds.CSINode}
		}
	}
	return nil
}

func kindsNeededByPod(pod *v1.Pod) []*kinds.Kind {
	var needed []*kinds.Kind
	if owner := metav1.GetControllerOfNoCopy(pod); owner != nil {
		if ownerKind := kinds.Named(owner.Kind); ownerKind != nil {
			needed = append(needed, ownerKind)
		}
	}
	usesClaim := func(volume v1.Volume) bool { return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil }
	if slices.ContainsFunc(pod.Spec.Volumes, usesClaim) {
		needed = append(needed, kinds.PersistentVolumeClaim)
	}
	if len(pod.Spec.ResourceClaims) > 0 {
		needed = append(needed, kinds.ResourceClaim, kinds.ResourceSlice, kinds.DeviceClass)
	}
	return needed
}

// isIncomplete reports whether a pod or a workload lacks its containers or its selector. The controllers rely on both.
func isIncomplete(object apiObject) bool {
	if pod, ok := object.(*v1.Pod); ok {
		return len(pod.Spec.Containers) == 0
	}
	workload := cluster.WorkloadOf(object)
	return workload != nil && (lacksSelector(object) || len(workload.Template.Spec.Containers) == 0)
}

// lacksSelector reports whether the object is of a kind that must have a selector, and has none.
func lacksSelector(object apiObject) bool {
	switch o := object.(type) {
	case *appsv1.Deployment:
		return o.Spec.Selector == nil
	case *appsv1.ReplicaSet:
		return o.Spec.Selector == nil
	case *appsv1.StatefulSet:
		return o.Spec.Selector == nil
	case *appsv1.DaemonSet:
		return o.Spec.Selector == nil
	default:
		return false
	}
}
