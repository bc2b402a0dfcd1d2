package payment

import (
	"errors"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
)

// Bad input gives a *provider.InputError, which names the field. Inside a guarded request, a call
// that an earlier run did not make gives downstream.ErrChanged. An error that is none of these is
// the store's, and the call is safe to repeat.
var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = operator.ErrNotFound
	// ErrMismatch means that the identity was used for another request.
	ErrMismatch = order.ErrMismatch
	// ErrOrderHeld is matched by a [*HeldError].
	ErrOrderHeld = order.ErrOrderHeld
	// ErrOverCap means that a refund or a capture asks for more than there is.
	ErrOverCap = order.ErrOverCap
	// ErrWrongStatus means that the record's status does not allow the call.
	ErrWrongStatus = order.ErrWrongStatus
	// ErrOverloaded means that too many calls are waiting for the same provider account. Nothing was
	// stored or sent.
	ErrOverloaded = errors.New("too many calls are waiting for this provider")
	// ErrLookup means that the provider could not be asked about a payment.
	ErrLookup = errors.New("the provider could not be asked")
	// ErrTooEarly means that an update cannot be placed yet. Give it again later.
	ErrTooEarly = errors.New("this may be a refund of idem's own, whose ID at the provider is not known yet")
)

// HeldError names, in its field By, the attempt that keeps another from taking money.
type HeldError = order.HeldError

func badInput(field, reason string) error { return &provider.InputError{Field: field, Reason: reason} }
