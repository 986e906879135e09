package pricefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

const (
	defaultCurrency = "USD"
	// currencyCodes are those that are recognised in a header, a title or a price. Any other could be a word.
	currencyCodes = "USD EUR GBP CHF CAD AUD NZD SGD HKD JPY CNY KRW TWD INR IDR MYR THB VND SEK NOK DKK PLN CZK HUF " +
		"RON RUB UAH ILS AED SAR ZAR BRL MXN ARS CLP COP"
	// replacementCharacter is what a byte that is not UTF-8 becomes, such as the euro sign of an older Excel.
	replacementCharacter = "\uFFFD"
)

// currencySigns has the currencies that each sign may stand for. A dollar alone is taken to be the first.
var currencySigns = map[string][]string{
	"$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP"},
	"€": {"EUR"}, "£": {"GBP"}, "₹": {"INR"}, "₩": {"KRW"}, "₽": {"RUB"}, "₪": {"ILS"}, "zł": {"PLN"}, "Kč": {"CZK"},
	"US$": {"USD"}, "CA$": {"CAD"}, "C$": {"CAD"}, "A$": {"AUD"}, "AU$": {"AUD"}, "NZ$": {"NZD"}, "S$": {"SGD"},
	"HK$": {"HKD"}, "R$": {"BRL"}, "¥": {"JPY", "CNY"}, "￥": {"JPY", "CNY"}, "kr": {"SEK", "NOK", "DKK"},
	"euro": {"EUR"}, "euros": {"EUR"}, "Euro": {"EUR"}, "Euros": {"EUR"}, "EURO": {"EUR"},
}

// currencyPattern matches a word or a sign that may name a currency.
var currencyPattern = regexp.MustCompile(`[A-Z]{0,2}\$|\p{Sc}|\x{FFFD}|\pL+`)

// namedCurrency is a code or a sign in the file.
type namedCurrency struct {
	text string
	line int
}

func isCurrencyCode(text string) bool {
	_, err := currency.ParseISO(text)
	return err == nil
}

func isCurrency(text string) bool {
	isSign := currencySigns[text] != nil || text == replacementCharacter || unicode.Is(unicode.Sc, []rune(text)[0])
	return isSign || isAmong(strings.ToUpper(text), currencyCodes)
}

// currenciesIn returns the codes and the signs of currencies in a text.
func currenciesIn(text string) []string {
	text = humpPattern.ReplaceAllString(text, "$1 $2")
	return slices.DeleteFunc(currencyPattern.FindAllString(text, -1), func(word string) bool { return !isCurrency(word) })
}

func (r *reader) noteCurrencies(line int, text string) {
	for _, named := range currenciesIn(text) {
		r.noteCurrency(line, named)
	}
}

func (r *reader) noteCurrency(line int, named string) {
	if !slices.ContainsFunc(r.currencies, func(c namedCurrency) bool { return c.text == named }) {
		r.currencies = append(r.currencies, namedCurrency{text: named, line: line})
	}
}

// currency returns the one currency that the user and all of the file agree on.
func (r *reader) currency() string {
	var possible []string
	first := namedCurrency{text: strings.ToUpper(r.file.Currency)}
	if first.text != "" {
		possible = []string{first.text}
	}
	for _, named := range r.currencies {
		meant := currencySigns[named.text]
		if isCurrencyCode(named.text) {
			meant = []string{strings.ToUpper(named.text)}
		}
		if meant == nil {
			continue
		}
		if possible == nil {
			possible, first = slices.Clone(meant), named
		}
		possible = slices.DeleteFunc(possible, func(code string) bool { return !slices.Contains(meant, code) })
		if len(possible) == 0 {
			r.refuse(named.line, "this line has the currency %s, but %s; give all prices in one currency",
				named.text, first.describe())
			return ""
		}
	}
	switch {
	case len(possible) == 1, slices.Contains(possible, defaultCurrency):
		return possible[0]
	case len(r.currencies) == 0:
		return defaultCurrency
	}
	unclear := cmp.Or(first, r.currencies[0])
	if unclear.text == replacementCharacter {
		r.refuse(unclear.line, "a currency sign cannot be read, because the file is not in UTF-8; save it as CSV UTF-8")
	} else {
		r.refuse(unclear.line, `the sign %s does not say which currency is meant; `+
			`put its code in the header, as in "price (JPY)"`, unclear.text)
	}
	return ""
}

// describe says where a currency was named.
func (c namedCurrency) describe() string {
	if c.line == 0 {
		return "you gave " + c.text
	}
	return fmt.Sprintf("line %d has %s", c.line, c.text)
}
