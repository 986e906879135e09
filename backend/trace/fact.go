package trace

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Kind says what a Fact is about, and so which of its fields are set.
type Kind string

// The kinds of fact behind a rejection.
const (
	// Cordoned: the node is marked unschedulable.
	Cordoned Kind = "cordoned"
	// Taint: Subject is the untolerated taint. Have is what a toleration that nearly matches covers instead.
	Taint Kind = "taint"
	// Shortage: the pod needs Need of resource Subject, and the node has Free of Total. Pods hold the most.
	Shortage Kind = "shortage"
	// Label: the requirement Want on label Subject, stated in Source, is not met by Have.
	Label Kind = "label"
	// OtherNode: the pod names node Want.
	OtherNode Kind = "otherNode"
	// Port: host port Subject is taken by Pods.
	Port Kind = "port"
	// NoDomain: the node lacks label Subject, which the rule in Source groups nodes by.
	NoDomain Kind = "noDomain"
	// Skew: domain Have of topology key Subject holds Total matching pods, too many for Spreads[Index].
	Skew Kind = "skew"
	// Affinity: no pod that matches Want, within scope Source, is in domain Have of topology key Subject.
	// Total pods match it elsewhere.
	Affinity Kind = "affinity"
	// AntiAffinity: Pods match Want, within scope Source, and are in domain Have of topology key Subject.
	AntiAffinity Kind = "antiAffinity"
	// Repelled: Pods in domain Have of topology key Subject have an anti-affinity term Want that matches this pod.
	Repelled Kind = "repelled"
	// Claim: volume claim Subject cannot be used on any node, for the reason in Why.
	Claim Kind = "claim"
	// VolumeElsewhere: claim Subject is bound to volume Source, which needs Want. The node has Have.
	// Why is the claim's class if that binds before any pod is scheduled.
	VolumeElsewhere Kind = "volumeElsewhere"
	// NoVolume: claim Subject can get no volume on this node, for the reason in Why.
	NoVolume Kind = "noVolume"
	// VolumeInUse: Pods hold the disk or claim Subject, which cannot be shared.
	VolumeInUse Kind = "volumeInUse"
	// VolumeLimit: the pod needs Need attachments of CSI driver Subject, and the node has Free of Total.
	VolumeLimit Kind = "volumeLimit"
	// Devices: request Subject needs Need devices of class Want. Total on the node match it, and Free are unallocated.
	Devices Kind = "devices"
	// DeviceClaim: resource claim Subject cannot be used on this node, for the reason in Why.
	DeviceClaim Kind = "deviceClaim"
	// Feature: the node does not declare the kubelet feature Subject.
	Feature Kind = "feature"
	// Reserved: Pods are nominated to the node, and count as if they were on it.
	Reserved Kind = "reserved"
)

// The kinds of fact that are only remarks. A Cordoned or Taint remark means that the pod tolerated it.
const (
	// SoftTaint: Subject is a PreferNoSchedule taint that the pod does not tolerate.
	SoftTaint Kind = "softTaint"
	// Preferred: the node matches the preferred affinity term Want, of weight Total.
	Preferred Kind = "preferred"
	// OutOfScope: Pods share the domain and match the anti-affinity selector Want, but are outside scope Source.
	OutOfScope Kind = "outOfScope"
	// LateBinding: claim Subject waited for this pod before it got a volume.
	LateBinding Kind = "lateBinding"
	// Allocated: resource claim Subject gets the devices Have of driver Source.
	Allocated Kind = "allocated"
	// DefaultSpread: the pod states no spread constraints, so the profile's defaults scored it.
	DefaultSpread Kind = "defaultSpread"
	// Room: the node had Free of Total of resource Subject before the pod came.
	Room Kind = "room"
)

// AnyNamespace is the scope of an affinity term whose namespaceSelector is empty.
const AnyNamespace = "any namespace"

// Amount converts a quantity to the unit of traces: millicores for CPU, and the base unit for all else.
func Amount(name v1.ResourceName, q resource.Quantity) int64 {
	if name == v1.ResourceCPU {
		return q.MilliValue()
	}
	return q.Value()
}

// Fact is one observation about the cluster at the time of an attempt.
type Fact struct {
	Kind    Kind
	Subject string  `cbor:",omitempty"`
	Want    string  `cbor:",omitempty"`
	Have    string  `cbor:",omitempty"`
	Source  string  `cbor:",omitempty"`
	Why     string  `cbor:",omitempty"`
	Need    int64   `cbor:",omitempty"`
	Free    int64   `cbor:",omitempty"`
	Total   int64   `cbor:",omitempty"`
	Index   int     `cbor:",omitempty"`
	Pods    []Share `cbor:",omitempty"`
}

// Remark is a fact about a node that passed.
type Remark struct {
	Node string
	Fact Fact
}

// Share is another pod's part in a fact.
type Share struct {
	// Pod is NAMESPACE/NAME.
	Pod    string
	Amount int64 `cbor:",omitempty"`
	// Init names the init container whose request sets Amount, and Running is what the pod needs after it.
	Init    string `cbor:",omitempty"`
	Running int64  `cbor:",omitempty"`
	// Nominated means that the pod is not on the node yet, but room is kept for it.
	Nominated   bool `cbor:",omitempty"`
	Terminating bool `cbor:",omitempty"`
}

// Request is the pod's effective request for one resource, and the parts that add up to it.
type Request struct {
	Resource string
	Amount   int64
	Parts    []Part `cbor:",omitempty"`
}

// Role is the kind of thing that contributes to a request.
type Role string

// The contributors to a request.
const (
	App      Role = "app"
	Sidecar  Role = "sidecar"
	Init     Role = "init"
	Overhead Role = "overhead"
	// PodLevel is spec.resources, which replaces the containers' sum.
	PodLevel Role = "pod"
)

// Part is one term of a request.
type Part struct {
	Role      Role
	Container string `cbor:",omitempty"`
	Amount    int64
	// Defaulted means that a LimitRange supplied the amount.
	Defaulted bool `cbor:",omitempty"`
}

// Spread is a DoNotSchedule topology spread constraint with the counts that it was judged by.
type Spread struct {
	Key      string
	Selector string
	MaxSkew  int
	// MinDomains is the constraint's; with DomainCount below it, Minimum is 0 whatever the counts.
	MinDomains  int
	DomainCount int
	Minimum     int
	// Self is 1 if the pod matches its own selector, and 0 if not.
	Self int
	// HonorsTaints means that nodes with an untolerated taint are left out of the counts.
	HonorsTaints bool `cbor:",omitempty"`
	// Domains are the emptiest ones, and the chosen node's. There may be more: see DomainCount.
	Domains []Domain
}

// Domain is one value of a topology key.
type Domain struct {
	Name  string
	Count int
	// Closed is Taint or Cordoned if that keeps the pod off every node of the domain.
	Closed Kind `cbor:",omitempty"`
	Chosen bool `cbor:",omitempty"`
}
