package squaresim

import (
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// KeyWindow is how long a key is remembered. Square publishes no figure, so it is short.
const KeyWindow = time.Hour

// dialect is Square's key rules.
type dialect struct{}

func (dialect) Window(sim.Call) time.Duration { return KeyWindow }

// InUse is unconfirmed. This answer tempts a client to give up, or to take a new key.
func (dialect) InUse(sim.Call) sim.Reply { return keyReused() }

func (dialect) Repeat(call, first sim.Call, saved sim.Reply) sim.Reply {
	if call.Endpoint != first.Endpoint || call.Params != first.Params {
		return keyReused()
	}
	return saved
}

func keyReused() sim.Reply {
	return invalid("IDEMPOTENCY_KEY_REUSED", "idempotency_key", "This idempotency key has been used for another request.").reply()
}

func (dialect) Failure(status int) sim.Reply {
	e := apiError{Category: "INVALID_REQUEST_ERROR", Detail: http.StatusText(status) + "."}
	e.Code = strings.ToUpper(strings.ReplaceAll(http.StatusText(status), " ", "_"))
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		e.Category = "AUTHENTICATION_ERROR"
	case status == http.StatusPaymentRequired:
		e = apiError{Category: "PAYMENT_METHOD_ERROR", Code: "TEMPORARY_ERROR", Detail: "Send the call again with the same key."}
	case status == http.StatusTooManyRequests:
		e.Category = "RATE_LIMIT_ERROR"
		e.Code = "RATE_LIMITED"
	case status >= http.StatusInternalServerError:
		e.Category = "API_ERROR"
	}
	return sim.JSON(status, failure{Errors: []apiError{e}})
}
