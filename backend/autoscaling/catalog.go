package autoscaling

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
)

// spotPercent is the share of the on-demand price that a spot node is taken to cost, if the user gives no spot price.
const spotPercent = 40

// Catalog has the instance types that Schedlab knows for one cluster, and their prices. They come from the user's list,
// then from the cluster's nodes, and then from the built-in table. It is safe for concurrent use.
type Catalog struct {
	list PriceList
	// own has the user's rows by instance type, and builtIn the table's.
	own     map[string][]PriceRow
	builtIn map[string]PriceRow
	types   map[string]InstanceType
}

// NewCatalog returns the catalog of a cluster that has those nodes.
func NewCatalog(list PriceList, nodes []*v1.Node) *Catalog {
	c := &Catalog{
		list:    list,
		own:     map[string][]PriceRow{},
		builtIn: map[string]PriceRow{},
		types:   map[string]InstanceType{},
	}
	// A spreadsheet may have another case than the nodes' label.
	spellings := map[string]string{}
	for _, node := range nodes {
		name := cluster.InstanceTypeOf(node)
		spellings[strings.ToLower(name)] = name
	}
	zones := zonesByName(nodes)
	// The first row that holds in a zone counts, so a row for the region must come before one that names no place.
	hasPlace := func(row PriceRow) bool { return row.Zone != "" }
	forAnywhere := slices.DeleteFunc(slices.Clone(list.Rows), hasPlace)
	for _, row := range slices.Concat(lists.Filter(list.Rows, hasPlace), forAnywhere) {
		if zone, isKnown := zones[strings.ToLower(row.Zone)]; isKnown {
			row.Zone = zone
		}
		row.InstanceType = cmp.Or(spellings[strings.ToLower(row.InstanceType)], row.InstanceType)
		c.own[row.InstanceType] = append(c.own[row.InstanceType], row)
	}
	for _, row := range builtInRows() {
		c.builtIn[row.InstanceType] = row
	}
	// A node has the type's real allocatable resources, which no formula gives.
	for _, node := range nodes {
		name := cluster.InstanceTypeOf(node)
		if _, isKnown := c.types[name]; !isKnown && name != "" && cluster.Ready(node) {
			c.types[name] = typeOfNode(node, c.sizeOf(name))
		}
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(c.own)), slices.Collect(maps.Keys(c.builtIn))) {
		if _, isKnown := c.types[name]; isKnown {
			continue
		}
		if t := typeOfRow(c.sizeOf(name)); t.HasListedSize() {
			t.IsBuiltIn = len(c.own[name]) == 0
			c.types[name] = t
		}
	}
	return c
}

// awsZoneIDLabel holds the ID of a node's zone, such as euw1-az1, by which AWS lists its spot prices.
const awsZoneIDLabel = "topology.k8s.aws/zone-id"

// zonesByName returns the nodes' zones by each name that a price file may have for one, in lower case. The region of
// a cluster that has only one stands for all zones, and so gives the empty zone.
func zonesByName(nodes []*v1.Node) map[string]string {
	zones := map[string]string{}
	regions := sets.New[string]()
	for _, node := range nodes {
		if region := node.Labels[v1.LabelTopologyRegion]; region != "" {
			regions.Insert(strings.ToLower(region))
		}
	}
	if regions.Len() == 1 {
		zones[regions.UnsortedList()[0]] = ""
	}
	for _, node := range nodes {
		zone := node.Labels[v1.LabelTopologyZone]
		for _, name := range []string{zone, node.Labels[awsZoneIDLabel]} {
			if name != "" && zone != "" {
				zones[strings.ToLower(name)] = zone
			}
		}
	}
	return zones
}

// sizeOf returns a row with each part of a type's size from the first of the user's rows that has it, or else from the
// built-in table.
func (c *Catalog) sizeOf(name string) PriceRow {
	size := PriceRow{InstanceType: name}
	for _, row := range append(slices.Clone(c.own[name]), c.builtIn[name]) {
		size.MilliCPU = cmp.Or(size.MilliCPU, row.MilliCPU)
		size.MemoryBytes = cmp.Or(size.MemoryBytes, row.MemoryBytes)
		size.GPUs = cmp.Or(size.GPUs, row.GPUs)
		size.Pods = cmp.Or(size.Pods, row.Pods)
		size.Arch = cmp.Or(size.Arch, row.Arch)
	}
	return size
}

// Types returns the instance types whose size is known, in order of name.
func (c *Catalog) Types() []InstanceType {
	return slices.SortedFunc(maps.Values(c.types), func(a, b InstanceType) int { return cmp.Compare(a.Name, b.Name) })
}

// Type returns the instance type of that name, if its size is known.
func (c *Catalog) Type(name string) (InstanceType, bool) {
	t, isKnown := c.types[name]
	return t, isKnown
}

// Currency returns the ISO 4217 code of all prices.
func (c *Catalog) Currency() string { return cmp.Or(c.list.Currency, builtInCurrency) }

// Price is what one node costs for an hour.
type Price struct {
	// Hourly is 0 if the price is unknown.
	Hourly float64
	// IsBuiltIn means that it is from the built-in table. IsAssumed means that it is a share of the on-demand price.
	IsBuiltIn, IsAssumed bool
}

// IsKnown reports whether there is a price.
func (p Price) IsKnown() bool { return p.Hourly > 0 }

// Price returns the price of an instance type in a zone. The built-in table counts only if the user's prices are in
// its currency.
func (c *Catalog) Price(instanceType, zone string, isSpot bool) Price {
	var onDemand, spot float64
	for _, wanted := range []string{zone, ""} {
		for _, row := range c.own[instanceType] {
			if row.Zone == wanted {
				onDemand = cmp.Or(onDemand, row.OnDemand)
				spot = cmp.Or(spot, row.Spot)
			}
		}
	}
	if isSpot && spot > 0 {
		return Price{Hourly: spot}
	}
	price := Price{Hourly: onDemand}
	if row, isBuiltIn := c.builtIn[instanceType]; isBuiltIn && onDemand == 0 && c.Currency() == builtInCurrency {
		price = Price{Hourly: row.OnDemand, IsBuiltIn: true}
	}
	if isSpot && price.IsKnown() {
		price.Hourly *= spotPercent / 100.0
		price.IsAssumed = true
	}
	return price
}

// isPricedOnlyElsewhere reports whether the user's list has prices for a node's type, but only for other zones.
func (c *Catalog) isPricedOnlyElsewhere(node *v1.Node) bool {
	priced := lists.Filter(c.own[cluster.InstanceTypeOf(node)], func(row PriceRow) bool {
		return row.OnDemand > 0 || row.Spot > 0
	})
	holdsHere := func(row PriceRow) bool { return row.Zone == "" || row.Zone == node.Labels[v1.LabelTopologyZone] }
	return len(priced) > 0 && !slices.ContainsFunc(priced, holdsHere)
}

// PriceOf returns the price of a node, by its labels.
func (c *Catalog) PriceOf(node *v1.Node) Price {
	return c.Price(cluster.InstanceTypeOf(node), node.Labels[v1.LabelTopologyZone], cluster.IsSpot(node))
}
