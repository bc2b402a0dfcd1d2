package event

// The types of idem's own events about a payment. Package payment has an accessor for each one's data.
const (
	PaymentUnknown        = "payment.unknown"
	PaymentRequiresAction = "payment.requires_action"
	PaymentPending        = "payment.pending"
	PaymentAuthorized     = "payment.authorized"
	PaymentSucceeded      = "payment.succeeded"
	PaymentFailed         = "payment.failed"
	PaymentCanceled       = "payment.canceled"
	PaymentReversed       = "payment.reversed"
	PaymentAdopted        = "payment.adopted"
	PaymentDuplicate      = "payment.duplicate"
	PaymentMismatched     = "payment.mismatched"
	PaymentCaptured       = "payment.captured"
	PaymentCaptureFailed  = "payment.capture_failed"
	PaymentDisputed       = "payment.disputed"
	PaymentDisputeLost    = "payment.dispute_lost"
	PaymentDisputeWon     = "payment.dispute_won"
)

// The types of idem's own events about a refund.
const (
	RefundUnknown   = "refund.unknown"
	RefundPending   = "refund.pending"
	RefundSucceeded = "refund.succeeded"
	RefundFailed    = "refund.failed"
)

// The types of idem's own events about a payout.
const (
	PayoutUnknown   = "payout.unknown"
	PayoutPending   = "payout.pending"
	PayoutSucceeded = "payout.succeeded"
	PayoutFailed    = "payout.failed"
	PayoutReversed  = "payout.reversed"
)

// OrderPaid is the type of the event that comes once, when an order's captures reach its total.
const OrderPaid = "order.paid"

// AttentionOpened is the type of the event that tells of a new incident. Its data is an admin.Incident.
const AttentionOpened = "attention.opened"
