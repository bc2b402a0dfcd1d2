package operator

import (
	"encoding/json"
	"time"

	"github.com/idem/idem/store"
)

// Item is a record in a list.
type Item struct {
	ID     string `json:"id"`
	Kind   Kind   `json:"kind"`
	Status string `json:"status"`
	// Result says how a request that is done ended: by an operator's finding, or else by its response's status.
	Result string `json:"result,omitempty"`
	// Reasons says why it needs attention, if it does. Reason is the first of them, and Why explains that one.
	Reason  Reason   `json:"reason,omitempty"`
	Reasons []Reason `json:"reasons,omitempty"`
	Why     string   `json:"why,omitempty"`
	// What names it for a person: a method, path and key, an order, or an event's type.
	What string `json:"what"`
	// Money is what was asked for. Totals, which only a payment has, say what has moved.
	Money
	Totals *Totals `json:"totals,omitempty"`

	Provider   string `json:"provider,omitempty"`
	ProviderID string `json:"provider_id,omitempty"`
	Merchant   string `json:"merchant,omitempty"`
	Order      string `json:"order,omitempty"`
	Route      string `json:"route,omitempty"`
	Caller     string `json:"caller,omitempty"`
	// Type, EventID and Destination are an event's. Its receiver sees EventID as the webhook-id.
	Type        string `json:"type,omitempty"`
	EventID     string `json:"event_id,omitempty"`
	Destination string `json:"destination,omitempty"`

	// Since is when it began.
	Since time.Time `json:"since"`
	// Version changes whenever the record does.
	Version store.Version `json:"version,string"`
}

// Money is an amount in a currency's minor units. A record that has none has no Currency.
type Money struct {
	Amount   int64  `json:"amount,omitzero"`
	Currency string `json:"currency,omitempty"`
}

// Totals say what has become of the money of a payment, or of an order, in one currency's minor units.
type Totals struct {
	Currency string `json:"currency"`
	// Charges counts the times that the buyer was charged, and Charged is their sum. Both include
	// further charges that the provider made under a payment's reference.
	Charges int   `json:"charges"`
	Charged int64 `json:"charged"`
	// Charging may yet be charged: it is authorized, or has no outcome.
	Charging int64 `json:"charging"`
	// Refunded has gone back, and Refunding is on its way.
	Refunded  int64 `json:"refunded"`
	Refunding int64 `json:"refunding"`
	// Disputed is the sum of the disputes that are open or lost.
	Disputed int64 `json:"disputed"`
}

// Record is an item with all that is known of it.
type Record struct {
	Item
	// Advice says what to check and where, if the record needs attention.
	Advice string `json:"advice,omitempty"`
	// Fields are its other facts, in the order in which a person wants them.
	Fields  []Field `json:"fields"`
	History []Entry `json:"history"`
	// Parts are a payment's captures, disputes and further charges.
	Parts []Part `json:"parts,omitempty"`
	// TryError is why the last try of a queued event failed, unless an operator has retried it since.
	TryError string `json:"try_error,omitempty"`
	// Related are the records that it led to or came from.
	Related []Item `json:"related,omitempty"`
	// Reply is the provider's last reply, or a request's stored response.
	Reply string `json:"reply,omitempty"`
	// Payload is an event's data. First is that of the earlier event which a quarantined one conflicts with.
	Payload json.RawMessage `json:"payload,omitempty"`
	First   json.RawMessage `json:"first_payload,omitempty"`
	// Choices are the findings that it would take now.
	Choices []Choice `json:"choices"`
	// Retries says that a retry would do something.
	Retries bool `json:"retries"`
}

// Part is a movement of a payment's money that has no record of its own.
type Part struct {
	// Type is "capture", "dispute" or "further charge".
	Type   string `json:"type"`
	Status string `json:"status"`
	Money
	// Payment is the payment's ID, and Name is the application's for a capture.
	Payment    string `json:"payment"`
	Name       string `json:"name,omitempty"`
	ProviderID string `json:"provider_id,omitempty"`
	// Note has whatever else a person needs to know, such as when a dispute's evidence is due.
	Note string `json:"note,omitempty"`
}

// FurtherCharge is the type of a charge that the provider made under the reference of a payment that had one.
const FurtherCharge = "further charge"

// Order is what is known of an order besides its records.
type Order struct {
	// Open says that a new attempt may start.
	Open bool
	// Total is zero for an order that takes only one successful attempt.
	Total Money
	// Refused are the attempts that idem refused because the order had no room. None reached a provider.
	Refused []RefusedAttempt
}

// RefusedAttempt is the note of an attempt that idem refused. It is stored as JSON.
type RefusedAttempt struct {
	At       time.Time `json:"at"`
	Attempt  string    `json:"attempt"`
	Provider string    `json:"provider"`
	Money
	Why string `json:"why"`
}

// Field is a named fact.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Entry is one line of a history or a timeline.
type Entry struct {
	At time.Time `json:"at"`
	// ID and Kind are the record's, in a timeline.
	ID     string `json:"id,omitempty"`
	Kind   Kind   `json:"kind,omitempty"`
	Source string `json:"source"`
	What   string `json:"what"`
	Status string `json:"status,omitempty"`
	By     string `json:"by,omitempty"`
}

// Choice is a finding, and what it would do to this record.
type Choice struct {
	As     Finding `json:"as"`
	Effect string  `json:"effect"`
}
