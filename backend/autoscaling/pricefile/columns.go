package pricefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// column is a column that is read, by what messages call it.
type column string

const (
	typeColumn     column = "instance type"
	onDemandColumn column = "on-demand price"
	spotColumn     column = "spot price"
	cpuColumn      column = "number of vCPUs"
	memoryColumn   column = "memory"
	gpuColumn      column = "number of GPUs"
	podsColumn     column = "number of pods"
	archColumn     column = "architecture"
	zoneColumn     column = "zone"
	dateColumn     column = "date"
	currencyColumn column = "currency"
	// capacityColumn says whether the row's one price is for spot, and unitColumn for how long it is.
	capacityColumn column = "capacity type"
	unitColumn     column = "unit"
)

// spellings has the headers of each column but the prices, in lower case and with only their letters and digits.
// If a file has several, the earliest counts. One that begins with "memory" or "ram" may end in a unit.
var spellings = map[column]string{
	typeColumn: "instancetype instancetypes apiname machinetype armskuname vmsize instancetypename instancename " +
		"nodetype vmtype servertype flavor shape instance instancesize machine skuname sku size type name",
	cpuColumn:      "vcpu vcpus vcpucount numberofvcpus virtualcpus cpu cpus cpucount cpucores cores numberofcores",
	memoryColumn:   "memory instancememory memorysize ram mem",
	gpuColumn:      "gpucount gpus numberofgpus gpu",
	podsColumn:     "maxpods pods podlimit maximumpods",
	archColumn:     "arch architecture cpuarchitecture cpuarch processorarchitecture",
	zoneColumn:     "zone availabilityzone az",
	dateColumn:     "date pricedate asof effectivedate effectivestartdate validfrom updated lastupdated timestamp",
	currencyColumn: "currency currencycode ccy",
	capacityColumn: "capacitytype lifecycle purchaseoption pricingmodel termtype market",
	unitColumn:     "unit unitofmeasure priceunit period billingperiod per",
}

// The words of which the header of a price may be made, apart from currencies. A header with any other word, such as
// "Reserved", "Windows", "monthly" or "cents", is not read.
const (
	priceWords = "price prices pricing cost costs rate hourly demand ondemand payg go spot preemptible " +
		"preis kosten prix precio"
	hourWords  = "hourly hour hours hr hrs h stunde heure hora"
	otherWords = "on od per pro par por a an in pay as you linux unix list retail unit our my net discounted effective " +
		"negotiated regular standard current average avg instance node vm us"
	spotWords = "spot preemptible"
	// totalWords begin a row that sums others up, and headingWords are a row that heads others.
	totalWords   = "total totals subtotal grand sum average summe gesamt gesamtsumme somme totale suma"
	headingWords = spotWords + " on-demand"
	// periodWords name a time other than an hour.
	periodWords = "month months monthly mo mth monat mois mes day daily week weekly year yearly yr annual annually " +
		"minute second sec"
)

var (
	wordPattern = regexp.MustCompile(`[\pL\d]+`)
	humpPattern = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	memoryUnit  = regexp.MustCompile(`^(.+?)(?:in)?([mgt])i?b$`)
)

// wordsOf splits a text such as "PricePerHour (USD)" into words in lower case.
func wordsOf(text string) []string {
	return wordPattern.FindAllString(strings.ToLower(humpPattern.ReplaceAllString(text, "$1 $2")), -1)
}

// isAmong reports whether a list of words, with spaces between them, has the word.
func isAmong(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

func hasWord(text, list string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool { return isAmong(word, list) })
}

// columnsOf returns the indexes of the headers that name each column best.
func columnsOf(headers []string) map[column][]int {
	columns := map[column][]int{}
	ranks := map[column]int{}
	for i, header := range headers {
		c, rank := columnOf(header)
		best, isFound := ranks[c]
		switch {
		case c == "":
		case !isFound || rank < best:
			columns[c] = []int{i}
			ranks[c] = rank
		case rank == best:
			columns[c] = append(columns[c], i)
		}
	}
	return columns
}

