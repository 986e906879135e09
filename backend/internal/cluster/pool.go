package cluster

import (
	"path"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
)

// KarpenterPoolLabel has, on a node that Karpenter launched, the name of its NodePool.
const KarpenterPoolLabel = "karpenter.sh/nodepool"

// poolLabels are the labels that name a node's pool. Those of autoscalers and clouds come before the customary ones.
var poolLabels = []string{
	KarpenterPoolLabel,
	"karpenter.sh/provisioner-name",
	"eks.amazonaws.com/nodegroup",
	"alpha.eksctl.io/nodegroup-name",
	"cloud.google.com/gke-nodepool",
	"kubernetes.azure.com/agentpool",
	"agentpool",
	"kops.k8s.io/instancegroup",
	"doks.digitalocean.com/node-pool",
	"worker.gardener.cloud/pool",
	"hypershift.openshift.io/nodePool",
	"lke.linode.com/pool-id",
	"k8s.scaleway.com/pool-name",
	"nodepool",
	"node-pool",
	"nodegroup",
	"node-group",
	"pool",
}

// spotLabels are the labels by which autoscalers and clouds mark a spot node, with the value that does so.
var spotLabels = map[string]string{
	"karpenter.sh/capacity-type":            "spot",
	"eks.amazonaws.com/capacityType":        "spot",
	"node.kubernetes.io/lifecycle":          "spot",
	"kubernetes.azure.com/scalesetpriority": "spot",
	"cloud.google.com/gke-spot":             "true",
	"cloud.google.com/gke-preemptible":      "true",
}

// IsPoolLabel reports whether the label's value is the name of a pool.
func IsPoolLabel(key string) bool { return slices.Contains(poolLabels, key) }

// PoolOf returns the name of the node's pool or node group, or "" if no label names one.
func PoolOf(node *v1.Node) string { return node.Labels[PoolLabelOf(node)] }

// PoolLabelOf returns the key of the label that names the node's pool, or "" if it has none.
func PoolLabelOf(node *v1.Node) string {
	for _, key := range poolLabels {
		if node.Labels[key] != "" {
			return key
		}
	}
	return ""
}

// InstanceTypeOf returns the node's instance type, such as m6i.xlarge, or "" if no label names one.
func InstanceTypeOf(node *v1.Node) string {
	if instanceType := node.Labels[v1.LabelInstanceTypeStable]; instanceType != "" {
		return instanceType
	}
	return node.Labels[v1.LabelInstanceType]
}

// IsSpot reports whether the node is a spot or preemptible instance, which its cloud may take back at any time.
func IsSpot(node *v1.Node) bool {
	for key := range spotLabels {
		if IsSpotLabel(key, node.Labels[key]) {
			return true
		}
	}
	return false
}

// IsSpotLabel reports whether the label marks a spot or preemptible node.
func IsSpotLabel(key, value string) bool {
	return value != "" && strings.EqualFold(spotLabels[key], value)
}

// IsZoneLabel reports whether the label names a zone, as Kubernetes' own and those of storage drivers do.
func IsZoneLabel(key string) bool { return key == "zone" || strings.HasSuffix(key, "/zone") }

// IsHostLabel reports whether the label names one node, as the host name and those of local disks' drivers do.
func IsHostLabel(key string) bool {
	return slices.Contains([]string{"hostname", "host", "node", "nodename", "nodeid"}, path.Base(key))
}
