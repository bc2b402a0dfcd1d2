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
	// Key is the idempotency key of the call that moved the money, if it had one.
	Key string `json:"key,omitempty"`
}

// Ledger lists every movement of money. The zero value is ready for use.
type Ledger struct {
	mu        sync.Mutex
	movements []Movement
}

// Record adds a movement.
func (l *Ledger) Record(m Movement) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.movements = append(l.movements, m)
}

// Movements returns all movements, oldest first.
func (l *Ledger) Movements() []Movement {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.movements)
}

// Charges returns the movements of kind [Charge], oldest first.
func (l *Ledger) Charges() []Movement {
	return slices.DeleteFunc(l.Movements(), func(m Movement) bool { return m.Kind != Charge })
}