// columnOf returns the column that a header names, or "". Of several headers for one column, the lowest rank wins.
func columnOf(header string) (c column, rank int) {
	words := wordsOf(header)
	joined := strings.Join(words, "")
	if match := memoryUnit.FindStringSubmatch(joined); match != nil && isAmong(match[1], spellings[memoryColumn]) {
		joined = match[1]
	}
	for c, list := range spellings {
		if rank := slices.Index(strings.Fields(list), joined); rank >= 0 {
			return c, rank
		}
	}
	isForeign := func(word string) bool {
		return !isAmong(word, priceWords+" "+hourWords+" "+otherWords) && !isCurrency(word)
	}
	isAmountAnHour := len(currenciesIn(header)) > 0 && hasWord(header, hourWords)
	switch {
	case slices.ContainsFunc(words, isForeign), strings.Contains(header, "%"):
		return "", 0
	case hasWord(header, spotWords):
		return spotColumn, 0
	case hasWord(header, priceWords), isAmountAnHour:
		return onDemandColumn, 0
	default:
		return "", 0
	}
}

// cellUnder returns a row's cell in the first column that has one of the headers, or "". It is for columns that are
// only checked, and not read.
func (t table) cellUnder(row row, headers string) string {
	for i, header := range t.header.cells[:min(len(t.header.cells), len(row.cells))] {
		if isAmong(strings.Join(wordsOf(header), ""), headers) {
			return row.cells[i]
		}
	}
	return ""
}

// hasOneSortOfPrice reports whether nothing in the header tells on-demand prices from spot prices.
func (t table) hasOneSortOfPrice() bool {
	return !t.has(spotColumn) && !t.has(capacityColumn) && !hasWord(t.title(onDemandColumn), "demand")
}

// skuEndsIn reports whether a row of Azure's price list is of one sort, which ends the name of its SKU.
func (t table) skuEndsIn(row row, sort string) bool {
	return t.hasOneSortOfPrice() && strings.HasSuffix(t.cellUnder(row, "skuname metername"), " "+sort)
}

// unreadPrices returns, in quotes, the headers that speak of a price and are not read.
func (t table) unreadPrices() []string {
	var unread []string
	for _, header := range t.header.cells {
		if c, _ := columnOf(header); c == "" && hasWord(header, priceWords+" "+periodWords) {
			unread = append(unread, fmt.Sprintf("%.60q", header))
		}
	}
	return unread
}

// checkHeader refuses a header that lacks an hourly price, or that has one column twice.
func (r *reader) checkHeader() {
	t := r.table
	for _, c := range []column{typeColumn, onDemandColumn, spotColumn, cpuColumn, memoryColumn, zoneColumn} {
		if len(t.columns[c]) > 1 {
			titles := lists.Map(t.columns[c], func(i int) string { return fmt.Sprintf("%.60q", t.header.cells[i]) })
			r.refuse(t.header.line, "the columns %s could each be the %s; keep only one", phrase.Every(titles), c)
		}
	}
	prices := t.title(onDemandColumn) + " " + t.title(spotColumn)
	unread := t.unreadPrices()
	switch {
	case t.has(onDemandColumn) || t.has(spotColumn):
	case hasWord(strings.Join(unread, " "), periodWords):
		r.refuse(t.header.line, "the prices in %s are not for one hour; %s", phrase.List(unread), adviceHourly)
	case len(unread) > 0:
		r.refuse(t.header.line, `%s may not be the price of one Linux node for one hour; if it is, call it "price"`,
			unread[0])
	default:
		r.refuse(t.header.line, `no column has a price; call one "on-demand price" or "spot price"`)
	}
	for _, title := range t.titles {
		text := strings.Join(title.cells, " ")
		if hasWord(text, "monthly month yearly annual") && !hasWord(text+" "+prices, hourWords) && !t.has(unitColumn) {
			r.refuse(title.line, `the title says that the prices are not for one hour; if they are, `+
				`call their column "price per hour"`)
		}
		if hasWord(text, spotWords) && t.hasOneSortOfPrice() {
			r.refuse(title.line, `the title speaks of spot prices; call their column "spot price" or "on-demand price"`)
		}
		if perUnitTitle.MatchString(text) {
			r.refuse(title.line, "the title says that the prices are for a part of a node; give those of a whole node")
		}
		r.noteCurrencies(title.line, text)
	}
	r.noteCurrencies(t.header.line, prices)
}

// perUnitTitle matches a title that gives prices for one CPU, one GPU or one GiB.
var perUnitTitle = regexp.MustCompile(`(?i)(\bper |/ ?)(v?cpu|core|gpu|gi?b)\b`)

const adviceHourly = "give hourly prices, which are a monthly price divided by 730"
