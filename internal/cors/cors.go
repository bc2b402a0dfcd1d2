// Package cors lets a page on another origin read idem's own errors, which never pass through the
// application's CORS middleware.
package cors

import (
	"net/http"
	"strings"

	"golang.org/x/net/http/httpguts"
)

const (
	allowOrigin      = "Access-Control-Allow-Origin"
	allowCredentials = "Access-Control-Allow-Credentials"
	exposeHeaders    = "Access-Control-Expose-Headers"
)

// Policy says which requests have passed the application's preflight. The zero value shares no error.
type Policy struct {
	// KeyHeaders, in canonical form, are headers that a browser sends only after a preflight.
	KeyHeaders []string
}

// Share adds to an error's header what lets the origin of r read it, if the application has allowed
// that origin to send r. keyInBody says that r needs no key header.
func (p Policy) Share(header http.Header, r *http.Request, keyInBody bool) {
	origins := r.Header["Origin"]
	if len(origins) != 1 || !p.passedPreflight(r, keyInBody) {
		return
	}
	// Middleware that has named the origin has also decided about credentials.
	if header[allowOrigin] == nil {
		header.Set(allowOrigin, origins[0])
		header.Add("Vary", "Origin")
		if header[allowCredentials] == nil {
			header.Set(allowCredentials, "true")
		}
	}
	if !httpguts.HeaderValuesContainsToken(header[exposeHeaders], "Retry-After") {
		header.Add(exposeHeaders, "Retry-After")
	}
}

func (p Policy) passedPreflight(r *http.Request, keyInBody bool) bool {
	for _, name := range p.KeyHeaders {
		// Any page may post a form, but it takes a preflight to post JSON.
		if len(r.Header[name]) > 0 || keyInBody && isJSON(r) {
			return true
		}
	}
	return false
}

func isJSON(r *http.Request) bool {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.EqualFold(strings.TrimSpace(mediaType), "application/json")
}
