// Package autoscaling has what a session knows about its cluster's node pools, their instance types and their prices.
// It runs no autoscaler. The engine does that, with a Setup from this package.
package autoscaling

import (
	"encoding/json"
	"time"

	v1 "k8s.io/api/core/v1"
)

// The capacity types, as Karpenter names them.
const (
	OnDemand = "on-demand"
	Spot     = "spot"
)

// Setup is all that the engine needs to grow and shrink a cluster, beyond its built-in objects. Its field names are
// part of the protocol with custom scheduler binaries.
type Setup struct {
	// NodePools are Karpenter's, as JSON of karpenter.sh/v1, in order of name.
	NodePools []json.RawMessage
	// NodeClaims are only those that have no node yet, and those that are being deleted.
	NodeClaims  []NodeClaim
	NodeClasses []NodeClass
	// HasClusterAutoscaler means that the cluster's pods, events or nodes show Cluster Autoscaler at work.
	HasClusterAutoscaler bool
	// Groups and Prices are what the user has given.
	Groups []Group
	Prices PriceList
}

// NodeClaim is a node that Karpenter is launching or removing.
type NodeClaim struct {
	Name    string
	Created time.Time
	// Labels have the pool. Once the cloud has launched a machine, they also have its instance type and its zone.
	Labels map[string]string
	// Node is the name of its node in the cluster. It is empty if there is none.
	Node      string
	IsDeleted bool
}

// NodeClass is what Schedlab reads of an EC2NodeClass, or of its like in another cloud.
type NodeClass struct {
	Group, Kind, Name string
	// Zones are those of its subnets. They are empty if they are not known.
	Zones []string
	// MaxPods is the kubelet's setting, and DiskBytes the size of the root volume. Each is 0 if the class has none.
	MaxPods   int64
	DiskBytes int64
	// KubeReserved and SystemReserved are the kubelet's settings.
	KubeReserved, SystemReserved v1.ResourceList
}

// Group is what the user has said about a pool that is not Karpenter's. Its limits live in the cloud, where an import
// cannot read them.
type Group struct {
	Name string `json:"name"`
	// Min and Max are the fewest and the most nodes that the pool may have.
	Min int `json:"min,omitempty"`
	Max int `json:"max"`

	// The other fields describe the nodes of a pool that has none now. Resources are a node's allocatable resources, and
	// may be left out for an instance type that the Catalog has.
	InstanceType string            `json:"instanceType,omitempty"`
	Resources    v1.ResourceList   `json:"resources,omitempty"`
	Zones        []string          `json:"zones,omitempty"`
	Spot         bool              `json:"spot,omitempty"`
	Labels       map[string]string `json:"labels,omitempty"`
	Taints       []v1.Taint        `json:"taints,omitempty"`
}

// PriceList is the user's own instance types and prices. It has no rows if the user has given none.
type PriceList struct {
	// File is the name of the file, without its directory. Date is the day of the prices, as in 2026-07-20.
	File string `json:"file"`
	Date string `json:"date"`
	// DateIs says what happened on that day.
	DateIs DateKind `json:"dateIs,omitempty"`
	// Currency is an ISO 4217 code, such as USD.
	Currency string     `json:"currency"`
	Rows     []PriceRow `json:"rows"`
}

// DateKind says what the date of a PriceList is the date of.
type DateKind string

// The kinds of date. A file that states no date has the day on which it was last changed, or else was loaded.
const (
	DateOfPrices DateKind = ""
	DateChanged  DateKind = "changed"
	DateLoaded   DateKind = "loaded"
)

// PriceRow is one instance type, in all zones or in one.
type PriceRow struct {
	InstanceType string `json:"instanceType"`
	// Zone is empty for a row that holds in every zone that has no row of its own.
	Zone string `json:"zone,omitempty"`
	// OnDemand and Spot are the prices of one hour. Each is 0 if it is not known.
	OnDemand float64 `json:"onDemand,omitempty"`
	Spot     float64 `json:"spot,omitempty"`

	// The other fields are the machine's size as its cloud lists it. Each is zero if it is not known.
	MilliCPU    int64  `json:"milliCPU,omitempty"`
	MemoryBytes int64  `json:"memoryBytes,omitempty"`
	GPUs        int64  `json:"gpus,omitempty"`
	Pods        int64  `json:"pods,omitempty"`
	Arch        string `json:"arch,omitempty"`
}
