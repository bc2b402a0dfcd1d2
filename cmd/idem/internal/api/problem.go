package api

import (
	"errors"
	"net/http"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// problemKind is a type of problem that the API can answer with.
type problemKind struct {
	Type   idem.ProblemType
	Status int
	Title  string
}

const (
	problemPrefix    = "urn:idem:problem:"
	problemMediaType = "application/problem+json"
)

var (
	invalidInput = &problemKind{Type: problemPrefix + "invalid-input", Status: 400, Title: "The input is wrong"}
	unauthorized = &problemKind{Type: problemPrefix + "unauthorized", Status: 401, Title: "The token is missing or wrong"}
	forbidden    = &problemKind{Type: problemPrefix + "forbidden", Status: 403, Title: "The token does not open this path"}
	closed       = &problemKind{Type: problemPrefix + "api-closed", Status: 403, Title: "The API is closed"}
	notFound     = &problemKind{Type: problemPrefix + "not-found", Status: 404, Title: "There is no such record or path"}
	wrongMethod  = &problemKind{Type: problemPrefix + "wrong-method", Status: 405, Title: "The path does not take this method"}
	orderHeld    = &problemKind{Type: problemPrefix + "order-held", Status: 409, Title: "Another attempt holds the order"}
	overCap      = &problemKind{Type: problemPrefix + "over-cap", Status: 409, Title: "The amount is more than is left"}
	wrongStatus  = &problemKind{Type: problemPrefix + "wrong-status", Status: 409, Title: "The payment's status does not allow this"}
	changed      = &problemKind{Type: problemPrefix + "changed", Status: 409, Title: "The record has changed since it was shown"}
	refused      = &problemKind{Type: problemPrefix + "refused", Status: 422, Title: "The action is not complete, or does not fit the record"}
	idReused     = &problemKind{Type: problemPrefix + "id-reused", Status: 422, Title: "The ID was used for another request"}
	otherOrder   = &problemKind{Type: problemPrefix + "other-order", Status: 422, Title: "An earlier run of the request named another order"}
	unreadable   = &problemKind{Type: idem.ErrRecordUnreadable, Status: 500, Title: "A record cannot be read"}
	lookupFailed = &problemKind{Type: problemPrefix + "lookup-failed", Status: 502, Title: "The provider could not be asked"}
	unavailable  = &problemKind{Type: idem.ErrStoreUnavailable, Status: 503, Title: "The store is unavailable"}
	overloaded   = &problemKind{Type: idem.ErrOverloaded, Status: 503, Title: "Too many calls are under way"}
)

// problemKinds lists them all, for the OpenAPI document.
var problemKinds = []*problemKind{
	invalidInput, unauthorized, forbidden, closed, notFound, wrongMethod, orderHeld, overCap, wrongStatus,
	changed, refused, idReused, otherOrder, unreadable, lookupFailed, unavailable, overloaded,
}

// with returns one occurrence of the problem.
func (k *problemKind) with(detail string) *idem.Problem {
	p := &idem.Problem{Type: k.Type, Status: k.Status, Title: k.Title, Detail: detail}
	if k.Status == http.StatusBadGateway || k.Status == http.StatusServiceUnavailable {
		p.RetryAfter = time.Second
	}
	return p
}

func sendProblem(w http.ResponseWriter, r *http.Request, p *idem.Problem) {
	if p.Type == idem.ErrOverloaded {
		// Otherwise net/http holds the reply until the body has come, and the connection stays taken.
		w.Header().Set("Connection", "close")
	}
	p.ServeHTTP(w, r)
}

// problemOf keeps the words of a store or a provider for the log, as they may hold an address.
func problemOf(err error) *idem.Problem {
	if p, ok := errors.AsType[*idem.Problem](err); ok {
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
	if other, ok := errors.AsType[*effect.OtherOrderError](err); ok {
		return otherOrder.with("Nothing was stored or sent: " + other.Error() + ".")
	}
	switch {
	case errors.Is(err, admin.ErrChanged):
		return changed.with("Nothing was done. Read the record again, and decide on what it says now.")
	case errors.Is(err, admin.ErrRefused):
		return refused.with(err.Error())
	case errors.Is(err, admin.ErrNotFound):
		return notFound.with("No record has this ID or name.")
	case errors.Is(err, payment.ErrMismatch):
		return idReused.with(err.Error())
	case errors.Is(err, payment.ErrOverCap):
		return overCap.with(err.Error())
	case errors.Is(err, payment.ErrWrongStatus):
		return wrongStatus.with(err.Error())
	case errors.Is(err, payment.ErrLookup):
		return lookupFailed.with("The lookup failed, and no money moved. Repeat the call.")
	case errors.Is(err, budget.ErrUsedUp), errors.Is(err, payment.ErrOverloaded):
		return overloaded.with("Nothing was stored or sent. Repeat the call.")
	case errors.Is(err, store.ErrUnreadable):
		return unreadable.with("Do not use a new ID: an operator must look at the log.")
	default:
		return unavailable.with("The call may or may not have taken effect. Repeat it unchanged, under the same ID.")
	}
}
