// Package phrase writes numbers and lists the way Schedlab's sentences need them.
package phrase

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	v1 "k8s.io/api/core/v1"
)

// Amount writes a bare quantity of a resource. CPU is given in millicores and all else in its base unit.
func Amount(resource string, n int64) string {
	switch {
	case n == 0:
		return "0"
	case resource == string(v1.ResourceCPU) && n < 1000:
		return fmt.Sprintf("%dm", n)
	case resource == string(v1.ResourceCPU):
		return strconv.FormatFloat(float64(n)/1000, 'f', -1, 64)
	case resource == string(v1.ResourceMemory), resource == string(v1.ResourceEphemeralStorage), strings.HasPrefix(resource, v1.ResourceHugePagesPrefix):
		return byteAmount(n)
	default:
		return strconv.FormatInt(n, 10)
	}
}

// byteAmount is exact where a manifest would be, as in 3584Mi, and has two decimals otherwise.
func byteAmount(n int64) string {
	units, unit := []string{"Ki", "Mi", "Gi", "Ti"}, -1
	for unit < len(units)-1 && n >= 1<<(10*(unit+2)) {
		unit++
	}
	if unit < 0 {
		return Count(int(n), "byte")
	}
	size := int64(1) << (10 * (unit + 1))
	if smaller := size >> 10; n%size != 0 && unit > 0 && n%smaller == 0 && n < 16*size {
		return fmt.Sprintf("%d%s", n/smaller, units[unit-1])
	}
	number := strconv.FormatFloat(float64(n)/float64(size), 'f', 2, 64)
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".") + units[unit]
}

// Resource is a resource's name in a sentence.
func Resource(resource string) string {
	if resource == string(v1.ResourceCPU) {
		return "CPU"
	}
	return resource
}

// Quantity is an amount with its resource, such as "500m CPU".
func Quantity(resource string, n int64) string {
	return Amount(resource, n) + " " + Resource(resource)
}

// Percent rounds to the nearest whole one. Any part of nothing is 0.
func Percent(part, whole int64) int {
	if whole <= 0 {
		return 0
	}
	return int(float64(part)/float64(whole)*100 + 0.5)
}

// Curve sorts figures, the largest first. Past most of them it samples evenly, which keeps a chart's shape.
func Curve(figures []int, most int) []int {
	slices.SortFunc(figures, func(a, b int) int { return b - a })
	curve := make([]int, min(len(figures), most))
	for i := range curve {
		curve[i] = figures[i*len(figures)/len(curve)]
	}
	return curve
}

// Naturally returns a comparison that puts node-2 before node-10. It is not safe for concurrent use.
func Naturally() func(a, b string) int {
	collator, buffer, keys := collate.New(language.Und, collate.Numeric), &collate.Buffer{}, map[string][]byte{}
	keyOf := func(name string) []byte {
		key, known := keys[name]
		if !known {
			key = collator.KeyFromString(buffer, name)
			keys[name] = key
		}
		return key
	}
	return func(a, b string) int { return bytes.Compare(keyOf(a), keyOf(b)) }
}

// Count is a number with a regular noun, such as "1 node" or "3 nodes".
func Count(n int, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "s") {
		noun += "e"
	}
	return strconv.Itoa(n) + " " + Agree(n, noun, noun+"s")
}

// Agree picks the form of a word that goes with n things.
func Agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// List joins items as "a, b and c". Past three it gives two and counts the rest.
func List(items []string) string {
	if n := len(items); n > 3 {
		return fmt.Sprintf("%s, %s and %d more", items[0], items[1], n-2)
	}
	return Every(items)
}

// Every is List with nothing left out.
func Every(items []string) string {
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}

// Capital begins a text of Schedlab's own with a capital letter.
func Capital(text string) string {
	n := min(len(text), 1)
	return strings.ToUpper(text[:n]) + text[n:]
}

// Sentences joins those of the texts that are not empty.
func Sentences(texts ...string) string {
	var b strings.Builder
	for _, text := range texts {
		if text != "" && b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(text)
	}
	return b.String()
}
