package pricefile

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/schedlab/schedlab/backend/autoscaling"
)

// These are far above any machine and any price, and keep the sums within their integers.
const (
	maxCount     = 100_000
	maxMemoryGiB = 1 << 20
	maxPrice     = 1e9
)

// awsType matches the name of one of AWS's instance types, which a node's label has in lower case.
var awsType = regexp.MustCompile(`^[A-Za-z][\w-]*\d[\w-]*\.[\w-]+$`)

// entry is what one row of the file says.
type entry struct {
	autoscaling.PriceRow
	row row
}

func (r *reader) readEntries() []entry {
	if len(r.problems) > 0 {
		return nil
	}
	var entries []entry
	// spotHeading is the line of a remark that speaks of spot, or 0.
	spotHeading := 0
	for _, row := range r.table.rows {
		if text := strings.Join(row.cells, " "); r.isRemark(row) {
			r.noteCurrencies(row.line, text)
			if hasWord(text, spotWords) && r.table.hasOneSortOfPrice() && !r.table.isHeader(row) {
				spotHeading = row.line
			}
			continue
		}
		if spotHeading > 0 {
			r.refuse(spotHeading, `the rows below this line may have spot prices; put those in a column "spot price"`)
			return nil
		}
		// Azure's list has a third price for each size, which is for its batch service.
		if !r.table.skuEndsIn(row, "Low Priority") {
			entries = append(entries, r.readEntry(row))
		}
	}
	hasPrice := func(e entry) bool { return e.OnDemand > 0 || e.Spot > 0 }
	if len(r.problems) == 0 && !slices.ContainsFunc(entries, hasPrice) {
		r.refuse(r.table.header.line, "no row under this header has a price above 0")
	}
	return entries
}

// isRemark reports whether a row is a comment, a line of prose, a total or the header again.
func (r *reader) isRemark(row row) bool {
	filled := slices.DeleteFunc(slices.Clone(row.cells), func(cell string) bool { return cell == "" })
	firstWord, _, hasMoreWords := strings.Cut(filled[0], " ")
	isHeading := isAmong(strings.ToLower(firstWord), headingWords)
	isProse := len(filled) == 1 && (isHeading || hasMoreWords && digitsOf(firstWord) == "")
	isTotal := isAmong(strings.ToLower(strings.TrimRight(firstWord, ":")), totalWords)
	return isProse || isTotal || strings.HasPrefix(firstWord, "#") || r.table.isHeader(row)
}

func (t table) isHeader(row row) bool { return slices.Equal(row.cells, t.header.cells) }

func (r *reader) readEntry(row row) entry {
	t := r.table
	e := entry{row: row}
	if extra := row.cells[min(len(row.cells), len(t.header.cells)):]; strings.Join(extra, "") != "" {
		r.refuse(row.line, "the row has %d cells, and the header has %d; a cell with %q in it must be in quotes",
			len(row.cells), len(t.header.cells), string(t.delimiter))
		return e
	}
	e.InstanceType = t.cell(row, typeColumn)
	if awsType.MatchString(e.InstanceType) {
		e.InstanceType = strings.ToLower(e.InstanceType)
	}
	if e.InstanceType == "" {
		r.refuse(row.line, "the row has no instance type")
	}
	if zone := t.cell(row, zoneColumn); namesOnePlace(zone) {
		e.Zone = zone
	}
	r.checkLabel(row, typeColumn, e.InstanceType)
	r.checkLabel(row, zoneColumn, e.Zone)
	r.checkUnitAndCurrency(row)
	e.OnDemand = r.read(row, onDemandColumn, r.price)
	e.Spot = r.read(row, spotColumn, r.price)
	if r.isSpotRow(row) {
		e.OnDemand, e.Spot = 0, cmp.Or(e.Spot, e.OnDemand)
	}
	e.MilliCPU = int64(math.Round(1000 * r.read(row, cpuColumn, countOf("vcpu vcpus cpu cpus core cores"))))
	e.GPUs = int64(math.Ceil(r.read(row, gpuColumn, countOf("gpu gpus x"))))
	e.Pods = int64(r.read(row, podsColumn, countOf("pod pods")))
	e.MemoryBytes = int64(r.read(row, memoryColumn, r.memoryFor(e.MilliCPU)))
	e.Arch = r.arch(row)
	return e
}

// namesOnePlace reports whether a cell names a zone or a region, and does not stand for all of them.
func namesOnePlace(cell string) bool {
	return !isUnknown(cell) && !isAmong(strings.ToLower(cell), "* all any")
}

func (r *reader) checkLabel(row row, c column, value string) {
	if len(validation.IsValidLabelValue(value)) > 0 {
		r.refuse(row.line, "the %s %.80q is not one that a node's label can have", c, value)
	}
}

