package autoscale

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
)

// This file tells Karpenter of the labels that its providers for the clouds add.

// zoneIDLabel names a zone in a way that is the same for all AWS accounts.
const zoneIDLabel = "topology.k8s.aws/zone-id"

// zoneAliases are the labels by which storage drivers name a node's zone.
var zoneAliases = []string{
	"topology.ebs.csi.aws.com/zone", "topology.ebs.csi.eks.amazonaws.com/zone",
	"topology.disk.csi.azure.com/zone", "topology.gke.io/zone",
}

var (
	awsInstanceLabels = []string{
		"category", "family", "generation", "size", "cpu", "cpu-manufacturer", "cpu-sustained-clock-speed-mhz", "memory",
		"hypervisor", "encryption-in-transit-supported", "ebs-bandwidth", "network-bandwidth", "local-nvme",
		"gpu-name", "gpu-manufacturer", "gpu-count", "gpu-memory", "capability-flex", "tenancy",
		"accelerator-name", "accelerator-manufacturer", "accelerator-count",
	}
	azureSKULabels = []string{
		"name", "family", "series", "version", "cpu", "memory", "gpu-name", "gpu-manufacturer", "gpu-count",
		"networking-accelerated", "storage-premium-capable", "storage-ephemeralos-maxsize",
	}
	// providerLabels are all labels by which a provider describes an instance type.
	providerLabels = listProviderLabels()
)

func listProviderLabels() []string {
	var keys []string
	for _, name := range awsInstanceLabels {
		keys = append(keys, autoscaling.AWSDomain+"/instance-"+name, autoscaling.AutoModeDomain+"/instance-"+name)
	}
	for _, name := range azureSKULabels {
		keys = append(keys, autoscaling.AzureDomain+"/sku-"+name)
	}
	return keys
}

func init() {
	karpv1.WellKnownLabels.Insert(providerLabels...)
	karpv1.WellKnownLabels.Insert(zoneIDLabel)
	for _, alias := range zoneAliases {
		karpv1.NormalizedLabels[alias] = v1.LabelTopologyZone
	}
}

// isKnownAbsent reports whether the lack of a provider's label says something of an instance type, such as that it has
// no GPU. The lack of any other label says only that Schedlab does not know its value.
func isKnownAbsent(key string, instanceType autoscaling.InstanceType) bool {
	hasPart := func(part string) bool { return strings.Contains(key, part) }
	if hasPart("-gpu-") {
		return instanceType.Capacity.Name(autoscaling.GPUResource, "").IsZero()
	}
	family := instanceType.Labels[autoscaling.AWSDomain+"/instance-family"]
	switch {
	case !instanceType.IsAWS:
		return false
	case hasPart("-accelerator-"):
		return !slices.Contains([]string{"inf", "trn", "dl"}, instanceType.Labels[autoscaling.AWSDomain+"/instance-category"])
	case hasPart("-local-nvme"):
		return strings.ContainsAny(family[:1], "cmrt") && !strings.Contains(family, "d")
	default:
		return false
	}
}
