package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/downstream"
)

// Adapter is one account at one provider, as package payment uses it. It only
// translates: what to send, when to send it again and what the news means for an
// order are decided above it. Every adapter passes the suite in package adaptertest.
type Adapter interface {
	// Describe says what the provider can do. Its result never changes.
	Describe() Description

	// Prepare returns the exact request for an operation, and sends nothing. What the
	// provider cannot do gets an [*InputError], and so does a kind of operation that the
	// adapter does not know: see [Operation.Unsupported].
	//
	// A request with no URL says that there is nothing to send: a [Continue] then only
	// looks the payment up, and a [Cancel] is done by never continuing.
	Prepare(op *Operation) (Request, error)

	// Send sends a prepared request, perhaps a stored one, through a [Transport], with
	// a context from [Begin]. It returns what the reply says has happened. The
	// operation's outcome is the Transport's: an error here is only for the record.
	Send(ctx context.Context, op *Operation, request Request) ([]News, error)

	// Lookup asks the provider how things stand. For a [Refund] that is the refund; for
	// an [Adopt], the payment with all its refunds and disputes; and otherwise the
	// payment. It uses the provider's ID if that is known, and else the reference.
	// Finding nothing is no error, and proves nothing.
	//
	// The ID may be any of the payment's aliases. The news has the IDs, references and amounts
	// that the provider shows, never the operation's, so that a wrong ID can be detected.
	Lookup(ctx context.Context, op *Operation) ([]News, error)
}

// Description is what an [Adapter] says of itself.
type Description struct {
	// Kind is the provider's name in derived keys, such as "stripe".
	Kind string
	// Account changes whenever keys might not carry over: with the URL, and with the
	// credentials unless the account is named. A request is resent only under the
	// Account that it was prepared for. It holds no secret; see [AccountOf].
	Account string
	// Limits say what the provider does with keys. They are needed unless package downstream
	// knows the Kind by itself, and what a service's own settings say of the Kind replaces them.
	Limits *downstream.Limits
	// Mode is the account's, if its URL or its credentials show it.
	Mode Mode

	// Lookups says that the provider can be asked about a payment.
	Lookups bool
	// DeclineKeepsOpen says that a buyer who holds a declined payment's link or secret
	// can still pay, until it is cancelled.
	DeclineKeepsOpen bool
	// BuyerOnlyApproves says that a link moves no money until a [Continue]. A decline is then final,
	// unless the payment allows the buyer a second try.
	BuyerOnlyApproves bool
	// SuccessKeepsOpen says that a paid payment's link can be paid again, until a [Close].
	SuccessKeepsOpen bool
	// AuthorizationCaptures says that an automatic capture is never reported, so that
	// an authorization counts as captured until the capture is said to have failed.
	AuthorizationCaptures bool
	// NumericTokens says that its instruments can look like card numbers, which are otherwise refused.
	NumericTokens bool
	// RefundTurns says whether the refunds of one payment must take turns.
	RefundTurns Turns

	// MultipleCaptures says whether one authorization can be captured in parts.
	MultipleCaptures MultipleCaptures
	// CapturesHaveIDs says that each capture is reported by itself, as news [OfCapture]. Otherwise the
	// provider shows only a payment's total.
	CapturesHaveIDs bool
	// CaptureKeepsRest says that no capture releases what it leaves, so a final one is followed by a [Cancel].
	CaptureKeepsRest bool
	// RefundsByCapture says that a refund must fit one capture, which [Operation.CaptureID] names.
	RefundsByCapture bool
	// LongestCheckout is how long a hosted checkout can stay open. It is zero if there is none.
	LongestCheckout time.Duration
	// ConnectedAccounts says that calls can be made on behalf of a platform's connected account.
	ConnectedAccounts bool
	// Payouts says that the adapter knows the operation [Payout].
	Payouts bool
}

// MultipleCaptures says who confirms that a payment can have several captures.
type MultipleCaptures uint8

const (
	// NoMultipleCaptures is for an account that has one capture for each payment.
	NoMultipleCaptures MultipleCaptures = iota
	// MultipleCapturesIfConfirmed is for a provider that says so of each payment, in [News.MultipleCaptures].
	MultipleCapturesIfConfirmed
	// MultipleCapturesAlways is for an account that is known to have them.
	MultipleCapturesAlways
)

// Turns is how long one refund keeps the next waiting.
type Turns uint8

const (
	// NoTurns lets refunds go at once.
	NoTurns Turns = iota
	// UntilAccepted waits until the provider is known to have the last one, or to have refused it.
	UntilAccepted
	// UntilSettled waits until the last one has succeeded or failed.
	UntilSettled
)

// OperationKind is something that idem asks of a provider.
type OperationKind string