func (r *reader) checkUnitAndCurrency(row row) {
	unit := r.table.cell(row, unitColumn)
	if amount := digitsOf(unit); unit != "" && (!hasWord(unit, hourWords) || amount != "" && amount != "1") {
		r.refuse(row.line, "the price is for %.40q, and not for one hour; %s", unit, adviceHourly)
	}
	r.noteCurrencies(row.line, unit)
	switch named := r.table.cell(row, currencyColumn); {
	case named == "":
	case isCurrencyCode(named) || currencySigns[named] != nil || named == replacementCharacter:
		r.noteCurrency(row.line, named)
	default:
		r.refuse(row.line, "the currency %.40q is not a code such as USD or EUR", named)
	}
}

func (r *reader) isSpotRow(row row) bool {
	written := r.table.cell(row, capacityColumn)
	capacityType := strings.Join(wordsOf(written), "")
	isSpot := isAmong(capacityType, spotWords)
	if !isSpot && capacityType != "" && !isAmong(capacityType, "ondemand regular normal standard payg payasyougo") {
		r.refuse(row.line, "the capacity type %.40q is neither on-demand nor spot; "+
			"give what you pay for a reserved node as its on-demand price", written)
	}
	return isSpot || r.table.skuEndsIn(row, "Spot")
}

// meaning returns what a number stands for in its column, given the text around it.
type meaning func(line int, value float64, around string) (float64, error)

// read returns the number in a cell. It returns 0 for one that is unknown, or is refused.
func (r *reader) read(row row, c column, meant meaning) float64 {
	cell := r.table.cell(row, c)
	if isUnknown(cell) {
		return 0
	}
	n, isNumber := splitNumber(cell)
	value, err := 0.0, errNoNumber
	if isNumber {
		value, err = r.valueOf(n)
	}
	if err == nil && strings.ContainsAny(cell[:strings.Index(cell, n.digits)], "-−(") {
		err = errors.New("is negative")
	}
	if err == nil {
		value, err = meant(row.line, value, n.around)
	}
	if err != nil {
		r.refuse(row.line, "the %s %.40q %v", c, cell, err)
		return 0
	}
	return value
}

var errTooLarge = errors.New("is too large")

func (r *reader) price(line int, value float64, around string) (float64, error) {
	if hasWord(around, periodWords) {
		return 0, errors.New("is not for one hour; " + adviceHourly)
	}
	rest := currencyPattern.ReplaceAllStringFunc(around, func(word string) string {
		if word != "¢" && isCurrency(word) || isAmong(strings.ToLower(word), hourWords+" per an pro") {
			return ""
		}
		return word
	})
	if strings.Trim(rest, " /.") != "" {
		return 0, errNoNumber
	}
	if value > maxPrice {
		return 0, errTooLarge
	}
	r.noteCurrencies(line, around)
	return value, nil
}

// countOf returns the meaning of a count. One of the units may follow it, and then any remark.
func countOf(units string) meaning {
	return func(_ int, value float64, around string) (float64, error) {
		if unit, _, _ := strings.Cut(strings.ToLower(around), " "); around != "" && !isAmong(unit, units) {
			return 0, errNoNumber
		}
		if value > maxCount {
			return 0, errTooLarge
		}
		return value, nil
	}
}

// memoryFor returns the meaning of the memory of a machine, in bytes. As in the clouds' own tables, GB means GiB.
func (r *reader) memoryFor(milliCPU int64) meaning {
	return func(_ int, value float64, around string) (float64, error) {
		unit := strings.ToLower(around)
		if match := memoryUnit.FindStringSubmatch(strings.Join(wordsOf(r.table.title(memoryColumn)), "")); match != nil {
			unit = cmp.Or(unit, match[2])
		}
		const mostGiBPerCPU, leastMiB = 64, 512
		if unit == "" && value >= leastMiB && value > float64(milliCPU)/1000*mostGiBPerCPU {
			return 0, errors.New(`could be in MiB or in GiB; put the unit in the header, as in "memory (GiB)"`)
		}
		unit = strings.TrimSuffix(strings.TrimSuffix(cmp.Or(unit, "g"), "b"), "i")
		size, isUnit := map[string]float64{"m": 1 << 20, "g": 1 << 30, "t": 1 << 40}[unit]
		switch {
		case !isUnit:
			return 0, errors.New("is not in MiB, GiB or TiB")
		case value*size > maxMemoryGiB<<30:
			return 0, errTooLarge
		default:
			return value * size, nil
		}
	}
}

func (r *reader) arch(row row) string {
	written := strings.ToLower(r.table.cell(row, archColumn))
	switch {
	case strings.Contains(written, "arm"), strings.Contains(written, "aarch64"), strings.Contains(written, "graviton"):
		return "arm64"
	case hasWord(written, "x86 x64 amd64 amd intel"):
		return "amd64"
	case !isUnknown(written) && !strings.Contains(written, "64-bit"):
		r.refuse(row.line, "the architecture %.40q is neither amd64 nor arm64", written)
	}
	return ""
}
