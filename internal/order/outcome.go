package order

import (
	"cmp"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Outcome is what is known of a refund or a capture.
type Outcome struct {
	Pending   bool `json:"pending,omitzero"`
	Succeeded bool `json:"succeeded,omitzero"`
	// Failed is the provider's last word on something that it had accepted.
	Failed bool `json:"failed,omitzero"`
	// Refused is the word of a rejected call or of an operator, which a success outweighs.
	Refused bool `json:"refused,omitzero"`
	// FailedProvisionally says that it has failed, and that the provider may still repair it.
	FailedProvisionally bool              `json:"reversed,omitzero"`
	Failure             *provider.Failure `json:"failure,omitempty"`
	// SucceededAt and FailedAt are the provider's times, which order a provisional failure and its repair.
	SucceededAt time.Time `json:"succeeded_at,omitzero"`
	FailedAt    time.Time `json:"failed_at,omitzero"`
}

// apply adds an update. op is nil for a refund or a capture that was made elsewhere.
func (o *Outcome) apply(update *provider.News, op *operation.Operation) (changed bool) {
	before := *o
	switch {
	case update.State == provider.StatePending:
		o.Pending = true
	case update.State == provider.StateSucceeded:
		o.succeed(update.At)
	case update.State == provider.StateReversed, update.State == provider.StateFailed && update.Provisional:
		o.failProvisionally(update)
	case update.State == provider.StateFailed:
		o.Failed = true
		o.Failure = cmp.Or(o.Failure, failureOf(update))
	}

	if op != nil && (o.Succeeded || o.Failed || o.FailedProvisionally) {
		op.Phase = operation.Closed
	} else if op != nil && o.Pending && op.Phase != operation.Closed {
		op.Phase = operation.Accepted
	}
	before.SucceededAt, before.FailedAt = o.SucceededAt, o.FailedAt
	return before != *o
}

func (o *Outcome) succeed(at time.Time) {
	// A success that is known already repairs a failure only if it is later, since it may be a redelivery.
	firstAndNotEarlier := !o.Succeeded && (at.IsZero() || !at.Before(o.FailedAt))
	if o.FailedProvisionally && (at.After(o.FailedAt) || firstAndNotEarlier) {
		o.repair()
	}
	o.Succeeded = true
	o.SucceededAt = later(o.SucceededAt, at)
}

func (o *Outcome) repair() {
	o.FailedProvisionally = false
	o.Succeeded = true
}

func (o *Outcome) failProvisionally(update *provider.News) {
	repairedSince := !update.At.IsZero() && o.SucceededAt.After(update.At)
	redelivered := !o.FailedAt.IsZero() && !update.At.After(o.FailedAt)
	if !repairedSince && !redelivered {
		o.FailedProvisionally = true
		o.Failure = failureOf(update)
	}
	o.FailedAt = later(o.FailedAt, update.At)
}

func (o *Outcome) refuse(failure *provider.Failure) {
	o.Pending = false
	o.Refused = true
	o.Failure = failure
}

// hasFailedProvisionally stays true after a repair.
func (o *Outcome) hasFailedProvisionally() bool { return o.FailedProvisionally || !o.FailedAt.IsZero() }

// awaitsRepair reports whether a provisional failure stands, which no operator has made final.
func (o *Outcome) awaitsRepair() bool { return o.FailedProvisionally && !o.Refused && !o.Failed }

// movedMoney reports whether a success stands.
func (o *Outcome) movedMoney() bool { return o.Succeeded && !o.FailedProvisionally }

// status is the state machine of refunds and captures. A failure counts only once no try can land.
func (o *Outcome) status(op *operation.Operation, now time.Time) Status {
	op = cmp.Or(op, &operation.Operation{Phase: operation.Closed})
	failed := o.Failed || o.FailedProvisionally && o.Refused
	switch {
	case failed && !op.MayLand(now):
		return Failed
	case o.movedMoney():
		return Succeeded
	case o.Pending || o.FailedProvisionally:
		return Pending
	case o.Refused && !op.MayLand(now):
		return Failed
	case op.Phase == operation.Queued || op.AwaitsFirstReply(now):
		return InProgress
	default:
		return Unknown
	}
}

// FailureAt returns the failure to show beside a status, if any.
func (o *Outcome) FailureAt(status Status) *provider.Failure {
	if status == Failed || o.FailedProvisionally {
		return o.Failure
	}
	return nil
}
