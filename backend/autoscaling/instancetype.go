package autoscaling

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// GPUResource is the resource that the GPUs of a PriceRow have.
const GPUResource v1.ResourceName = "nvidia.com/gpu"

// The domains of the labels by which Karpenter's providers describe an instance type.
const (
	AWSDomain      = "karpenter.k8s.aws"
	AutoModeDomain = "eks.amazonaws.com"
	AzureDomain    = "karpenter.azure.com"
)

// InstanceType is a kind of machine that a pool may launch.
type InstanceType struct {
	Name string
	// Labels are those that every node of the type has: its architecture, and what its provider says of the machine.
	// Those of AWS are in AWSDomain, also for EKS Auto Mode.
	Labels                map[string]string
	Capacity, Allocatable v1.ResourceList
	// IsAWS means that the type has the name of one of AWS's. IsBuiltIn means that only the built-in table has it.
	IsAWS, IsBuiltIn bool
	// row has the size that the cloud lists. It is zero for a type that only the cluster's nodes have.
	row PriceRow
}

const (
	mib = 1 << 20
	// defaultDiskBytes is the size of the root volume that Karpenter gives a node, and defaultPods the kubelet's limit.
	defaultDiskBytes = 20 << 30
	defaultPods      = 110
)

// armOfOtherClouds matches the names of Azure's Arm types, which have a p among the letters after their size, and those
// of Google Cloud's.
var armOfOtherClouds = regexp.MustCompile(`(?i)^(standard_[a-z]+[\d-]+[a-z]*p|(t2a|c4a|n4a|a4x)-)`)

// typeOfRow returns a type whose resources are estimated from its listed size.
func typeOfRow(row PriceRow) InstanceType {
	t := InstanceType{Name: row.InstanceType, row: row}
	name, isAWS := parseAWSName(t.Name)
	t.IsAWS = isAWS
	arch := "amd64"
	if isAWS && name.isArm() || armOfOtherClouds.MatchString(t.Name) {
		arch = "arm64"
	}
	t.Labels = map[string]string{v1.LabelArchStable: cmp.Or(row.Arch, arch)}
	if isAWS {
		maps.Copy(t.Labels, awsLabels(name, row))
	} else if family, isAzure := strings.CutPrefix(t.Name, "Standard_"); isAzure && family != "" {
		t.Labels[AzureDomain+"/sku-name"] = t.Name
		t.Labels[AzureDomain+"/sku-family"] = family[:1]
		t.Labels[AzureDomain+"/sku-cpu"] = fmt.Sprint(row.MilliCPU / 1000)
		t.Labels[AzureDomain+"/sku-memory"] = fmt.Sprint(row.MemoryBytes / mib)
	}
	t.Capacity, t.Allocatable = t.Estimate(NodeClass{})
	return t
}

func awsLabels(name awsName, row PriceRow) map[string]string {
	const prefix = AWSDomain + "/instance-"
	labels := map[string]string{
		prefix + "category":         name.category,
		prefix + "family":           name.family,
		prefix + "generation":       fmt.Sprint(name.generation),
		prefix + "size":             name.size,
		prefix + "cpu":              fmt.Sprint(row.MilliCPU / 1000),
		prefix + "cpu-manufacturer": name.cpuManufacturer(),
	}
	if row.MemoryBytes > 0 {
		labels[prefix+"memory"] = fmt.Sprint(row.MemoryBytes / mib)
	}
	isNitro := name.generation >= 5 || name.category == "t" && name.generation >= 3 || name.family == "g4dn"
	if isNitro && !strings.HasPrefix(name.size, "metal") {
		labels[prefix+"hypervisor"] = "nitro"
	}
	if row.GPUs > 0 {
		labels[prefix+"gpu-count"] = fmt.Sprint(row.GPUs)
		labels[prefix+"gpu-manufacturer"] = "nvidia"
	}
	if gpu := map[string]string{"g4dn": "t4", "g5": "a10g", "g6": "l4"}[name.family]; gpu != "" {
		labels[prefix+"gpu-name"] = gpu
	}
	return labels
}

