package provider

import (
	"encoding/json"
	"time"
)

// News is something that a provider says has happened to a payment, in a reply, a
// webhook, a lookup or a report. It states a fact that stays true, such as "this was
// authorized", so news may come in any order and any number of times.
type News struct {
	Subject Subject `json:"subject"`
	State   State   `json:"state"`

	// PaymentID is the provider's ID of the payment, or one of its Aliases.
	// PaymentReference is idem's. A webhook's news needs at least one of them, or else
	// a refund's or a capture's own ID or Reference.
	PaymentID        string `json:"payment_id,omitempty"`
	PaymentReference string `json:"payment_reference,omitempty"`

	// ID is the provider's, and Reference idem's, for a capture, refund, dispute or payout.
	ID        string `json:"id,omitempty"`
	Reference string `json:"reference,omitempty"`

	// Money is the amount of the subject. For a payment that has succeeded it is what
	// was captured. It is zero if the provider does not say.
	Money Money `json:"money,omitzero"`

	// Captured is what has been captured so far of a payment that is still authorized, at a provider
	// that shows only that total. Money is then all that was authorized.
	Captured int64 `json:"captured,omitzero"`
	// MultipleCaptures confirms that an authorized payment can have several captures.
	MultipleCaptures bool `json:"multiple_captures,omitzero"`
	// CaptureID is the provider's ID of the capture that a refund or a dispute is of, if the provider says.
	CaptureID string `json:"capture_id,omitempty"`
	// MayBeRelease says that a webhook's refund may only stand for the uncaptured part of an
	// authorization. Where that is possible, a lookup decides.
	MayBeRelease bool `json:"may_be_release,omitzero"`
	// Reason is why the buyer disputes, and DueBy is when the merchant's evidence is due.
	Reason string    `json:"reason,omitempty"`
	DueBy  time.Time `json:"due_by,omitzero"`
	// ConnectedAccount is the one that a webhook is from. It changes only that account's payments.
	ConnectedAccount string `json:"connected_account,omitempty"`

	// Expires is when the Action lapses at the provider. Offline says that the buyer pays away from the
	// browser, as with a voucher, which can take days.
	Expires time.Time `json:"expires,omitzero"`
	Offline bool      `json:"offline,omitzero"`
	// Action comes with StateRequiresAction. It also comes with StateFailed if the buyer can try again.
	Action  *Action  `json:"action,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
	// Provisional says that the provider may still repair this failure of a capture or a refund,
	// so that it frees nothing.
	Provisional bool `json:"provisional,omitzero"`

	// Stage and then At order the news of something that can change back, such as a dispute. Stage
	// is for a provider whose states follow in a fixed order, and counts only if both have one. At
	// is when the provider said so, if that is known.
	Stage int       `json:"stage,omitzero"`
	At    time.Time `json:"at,omitzero"`
	// Mode keeps a test event from changing a live payment.
	Mode Mode `json:"mode,omitempty"`

	// Aliases are more IDs by which later news may name the payment.
	Aliases []string `json:"aliases,omitempty"`
	// Handles are whatever the adapter needs for later calls. They are stored.
	Handles map[string]string `json:"handles,omitempty"`
}

// Mode says whether money is real. It is empty where the provider does not tell.
type Mode string

// The modes.
const (
	Live Mode = "live"
	Test Mode = "test"
)

// Subject is what a piece of [News] is about.
type Subject string

// The subjects, each with the states that it can have.
const (
	// OfPayment: any state.
	OfPayment Subject = "payment"
	// OfCapture is for providers that report a capture apart from its payment:
	// StatePending, StateSucceeded, StateFailed (refused) and StateReversed (it failed
	// after it had counted).
	OfCapture Subject = "capture"
	// OfCancel: StatePending, and StateFailed (refused). One that worked is news of the
	// payment.
	OfCancel Subject = "cancel"
	// OfRefund: StatePending, StateSucceeded and StateFailed, which is final even after
	// a success.
	OfRefund Subject = "refund"
	// OfDispute: StatePending (the money is withheld), StateFailed (the merchant has it
	// back) and StateSucceeded (the buyer keeps it for good). Those two may lack an ID.
	OfDispute Subject = "dispute"
	// OfPayout: as OfRefund, and StateReversed, whose Money is the total that has been taken back. It
	// is named by its ID or its Reference alone.
	OfPayout Subject = "payout"
)

// State is what has happened to a subject.
type State string

// The states.
const (
	// StateRequiresAction waits for the buyer, and comes with an Action.
	StateRequiresAction State = "requires_action"
	// StateApproved says that the buyer is done, and a [Continue] will finish it.
	StateApproved   State = "approved"
	StatePending    State = "pending"
	StateAuthorized State = "authorized"
	StateSucceeded  State = "succeeded"
	// StateFailed comes with a Failure.
	StateFailed State = "failed"
	// StateCanceled says that the provider can take no more money on the payment.
	StateCanceled State = "canceled"
	// StateReversed says that the provider has undone a success.
	StateReversed State = "reversed"
)

// Outcome is what a reply that shows a payment, a capture or a refund in this state says of the
// call that made it. With it, one table of a provider's statuses serves both an [Adapter] and
// its [Profile].
func (s State) Outcome() Outcome {
	switch s {
	case StateAuthorized, StateSucceeded:
		return Succeeded
	case StateRequiresAction, StateApproved, StatePending:
		return InProgress
	case StateFailed, StateCanceled:
		return Declined
	default:
		return Unknown
	}
}

// Action is what the buyer must do.
type Action struct {
	// Type is "redirect" if there is a URL to send the buyer to, and otherwise "client":
	// the provider's own script takes Data.
	Type string `json:"type"`
	URL  string `json:"url,omitempty"`
	// Data is a JSON object in the provider's own terms.
	Data json.RawMessage `json:"data,omitempty"`
}

// Failure is why something failed, in the provider's words.
type Failure struct {
	Code    string `json:"code"`
	Message string `json:"message,omitempty"`
	// Retryable says that the provider never ran the call, so that a new attempt may well succeed.
	Retryable bool `json:"retryable,omitempty"`
}
