package gateway

import (
	"context"
	"net/http"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
)

// exchange is the state of one request in the gateway, and is also its response writer.
type exchange struct {
	http.ResponseWriter
	began time.Time
	// guarded says that the guard took the request on, whether it ran or not.
	guarded bool
	// guest says that it has no caller. On an anonymous route, its key is then a secret.
	guest bool
	// proxied says that the guard let it through.
	proxied bool
	// claim is nil unless the request holds one.
	claim    *claim.Claim
	delivery delivery
	// upload is set while an HTTP/1 body streams upstream.
	upload *upload

	status  int
	problem *idem.Problem
	cause   error
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange {
	x, _ := ctx.Value(exchangeKey{}).(*exchange)
	return x
}

func (x *exchange) claimed() bool { return x.claim != nil }

func (x *exchange) WriteHeader(status int) {
	header := x.Header()
	delete(header, releaseHeader)
	delete(header, unknownHeader)
	if status >= http.StatusOK {
		x.status = status
		if _, ok := header["Content-Type"]; !ok {
			header["Content-Type"] = nil // or net/http would guess one
		}
		// What is left of the body must not be read as the next request.
		if x.upload != nil && !x.upload.ended.Load() {
			header.Set("Connection", "close")
		}
	}
	x.ResponseWriter.WriteHeader(status)
}

// Unwrap serves [http.ResponseController].
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) fail(w http.ResponseWriter, r *http.Request, p *idem.Problem) {
	x.problem = p
	p.ServeHTTP(w, r)
}