// typeOfNode returns the type of one of the cluster's nodes. The row is zero if no table has that type.
func typeOfNode(node *v1.Node, row PriceRow) InstanceType {
	row.InstanceType = cluster.InstanceTypeOf(node)
	measured := row
	measured.MilliCPU = cmp.Or(row.MilliCPU, node.Status.Capacity.Cpu().MilliValue())
	measured.GPUs = cmp.Or(row.GPUs, node.Status.Capacity.Name(GPUResource, resource.DecimalSI).Value())
	measured.Arch = cmp.Or(node.Labels[v1.LabelArchStable], row.Arch)
	t := typeOfRow(measured)
	t.row = row
	if row.MemoryBytes == 0 {
		delete(t.Labels, AzureDomain+"/sku-memory")
	}
	for key, value := range node.Labels {
		key = strings.Replace(key, AutoModeDomain+"/instance-", AWSDomain+"/instance-", 1)
		if strings.HasPrefix(key, AWSDomain+"/instance-") || strings.HasPrefix(key, AzureDomain+"/sku-") {
			t.Labels[key] = value
		}
	}
	t.Capacity = node.Status.Capacity
	t.Allocatable = node.Status.Allocatable
	return t
}

// HasListedSize reports whether a table has the type's vCPUs and memory, which Estimate needs.
func (t InstanceType) HasListedSize() bool { return t.row.MilliCPU > 0 && t.row.MemoryBytes > 0 }

// Estimate returns the resources of a new node of the type and the class, as Karpenter estimates them on AWS.
func (t InstanceType) Estimate(class NodeClass) (capacity, allocatable v1.ResourceList) {
	const (
		virtualMachineShare = 0.075
		armFirmwareBytes    = 64 * mib
		evictionBytes       = 100 * mib
	)
	pods := cmp.Or(class.MaxPods, t.row.Pods)
	if pods == 0 && t.IsAWS {
		pods = awsPodsOf(t.row.MilliCPU / 1000)
	}
	pods = cmp.Or(pods, defaultPods)
	memory := t.row.MemoryBytes
	if t.IsAWS && t.Labels[v1.LabelArchStable] == "arm64" {
		memory -= armFirmwareBytes
	}
	memory = int64(float64(memory/mib)*(1-virtualMachineShare)) * mib
	disk := cmp.Or(class.DiskBytes, defaultDiskBytes)

	reservedCPU := cmp.Or(class.KubeReserved.Cpu().MilliValue(), reservedMilliCPU(t.row.MilliCPU))
	reservedCPU += class.SystemReserved.Cpu().MilliValue()
	reservedMemory := cmp.Or(class.KubeReserved.Memory().Value(), (255+11*pods)*mib)
	reservedMemory += class.SystemReserved.Memory().Value() + evictionBytes
	reservedDisk := 1<<30 + disk/10

	resourcesOf := func(milliCPU, memory, disk int64) v1.ResourceList {
		resources := v1.ResourceList{
			v1.ResourceCPU:              *resource.NewMilliQuantity(max(milliCPU, 0), resource.DecimalSI),
			v1.ResourceMemory:           *resource.NewQuantity(max(memory, 0), resource.BinarySI),
			v1.ResourceEphemeralStorage: *resource.NewQuantity(max(disk, 0), resource.BinarySI),
			v1.ResourcePods:             *resource.NewQuantity(pods, resource.DecimalSI),
		}
		if t.row.GPUs > 0 {
			resources[GPUResource] = *resource.NewQuantity(t.row.GPUs, resource.DecimalSI)
		}
		return resources
	}
	capacity = resourcesOf(t.row.MilliCPU, memory, disk)
	return capacity, resourcesOf(t.row.MilliCPU-reservedCPU, memory-reservedMemory, disk-reservedDisk)
}

// reservedMilliCPU returns 6% of the first core, 1% of the second, 0.5% of the next two and 0.25% of the rest.
func reservedMilliCPU(milliCPU int64) int64 {
	between := func(from, to int64) int64 { return max(min(milliCPU, to)-from, 0) }
	return between(0, 1000)*6/100 + between(1000, 2000)/100 + between(2000, 4000)/200 + between(4000, milliCPU)/400
}
