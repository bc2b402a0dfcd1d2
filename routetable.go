package idem

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// routeTable finds routes by pattern, with net/http's own rules.
type routeTable struct{ mux *http.ServeMux }

// tableEntry is a handler only so that a ServeMux can hold it.
type tableEntry struct {
	http.Handler
	route *route
}

func (t *routeTable) add(pattern string, r *route) (err *SettingError) {
	// ServeMux has no other way to report a bad pattern.
	defer func() {
		if problem := recover(); problem != nil {
			err = wrong("pattern", fmt.Sprintf("is wrong: %v", registeredAt.ReplaceAllString(fmt.Sprint(problem), "")))
		}
	}()
	if method, _, _ := strings.Cut(pattern, " "); isSafe(method) {
		return wrong("pattern", "names "+method+", which has no effect to guard")
	} else if method != pattern && method != strings.ToUpper(method) {
		return wrong("pattern", "would match nothing: write its method in capitals")
	}
	if t.mux == nil {
		t.mux = http.NewServeMux()
	}
	t.mux.Handle(pattern, tableEntry{route: r})
	return nil
}

var registeredAt = regexp.MustCompile(` \(registered at [^)]*\)`)

func (t *routeTable) find(r *http.Request) *route {
	if t.mux == nil {
		return nil
	}
	handler, _ := t.mux.Handler(r)
	entry, _ := handler.(tableEntry)
	return entry.route
}
