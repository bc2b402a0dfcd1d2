// Package checker judges a recorded run against idem's promises. It imports none of idem's logic:
// it sees what clients, handlers and operators saw, and the providers' ledgers and call logs.
package checker

import (
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// History is all that is known of one run.
type History struct {
	Accounts []Account
	// Outages are the times when no instance could reach the store.
	Outages []Span
	// Disruptions are the times at which any fault of the store or of an instance began.
	Disruptions []time.Time
	// Loss is nil unless the store lost writes, which happens at most once.
	Loss     *Loss
	Verdicts []Verdict

	Exchanges []Exchange
	Runs      []Run
	// Unknown lists the requests that still waited for an operator at the end.
	Unknown []Request

	Commands []Command
	Events   []Event
	// Records are the payments, refunds and payouts as they stood at the end.
	Records []Record
	// Adoptions has the provider's ID of each adopted payment, by its record's ID.
	Adoptions map[string]string
	// Reconciled says that the final settlement reports were applied. Differences has the IDs,
	// idem's and the providers', of all that still differed from them afterwards.
	Reconciled  bool
	Differences []string

	Checkouts []Checkout
	// Shipments has an order for each row that an event handler's transaction committed.
	Shipments []string

	// DrainStart, if set, is when a backlog of events began to drain, with kills as the only fault.
	DrainStart time.Time
}

// Span is a stretch of time.
type Span struct{ From, To time.Time }

func (s Span) overlaps(other Span) bool { return !s.From.After(other.To) && !s.To.Before(other.From) }

func (s Span) contains(t time.Time) bool { return s.overlaps(Span{t, t}) }

// Account is the truth, as one provider knows it.
type Account struct {
	Name, Kind string
	Ledger     []sim.Movement
	Calls      []sim.Call
	Webhooks   []Webhook
	// External has the IDs of the payments that were made without idem.
	External []string
	// Disputes has the last status of each payment's dispute: open, lost or won.
	Disputes map[string]string
	// Undone has the time at which each payment was reversed with no dispute.
	Undone map[string]time.Time
}

// Webhook is one event of a provider's, however often it was sent.
type Webhook struct {
	Type, Payment string
	// Acknowledged has the deliveries that got 200.
	Acknowledged []Span
}

// Request is the identity of a guarded request.
type Request struct{ Caller, Key string }

// Verdict is an operator's word on a request, or else on a payment or refund.
type Verdict struct {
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
	// Asked is when its request was sent. The guard claimed the key between then and From.
	Asked                 time.Time
	ID, Exchange, Payload int
	Resumable, Released   bool
	Reference             string
	// Keys are by provider and operation.
	Keys map[string]string
}

// Checkout is one run of a guarded handler that inserts an order's row in the shared transaction,
// and then pays the order.
type Checkout struct {
	Request
	Span
	Order     string
	Committed bool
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

// Record is a payment, a refund or a payout, as its JSON has it.
type Record struct {
	ID         string    `json:"id"`
	Version    int       `json:"version"`
	Status     string    `json:"status"`
	Order      string    `json:"order"`
	Provider   string    `json:"provider"`
	ProviderID string    `json:"provider_id"`
	Reference  string    `json:"reference"`
	Reasons    []string  `json:"reasons"`
	Created    time.Time `json:"created_at"`
	Amount     int64     `json:"amount"`
	Captured   int64     `json:"captured"`
	Refunded   int64     `json:"refunded"`
	Disputed   int64     `json:"disputed"`
	Refundable int64     `json:"refundable"`
	Captures   []Part    `json:"captures"`
	Disputes   []Part    `json:"disputes"`
	OrderTotal int64     `json:"order_total"`
	Failure    struct {
		Code string `json:"code"`
	} `json:"failure"`
	// MultipleCaptures is known only of a record as it stood at the end.
	MultipleCaptures bool `json:"multiple_captures"`
	// Capture is set in an event about one.
	Capture Part `json:"capture"`
	// Beneficiary is set only for a payout.
	Beneficiary string `json:"beneficiary"`
	Reversed    int64  `json:"reversed"`
	// Payment is set for a refund, and Case too unless it was made elsewhere.
	Payment string `json:"payment"`
	Case    string `json:"case"`
}

// Part is a capture or a dispute of a payment.
type Part struct {
	ID         string `json:"id"`
	Status     string `json:"status"`
	Amount     int64  `json:"amount"`
	ProviderID string `json:"provider_id"`
}

// IsRefund reports whether the record is a refund.
func (r *Record) IsRefund() bool { return r.Payment != "" }

func (r *Record) isPayout() bool { return r.Beneficiary != "" }

func (r *Record) isPayment() bool { return !r.IsRefund() && !r.isPayout() }

func (r *Record) movedNothing() bool { return r.Status == "failed" || r.Status == "canceled" }

// Event is one call of the application's event handler.
type Event struct {
	At                      time.Time
	ID, Type, Account, Data string
	// About is the record, and PaidOrder the order, that one of idem's own events is about.
	About     *Record
	PaidOrder string
	// Handled is false if the handler failed.
	Handled bool
}
