package sim

import (
	"slices"
	"sync"
	"time"
)

// MovementKind says which way money went.
type MovementKind string

const (
	// Charge takes money from the buyer. An authorization alone is not one.
	Charge MovementKind = "charge"
	// Refund gives money back at the merchant's request.
	Refund MovementKind = "refund"
	// Reversal gives money back without one, as in a dispute.
	Reversal MovementKind = "reversal"
	// ReversalReturn brings a reversal's money back, as a won dispute does. It has the reversal's ID.
	ReversalReturn MovementKind = "reversal_return"
	// CaptureFailure takes back a charge whose money never came. It has the charge's ID.
	CaptureFailure MovementKind = "capture_failure"
	// RefundFailure returns a refund's money to the merchant. It has the refund's ID.
	RefundFailure MovementKind = "refund_failure"
	// Payout sends money to a seller. It belongs to no payment, so its Payment is its own ID.
	Payout MovementKind = "payout"
	// PayoutReversal brings all or part of a payout back. Its Payment is the payout's ID.
	PayoutReversal MovementKind = "payout_reversal"
)

// Movement is money that really moved, whatever the caller was told.
type Movement struct {
	Time    time.Time    `json:"time"`
	Kind    MovementKind `json:"kind"`
	Account string       `json:"account,omitempty"`
	// ID is the provider's name for the movement, and Payment for its payment.
	ID      string `json:"id"`
	Payment string `json:"payment"`
	// Amount is positive, and in the provider's minor units.
	Amount int64 `json:"amount"`
	// Currency is an ISO 4217 code, in capitals.
	Currency string `json:"currency"`
	// Reference is the merchant's, for the payment or the refund.
	Reference string `json:"reference,omitempty"`
	// Beneficiary is the seller of a payout or of its reversal.
	Beneficiary string `json:"beneficiary,omitempty"`
	// Key is the idempotency key of the call that moved the money, if it had one.
	Key string `json:"key,omitempty"`
}

// Credit returns what the movement adds to the merchant's balance. It is negative for a debit.
func (m Movement) Credit() int64 {
	if m.Kind == Charge || m.Kind == RefundFailure || m.Kind == ReversalReturn || m.Kind == PayoutReversal {
		return m.Amount
	}
	return -m.Amount
}

// Ledger lists every movement of money. The zero value is ready for use.
type Ledger struct {
	mu        sync.Mutex
	movements []Movement
}

// Move records a movement at the provider's present time. A provider may call it
// under its lock.
func (c *Core) Move(m Movement) {
	m.Time = c.Clock.Now()
	c.Ledger.mu.Lock()
	c.Ledger.movements = append(c.Ledger.movements, m)
	c.Ledger.mu.Unlock()
	if m.Kind != Charge {
		return
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if fault := c.takeFault(chargeKinds, ""); fault.Kind == LateReversal {
		reverse := sync.OnceFunc(func() { _ = c.reverse(m.Payment) }) // it may be reversed already
		c.held = append(c.held, &hold{finish: reverse})
		if fault.For > 0 {
			time.AfterFunc(fault.For, reverse)
		}
	}
}

// Movements returns all movements, oldest first.
func (l *Ledger) Movements() []Movement {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.movements)
}

// undoes gives the kind of movement that each kind undoes, if it undoes one.
var undoes = map[MovementKind]MovementKind{CaptureFailure: Charge, RefundFailure: Refund, ReversalReturn: Reversal}

// Without returns the movements, oldest first, except those of these kinds and those that they undid.
func (l *Ledger) Without(kinds ...MovementKind) []Movement {
	var left []Movement
	for _, m := range l.Movements() {
		if slices.Contains(kinds, m.Kind) {
			left = slices.DeleteFunc(left, func(earlier Movement) bool { return earlier.Kind == undoes[m.Kind] && earlier.ID == m.ID })
		} else {
			left = append(left, m)
		}
	}
	return left
}

// Charges returns the movements of kind [Charge], oldest first.
func (l *Ledger) Charges() []Movement {
	return slices.DeleteFunc(l.Movements(), func(m Movement) bool { return m.Kind != Charge })
}
