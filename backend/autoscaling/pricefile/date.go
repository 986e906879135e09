package pricefile

import (
	"errors"
	"regexp"
	"strings"
	"time"
)

var (
	errNoDate        = errors.New("cannot be read; write it like 2026-07-20")
	errAmbiguousDate = errors.New("could have the day or the month first; write it like 2026-07-20")

	datePattern = regexp.MustCompile(`\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d\b)|` +
		`\d\d?\.?[ -]\pL{3,9}\.?,?[ -]\d{4}|\pL{3,9}\.? \d\d?,? +\d{4})`)
	// dateLayouts are for a date that has a space in place of each separator.
	dateLayouts = []string{
		"2006 1 2", "2 1 2006", "1 2 2006", "2 1 06", "1 2 06", "2 Jan 2006", "2 January 2006", "Jan 2 2006",
		"January 2 2006",
	}
)

// findDate returns the first date in a text, as in 2026-07-20. It returns "" if there is none.
func findDate(text string) (string, error) {
	written := datePattern.FindString(text)
	spaced := strings.Join(wordPattern.FindAllString(written, -1), " ")
	found := ""
	for _, layout := range dateLayouts {
		parsed, err := time.Parse(layout, spaced)
		// Nobody writes the month first with dots.
		if err != nil || strings.HasPrefix(layout, "1 ") && strings.Contains(written, ".") {
			continue
		}
		day := parsed.Format(time.DateOnly)
		if found != "" && found != day {
			return "", errAmbiguousDate
		}
		found = day
	}
	return found, nil
}
