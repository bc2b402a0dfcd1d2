package stripesim

import (
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	keyHeader = "Idempotency-Key"
	maxKey    = 255
	// keyWindow is all that Stripe promises, so it is all that the simulator gives.
	keyWindow = 24 * time.Hour
)

// dialect is Stripe's key rules.
type dialect struct{}

func (dialect) Window(sim.Call) time.Duration { return keyWindow }

func (dialect) InUse(sim.Call) sim.Reply {
	return apiError{
		Type: "invalid_request_error", Code: "idempotency_key_in_use",
		Message: "Another request with this idempotency key is still running. Try again later.",
	}.reply(http.StatusConflict)
}

func (dialect) Repeat(call, first sim.Call, saved sim.Reply) sim.Reply {
	if call.Endpoint != first.Endpoint || call.Params != first.Params {
		return apiError{
			Type: "idempotency_error", Message: "This idempotency key was first used with other parameters or another endpoint.",
		}.reply(http.StatusBadRequest)
	}
	saved.Header.Set("Idempotent-Replayed", "true")
	if saved.Status >= http.StatusInternalServerError {
		saved.Header.Set("Stripe-Should-Retry", "false")
	}
	return saved
}

func (dialect) Failure(status int) sim.Reply {
	switch {
	case status == http.StatusTooManyRequests:
		return apiError{Type: "invalid_request_error", Code: "rate_limit", Message: "Too many requests."}.reply(status)
	case status < http.StatusInternalServerError:
		return apiError{Type: "invalid_request_error", Message: http.StatusText(status) + "."}.reply(status)
	default:
		return apiError{Type: "api_error", Message: "Something went wrong at Stripe."}.reply(status)
	}
}
