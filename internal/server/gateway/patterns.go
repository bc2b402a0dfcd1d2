package gateway

import (
	"errors"
	"net/http"
	"strings"
)

// Patterns is a set of [http.ServeMux] patterns. The zero value is empty.
type Patterns struct{ mux *http.ServeMux }

// member tells a match from the mux's own redirects and errors.
type member struct{ http.Handler }

// Add puts a pattern in the set.
func (p *Patterns) Add(pattern string) (err error) {
	wrong := errors.New(`is not a pattern such as "POST /webhooks/", or conflicts with another`)
	if method, _, ok := strings.Cut(pattern, " "); ok && method != strings.ToUpper(method) {
		return wrong
	}
	// ServeMux has no other way to report a bad pattern.
	defer func() {
		if recover() != nil {
			err = wrong
		}
	}()
	if p.mux == nil {
		p.mux = http.NewServeMux()
	}
	p.mux.Handle(pattern, member{})
	return nil
}

// Match reports whether any of the patterns matches r.
func (p *Patterns) Match(r *http.Request) bool {
	if p.mux == nil {
		return false
	}
	handler, _ := p.mux.Handler(r)
	_, ok := handler.(member)
	return ok
}
