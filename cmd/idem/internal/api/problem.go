package api

import (
	"errors"
	"net/http"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/ops"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// problem is an error in the form of RFC 9457.
type problem struct {
	Type    idem.ProblemType `json:"type" doc:"Stable: compare this, and not the words."`
	Title   string           `json:"title"`
	Status  int              `json:"status"`
	Detail  string           `json:"detail" doc:"What happened, and what to do."`
	Field   string           `json:"field,omitempty" doc:"With invalid-input: the field or the part of the path that is wrong, or body."`
	Attempt string           `json:"attempt,omitempty" doc:"With order-held: the attempt that holds the order."`
	ID      string           `json:"id,omitempty" doc:"With order-held: that attempt's ID."`
}

const (
	problemPrefix    = "urn:idem:problem:"
	problemMediaType = "application/problem+json"
)

var (
	invalidInput = &problem{Type: problemPrefix + "invalid-input", Status: 400, Title: "The input is wrong"}
	unauthorized = &problem{Type: problemPrefix + "unauthorized", Status: 401, Title: "The token is missing or wrong"}
	forbidden    = &problem{Type: problemPrefix + "forbidden", Status: 403, Title: "The token does not open this path"}
	closed       = &problem{Type: problemPrefix + "api-closed", Status: 403, Title: "The API is closed"}
	notFound     = &problem{Type: problemPrefix + "not-found", Status: 404, Title: "There is no such record or path"}
	wrongMethod  = &problem{Type: problemPrefix + "wrong-method", Status: 405, Title: "The path does not take this method"}
	orderHeld    = &problem{Type: problemPrefix + "order-held", Status: 409, Title: "Another attempt holds the order"}
	overCap      = &problem{Type: problemPrefix + "over-cap", Status: 409, Title: "The amount is more than is left"}
	wrongStatus  = &problem{Type: problemPrefix + "wrong-status", Status: 409, Title: "The payment's status does not allow this"}
	changed      = &problem{Type: problemPrefix + "changed", Status: 409, Title: "The record has changed since it was shown"}
	refused      = &problem{Type: problemPrefix + "refused", Status: 422, Title: "The action is not complete, or does not fit the record"}
	idReused     = &problem{Type: problemPrefix + "id-reused", Status: 422, Title: "The ID was used for another request"}
	unreadable   = &problem{Type: idem.ErrRecordUnreadable, Status: 500, Title: "A record cannot be read"}
	lookupFailed = &problem{Type: problemPrefix + "lookup-failed", Status: 502, Title: "The provider could not be asked"}
	unavailable  = &problem{Type: idem.ErrStoreUnavailable, Status: 503, Title: "The store is unavailable"}
	overloaded   = &problem{Type: idem.ErrOverloaded, Status: 503, Title: "Too many calls are under way"}
)

// problemError is one occurrence of a problem.
type problemError struct{ problem }

func (p problem) with(detail string) *problemError {
	p.Detail = detail
	return &problemError{p}
}

func (p *problemError) Error() string { return p.Detail }

func (p *problemError) send(w http.ResponseWriter) {
	switch p.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusBadGateway, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	if p.Type == overloaded.Type {
		w.Header().Set("Connection", "close") // or net/http holds the reply until the body has come
	}
	_ = send(w, problemMediaType, p.Status, &p.problem) // strings and a number always encode
}

// problemOf keeps the words of a store or a provider for the log, as they may hold an address.
func problemOf(err error) *problemError {
	if p, ok := errors.AsType[*problemError](err); ok {
		return p
	}
	if input, ok := errors.AsType[*provider.InputError](err); ok {
		p := invalidInput.with(input.Error())
		p.Field = input.Field
		return p
	}
	if held, ok := errors.AsType[*payment.HeldError](err); ok {
		p := orderHeld.with(held.Error())
		p.Attempt, p.ID = held.By.Attempt, held.By.String()
		return p
	}
	switch {
	case errors.Is(err, ops.ErrChanged):
		return changed.with("Nothing was done. Read the record again, and decide on what it says now.")
	case errors.Is(err, ops.ErrRefused):
		return refused.with(err.Error())
	case errors.Is(err, ops.ErrNotFound):
		return notFound.with("No record has this ID or name.")
	case errors.Is(err, payment.ErrNotFound):
		return notFound.with("No record has this ID.")
	case errors.Is(err, payment.ErrMismatch):
		return idReused.with(err.Error())
	case errors.Is(err, payment.ErrOverCap):
		return overCap.with(err.Error())
	case errors.Is(err, payment.ErrWrongStatus):
		return wrongStatus.with(err.Error())
	case errors.Is(err, payment.ErrLookup):
		return lookupFailed.with("The lookup failed, and no money moved. Repeat the call.")
	case errors.Is(err, budget.ErrUsedUp):
		return overloaded.with("Nothing was stored or sent. Repeat the call.")
	case errors.Is(err, store.ErrUnreadable):
		return unreadable.with("Do not use a new ID: an operator must look at the log.")
	default:
		return unavailable.with("The call may or may not have taken effect. Repeat it unchanged, under the same ID.")
	}
}