// The kinds of operation.
const (
	Charge OperationKind = "charge"
	// Continue follows the buyer's step, such as 3-D Secure or an approval.
	Continue OperationKind = "continue"
	// Capture takes money that was authorized. Unless it is partial, what it leaves is released.
	Capture OperationKind = "capture"
	Cancel  OperationKind = "cancel"
	Refund  OperationKind = "refund"
	// Payout sends money to a beneficiary, and belongs to no payment. Its operation's Payment has only
	// Money, Beneficiary, ConnectedAccount and Handles. Its lookup is of the payout.
	Payout OperationKind = "payout"
	// Close stops a paid payment's link from taking more money. It changes nothing else, and is
	// asked only of an adapter whose Description has SuccessKeepsOpen.
	Close OperationKind = "close"
	// Adopt reads a payment that was made elsewhere. It is only ever looked up.
	Adopt OperationKind = "adopt"
)

// Operation is one thing to do to a payment.
type Operation struct {
	Kind OperationKind
	// Reference is the operation's own: 32 hex digits. A charge's is the payment's.
	Reference string
	// Money is the payment's, except for a capture or a refund.
	Money
	// ProviderID is a refund's, a capture's or a payout's, once it is known.
	ProviderID string
	// Extra is a JSON object or nil: a refund's or a payout's options, or a continue's details.
	Extra json.RawMessage
	// Began is when it was first sent, from which a scan starts.
	Began time.Time
	// Partial says that a capture keeps the rest of the authorization for further ones.
	Partial bool
	// CaptureID is the provider's ID of the capture that a refund is of. It is set only for a
	// payment with several captures, where [Description.RefundsByCapture] is set.
	CaptureID string

	Payment Payment
}

// Unsupported is the error of an adapter that does not know this kind of operation.
func (op *Operation) Unsupported() error {
	return &InputError{Field: "provider", Reason: fmt.Sprintf("does not support the operation %q", op.Kind)}
}

// Payment is what an adapter is told of the payment that an operation is for.
type Payment struct {
	Terms
	Reference string
	// ProviderID is empty until the provider has named the payment.
	ProviderID string
	// Handles are those of all its [News] so far.
	Handles map[string]string
	// Authorized says that the provider has reported an authorization.
	Authorized bool
	// RetryOnDecline says that a buyer who is declined must be able to try again on the same form.
	RetryOnDecline bool
	// Captured is what has been captured so far.
	Captured int64
	Created  time.Time
	// Expires is when idem cancels the payment, if the buyer has not acted by then.
	Expires time.Time
}

// Terms are what a payment asks for.
type Terms struct {
	Money
	// Instrument is the provider's token for a card or a wallet. Without one, the buyer
	// is asked.
	Instrument string `json:"instrument,omitempty"`
	// Beneficiary is the provider's ID of a seller who gets the money.
	Beneficiary string `json:"beneficiary,omitempty"`
	// Manual only authorizes, and leaves the capture for later.
	Manual     bool   `json:"manual,omitempty"`
	Customer   string `json:"customer,omitempty"`
	OffSession bool   `json:"off_session,omitempty"`
	ReturnURL  string `json:"return_url,omitempty"`
	// Options is a JSON object of the provider's own fields, or nil.
	Options json.RawMessage `json:"options,omitempty"`

	// MultipleCaptures only authorizes, as Manual does, and allows several captures.
	MultipleCaptures bool `json:"multiple_captures,omitzero"`
	// Hosted sends the buyer to the provider's own checkout page. It needs a ReturnURL.
	Hosted bool `json:"hosted,omitzero"`
	// ConnectedAccount is the platform's connected account on which the payment is made.
	ConnectedAccount string `json:"connected_account,omitempty"`
}

// ErrNoProviderID is what Prepare returns if a payment lacks the provider's ID that the operation
// needs, as one that an operator has resolved may.
var ErrNoProviderID error = &InputError{Field: "provider_id", Reason: "of the payment is not known: retry the payment, so that idem looks it up"}

// ErrCannotCancel is what Prepare returns for a [Cancel] of a payment that the provider cannot
// cancel as it stands. The order then stays held until the provider closes the payment by itself.
var ErrCannotCancel = errors.New("the provider cannot cancel this payment")

// ErrOtherPayment is what Send returns if the reply to a [Continue] is not shown to be of this
// payment, as when a buyer brings the details of another. The outcome then says nothing of it.
var ErrOtherPayment = errors.New("the reply is not about this payment")

// InputError says which field of a request is wrong. Nothing was stored or sent.
type InputError struct {
	// Field is named as in JSON, such as "amount".
	Field string
	// Reason goes on from the field's name.
	Reason string
}

func (e *InputError) Error() string { return e.Field + " " + e.Reason }
