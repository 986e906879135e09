package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

var (
	// absurdExponent matches quantities such as 1e-999999999, which take minutes to parse.
	absurdExponent = regexp.MustCompile(`[eE][-+]?\d{4,}`)
	countsBytes    = regexp.MustCompile(`(memory|storage|hugepages-\w+)$`)
)

// checkBytes warns about "600m" of memory, which is valid and never meant.
func (r *report) checkBytes(at Source, path string, written any, q *resource.Quantity) {
	text, _ := written.(string)
	// Kubernetes itself prints 1.1Gi as 1181116006400m, so a large number is no mistake.
	if number, milli := strings.CutSuffix(text, "m"); milli && countsBytes.MatchString(path) && q.CmpInt64(1<<20) < 0 {
		r.warn(at.At(path, "%s: %s is %g bytes, since m means a thousandth; did you mean %sMi?", path, text, q.AsApproximateFloat64(), number))
	}
}

// mismatch reads after the path of a value that does not decode into its type.
func mismatch(value any, t reflect.Type, err error) string {
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || typeErr.Type != t {
		return fmt.Sprintf("cannot be %s: %v", describe(value), err)
	}
	wanted, hint := "a number", ""
	switch t.Kind() {
	case reflect.String:
		wanted = "text"
		if kind := reflect.TypeOf(value).Kind(); kind != reflect.Map && kind != reflect.Slice {
			hint = "; put it in quotes"
		}
	case reflect.Bool:
		wanted = "true or false"
	case reflect.Struct, reflect.Map:
		wanted = "a mapping of names to values"
	case reflect.Slice:
		wanted = "a list, with a dash before each item"
	case reflect.Int, reflect.Int32, reflect.Int64:
		wanted = fmt.Sprintf("a whole number of at most %d bits", t.Bits())
	}
	return fmt.Sprintf("must be %s, not %s%s", wanted, describe(value), hint)
}

func describe(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "a mapping"
	case []any:
		return "a list"
	case string:
		return fmt.Sprintf("the text %.60q", value)
	case bool:
		return fmt.Sprintf("the boolean %v", value)
	default:
		return fmt.Sprintf("the number %v", value)
	}
}
