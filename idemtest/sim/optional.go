package sim

// Disputer is a [Simulator] whose disputes can be played step by step. A payment has at most one.
type Disputer interface {
	// OpenDispute withdraws the disputed money, as a [Reversal], and leaves the outcome open.
	OpenDispute(payment string) error
	// LoseDispute closes an open dispute in the buyer's favour.
	LoseDispute(payment string) error
	// WinDispute closes a dispute that is open or lost in the merchant's favour. The money comes
	// back, as a [ReversalReturn], and can be refunded again.
	WinDispute(payment string) error
}

// Retrier is a [Simulator] whose captures and refunds can fail after they were reported as done,
// and which may then try them again by itself.
type Retrier interface {
	// FailCapture takes back a payment's latest capture, as a [CaptureFailure].
	FailCapture(payment string) error
	// RetryCapture makes the failed capture succeed, under its own ID or under a new one.
	RetryCapture(payment string, newID bool) error
	// RetryRefund makes a refund succeed that had succeeded and then failed.
	RetryRefund(refund string) error
}

// Undoer is a [Simulator] that can undo a whole payment with no dispute.
type Undoer interface {
	// Undo releases an authorization, or gives back all that was captured as a [Refund].
	Undo(payment string) error
}

// Expirer is a [Simulator] whose authorizations can be made to lapse at once.
type Expirer interface {
	// ExpireAuthorization releases what has not been captured of a payment, as time would.
	ExpireAuthorization(payment string) error
}

// FormPayer is a [Simulator] whose buyers can pay on a form in the merchant's own page.
type FormPayer interface {
	// PayOnForm plays a buyer who submits the form, with a card that pays or with one that is declined.
	PayOnForm(payment string, declined bool) error
}

// PayoutReverser is a [Simulator] whose payouts can be taken back.
type PayoutReverser interface {
	// ReversePayout takes back so much of a payout that has succeeded, as a [PayoutReversal].
	ReversePayout(payout string, amount int64) error
}

// Announcer is a [Simulator] that tells of its settlement reports by webhook.
type Announcer interface {
	// AnnounceReport sends a webhook that says where to download the export as it now stands.
	AnnounceReport() error
}
