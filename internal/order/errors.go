package order

import (
	"errors"
	"fmt"

	"github.com/idem/idem/provider"
)

// Package payment exports these, and describes them.
var (
	ErrMismatch    = errors.New("this ID was used for a different request")
	ErrOrderHeld   = errors.New("another attempt of this order has moved money, or may yet")
	ErrOverCap     = errors.New("the amount is more than is left")
	ErrWrongStatus = errors.New("the record's status does not allow this")
)

// ErrUnconfirmedID means that the payment must be looked up before money moves on its provider ID.
var ErrUnconfirmedID = fmt.Errorf("%w: the provider has not confirmed the ID that an operator gave it", ErrWrongStatus)

// ErrUnconfirmedCaptures means that the provider has not said that the payment allows several captures.
// A webhook does not always tell, so a lookup may.
var ErrUnconfirmedCaptures = fmt.Errorf("%w: the provider allows this payment only one capture", ErrWrongStatus)

// HeldError names the attempt that keeps another from taking money.
type HeldError struct{ By ID }

func (e *HeldError) Error() string { return fmt.Sprintf("%v: attempt %q", ErrOrderHeld, e.By.Attempt) }

// Is matches [ErrOrderHeld].
func (e *HeldError) Is(target error) bool { return target == ErrOrderHeld }

func wrongStatus(status Status, why string) error {
	return fmt.Errorf("%w: it is %s, and %s", ErrWrongStatus, status, why)
}

func overCap(why string) error { return fmt.Errorf("%w: %s", ErrOverCap, why) }

func badInput(field, reason string) error { return &provider.InputError{Field: field, Reason: reason} }

func errNoConnectedAccounts(kind string) error {
	return badInput("connected_account", "is not something that "+kind+" has")
}
