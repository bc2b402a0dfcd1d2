// Package ops is what an operator can see and do, written once for the commands, the API and the
// console.
package ops

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// Desk works on the records of one application. A part that it does not use is nil.
type Desk struct {
	Guard    *idem.Guard
	Payments *payment.Service
	Inbox    *inbox.Inbox
}

// Every error of a Desk that is not the store's is one of these.
var (
	ErrNotFound = errors.New("no such record")
	// ErrChanged means that the record is no longer at the version that the operator saw.
	ErrChanged = errors.New("the record has changed since it was shown")
	// ErrRefused means that the action is not complete, or does not fit the record.
	ErrRefused = errors.New("that cannot be done")
)

// Kind is a type of record.
type Kind string

// The kinds.
const (
	Request Kind = "request"
	Payment Kind = "payment"
	Refund  Kind = "refund"
	// Event is a provider's webhook, or one of idem's own events.
	Event Kind = "event"
)

// Item is a record in a list.
type Item struct {
	ID     string `json:"id"`
	Kind   Kind   `json:"kind"`
	Status string `json:"status"`
	// Reason is why it needs attention, if it does: unknown, stuck, duplicate, mismatched, contradicted,
	// quarantined, dead_letter or unreadable. Why says more, in a sentence.
	Reason string `json:"reason,omitempty"`
	Why    string `json:"why,omitempty"`
	// What names it for a person: a method, path and key, an order, or an event's type.
	What string `json:"what"`
	Money
	Provider string `json:"provider,omitempty"`
	Merchant string `json:"merchant,omitempty"`
	Order    string `json:"order,omitempty"`
	// Since is when it began.
	Since time.Time `json:"since"`
	// Version changes whenever the record does.
	Version string `json:"version"`
}

// Money is a [provider.Money] that is left out of JSON where a record has none.
type Money struct {
	Amount   int64  `json:"amount,omitzero"`
	Currency string `json:"currency,omitempty"`
}

// String writes m in major units, as "12.50 USD", or is empty.
func (m Money) String() string {
	if m.Currency == "" {
		return ""
	}
	return provider.Money(m).String()
}

// Record is an item with all that is known of it.
type Record struct {
	Item
	// Fields are its other facts, in the order in which a person wants them.
	Fields  []Field `json:"fields"`
	History []Entry `json:"history"`
	// Reply is the provider's last reply, or a request's stored response.
	Reply string `json:"reply,omitempty"`
	// Payload is an event's data. First is that of the earlier event which a quarantined one conflicts with.
	Payload json.RawMessage `json:"payload,omitempty"`
	First   json.RawMessage `json:"first_payload,omitempty"`
	// Choices are the findings that Resolve would take now.
	Choices []Choice `json:"choices"`
	// Retries says that Retry would do something.
	Retries bool `json:"retries"`
}

// Field is a named fact.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Entry is one line of a history or a timeline.
type Entry struct {
	At time.Time `json:"at"`
	// ID is the record's, in a timeline.
	ID     string `json:"id,omitempty"`
	Kind   Kind   `json:"kind,omitempty"`
	Source string `json:"source"`
	What   string `json:"what"`
	Status string `json:"status,omitempty"`
	By     string `json:"by,omitempty"`
}

// Choice is a finding, and what it would do to this record.
type Choice struct {
	// As is succeeded, failed, released, accepted or discarded.
	As     string `json:"as"`
	Effect string `json:"effect"`
}

// Page is part of a list.
type Page struct {
	Items []Item `json:"items"`
	// More says that there are further items. Next, if it is set, is the cursor that gets them.
	More bool   `json:"more"`
	Next string `json:"next,omitempty"`
}

// Found is what [Desk.Show] returns, as the commands and the API write it.
type Found struct {
	Items []Record `json:"items"`
}

// Tally counts what waits, each count up to [Cap].
type Tally struct {
	// Attention counts the items that need an operator, by kind and reason. Oldest is when the
	// oldest of them began, or zero.
	Attention []Count
	Oldest    time.Time
	// Backlog counts, by kind, the payments and refunds that are not settled and the events that
	// are not delivered. It has no reasons.
	Backlog []Count
}

// Count is a number of items.
type Count struct {
	Kind   Kind
	Reason string
	N      int
}

// Timeline is an order's whole story.
type Timeline struct {
	Merchant string `json:"merchant"`
	Order    string `json:"order"`
	// Open says that a new attempt may start.
	Open bool `json:"open"`
	// Items are its attempts, refunds and events, and Entries their histories, oldest first.
	Items   []Item  `json:"items"`
	Entries []Entry `json:"entries"`
}

// Resolution is an operator's finding.
type Resolution struct {
	As string `json:"as"`
	// By and Reason are required, and stay with the record.
	By     string `json:"by"`
	Reason string `json:"reason"`
	// Version, if set, must still be the record's.
	Version string `json:"version,omitempty"`
	// ProviderID is for a payment or a refund that succeeded, if idem never learnt it.
	ProviderID string `json:"provider_id,omitempty"`
	// Response is for a request: what its retries are to get.
	Response *Response `json:"response,omitempty"`
}

// Response is an answer that an operator gives a request.
type Response struct {
	Status      int    `json:"status"`
	ContentType string `json:"content_type,omitempty"`
	Body        string `json:"body,omitempty"`
}
