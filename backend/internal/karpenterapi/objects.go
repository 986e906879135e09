// Package karpenterapi describes the parts of Karpenter's custom resources that Schedlab reads. Its types are the
// allow-list of an import. It links none of Karpenter's own code, which only the engine does.
package karpenterapi

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Metadata has no finalizers and no owners, since nothing in a sandbox would act on them as Karpenter does.
type Metadata struct {
	Name              string            `json:"name"`
	UID               string            `json:"uid"`
	CreationTimestamp metav1.Time       `json:"creationTimestamp"`
	DeletionTimestamp *metav1.Time      `json:"deletionTimestamp"`
	Labels            map[string]string `json:"labels"`
	Annotations       map[string]string `json:"annotations"`
}

// NodePool is a NodePool of karpenter.sh/v1.
type NodePool struct {
	metav1.TypeMeta
	Metadata Metadata     `json:"metadata"`
	Spec     NodePoolSpec `json:"spec"`
	Status   struct {
		Conditions []Condition `json:"conditions"`
	} `json:"status"`
}

// Condition is a condition without its message, which may quote a cloud's error.
type Condition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

// NodePoolSpec has every field of a NodePool's spec.
type NodePoolSpec struct {
	Template   Template        `json:"template"`
	Disruption Disruption      `json:"disruption"`
	Limits     v1.ResourceList `json:"limits"`
	Weight     *int32          `json:"weight"`
	Replicas   *int64          `json:"replicas"`
}

// Template describes the nodes of a NodePool.
type Template struct {
	Metadata struct {
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
	} `json:"metadata"`
	Spec TemplateSpec `json:"spec"`
}

// TemplateSpec is the spec of a Template.
type TemplateSpec struct {
	Taints                 []v1.Taint      `json:"taints"`
	StartupTaints          []v1.Taint      `json:"startupTaints"`
	Requirements           []Requirement   `json:"requirements"`
	NodeClassRef           *ClassReference `json:"nodeClassRef"`
	TerminationGracePeriod string          `json:"terminationGracePeriod"`
	ExpireAfter            string          `json:"expireAfter"`
}

// Requirement limits the values that one label may have on the nodes of a NodePool.
type Requirement struct {
	Key       string   `json:"key"`
	Operator  string   `json:"operator"`
	Values    []string `json:"values"`
	MinValues *int     `json:"minValues"`
}

// ClassReference names the node class of a NodePool.
type ClassReference struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
}

// Disruption says when Karpenter may remove the nodes of a NodePool.
type Disruption struct {
	ConsolidateAfter    string   `json:"consolidateAfter"`
	ConsolidationPolicy string   `json:"consolidationPolicy"`
	Budgets             []Budget `json:"budgets"`
}

// Budget limits how many nodes Karpenter removes at once.
type Budget struct {
	Reasons  []string `json:"reasons"`
	Nodes    string   `json:"nodes"`
	Schedule string   `json:"schedule"`
	Duration string   `json:"duration"`
}

// NodeClaim is what Schedlab reads of a NodeClaim.
type NodeClaim struct {
	metav1.TypeMeta
	Metadata Metadata `json:"metadata"`
	Status   struct {
		NodeName   string `json:"nodeName"`
		ProviderID string `json:"providerID"`
	} `json:"status"`
}

// NodeClass is what Schedlab reads of a node class of any cloud.
type NodeClass struct {
	metav1.TypeMeta
	Metadata Metadata      `json:"metadata"`
	Spec     NodeClassSpec `json:"spec"`
	Status   struct {
		Subnets []struct {
			Zone string `json:"zone"`
		} `json:"subnets"`
	} `json:"status"`
}

// NodeClassSpec has the fields of a node class that decide how much room a node has.
type NodeClassSpec struct {
	// These are an EC2NodeClass's. The family of its image says which of the disks the pods use.
	Kubelet             Kubelet       `json:"kubelet"`
	BlockDeviceMappings []BlockDevice `json:"blockDeviceMappings"`
	AMIFamily           string        `json:"amiFamily"`
	AMISelectorTerms    []struct {
		Alias string `json:"alias"`
	} `json:"amiSelectorTerms"`

	// EphemeralStorage is EKS Auto Mode's.
	EphemeralStorage struct {
		Size resource.Quantity `json:"size"`
	} `json:"ephemeralStorage"`

	// These are an AKSNodeClass's.
	MaxPods      int32 `json:"maxPods"`
	OSDiskSizeGB int32 `json:"osDiskSizeGB"`
}

// Kubelet has the kubelet's settings in a node class.
type Kubelet struct {
	MaxPods        int32           `json:"maxPods"`
	KubeReserved   v1.ResourceList `json:"kubeReserved"`
	SystemReserved v1.ResourceList `json:"systemReserved"`
}

// BlockDevice is one disk of an EC2NodeClass.
type BlockDevice struct {
	DeviceName string `json:"deviceName"`
	RootVolume bool   `json:"rootVolume"`
	EBS        struct {
		VolumeSize resource.Quantity `json:"volumeSize"`
	} `json:"ebs"`
}
