package stripesim

import (
	"net/http"

	"github.com/idem/idem/idemtest/sim"
)

type apiError struct {
	Type          string  `json:"type"`
	Code          string  `json:"code,omitempty"`
	DeclineCode   string  `json:"decline_code,omitempty"`
	Param         string  `json:"param,omitempty"`
	Message       string  `json:"message"`
	Charge        string  `json:"charge,omitempty"`
	PaymentIntent *intent `json:"payment_intent,omitempty"`
}

func (e apiError) reply(status int) sim.Reply {
	return sim.JSON(status, map[string]apiError{"error": e})
}

// invalid refuses a request before it runs, so Stripe saves nothing under its key.
func invalid(status int, code, param, message string) sim.Reply {
	reply := apiError{Type: "invalid_request_error", Code: code, Param: param, Message: message}.reply(status)
	reply.Unsaved = true
	return reply
}

// impossible refuses a request that has begun to run. Its key keeps this answer
// even once the request has become possible.
func impossible(e apiError) sim.Reply {
	e.Type = "invalid_request_error"
	return e.reply(http.StatusBadRequest)
}

func unexpectedState(pi *intent, verb string) sim.Reply {
	return impossible(apiError{
		Code: "payment_intent_unexpected_state", PaymentIntent: pi,
		Message: "This PaymentIntent cannot be " + verb + ", because its status is " + pi.Status + ".",
	})
}

func madeByCheckout() sim.Reply {
	return impossible(apiError{Message: "This cannot be done to a PaymentIntent that Checkout has made. Expire its session instead."})
}

func notFound(kind, id string) sim.Reply {
	return invalid(http.StatusNotFound, "resource_missing", kind, "No such "+kind+": '"+id+"'")
}
