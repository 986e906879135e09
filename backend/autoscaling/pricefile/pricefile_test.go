package pricefile_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/autoscaling/pricefile"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/testkit/clustertest"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

type row = autoscaling.PriceRow

func fileOf(text string) pricefile.File {
	changed := time.Date(2026, 11, 5, 12, 0, 0, 0, time.UTC)
	return pricefile.File{Name: "in/p.csv", Data: []byte(text), Changed: changed}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	large := row{InstanceType: "m6i.large", OnDemand: 0.096}
	for _, test := range []struct {
		text, currency string
		rows           []row
	}{
		{"instance type,price\nm6i.large,0.096", "USD", []row{large}},
		{"\uFEFFsep=;\r\nOur prices;\r\n;\r\nInstanceType;Preis pro Stunde\r\nM6i.Large;0,096 €\r\n", "EUR", []row{large}},
		{"type\tcost (CAD/h)\rm6i.large\t$9.6E-02\rTotal\t1\rPrices exclude tax.", "CAD", []row{large}},
		{
			"Name,API Name,Instance Memory,vCPUs,On Demand,Linux Reserved cost," +
				"Linux Spot Average cost,Windows On Demand cost\n" +
				"M6I Large,m6i.large,8.0 GiB,2 vCPUs,$0.096 hourly,$0.06 hourly,unavailable,$0.188 hourly",
			"USD", []row{{InstanceType: "m6i.large", OnDemand: 0.096, MilliCPU: 2000, MemoryBytes: 8 << 30}},
		},
		{
			"Machine type,Zone,Memory (MB),GPUs,Max pods,Arch,Price,Spot price\n" +
				`t2a-standard-1,us-central1-a,"4,096",N/A,32,aarch64,0,0.0049`,
			"USD", []row{{
				InstanceType: "t2a-standard-1", Zone: "us-central1-a", Spot: 0.0049, MemoryBytes: 4 << 30, Pods: 32, Arch: "arm64",
			}},
		},
		{
			"VM size;Capacity type;Unit price;Unit;Currency\nStandard_D4s_v5;On-Demand;1.234,5;1 Hour;JPY\n" +
				"Standard_D4s_v5;Spot;1,234;1 Hour;JPY",
			"JPY", []row{{InstanceType: "Standard_D4s_v5", OnDemand: 1234.5, Spot: 1.234}},
		},
		{"type;price\nm6i.large;0,096\nAll prices in EUR", "EUR", []row{large}},
		{"type,price\nm6i.large,0.096\nGrand Total,0.096\nSpot prices are not listed.", "USD", []row{large}},
		{
			"armSkuName,skuName,retailPrice\nStandard_D4s_v5,D4s v5,0.192\nStandard_D4s_v5,D4s v5 Spot,0.03\n" +
				"Standard_D4s_v5,D4s v5 Low Priority,0.04",
			"USD", []row{{InstanceType: "Standard_D4s_v5", OnDemand: 0.192, Spot: 0.03}},
		},
		{"type,on-demand price,region\n# No spot prices.\nm6i.large,0.096,all\nm6i.large,0.096,eu", "USD", []row{large}},
		{"type,price,product name\nm6i.large,0.096,Low priority Spot", "USD", []row{large}},
		{"type;price (Euro)\nm6i.large;0,096", "EUR", []row{large}},
		{"type,price\ng5.xlarge,1.006\ng5.xlarge,1.006", "USD", []row{{InstanceType: "g5.xlarge", OnDemand: 1.006}}},
	} {
		list, _, err := pricefile.Read(fileOf(test.text))
		want.NoError(t, err)
		want.Equal(t, test.text, list.Rows, test.rows)
		want.Equal(t, test.text, list.Currency, test.currency)
	}
}

