package autoscaling

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/testkit/want"
)

func nodeOf(instanceType, zone, capacityType string) *v1.Node {
	node := &v1.Node{}
	node.Labels = map[string]string{
		v1.LabelInstanceTypeStable:   instanceType,
		v1.LabelTopologyZone:         zone,
		"karpenter.sh/capacity-type": capacityType,
	}
	node.Status.Conditions = []v1.NodeCondition{{Type: v1.NodeReady, Status: v1.ConditionTrue}}
	node.Status.Allocatable = v1.ResourceList{v1.ResourceCPU: resource.MustParse("1234m")}
	return node
}

func TestEstimatesAreThoseOfKarpenterOnAWS(t *testing.T) {
	catalog := NewCatalog(PriceList{}, nil)
	for name, wanted := range map[string]string{
		"m6i.large":   "1930m 6903Mi 29",
		"m6i.xlarge":  "3920m 14162Mi 58",
		"m6i.2xlarge": "7910m 29317Mi 58",
	} {
		instanceType, _ := catalog.Type(name)
		has := instanceType.Allocatable
		want.Equal(t, name, has.Cpu().String()+" "+has.Memory().String()+" "+has.Pods().String(), wanted)
	}
}

func TestANodeGivesItsTypeItsRealSize(t *testing.T) {
	list := PriceList{Rows: []PriceRow{{InstanceType: "m7g.large", MilliCPU: 2000, MemoryBytes: 8 << 30}}}
	instanceType, _ := NewCatalog(list, []*v1.Node{nodeOf("m7g.large", "a", OnDemand)}).Type("m7g.large")
	want.Equal(t, "the CPU", instanceType.Allocatable.Cpu().String(), "1234m")
	want.Equal(t, "the architecture", instanceType.Labels[v1.LabelArchStable], "arm64")
	want.Equal(t, "the generation", instanceType.Labels[AWSDomain+"/instance-generation"], "7")
}

func TestCostSaysWhatItKnowsAndWhereFrom(t *testing.T) {
	const builtIn = "AWS's list prices for us-east-1, of 2026-07-20."
	own := PriceList{File: "ours.csv", Date: "2026-11-01", Currency: "USD", Rows: []PriceRow{
		{InstanceType: "m6i.large", OnDemand: 0.05, Spot: 0.02},
		{InstanceType: "m6i.large", Zone: "b", Spot: 0.03},
	}}
	inEuros := own
	inEuros.Currency = "EUR"
	large, spotInB := nodeOf("m6i.large", "a", OnDemand), nodeOf("m6i.large", "b", Spot)
	xlarge, odd := nodeOf("m6i.xlarge", "a", OnDemand), nodeOf("odd", "a", OnDemand)
	for _, test := range []struct {
		list            PriceList
		added, removed  []*v1.Node
		hourly          *float64
		message, source string
	}{
		{
			added: []*v1.Node{xlarge, spotInB}, hourly: new(0.2304),
			message: "That adds $0.23 an hour, or about $168 a month.",
			source:  "Prices are " + builtIn + " Spot is assumed to cost 40% of on-demand.",
		},
		{
			list: own, added: []*v1.Node{spotInB}, removed: []*v1.Node{xlarge}, hourly: new(-0.162),
			message: "That saves $0.16 an hour, or about $118 a month.",
			source:  "Prices are from ours.csv, of 2026-11-01. Other prices are " + builtIn,
		},
		{
			list: inEuros, added: []*v1.Node{large, xlarge},
			message: "That adds at least €0.050 an hour, or at least €36 a month.",
			source:  "Prices are from ours.csv, of 2026-11-01. No price is known for m6i.xlarge. A price file can give it.",
		},
		{
			added: []*v1.Node{large}, removed: []*v1.Node{odd},
			message: "The change in cost is unknown.",
			source:  "Prices are " + builtIn + " No price is known for odd. A price file can give it.",
		},
	} {
		cost := NewCatalog(test.list, nil).CostOfChange(test.added, test.removed)
		want.Equal(t, "the hourly cost", cost.Hourly, test.hourly)
		want.Equal(t, "the message", cost.Message, test.message)
		want.Equal(t, "the source", cost.Source, test.source)
	}
}

func TestAPriceHoldsForTheZoneThatItsRowNames(t *testing.T) {
	const own = "Prices are from ours.csv, of 2026-11-01."
	node := nodeOf("m6i.large", "eu-west-1a", OnDemand)
	node.Labels[awsZoneIDLabel] = "euw1-az2"
	node.Labels[v1.LabelTopologyRegion] = "eu-west-1"
	for zone, source := range map[string]string{
		"eu-west-1a": own,
		"EU-West-1A": own,
		"euw1-az2":   own,
		"eu-west-1":  own,
		"euw1-az3": "Prices are AWS's list prices for us-east-1, of 2026-07-20. " +
			"For some nodes in eu-west-1a, ours.csv has prices only in other zones.",
	} {
		list := PriceList{File: "ours.csv", Date: "2026-11-01", Rows: []PriceRow{
			{InstanceType: "m6i.large", Zone: zone, OnDemand: 0.05},
		}}
		nodes := []*v1.Node{node}
		want.Equal(t, zone, NewCatalog(list, nodes).CostOf(nodes).Source, source)
	}
}

func TestTheRowForTheRegionComesBeforeTheRowForAnywhere(t *testing.T) {
	node := nodeOf("m6i.large", "eu-west-1a", OnDemand)
	node.Labels[v1.LabelTopologyRegion] = "eu-west-1"
	list := PriceList{Rows: []PriceRow{
		{InstanceType: "m6i.large", OnDemand: 0.5},
		{InstanceType: "m6i.large", Zone: "eu-west-1", OnDemand: 0.1},
	}}
	want.Equal(t, "the price", NewCatalog(list, []*v1.Node{node}).PriceOf(node).Hourly, 0.1)
}

func TestATypesNameTellsItsArchitecture(t *testing.T) {
	for name, arch := range map[string]string{
		"m7gd.large": "arm64", "Standard_D4ps_v5": "arm64", "Standard_B2pts_v2": "arm64", "t2a-standard-4": "arm64",
		"g5.xlarge": "amd64", "Standard_D4as_v5": "amd64", "Standard_NP10s": "amd64", "t2d-standard-4": "amd64",
	} {
		list := PriceList{Rows: []PriceRow{{InstanceType: name, MilliCPU: 4000, MemoryBytes: 16 << 30}}}
		instanceType, _ := NewCatalog(list, nil).Type(name)
		want.Equal(t, name, instanceType.Labels[v1.LabelArchStable], arch)
	}
}
