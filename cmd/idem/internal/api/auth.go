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

func isPayments(path string) bool { return strings.HasPrefix(path+"/", "/v1/payments/") }

func isPayouts(path string) bool { return strings.HasPrefix(path+"/", "/v1/payouts/") }

// tokens are admin_token, api_token and payout_token. Payouts have their own, because a token that can
// name a beneficiary can empty the account.
type tokens struct{ admin, payments, payouts token }

func (t tokens) authorize(r *http.Request, path string) error {
	given := bearerOf(r)
	admin, payments, payouts := t.admin.accepts(given), t.payments.accepts(given), t.payouts.accepts(given)
	switch {
	case admin, payments && isPayments(path), payouts && isPayouts(path):
		return nil
	case payments && isPayouts(path):
		return forbidden.with("api_token opens only /v1/payments. This path needs payout_token or admin_token.")
	case payments:
		return forbidden.with("api_token opens only /v1/payments. This path needs admin_token.")
	case payouts:
		return forbidden.with("payout_token opens only /v1/payouts.")
	case t.admin == nil && t.payments == nil && t.payouts == nil:
		return closed.with("/v1 is closed, because the server has no token. Set admin_token or api_token in its file.")
	default:
		return unauthorized.with("Send admin_token, api_token for /v1/payments or payout_token for /v1/payouts, as Authorization: Bearer TOKEN.")
	}
}
