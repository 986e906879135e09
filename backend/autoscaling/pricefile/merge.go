package pricefile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/autoscaling"
)

// This file checks the rows against each other, and against what machines cost.

// merge returns one row for each instance type and zone. It refuses rows that give one of them two values.
func (r *reader) merge(entries []entry) []autoscaling.PriceRow {
	type key struct{ instanceType, zone string }
	var rows []autoscaling.PriceRow
	indexes := map[key]int{}
	earlier := map[key][]entry{}
	for _, e := range entries {
		k := key{e.InstanceType, e.Zone}
		i, isRepeated := indexes[k]
		if !isRepeated {
			i = len(rows)
			indexes[k] = i
			rows = append(rows, autoscaling.PriceRow{InstanceType: e.InstanceType, Zone: e.Zone})
		}
		if j := slices.IndexFunc(earlier[k], func(other entry) bool { return conflict(e, other) != "" }); j >= 0 {
			r.refuseConflict(e, earlier[k][j])
			return nil
		}
		if merged := union(rows[i], e.PriceRow); merged != rows[i] {
			rows[i] = merged
			earlier[k] = append(earlier[k], e)
		}
	}
	return rows
}

func union(a, b autoscaling.PriceRow) autoscaling.PriceRow {
	a.OnDemand = cmp.Or(a.OnDemand, b.OnDemand)
	a.Spot = cmp.Or(a.Spot, b.Spot)
	a.MilliCPU = cmp.Or(a.MilliCPU, b.MilliCPU)
	a.MemoryBytes = cmp.Or(a.MemoryBytes, b.MemoryBytes)
	a.GPUs = cmp.Or(a.GPUs, b.GPUs)
	a.Pods = cmp.Or(a.Pods, b.Pods)
	a.Arch = cmp.Or(a.Arch, b.Arch)
	return a
}

// conflict names what two entries of one instance type disagree on. It is empty if they agree in all that both know.
func conflict(a, b entry) string {
	first, second := union(a.PriceRow, b.PriceRow), union(b.PriceRow, a.PriceRow)
	switch {
	case first.OnDemand != second.OnDemand || first.Spot != second.Spot:
		return "price"
	case first != second:
		return "size"
	default:
		return ""
	}
}

// refuseConflict names the column that tells two rows apart, such as a region or an operating system, if there is one.
func (r *reader) refuseConflict(e, earlier entry) {
	advice := "keep only one of the two rows"
	headers := r.table.header.cells
	for i, header := range headers[:min(len(headers), len(e.row.cells), len(earlier.row.cells))] {
		c, _ := columnOf(header)
		if c != "" && c != dateColumn || e.row.cells[i] == earlier.row.cells[i] {
			continue
		}
		advice = fmt.Sprintf("the column %.40q has %.40q here and %.40q there, so keep only the rows of one",
			header, e.row.cells[i], earlier.row.cells[i])
		if hasWord(header, "region location os operating platform") {
			break
		}
	}
	r.refuse(e.row.line, "%s has another %s on line %d; %s",
		e.InstanceType, conflict(e, earlier), earlier.row.line, advice)
}

// checkAmounts refuses a price that is far too high for one hour, as one for a month or in cents is.
// It can tell only in currencies that are worth about a dollar, and trusts a header that says "hour".
func (r *reader) checkAmounts(entries []entry, currency string) {
	const mostPerCPU, mostTimesListPrice = 4, 30
	if !isAmong(currency, "USD EUR GBP CHF CAD AUD NZD SGD") {
		return
	}
	listed := autoscaling.NewCatalog(autoscaling.PriceList{}, nil)
	for _, e := range entries {
		most := listed.Price(e.InstanceType, "", false).Hourly * mostTimesListPrice
		most = cmp.Or(most, float64(e.MilliCPU)/1000*mostPerCPU)
		c, price := onDemandColumn, e.OnDemand
		if e.Spot > price {
			c, price = spotColumn, e.Spot
		}
		if most == 0 || price <= most {
			continue
		}
		if r.table.delimiter == ',' && c == spotColumn && price == math.Trunc(price) {
			r.refuse(e.row.line, "%g %s is too much for one hour of %s; a decimal comma must be in quotes",
				price, currency, e.InstanceType)
			return
		}
		if !hasWord(r.table.title(c), hourWords) {
			r.refuse(e.row.line, `%g %s is too much for one hour of %s; %s, or call the column "price per hour" if they are`,
				price, currency, e.InstanceType, adviceHourly)
			return
		}
	}
}

// checkMeaning refuses the first row whose price is not what it would be taken for: one for Windows, or a spot price
// that is far above the on-demand price, as a flag of 1 or a discount is.
func (r *reader) checkMeaning(entries []entry) {
	const mostSpotShare = 1.5
	system := slices.IndexFunc(r.table.header.cells, func(header string) bool {
		return hasWord(header, "os operating platform")
	})
	for _, e := range entries {
		if system >= 0 && system < len(e.row.cells) && hasWord(e.row.cells[system], "windows") {
			r.refuse(e.row.line, "the price is for Windows; keep only the rows for the nodes' operating system, "+
				"and remove the column %.40q if that is Windows", r.table.header.cells[system])
			return
		}
		if hasWord(r.table.cellUnder(e.row, "productname"), "windows") {
			r.refuse(e.row.line, "the price is for Windows; keep only the rows for the nodes' operating system")
			return
		}
		if e.OnDemand > 0 && e.Spot > e.OnDemand*mostSpotShare {
			r.refuse(e.row.line, "the spot price %g is far above the on-demand price %g; the column %.40q must have prices",
				e.Spot, e.OnDemand, r.table.title(spotColumn))
			return
		}
	}
}

// checkRegion refuses a file that has the prices of several regions, unless each of its rows names a zone.
func (r *reader) checkRegion(entries []entry) {
	first := ""
	for _, e := range entries {
		region := r.table.cellUnder(e.row, "region regioncode regionname armregionname")
		if e.Zone != "" || !namesOnePlace(region) {
			continue
		}
		first = cmp.Or(first, region)
		if !strings.EqualFold(region, first) {
			r.refuse(e.row.line, "the file has prices for the regions %.40q and %.40q; keep only the rows of your cluster's",
				first, region)
			return
		}
	}
}
