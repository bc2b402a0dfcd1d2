package api

import (
	"context"
	"net/http"
	"regexp"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/effect"
)

const (
	originHeader      = "Idem-Origin"
	originDescription = "The Idem-Origin of the guarded request that makes this call. The call is then an effect of that request: " +
		"its status no longer releases it, and a later run must repeat this order or refund before it names another."
)

var originPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// withOrigin returns a context in which money that moves is an effect of the request that r names.
func (a *API) withOrigin(r *http.Request) (context.Context, error) {
	origins := r.Header[originHeader]
	if len(origins) == 0 {
		return r.Context(), nil
	}
	if len(origins) > 1 || !originPattern.MatchString(origins[0]) {
		return nil, bad(originHeader, "must be one value of 64 lower-case hex digits, as the gateway sent it")
	}
	return context.WithValue(r.Context(), effect.ContextKey{}, claim.Remote(a.store, origins[0])), nil
}
