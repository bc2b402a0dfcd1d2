package payment

import (
	"encoding/json"
	"time"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
)

// ID names one attempt to pay an order, by its fields Merchant, Order and Attempt. Each is up to
// 255 bytes of UTF-8. Its String is the payment's ID.
type ID = order.ID

// Status is where a payment, a capture or a refund stands.
type Status string

// The statuses. Captures and refunds have only InProgress, Unknown, Pending, Succeeded and Failed.
const (
	// InProgress means that idem is sending it, or is waiting to.
	InProgress = Status(order.InProgress)
	// Unknown means that it may have reached the provider, and that no verdict has come.
	Unknown = Status(order.Unknown)
	// RequiresAction means that the buyer must do what the payment's Action says.
	RequiresAction = Status(order.RequiresAction)
	// Pending means that the provider has it, and has not finished.
	Pending = Status(order.Pending)
	// Authorized means that the money is held for a capture.
	Authorized = Status(order.Authorized)
	// Succeeded means that the money has moved.
	Succeeded = Status(order.Succeeded)
	// Failed means that it was refused, and can move no money.
	Failed = Status(order.Failed)
	// Canceled means that the provider can no longer take money on it.
	Canceled = Status(order.Canceled)
	// Reversed means that it had succeeded, and that the provider has undone it. A chargeback is a
	// [Dispute] instead.
	Reversed = Status(order.Reversed)
)

// FreesOrder reports whether a payment with this status lets another attempt start.
func (s Status) FreesOrder() bool { return order.Status(s).FreesOrder() }

// Reason is why a record needs an operator.
type Reason string

// The reasons.
const (
	// ReasonUnknown means that idem has tried to find out, and that the outcome is still unknown.
	ReasonUnknown = Reason(order.ReasonUnknown)
	// ReasonStuck means that it has been pending for a week, that the provider will not cancel it, or that
	// an event about it could not be looked up for a day.
	ReasonStuck = Reason(order.ReasonStuck)
	// ReasonNotSent means that the provider has turned a refund, a capture or a cancel away for an hour.
	ReasonNotSent = Reason(order.ReasonNotSent)
	// ReasonLateFailure means that a capture or a refund has failed after it had counted, and that the
	// provider may still repair it.
	ReasonLateFailure = Reason(order.ReasonLateFailure)
	// ReasonDuplicate means that the order was paid twice.
	ReasonDuplicate = Reason(order.ReasonDuplicate)
	// ReasonMismatched means that the provider reports another amount or currency.
	ReasonMismatched = Reason(order.ReasonMismatched)
	// ReasonContradicted means that the provider has gone against an earlier verdict, as when a
	// refused payment succeeds, or a refund fails after it had succeeded.
	ReasonContradicted = Reason(order.ReasonContradicted)
	// ReasonIDConflict means that another payment has the same ID at the provider.
	ReasonIDConflict = Reason(order.ReasonIDConflict)
	// ReasonRolledBack means that the guarded request which made it rolled its transaction back.
	ReasonRolledBack = Reason(order.ReasonRolledBack)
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
	// ConnectedAccount is the platform's connected account that it was made on, if any.
	ConnectedAccount string `json:"connected_account,omitempty"`
	// Version grows with each change.
	Version int               `json:"version"`
	Failure *provider.Failure `json:"failure,omitempty"`
	// Reasons says why it needs an operator, if it does, and Attention is the first of them.
	Attention Reason    `json:"attention,omitempty"`
	Reasons   []Reason  `json:"reasons,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Payment is one attempt to pay an order. Its amounts are in its currency's minor units.
type Payment struct {
	Common
	// OrderTotal is zero if its order has no total.
	OrderTotal int64 `json:"order_total,omitzero"`
	// Capturable is what new captures may take of an authorized payment.
	Capturable int64            `json:"capturable,omitzero"`
	Action     *provider.Action `json:"action,omitempty"`
	Captures   []Capture        `json:"captures,omitempty"`
	Disputes   []Dispute        `json:"disputes,omitempty"`
	Captured   int64            `json:"captured"`
	// Refunded counts the refunds that have succeeded, those made elsewhere too.
	Refunded int64 `json:"refunded"`
	// Disputed is the sum of the disputes that are open or lost.
	Disputed int64 `json:"disputed"`
	// Refundable is what is captured, less disputes and all refunds that have not failed.
	Refundable int64 `json:"refundable"`
}

// Capture takes money that was authorized.
type Capture struct {
	// ID is yours. It is empty for a capture that was made elsewhere.
	ID     string `json:"id"`
	Status Status `json:"status"`
	Amount int64  `json:"amount"`
	// Final says that it releases the rest of the authorization.
	Final      bool              `json:"final"`
	ProviderID string            `json:"provider_id,omitempty"`
	Failure    *provider.Failure `json:"failure,omitempty"`
}

// Dispute is a buyer's claim on a payment's money, such as a chargeback. It never frees the order.
type Dispute struct {
	// ID is the provider's. A dispute that only a settlement report shows is named after its row.
	ID     string        `json:"id"`
	Amount int64         `json:"amount"`
	Status DisputeStatus `json:"status"`
	// Reason is the provider's word for why the buyer disputes, and DueBy is when evidence is due.
	Reason string    `json:"reason,omitempty"`
	DueBy  time.Time `json:"due_by,omitzero"`
}

// DisputeStatus is where a dispute stands, by the provider's latest word.
type DisputeStatus string

// The statuses of a dispute. Only one that is won leaves its money with the merchant.
const (
	DisputeOpen = DisputeStatus(order.DisputeOpen)
	DisputeWon  = DisputeStatus(order.DisputeWon)
	DisputeLost = DisputeStatus(order.DisputeLost)
)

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
	// Total and Currency are set if it has a total. Remaining is what a new attempt may then ask for.
	Total     int64  `json:"total,omitzero"`
	Currency  string `json:"currency,omitempty"`
	Remaining int64  `json:"remaining,omitzero"`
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
	// The default is an hour, and the most is 30 days. A method that takes days, such as a voucher, keeps
	// the provider's own deadline by default.
	ExpiresIn time.Duration `json:"-"`
	// OrderTotal, if set, lets several attempts pay the order, up to this amount in all. Every attempt
	// must give the same. An attempt's whole amount counts towards it unless the attempt frees the order.
	// After its final capture, only what was captured counts.
	OrderTotal int64 `json:"order_total,omitzero"`
	// RetryOnDecline leaves a declined payment open, so that the buyer can try again on the same form.
	// A new attempt then cancels it first, and gets [ErrOrderHeld] unless the provider confirms that in time.
	RetryOnDecline bool `json:"retry_on_decline,omitzero"`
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
	FromRequest  = Source(order.FromRequest)
	FromReply    = Source(order.FromReply)
	FromLookup   = Source(order.FromLookup)
	FromWebhook  = Source(order.FromWebhook)
	FromReport   = Source(order.FromReport)
	FromResolver = Source(order.FromResolver)
	FromOperator = Source(order.FromOperator)
)
