package fingerprint

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// Few names and values, so that two draws are often equal or nearly so.
var (
	names = rapid.SampledFrom([]string{"", "a", "B", "é", `"`, "long-name-1", "long-name-2"})
	texts = rapid.SampledFrom([]string{"", "1", "a,", `\"`, "\n😀", strings.Repeat("x", maxInline)})
)

func drawValue(t *rapid.T, depth int) any {
	switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
	case kind < 2 && depth > 0:
		object := map[string]any{}
		for _, name := range rapid.SliceOfN(names, 0, 4).Draw(t, "names") {
			object[name] = drawValue(t, depth-1)
		}
		return object
	case kind == 2 && depth > 0:
		array := make([]any, rapid.IntRange(0, 3).Draw(t, "length"))
		for i := range array {
			array[i] = drawValue(t, depth-1)
		}
		return array
	case kind == 3:
		return texts.Draw(t, "text")
	default:
		return rapid.SampledFrom([]any{nil, true, json.Number("1"), json.Number("1.0"), json.Number("11")}).Draw(t, "literal")
	}
}

// spell writes value in one of the many ways that JSON allows.
func spell(t *rapid.T, value any) string {
	var items []string
	var text string
	switch value := value.(type) {
	case map[string]any:
		for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(value))).Draw(t, "order") {
			items = append(items, spell(t, name)+":"+spell(t, value[name]))
		}
		text = "{" + strings.Join(items, ",") + "}"
	case []any:
		for _, item := range value {
			items = append(items, spell(t, item))
		}
		text = "[" + strings.Join(items, ",") + "]"
	default:
		plain, _ := json.Marshal(value)
		text = string(plain)
		if s, ok := value.(string); ok && rapid.Bool().Draw(t, "escape") {
			for _, unit := range utf16.Encode([]rune(s)) {
				items = append(items, fmt.Sprintf(`\u%04X`, unit))
			}
			text = `"` + strings.Join(items, "") + `"`
		}
	}
	space := rapid.SampledFrom([]string{"", " ", "\r\n\t"})
	return space.Draw(t, "before") + text + space.Draw(t, "after")
}

func TestJSONIsEqualExactlyWhenItsMeaningIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawValue(t, 3), drawValue(t, 3)
		sum := func(value any) Sum { return asJSON(spell(t, value)).sum(t, Fields{}) }
		require.Equal(t, sum(a), sum(a))
		require.Equal(t, reflect.DeepEqual(a, b), sum(a) == sum(b))
		require.Equal(t, reflect.DeepEqual(a, b), sum(map[string]any{"x": a, "y": b}) == sum(map[string]any{"x": b, "y": a}))
	})
}

func TestFormsAreEqualExactlyWhenTheirMeaningIs(t *testing.T) {
	forms := rapid.MapOfN(rapid.SampledFrom([]string{"a", "B", "m[k]", "é"}), texts, 1, 3)
	rapid.Check(t, func(t *rapid.T) {
		multipart := rapid.Bool().Draw(t, "multipart")
		sum := func(form map[string]string) Sum {
			var pairs, parts []string
			for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(form))).Draw(t, "order") {
				pairs = append(pairs, url.QueryEscape(name)+"="+url.QueryEscape(form[name]))
				parts = append(parts, `name="`+name+`"|`+form[name])
			}
			if multipart {
				return asParts(rapid.StringMatching(`[a-z]{9}`).Draw(t, "boundary"), parts...).sum(t, Fields{})
			}
			return asForm(strings.Join(pairs, "&")).sum(t, Fields{})
		}
		a, b := forms.Draw(t, "a"), forms.Draw(t, "b")
		require.Equal(t, sum(a), sum(a))
		require.Equal(t, maps.Equal(a, b), sum(a) == sum(b))
	})
}

// FuzzSum checks against the standard library's parsers that two bodies with one
// fingerprint are read alike.
func FuzzSum(f *testing.F) {
	f.Add(`{"a":1,"b":["\u0061",{}]}`, `{"b":["a",{}],"a":1}`)
	f.Add(`{"a":1,"A":2}`, `{"A":2,"a":1}`)
	f.Add("a=1&b[]=%32", "b[]=2&a=1")
	f.Add(asParts("x", "name=a|1", "name=b|2").body, asParts("x", "name=b|2", "name=a|1").body)

	f.Fuzz(func(t *testing.T, a, b string) {
		same := func(media string, fields Fields) bool {
			sumA, errA := message{media: media, body: a}.subject(t, fields).Sum()
			sumB, errB := message{media: media, body: b}.subject(t, fields).Sum()
			return errors.Join(errA, errB) == nil && sumA == sumB && a != b
		}
		if same(jsonType, Fields{}) {
			require.True(t, json.Valid([]byte(a)) && json.Valid([]byte(b)))
			require.Equal(t, decode(t, a), decode(t, b))
		}
		if same(formType, Fields{}) {
			formA, errA := url.ParseQuery(a)
			formB, errB := url.ParseQuery(b)
			require.NoError(t, errors.Join(errA, errB))
			require.Equal(t, formA, formB)
		}
		// These have no second parser to agree with, but must not panic.
		for _, media := range []string{jsonType, formType, "multipart/form-data; boundary=x", b} {
			same(media, Fields{Include: []string{"a", "b.c"}, Exclude: []string{"a.d"}})
		}
	})
}

func decode(t *testing.T, text string) (value any) {
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&value))
	return value
}
