package pseudonym

import (
	"reflect"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Fields are told apart by name, in Go or in JSON. Any field not listed here holds names, so a new one is safe by default.
var (
	// kept hold Kubernetes' own words, or text that no report shows.
	kept = folded(`kind apiVersion uid resourceVersion reason type operator whenUnsatisfiable defaultingType strVal
		point code verb fitStrategy config annotations description env command args image status`)
	// plugins hold the names of plugins, or the addresses of extenders.
	plugins = folded(`plugin plugins filters skipped narrowedBy extender`)
	prose   = folded(`message reasons why source error`)
)

func folded(names string) sets.Set[string] {
	return sets.New(strings.Fields(strings.ToLower(names))...)
}

// Replace changes, in place, the names in what the pointer leads to.
func (b *Book) Replace(pointer any) {
	// Prose goes last, when the names that it may mention are known.
	b.walk(reflect.ValueOf(pointer), "", false)
	b.walk(reflect.ValueOf(pointer), "", true)
}

func (b *Book) text(text, field string, proseTurn bool) string {
	switch {
	case proseTurn && prose.Has(field):
		return b.Prose(text)
	case proseTurn, prose.Has(field), kept.Has(field), plugins.Has(field) && !strings.Contains(text, "/"):
		return text
	default:
		return b.Names(text)
	}
}

// walk passes over types of their own that are text, since those are enumerations, but for the names of resources.
func (b *Book) walk(v reflect.Value, field string, proseTurn bool) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() || v.Type() == reflect.TypeFor[v1.ResourceName]() {
			v.SetString(b.text(v.String(), field, proseTurn))
		}
	case reflect.Pointer:
		b.walk(v.Elem(), field, proseTurn)
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			b.walk(v.Index(i), field, proseTurn)
		}
	case reflect.Struct:
		for member, value := range v.Fields() {
			if member.IsExported() {
				b.walk(value, strings.ToLower(member.Name), proseTurn)
			}
		}
	case reflect.Map:
		if v.IsNil() || kept.Has(field) {
			return
		}
		replaced := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			newKey, newValue := reflect.New(key.Type()).Elem(), reflect.New(value.Type()).Elem()
			newKey.Set(key)
			newValue.Set(value)
			b.walk(newKey, "", proseTurn)
			b.walk(newValue, "", proseTurn)
			replaced.SetMapIndex(newKey, newValue)
		}
		v.Set(replaced)
	}
}

// Config returns a scheduler configuration, decoded from JSON, with pseudonyms. It leaves out the
// addresses and credentials of other systems.
func (b *Book) Config(value any, field string) any {
	switch value := value.(type) {
	case map[string]any:
		replaced := map[string]any{}
		for key, child := range value {
			if key == "matchLabels" || key == "tlsConfig" || key == "clientConnection" || key == "leaderElection" {
				continue
			}
			replaced[key] = b.Config(child, strings.ToLower(key))
		}
		return replaced
	case []any:
		replaced := make([]any, len(value))
		for i, item := range value {
			replaced[i] = b.Config(item, field)
		}
		return replaced
	case string:
		// A plugin's name begins with a capital, and a resource's does not.
		if field == "name" && value != strings.ToLower(value) {
			return value
		}
		return b.text(value, field, false)
	default:
		return value
	}
}
