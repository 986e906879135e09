// Package pricefile reads the user's CSV file of instance types and prices, as a spreadsheet saves it.
// What could be read in two ways is refused, with its line and its cause.
package pricefile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/problem"
)

// The limits of a price file.
const (
	MaxBytes = 16 << 20
	maxRows  = 20_000
)

// File is a price file, with what is known about it from outside.
type File struct {
	// Name is its path, or any other name for messages.
	Name string
	Data []byte
	// Date, as in 2026-07-20, and Currency, as in EUR, are the user's word. Either may be empty.
	Date, Currency string
	// Changed is when the file was last changed. It is zero if that is not known.
	Changed time.Time
}

// reader reads the rows of one file, and collects the problems in them.
type reader struct {
	file     File
	table    table
	problems problem.Problems
	// decimalMark is the point or the comma that all of the file's numbers agree on. It is 0 if they do not show one.
	decimalMark byte
	// currencies are those that the file names, in order.
	currencies []namedCurrency
}

// Read returns the prices in a file, and sentences on how it was read.
func Read(file File) (autoscaling.PriceList, []string, error) {
	if err := checkOptions(file); err != nil {
		return autoscaling.PriceList{}, nil, err
	}
	found, err := readTable(file)
	if err != nil {
		return autoscaling.PriceList{}, nil, err
	}
	r := &reader{file: file, table: found}
	r.checkHeader()
	r.findDecimalMark()
	entries := r.readEntries()
	list := autoscaling.PriceList{File: filepath.Base(file.Name), Currency: r.currency()}
	list.Date, list.DateIs = r.date()
	if len(r.problems) == 0 {
		r.checkAmounts(entries, list.Currency)
		list.Rows = r.merge(entries)
	}
	if len(r.problems) == 0 {
		r.checkMeaning(entries)
		r.checkRegion(entries)
	}
	if len(r.problems) > 0 {
		return autoscaling.PriceList{}, nil, r.problems.ByLine().Err()
	}
	return list, r.notes(), nil
}

func checkOptions(file File) error {
	if _, err := time.Parse(time.DateOnly, file.Date); file.Date != "" && err != nil {
		return problem.Invalid("the date %.40q is not like 2026-07-20", file.Date)
	}
	if file.Currency != "" && !isCurrencyCode(file.Currency) {
		return problem.Invalid("the currency %.40q is not a code such as USD or EUR", file.Currency)
	}
	return nil
}

func (r *reader) refuse(line int, format string, args ...any) {
	r.problems = append(r.problems, problem.Problem{File: r.file.Name, Line: line, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) notes() []string {
	var notes []string
	for _, price := range []struct {
		column column
		what   string
	}{{onDemandColumn, "Prices"}, {spotColumn, "Spot prices"}} {
		if r.table.has(price.column) {
			notes = append(notes, fmt.Sprintf("%s are read from the column %q.", price.what, r.table.title(price.column)))
		}
	}
	if unread := r.table.unreadPrices(); len(unread) > 0 {
		notes = append(notes, fmt.Sprintf("The %s %s %s not read.",
			phrase.Agree(len(unread), "column", "columns"), phrase.List(unread), phrase.Agree(len(unread), "is", "are")))
	}
	if r.file.Currency == "" && len(r.currencies) == 0 {
		notes = append(notes, "The file names no currency, so its prices are taken to be in "+defaultCurrency+".")
	}
	return notes
}

// date returns the day of the prices: the user's, the oldest in a date column, the title's, or else that of the file.
func (r *reader) date() (string, autoscaling.DateKind) {
	if r.file.Date != "" {
		return r.file.Date, autoscaling.DateOfPrices
	}
	if stated := cmp.Or(r.dateInColumn(), r.dateInTitle()); stated != "" {
		return stated, autoscaling.DateOfPrices
	}
	if !r.file.Changed.IsZero() {
		return r.file.Changed.Format(time.DateOnly), autoscaling.DateChanged
	}
	return time.Now().Format(time.DateOnly), autoscaling.DateLoaded
}

func (r *reader) dateInColumn() string {
	oldest := ""
	for _, row := range r.table.rows {
		text := r.table.cell(row, dateColumn)
		if isUnknown(text) {
			continue
		}
		day, err := findDate(text)
		if err != nil || day == "" {
			r.refuse(row.line, "the date %.40q %v", text, cmp.Or(err, errNoDate))
			return ""
		}
		oldest = min(cmp.Or(oldest, day), day)
	}
	return oldest
}

func (r *reader) dateInTitle() string {
	for _, row := range r.table.titles {
		text := strings.Join(row.cells, " ")
		day, err := findDate(text)
		if err != nil {
			r.refuse(row.line, "the date in %.60q %v", strings.TrimSpace(text), err)
		}
		if day != "" {
			return day
		}
	}
	return ""
}
