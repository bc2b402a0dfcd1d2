package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
)

// token is a digest, so that a comparison does not tell its length. It is nil if none is set.
type token []byte

func newToken(text string) token {
	if text == "" {
		return nil
	}
	sum := sha256.Sum256([]byte(text))
	return sum[:]
}

func (t token) accepts(given token) bool {
	return t != nil && subtle.ConstantTimeCompare(t, given) == 1
}

func bearerOf(r *http.Request) token {
	scheme, text, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil
	}
	return newToken(strings.TrimLeft(text, " "))
}

// isPayments reports whether api_token opens a path.
func isPayments(path string) bool { return strings.HasPrefix(path+"/", "/v1/payments/") }

func (a *API) authorize(r *http.Request, path string) error {
	given := bearerOf(r)
	admin, client := a.admin.accepts(given), a.client.accepts(given)
	switch {
	case admin, client && isPayments(path):
		return nil
	case client:
		return forbidden.with("api_token opens only /v1/payments. This path needs admin_token.")
	case a.admin == nil && a.client == nil:
		return closed.with("/v1 is closed, because the server has no token. Set admin_token or api_token in its file.")
	default:
		return unauthorized.with("Send admin_token, or api_token for /v1/payments, as Authorization: Bearer TOKEN.")
	}
}
