package pricefile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// numberPattern splits a cell into what is before its first number, the digits and marks, an exponent, and the rest.
var numberPattern = regexp.MustCompile(`^(\D*?)([.,]?\d(?:[\d.,'’]*\d)?(?: \d{3}\b(?:[.,]\d+)?)*)` +
	`([eE][-+]?\d{1,2})?(.*)$`)

// groupedPattern matches a whole number that has a mark between its thousands.
var groupedPattern = regexp.MustCompile(`^[1-9]\d{0,2}(?:\D\d{2,3})*\D\d{3}$`)

var errNoNumber = errors.New("is not a number")

// number is a cell that has a number in it.
type number struct {
	digits, exponent string
	// around is the text before and after the number, such as a currency and a unit.
	around string
}

// isUnknown reports whether a cell says that there is no value.
func isUnknown(cell string) bool {
	cell = strings.ToLower(strings.Trim(cell, "$€£ -–—?"))
	switch cell {
	case "", "n/a", "#n/a", "na", "n.a.", "nan", "null", "none", "nil", "tbd", "unknown", "unavailable", "not available":
		return true
	default:
		return false
	}
}

func splitNumber(cell string) (number, bool) {
	match := numberPattern.FindStringSubmatch(cell)
	if match == nil {
		return number{}, false
	}
	return number{digits: match[2], exponent: match[3], around: strings.TrimSpace(match[1] + " " + match[4])}, true
}

// decimalMark returns the point or the comma that the digits themselves show to be the decimal mark. It returns 0 if
// they have neither, or could be read in two ways, as 1,234 can.
func (n number) decimalMark() byte {
	last := strings.LastIndexAny(n.digits, ".,")
	if last < 0 {
		return 0
	}
	mark := n.digits[last]
	switch {
	case strings.Count(n.digits, string(mark)) > 1:
		return otherMark(mark)
	case n.exponent == "" && groupedPattern.MatchString(n.digits) && len(n.digits) <= len("123,456"):
		return 0
	default:
		return mark
	}
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// findDecimalMark looks at every number of the file, since one price of 0,096 shows what 1,234 means.
func (r *reader) findDecimalMark() {
	shown := map[byte]bool{}
	for _, row := range r.table.rows {
		for _, c := range []column{onDemandColumn, spotColumn, cpuColumn, memoryColumn} {
			if n, isNumber := splitNumber(r.table.cell(row, c)); isNumber {
				shown[n.decimalMark()] = true
			}
		}
	}
	switch {
	case shown['.'] && !shown[',']:
		r.decimalMark = '.'
	case shown[','] && !shown['.']:
		r.decimalMark = ','
	}
}

// valueOf returns the value of a number of the file.
func (r *reader) valueOf(n number) (float64, error) {
	mark := n.decimalMark()
	if mark == 0 && strings.ContainsAny(n.digits, ".,") {
		mark = r.decimalMark
		// A spreadsheet that writes decimal commas does not put commas between the cells.
		if mark == 0 && r.table.delimiter == ',' && strings.Contains(n.digits, ".") {
			mark = '.'
		}
		if mark == 0 {
			return 0, fmt.Errorf("could have a decimal mark or a thousands separator; write it as %s0 or as %s",
				n.digits, digitsOf(n.digits))
		}
	}
	whole, fraction := n.digits, ""
	if mark != 0 {
		whole, fraction, _ = strings.Cut(n.digits, string(mark))
	}
	if fraction != digitsOf(fraction) || whole != digitsOf(whole) && !groupedPattern.MatchString(whole) {
		return 0, errNoNumber
	}
	if len(whole) > 1 && whole[0] == '0' {
		return 0, errors.New("begins with a zero; a number with a decimal comma must be in quotes")
	}
	return strconv.ParseFloat("0"+digitsOf(whole)+"."+fraction+"0"+n.exponent, 64)
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}
