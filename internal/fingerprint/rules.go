package fingerprint

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"
)

// Fields narrows or widens a fingerprint. It mirrors idem.Fingerprint, where
// each field is described.
type Fields struct {
	Include, Exclude           []string
	IncludeQuery, ExcludeQuery []string
	Headers                    []string
}

// Rules are Fields, checked and ready for use.
type Rules struct {
	body, query selection
	// headers are all that count, and named are those of them that the route asked for.
	headers, named []string
	// Canonical, if set, returns the bytes that stand for a request's body. After an error the body
	// stands for itself.
	Canonical func(r *http.Request, body []byte) ([]byte, error)
}

// overrideHeaders always count, because frameworks let them stand for the method.
var overrideHeaders = []string{"X-Http-Method", "X-Http-Method-Override", "X-Method-Override"}

// Headers returns the names of the headers that the route asked for.
func (r *Rules) Headers() []string { return r.named }

func (r *Rules) setHeaders(named []string) {
	r.named = named
	r.headers = slices.Concat(overrideHeaders, named)
	slices.Sort(r.headers)
	r.headers = slices.Compact(r.headers)
}

// Earlier returns the other rules that a first run may have had, if it counted these headers. They
// let a retry match after its route's settings have changed.
func (r *Rules) Earlier(headers []string) (earlier []Rules) {
	rules := *r
	if !slices.Equal(headers, r.named) {
		rules.setHeaders(headers)
		earlier = append(earlier, rules)
	}
	if rules.Canonical != nil {
		rules.Canonical = nil
		earlier = append(earlier, rules)
	}
	return earlier
}

// Compile checks fields and returns their rules.
func Compile(fields Fields) (Rules, error) {
	body, bodyErr := newSelection(fields.Include, fields.Exclude)
	query, queryErr := newSelection(fields.IncludeQuery, fields.ExcludeQuery)
	rules := Rules{body: body, query: query}
	var named []string
	for _, name := range fields.Headers {
		if !httpguts.ValidHeaderFieldName(name) {
			return Rules{}, fmt.Errorf("%q is not a header name", name)
		}
		named = append(named, http.CanonicalHeaderKey(name))
	}
	rules.setHeaders(named)
	return rules, errors.Join(bodyErr, queryErr)
}

// paths is a tree of field names. A name that maps to nil ends a path.
type paths map[string]paths

func (p paths) add(names []string) {
	below, seen := p[names[0]]
	switch {
	case len(names) == 1:
		p[names[0]] = nil
	case !seen:
		p[names[0]] = paths{}
		p[names[0]].add(names[1:])
	case below != nil:
		below.add(names[1:])
	}
}

// selection is the fields that count at one level of a document. The zero value
// selects them all.
//
// Included names match in any letter case, since many decoders read "Amount" as
// "amount". Excluded names match exactly. Both err towards counting a field.
type selection struct{ include, exclude paths }

func newSelection(include, exclude []string) (selection, error) {
	var folded []string
	for _, path := range include {
		folded = append(folded, fold(path))
	}
	for _, path := range slices.Concat(include, exclude) {
		if slices.Contains(splitPath(path), "") || strconv.QuoteToGraphic(path) != `"`+path+`"` {
			return selection{}, fmt.Errorf("%q is not a field path such as metadata.order", path)
		}
	}
	return selection{include: newPaths(folded), exclude: newPaths(exclude)}, nil
}

func newPaths(list []string) paths {
	if len(list) == 0 {
		return nil
	}
	tree := paths{}
	for _, path := range list {
		tree.add(splitPath(path))
	}
	return tree
}

var brackets = strings.NewReplacer("[]", "", "[", ".", "]", "")

// splitPath reads both metadata.order and a form's metadata[order].
func splitPath(path string) []string { return strings.Split(brackets.Replace(path), ".") }

func (s selection) all() bool { return s.include == nil && s.exclude == nil }

// everything is s without its Include list. It stands in when that list matches
// nothing, so that a misspelt name cannot make all requests look alike.
func (s selection) everything() selection { return selection{exclude: s.exclude} }

// enter returns the selection inside the field name, and whether the field counts.
func (s selection) enter(name, folded []byte) (selection, bool) {
	include, included := s.include[string(folded)]
	exclude, excluded := s.exclude[string(name)]
	counts := (included || s.include == nil) && (!excluded || exclude != nil)
	return selection{include: include, exclude: exclude}, counts
}

// selects reports whether a form field counts. Like arrays in JSON, the indexes
// in its name, as in items[0][price], need not be part of a path.
func (s selection) selects(name string) bool {
	if s.all() {
		return true
	}
	for depth, step := range splitPath(name) {
		inner, counts := s.enter([]byte(step), []byte(fold(step)))
		_, excluded := s.exclude[step]
		_, included := s.include[step]
		if depth > 0 && strings.Trim(step, "0123456789") == "" && !excluded && !included {
			continue
		}
		if !counts {
			return false
		}
		s = inner
	}
	return true
}

func fold(name string) string { return string(appendFolded(nil, []byte(name))) }

// appendFolded maps all names that differ only in letter case to one.
func appendFolded(out, name []byte) []byte {
	for _, r := range string(name) {
		out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
	}
	return out
}
