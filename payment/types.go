package payment

import (
	"encoding/json"
	"time"

	"github.com/idem/idem/provider"
)

// Status is where a payment, a capture or a refund stands.
type Status string

// The statuses. Captures and refunds have only InProgress, Unknown, Pending, Succeeded
// and Failed.
const (
	// InProgress: idem is sending it, or it waits for its turn.
	InProgress Status = "in_progress"
	// Unknown: it may have reached the provider, and no verdict has come.
	Unknown Status = "unknown"
	// RequiresAction: the buyer must do what Action says.
	RequiresAction Status = "requires_action"
	// Pending: the provider has it, and has not finished.
	Pending    Status = "pending"
	Authorized Status = "authorized"
	Succeeded  Status = "succeeded"
	Failed     Status = "failed"
	Canceled   Status = "canceled"
	// Reversed: it had succeeded, and the provider has undone that.
	Reversed Status = "reversed"
)

// FreesOrder reports whether a payment with this status lets another attempt start.
func (s Status) FreesOrder() bool { return s == Failed || s == Canceled || s == Reversed }

// Reason is why a record needs an operator.
type Reason string

// The reasons.
const (
	// ReasonUnknown: the resolver has tried, and the outcome is still unknown.
	ReasonUnknown Reason = "unknown"
	// ReasonStuck: it has been pending for a week, or the provider will not cancel it.
	ReasonStuck Reason = "stuck"
	// ReasonDuplicate: the order was paid twice.
	ReasonDuplicate Reason = "duplicate"
	// ReasonMismatched: the provider reports another amount or currency.
	ReasonMismatched Reason = "mismatched"
	// ReasonContradicted: the provider's news goes against an earlier verdict, as when a
	// refused payment succeeds, or a refund fails after it had succeeded.
	ReasonContradicted Reason = "contradicted"
)

// Common is what payments and refunds have in common.
type Common struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	provider.Money
	Merchant string `json:"merchant"`
	Order    string `json:"order"`
	Attempt  string `json:"attempt"`
	// Provider is the name that you gave the account.
	Provider   string `json:"provider"`
	ProviderID string `json:"provider_id"`
	// Reference is what idem told the provider to keep with it.
	Reference string `json:"reference"`
	// Version grows with each change.
	Version   int               `json:"version"`
	Failure   *provider.Failure `json:"failure,omitempty"`
	Attention Reason            `json:"attention,omitempty"`
	CreatedAt time.Time         `json:"created_at"`
	UpdatedAt time.Time         `json:"updated_at"`
}

// Payment is one attempt to pay an order. Its amounts are in its currency's minor units.
type Payment struct {
	Common
	Action   *provider.Action `json:"action,omitempty"`
	Captures []Capture        `json:"captures,omitempty"`
	Captured int64            `json:"captured"`
	// Refunded counts the refunds that have succeeded, those made elsewhere too.
	Refunded int64 `json:"refunded"`
	Disputed int64 `json:"disputed"`
	// Refundable is what is captured, less disputes and all refunds that have not failed.
	Refundable int64 `json:"refundable"`
}

// Capture takes money that was authorized.
type Capture struct {
	// ID is yours. It is empty for a capture that was made elsewhere.
	ID         string            `json:"id"`
	Status     Status            `json:"status"`
	Amount     int64             `json:"amount"`
	ProviderID string            `json:"provider_id,omitempty"`
	Failure    *provider.Failure `json:"failure,omitempty"`
}

// Refund gives back part or all of a payment.
type Refund struct {
	Common
	// Payment is the payment's ID.
	Payment string `json:"payment"`
	// Case is yours. It is empty for a refund that was made elsewhere.
	Case string `json:"case"`
}

// Order is all the attempts to pay one order, oldest first.
type Order struct {
	Merchant string `json:"merchant"`
	Order    string `json:"order"`
	// Open says that a new attempt may start.
	Open     bool      `json:"open"`
	Attempts []Payment `json:"attempts"`
}

// Request asks for a payment. A repeat must equal it in every field but ExpiresIn.
type Request struct {
	// Provider is a name in [Config.Providers].
	Provider string `json:"provider"`
	provider.Terms
	// ExpiresIn is how long the buyer has to act, after which idem cancels the payment.
	// The default is an hour.
	ExpiresIn time.Duration `json:"-"`
	// ProviderID adopts a payment that was made elsewhere, and charges nothing.
	ProviderID string `json:"provider_id,omitempty"`
}

// RefundRequest asks for a refund. A repeat must equal it.
type RefundRequest struct {
	provider.Money
	// Options is a JSON object of the provider's own fields.
	Options json.RawMessage `json:"options,omitempty"`
}

// Entry is one line of a record's history.
type Entry struct {
	At time.Time `json:"at"`
	// Source is request, reply, lookup, webhook, report, resolver or operator.
	Source Source `json:"source"`
	What   string `json:"what"`
	// Status is the record's, afterwards.
	Status Status `json:"status"`
	By     string `json:"by,omitempty"`
}

// Source is what brought a change.
type Source string

// The sources.
const (
	FromRequest  Source = "request"
	FromReply    Source = "reply"
	FromLookup   Source = "lookup"
	FromWebhook  Source = "webhook"
	FromReport   Source = "report"
	FromResolver Source = "resolver"
	FromOperator Source = "operator"
)
