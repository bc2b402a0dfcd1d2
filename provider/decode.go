package provider

import (
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// untagged caches hasUntaggedField by reflect.Type.
var untagged sync.Map

// nameMatching returns how JSON names are matched to the fields of T. Names must be exact, so that
// idem reads the same member as the provider's SDK. But a field with no name in its tag could then
// never be filled, so a type that has one ignores letter case, underscores and dashes.
func nameMatching[T any]() json.Options {
	t := reflect.TypeFor[T]()
	loose, known := untagged.Load(t)
	if !known {
		loose = hasUntaggedField(t, map[reflect.Type]bool{})
		untagged.Store(t, loose)
	}
	return json.MatchCaseInsensitiveNames(loose == true)
}

func hasUntaggedField(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return hasUntaggedField(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			decoded := name != "-" && (field.IsExported() || field.Anonymous)
			if decoded && (name == "" && !field.Anonymous || hasUntaggedField(field.Type, seen)) {
				return true
			}
		}
		return false
	default:
		return false
	}
}

var referenceForm = regexp.MustCompile(`^[0-9a-f]{32}$`)

// AsReference returns text if it has the form of one of idem's references, and otherwise "". It is
// for a field that the merchant's staff can also type into.
func AsReference(text string) string { return referenceForm.FindString(text) }
