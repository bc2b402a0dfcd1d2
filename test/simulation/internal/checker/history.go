// Package checker judges a recorded run against idem's nine promises. It imports none of idem's
// logic: it sees what clients, handlers and operators saw, and the providers' ledgers and call logs.
package checker

import (
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// History is all that is known of one run.
type History struct {
	Accounts []Account
	// Outages are the times when no instance could reach the store.
	Outages  []Span
	Findings []Finding

	Exchanges []Exchange
	Runs      []Run
	// Unknown lists the requests that still waited for an operator at the end.
	Unknown []Request

	Commands []Command
	Events   []Event
	// Records are the payments and refunds as they stood at the end.
	Records []Record
}

// Span is a stretch of time.
type Span struct{ From, To time.Time }

// Account is the truth, as one provider knows it.
type Account struct {
	Name, Kind string
	Ledger     []sim.Movement
	Calls      []sim.Call
	Webhooks   []Webhook
}

// Webhook is one event of a provider's, however often it was sent.
type Webhook struct {
	Type         string
	Acknowledged bool
}

// Request is the identity of a guarded request.
type Request struct{ Caller, Key string }

// Finding is an operator's verdict on a request, or else on a payment or refund.
type Finding struct {
	Request
	Record, As string
	// Reference is what the provider knows it by.
	Reference string
	At        time.Time
}

// Exchange is a guarded request and the answer that its client got.
type Exchange struct {
	Request
	Span
	ID, Payload, Status int
	// Run is the ID of the run whose response it got, or zero for an answer of the guard's own.
	Run int
	// Last marks the retry that is made once all faults are over.
	Last bool
}

// Run is one run of a guarded handler. It answers 201 for a charge, 402 for a decline, 429 with a
// release if nothing was sent, and 502 if it cannot tell.
type Run struct {
	Request
	Span
	ID, Exchange, Payload int
	Resumable, Released   bool
	Reference             string
	// Keys are by provider and operation.
	Keys map[string]string
}

// Command is a call on a payment, and the record that it returned.
type Command struct {
	Span
	Name string
	// Amount is what a payment or a refund asked for.
	Amount int64
	// Reply is nil after an error.
	Reply *Record
}

// Record is a payment or a refund, as its JSON has it.
type Record struct {
	ID        string    `json:"id"`
	Status    string    `json:"status"`
	Order     string    `json:"order"`
	Provider  string    `json:"provider"`
	Reference string    `json:"reference"`
	Attention string    `json:"attention"`
	Created   time.Time `json:"created_at"`
	Amount    int64     `json:"amount"`
	Captured  int64     `json:"captured"`
	Refunded  int64     `json:"refunded"`
	// Payment is set for a refund, and Case too unless it was made elsewhere.
	Payment string `json:"payment"`
	Case    string `json:"case"`
}

// Event is one call of the application's event handler.
type Event struct {
	ID, Type, Account, Data string
	// About is nil for a provider's own event.
	About *Record
	// Handled is false if the handler failed.
	Handled bool
}
