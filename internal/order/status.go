package order

import (
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Status is where a payment, a capture or a refund stands. Package payment describes each.
type Status string

// The statuses.
const (
	InProgress     Status = "in_progress"
	Unknown        Status = "unknown"
	RequiresAction Status = "requires_action"
	Pending        Status = "pending"
	Authorized     Status = "authorized"
	Succeeded      Status = "succeeded"
	Failed         Status = "failed"
	Canceled       Status = "canceled"
	Reversed       Status = "reversed"
)

// FreesOrder reports whether a payment with this status lets another attempt start.
func (s Status) FreesOrder() bool { return s == Failed || s == Canceled || s == Reversed }

// Facts are what is known of a payment. They are stored.
type Facts struct {
	Action *provider.Action `json:"action,omitempty"`
	// Exposed says that a link or a secret may be in the buyer's hands.
	Exposed bool `json:"exposed,omitzero"`
	// LinkClosed says that a link which has been paid needs no more closing.
	LinkClosed bool `json:"link_closed,omitzero"`
	// Approved asks the resolver to continue for a buyer who has not returned.
	Approved bool `json:"approved,omitzero"`
	Pending  bool `json:"pending,omitzero"`
	// Failure is set once it was declined.
	Failure *provider.Failure `json:"failure,omitempty"`
	// Authorized and Received are the largest amounts that were reported.
	Authorized int64 `json:"authorized,omitzero"`
	Paid       bool  `json:"paid,omitzero"`
	Received   int64 `json:"received,omitzero"`
	Mismatched bool  `json:"mismatched,omitzero"`
	// PaidInReport is the time of a report's row, while only that row says that it is Paid.
	PaidInReport time.Time `json:"paid_in_report,omitzero"`
	// OtherCurrency says that the provider has reported its money in a currency that was not asked for.
	OtherCurrency bool `json:"other_currency,omitzero"`
	// CancelWanted says that idem is to cancel it, and Canceled that it can take no more money.
	CancelWanted bool `json:"unwanted,omitzero"`
	Canceled     bool `json:"canceled,omitzero"`
	// Uncancellable says that the provider cannot cancel it as it stands, and may not be able to until
	// OfflineUntil.
	Uncancellable bool      `json:"uncancellable,omitzero"`
	OfflineUntil  time.Time `json:"offline_until,omitzero"`
	// MultipleCaptures says that it is known to allow several captures.
	MultipleCaptures bool `json:"multiple_captures,omitzero"`
	// Reversed says that the provider has undone it. ReversedInReport says that only a report has
	// said so, whose row may have been a chargeback.
	Reversed         bool `json:"reversed,omitzero"`
	ReversedInReport bool `json:"reversed_in_report,omitzero"`

	// These say that only an operator's word stands behind Canceled, the money, or the provider's ID.
	// The provider's word outweighs it.
	MarkedFailed    bool `json:"written_off,omitzero"`
	MarkedSucceeded bool `json:"vouched,omitzero"`
	IDUnconfirmed   bool `json:"id_unconfirmed,omitzero"`

	// MayHaveMissed says that refunds or disputes may have come before idem knew the payment's ID.
	MayHaveMissed bool `json:"unaudited,omitzero"`
	// AuditAfter asks for a full lookup that begins no earlier than this.
	AuditAfter time.Time `json:"audit_after,omitzero"`

	// Unplaced has the amounts of refunds, by the provider's IDs, that may or may not be idem's own.
	Unplaced map[string]int64 `json:"unplaced,omitempty"`
	// Duplicates are the provider's IDs of further charges under the same reference.
	Duplicates []string `json:"twins,omitempty"`

	// Disputes are by the provider's IDs.
	Disputes map[string]DisputeFacts `json:"disputes,omitempty"`
	// Reported has the rows of settlement reports that took money back or, below zero, returned it.
	// Each row's name starts with its date.
	Reported map[string]int64 `json:"reported,omitempty"`
}

func (f Facts) clone() Facts {
	f.Unplaced = maps.Clone(f.Unplaced)
	f.Duplicates = slices.Clone(f.Duplicates)
	f.Disputes = maps.Clone(f.Disputes)
	f.Reported = maps.Clone(f.Reported)
	return f
}

// status is the state machine of a payment: it has the first status whose condition holds.
func (a *Attempt) status(now time.Time) Status {
	facts := &a.Facts
	switch {
	case a.isReversed():
		return Reversed
	case a.paid():
		return Succeeded
	case a.captureAwaitingRepair() != nil && (!a.Terms.MultipleCaptures || a.isCaptureComplete()):
		return Pending
	case facts.Authorized > 0 && (!facts.Canceled || a.mayLand(now) || a.hasUnfinishedCapture()):
		return Authorized
	case a.undecided(now) && a.awaitsFirstReply(now):
		return InProgress
	case a.undecided(now):
		return Unknown
	case facts.Failure != nil && facts.Authorized == 0 && !a.canStillBePaid():
		return Failed
	case facts.Canceled:
		return Canceled
	case a.awaitsBuyer():
		return RequiresAction
	default:
		return Pending
	}
}

// paid reports whether the payment has taken money, and will take no more.
func (a *Attempt) paid() bool {
	if a.Terms.MultipleCaptures {
		return a.Facts.Paid && !a.hasUnfinishedCapture() || a.captured() > 0 && a.isCaptureComplete()
	}
	return a.Facts.Paid || a.captured() > 0
}

// isReversed reports whether money that had counted is gone for good. A chargeback never makes it so.
func (a *Attempt) isReversed() bool {
	if a.Facts.Reversed || a.Facts.ReversedInReport && len(a.Facts.Disputes) == 0 {
		return true
	}
	mayCaptureMore := a.Terms.MultipleCaptures && !a.isCaptureComplete()
	return !a.paid() && !mayCaptureMore && a.captureUndone() && a.captureAwaitingRepair() == nil
}

// captureUndone reports whether a capture that had counted turned out not to happen.
func (a *Attempt) captureUndone() bool {
	if a.capturesSilently() && a.Facts.Authorized > 0 && a.Facts.Canceled {
		return true
	}
	return slices.ContainsFunc(a.Captures, func(c *Capture) bool { return c.Outcome.FailedProvisionally })
}

// captureAwaitingRepair returns the failed capture that the provider may still make good, or nil.
func (a *Attempt) captureAwaitingRepair() *Capture {
	// One of several captures is not undone by the others, and no capture by the release of the rest.
	if !a.Terms.MultipleCaptures && (a.paid() || a.Facts.Canceled && !a.Traits.CaptureKeepsRest) {
		return nil
	}
	return find(a.Captures, func(c *Capture) bool { return c.Outcome.awaitsRepair() })
}

// capturesSilently reports whether an authorization counts as a capture, which is never reported.
func (a *Attempt) capturesSilently() bool { return a.Traits.AuthorizationCaptures && !a.Terms.Manual }

// undecided reports whether an operation that could take money has no verdict. A decline or a
// cancel does not count while such an operation may still land.
func (a *Attempt) undecided(now time.Time) bool {
	if a.mayLand(now) && (a.Facts.Failure != nil || a.Facts.Canceled) {
		return true
	}
	return a.hasOperation(func(op *operation.Operation) bool { return takesMoney(op) && op.Phase == operation.Open })
}

func (a *Attempt) mayLand(now time.Time) bool {
	return a.hasOperation(func(op *operation.Operation) bool { return takesMoney(op) && op.MayLand(now) })
}

func (a *Attempt) awaitsFirstReply(now time.Time) bool {
	return a.hasOperation(func(op *operation.Operation) bool { return op.AwaitsFirstReply(now) })
}

func takesMoney(op *operation.Operation) bool { return op.Kind != provider.Cancel }
