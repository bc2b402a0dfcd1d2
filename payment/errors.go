package payment

import (
	"errors"
	"fmt"
)

// Bad input gives a *provider.InputError, which names the field. An error that is
// none of these is the store's, and the call is safe to repeat.
var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = errors.New("no such record")
	// ErrMismatch means that the identity was used for another request.
	ErrMismatch = errors.New("this ID was used for a different request")
	// ErrOrderHeld is matched by a [*HeldError].
	ErrOrderHeld = errors.New("another attempt of this order has moved money, or may yet")
	// ErrOverCap means that a refund or a capture asks for more than there is.
	ErrOverCap = errors.New("the amount is more than is left")
	// ErrWrongStatus means that the record's status does not allow the call.
	ErrWrongStatus = errors.New("the record's status does not allow this")
	// ErrChanged means that a record is no longer as the operator saw it.
	ErrChanged = errors.New("the record has changed since it was shown")
	// ErrTooEarly means that news cannot be placed yet. Give it again later.
	ErrTooEarly = errors.New("this may be a refund of idem's own, whose ID at the provider is not known yet")
	// ErrLookup means that the provider could not be asked about a payment to adopt.
	ErrLookup = errors.New("the provider could not be asked")
)

// HeldError names the attempt that keeps another from starting.
type HeldError struct{ By ID }

func (e *HeldError) Error() string { return fmt.Sprintf("%v: attempt %q", ErrOrderHeld, e.By.Attempt) }

// Is matches [ErrOrderHeld].
func (e *HeldError) Is(target error) bool { return target == ErrOrderHeld }

func wrongStatus(status Status, why string) error {
	return fmt.Errorf("%w: it is %s, and %s", ErrWrongStatus, status, why)
}
