package sim

import (
	"errors"
	"net/http"
)

// Simulator is a provider's API, and what its staff, buyers and banks can do to a
// payment behind the merchant's back. Each of those moves money in the ledger and
// emits the provider's webhooks.
//
// A payment is named by the ID that creating it returned, or by any other ID that
// the provider gives it. What only some providers can do is in optional interfaces, such as [Disputer].
type Simulator interface {
	http.Handler
	// State returns the clock, ledger, faults and webhooks.
	State() *Core

	// Settle completes all that the provider has accepted and not finished: pending
	// payments, captures, cancels and refunds.
	Settle()
	// Reverse takes back a captured payment, or what refunds have left of it, as a lost dispute does.
	Reverse(payment string) error
	// Refund gives back part of a payment, as staff do in the provider's dashboard.
	// The amount is in the provider's minor units.
	Refund(payment string, amount int64) (refund string, err error)
	// FailRefund fails a refund that is pending or has succeeded.
	FailRefund(refund string) error
	// Export returns the settlement report of all movements so far.
	Export() []byte
}

var (
	// ErrNotFound means that the simulator has no such payment or refund.
	ErrNotFound = errors.New("sim: no such payment or refund")
	// ErrWrongState means that a payment or refund cannot have that done to it now.
	ErrWrongState = errors.New("sim: the payment or refund is not in a state that allows this")
)

// State implements [Simulator].
func (c *Core) State() *Core { return c }
