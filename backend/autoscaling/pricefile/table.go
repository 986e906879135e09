package pricefile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/textfile"
)

// maxTitleRows is how many rows may come before the header.
const maxTitleRows = 30

// row is one record of the file, with its cells trimmed.
type row struct {
	line  int
	cells []string
}

// table is a file that has been split into cells.
type table struct {
	delimiter rune
	// titles come before the header, and rows after it. Neither has an empty row.
	titles []row
	header row
	rows   []row
	// columns has, for each column that is read, the indexes of the headers that name it best.
	columns map[column][]int
}

func (t table) has(c column) bool { return len(t.columns[c]) > 0 }

// cell returns a row's text in a column, or "" if the file or the row lacks that column.
func (t table) cell(r row, c column) string {
	if !t.has(c) || t.columns[c][0] >= len(r.cells) {
		return ""
	}
	return r.cells[t.columns[c][0]]
}

func (t table) title(c column) string { return t.cell(t.header, c) }

func readTable(file File) (table, error) {
	refuse := func(line int, format string, args ...any) (table, error) {
		return table{}, problem.Problems{{File: file.Name, Line: line, Message: fmt.Sprintf(format, args...)}}
	}
	if len(file.Data) > MaxBytes {
		return refuse(0, "a price file can have up to %d MiB; keep only one region's rows", MaxBytes>>20)
	}
	text, err := textfile.Decode(file.Data)
	if err != nil || bytes.HasPrefix(file.Data, []byte("PK\x03\x04")) || strings.ContainsRune(text, 0) {
		return refuse(0, "this is a workbook, or is not text in UTF-8; save it as CSV UTF-8")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if strings.TrimSpace(text) == "" {
		return refuse(0, "the file is empty")
	}
	t := findHeader(text)
	if !t.has(typeColumn) {
		return refuse(1, `no row has the headers of a price file, such as "instance type,on-demand price,spot price"`)
	}
	rows, err := split(text, t.delimiter, len(t.titles)+1+maxRows+1)
	if failure, isSyntax := errors.AsType[*csv.ParseError](err); isSyntax {
		return refuse(failure.StartLine, "a quotation mark is not closed, or is in the middle of a cell")
	}
	if t.rows = rows[len(t.titles)+1:]; len(t.rows) > maxRows {
		return refuse(t.rows[maxRows].line, "a price file can have up to %d rows; keep only one region's", maxRows)
	}
	return t, nil
}

// findHeader returns a table without rows, for the delimiter and the first row that give an instance type and a price.
// If there is none, the table has the first row with an instance type, or else no columns.
func findHeader(text string) table {
	var best table
	// Excel's line "sep=;" needs no reading, since only that delimiter gives a header. It becomes a title.
	for _, delimiter := range ",;\t|" {
		rows, _ := split(text, delimiter, maxTitleRows+1) // a mistake matters only with the right delimiter
		for i, candidate := range rows {
			t := table{delimiter: delimiter, titles: rows[:i], header: candidate, columns: columnsOf(candidate.cells)}
			if t.has(typeColumn) && (t.has(onDemandColumn) || t.has(spotColumn)) {
				return t
			}
			if t.has(typeColumn) && len(t.header.cells) > len(best.header.cells) {
				best = t
			}
		}
	}
	return best
}

// split returns the first rows of the text that are not empty. After an error it returns those before it.
func split(text string, delimiter rune, most int) ([]row, error) {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma = delimiter
	records.FieldsPerRecord = -1
	records.TrimLeadingSpace = delimiter != '\t'
	var rows []row
	for len(rows) < most {
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return rows, err
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			line, _ := records.FieldPos(0)
			rows = append(rows, row{line: line, cells: cells})
		}
	}
	return rows, nil
}
