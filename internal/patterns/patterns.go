// Package patterns finds the settings of a request by net/http's own pattern rules.
package patterns

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// Table maps [http.ServeMux] patterns to values. The zero value is empty.
type Table[T comparable] struct{ mux *http.ServeMux }

// entry is a handler only so that a ServeMux can hold it.
type entry[T comparable] struct {
	http.Handler
	value T
}

var (
	registeredAt    = regexp.MustCompile(` \(registered at [^)]*\)`)
	foreignWildcard = regexp.MustCompile(`/[:*<]`)
)

// Add puts a pattern in the table. Its error goes on from the word "pattern".
func (t *Table[T]) Add(pattern string, value T) (err error) {
	if method, _, ok := strings.Cut(pattern, " "); ok && method != strings.ToUpper(method) {
		return errors.New("would match nothing: write its method in capitals")
	}
	if foreignWildcard.MatchString(pattern) {
		return errors.New("would be taken literally: write {id} for :id, and {rest...} for *")
	}
	// ServeMux has no other way to report a bad pattern.
	defer func() {
		if problem := recover(); problem != nil {
			err = errors.New("is wrong: " + registeredAt.ReplaceAllString(fmt.Sprint(problem), ""))
		}
	}()
	if t.mux == nil {
		t.mux = http.NewServeMux()
	}
	t.mux.Handle(pattern, entry[T]{value: value})
	return nil
}

// Find returns the value of the most specific pattern that matches r, or zero.
func (t *Table[T]) Find(r *http.Request) (value T) {
	if t.mux == nil {
		return value
	}
	handler, _ := t.mux.Handler(r)
	found, _ := handler.(entry[T])
	return found.value
}

// FindLoosely is Find, but also tries the path as lenient servers read it: cleaned,
// with no slash at its end, and then in lower case.
func (t *Table[T]) FindLoosely(r *http.Request) (value T) {
	var none T
	value = t.Find(r)
	if value != none || t.mux == nil {
		return value
	}
	cleaned := path.Clean(r.URL.Path)
	for _, spelling := range [...]string{cleaned, strings.ToLower(cleaned)} {
		if value == none && spelling != r.URL.Path {
			value = t.Find(&http.Request{Method: r.Method, Host: r.Host, URL: &url.URL{Path: spelling}})
		}
	}
	return value
}