func TestWhatCouldBeMisreadIsRefusedWithItsLine(t *testing.T) {
	for _, test := range []struct{ text, message string }{
		{"", "p.csv: the file is empty"},
		{"PK\x03\x04", "save it as CSV"},
		{"m6i.large,0.096", "p.csv:1: no row has the headers"},
		{"type,price\nOn-demand,\na,1\nSpot,\nb,0.5", "p.csv:4: the rows below this line may have spot prices"},
		{"type,region,price\na,us,1\nb,eu,2", `p.csv:3: the file has prices for the regions "us" and "eu"`},
		{"type,productName,price\na,Dsv5 Series Windows,1", "p.csv:2: the price is for Windows"},
		{"type,vcpu\na,2", "p.csv:1: no column has a price"},
		{"type;price\na;1,234", `p.csv:2: the on-demand price "1,234" could have a decimal mark or`},
		{"type;price\na;1.234\nb;0,5\nc;0.5", `p.csv:2: the on-demand price "1.234" could have`},
		{"type,price\na,0,096", "p.csv:2: the row has 3 cells"},
		{"type,price,spot\na,0,096", "a decimal comma must be in quotes"},
		{"type,price,spot\ng5.2xlarge,1,212", "p.csv:2: 212 USD is too much for one hour"},
		{"type,price\na,0.1\nb;0.2", `p.csv:3: the instance type "b;0.2"`},
		{"type,price\na,\"0.1\nb,0.2", "p.csv:2: a quotation mark"},
		{"type,Monthly cost\na,70", `p.csv:1: the prices in "Monthly cost" are not for one hour`},
		{"Monthly prices\ntype,price\na,70", "p.csv:1: the title says"},
		{"type,price\na,$70/mo", "p.csv:2: the on-demand price \"$70/mo\" is not for one hour"},
		{"type,price,unit\na,70,100 Hours", `p.csv:2: the price is for "100 Hours"`},
		{"type,price\nm6i.large,70.08", "p.csv:2: 70.08 USD is too much for one hour"},
		{"type,price (cents)\na,9.6", `p.csv:1: "price (cents)" may not be`},
		{"type,price\na,9.6¢", "is not a number"},
		{"type,list price,our price\na,1,2", "p.csv:1: the columns"},
		{"type,price\na,$1\nb,€1", "p.csv:3: this line has the currency €, but line 2 has $"},
		{"type;price\na;0,5 \x80", "p.csv:2: a currency sign cannot be read"},
		{"type,price\na,¥12", "p.csv:2: the sign ¥"},
		{"type,price\na,-1", "is negative"},
		{"type,price\na,0.1-0.2", "is not a number"},
		{"type,price\na,0", "no row under this header has a price"},
		{"type,price,spot\na,0.07,1", "p.csv:2: the spot price 1 is far above"},
		{"type,price per hour,spot price per hour\nm6i.xlarge,0,192", "a decimal comma must be in quotes"},
		{"Spot prices eu-west-1\ntype,price\na,1", "p.csv:1: the title speaks of spot prices"},
		{"Price per vCPU hour\ntype,price\na,1", "p.csv:1: the title says that the prices are for a part of a node"},
		{"type,os,price\na,Windows,1", "p.csv:2: the price is for Windows"},
		{"type,price\n,1", "p.csv:2: the row has no instance type"},
		{"type,region,price\na,us,1\na,eu,2", `p.csv:3: a has another price on line 2; the column "region" has "eu"`},
		{"type,memory,price\na,8192,1", "could be in MiB or in GiB"},
		{"Prices of 03/04/2026\ntype,price\na,1", "could have the day or the month first"},
		{"type,price\n" + strings.Repeat("a,1\n", 20_001), "p.csv:20002: a price file can have up to 20000 rows"},
	} {
		_, _, err := pricefile.Read(fileOf(test.text))
		want.Error(t, err, test.message)
		want.Equal(t, test.message+" is bad input", problem.IsBadInput(err), true)
	}
}

func TestTheSourceSaysWhatTheDateIsOf(t *testing.T) {
	const plain = "type,price\nm6i.large,0.1"
	told, piped := fileOf("As of 03/04/2026\n"+plain), fileOf(plain)
	told.Date = "2026-04-03"
	piped.Changed = time.Time{}
	for source, file := range map[string]pricefile.File{
		"Prices are from p.csv, of 2026-04-03.":              told,
		"Prices are from p.csv, of 2026-07-20.":              fileOf("Prices of July 20, 2026\n" + plain),
		"Prices are from p.csv, of 2026-02-01.":              fileOf("type;price;date\nm6i.large;1;3.4.2026\nb;1;01.02.26"),
		"Prices are from p.csv, last changed on 2026-11-05.": fileOf(plain),
		"Prices are from p.csv, loaded on 2":                 piped,
	} {
		list, _, err := pricefile.Read(file)
		want.NoError(t, err)
		node := clustertest.Node("a")
		node.Labels = map[string]string{v1.LabelInstanceTypeStable: "m6i.large"}
		want.Contains(t, autoscaling.NewCatalog(list, nil).CostOf([]*v1.Node{node}).Source, source)
	}
}

// spreadsheet is one way of saving a table.
type spreadsheet struct {
	delimiter                  rune
	decimal, thousands, format string
	decimals                   int
}

func (s spreadsheet) price(value float64) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(value, 'f', s.decimals, 64), ".")
	if len(whole) > 3 {
		whole = whole[:len(whole)-3] + s.thousands + whole[len(whole)-3:]
	}
	if fraction != "" {
		whole += s.decimal + fraction
	}
	return fmt.Sprintf(s.format, whole)
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestAnySpreadsheetIsReadRightOrRefusedAsAmbiguous(t *testing.T) {
	refused := 0
	const seeds = 500
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := spreadsheet{delimiter: oneOf(random, ',', ';', '\t'), decimal: ".", decimals: oneOf(random, -1, 3, 4)}
		s.thousands = oneOf(random, "", ",", "'")
		if s.delimiter != ',' && random.IntN(2) == 0 {
			s.decimal, s.thousands = ",", oneOf(random, "", ".", " ", "\u00a0")
		}
		s.format = oneOf(random, "%s", "₹%s", "%s ₹", "INR %s", " %s/hr ")
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = s.delimiter, random.IntN(2) == 0
		records := [][]string{{oneOf(random, "", "Our prices"), ""}, {"Instance type", "Price per hour"}}
		var rows []row
		for i := range 1 + random.IntN(4) {
			thousandths := oneOf(random, 1+random.IntN(3000), 1000*(1+random.IntN(3000)), 1+random.IntN(3_000_000))
			rows = append(rows, row{InstanceType: fmt.Sprint("type-", i), OnDemand: float64(thousandths) / 1000})
			records = append(records, []string{rows[i].InstanceType, s.price(rows[i].OnDemand)})
		}
		want.NoError(t, writer.WriteAll(records))
		encoding := oneOf(random, unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
		saved, err := encoding.NewEncoder().String(text.String())
		want.NoError(t, err)

		list, _, err := pricefile.Read(fileOf(saved))
		if err != nil {
			want.Error(t, err, "could have a decimal mark or a thousands separator")
			refused++
			continue
		}
		want.Equal(t, fmt.Sprintf("seed %d, %q", seed, text.String()), list.Rows, rows)
	}
	if refused > seeds/5 {
		t.Errorf("%d of %d files were refused", refused, seeds)
	}
}
