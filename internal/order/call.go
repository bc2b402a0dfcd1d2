package order

import (
	"cmp"
	"slices"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// Call is an operation, with the records that it belongs to.
type Call struct {
	*operation.Operation
	Attempt *Attempt
	// Refund is nil unless the operation is a refund's.
	Refund *Refund
	// Payout is set instead of both if the operation is a payout's.
	Payout *Payout
}

func (c Call) isOfPayment() bool { return c.Refund == nil && c.Payout == nil }

// Metadata returns that of the record which the operation belongs to.
func (c Call) Metadata() *Metadata {
	switch {
	case c.Payout != nil:
		return &c.Payout.Metadata
	case c.Refund != nil:
		return &c.Refund.Metadata
	default:
		return &c.Attempt.Metadata
	}
}

// Summary returns that of the record which the operation belongs to.
func (c Call) Summary() *Summary {
	switch {
	case c.Payout != nil:
		return &c.Payout.Summary.Summary
	case c.Refund != nil:
		return &c.Refund.Summary.Summary
	default:
		return &c.Attempt.Summary.Summary
	}
}

// Describe returns what an adapter is told of the operation.
func (c Call) Describe() *provider.Operation {
	if c.Payout != nil {
		return c.Payout.describe()
	}
	payment := &c.Attempt.Summary
	described := &provider.Operation{
		Kind: c.Kind, Reference: c.Reference, Money: payment.Money, Extra: c.Extra, Began: cmp.Or(c.First, payment.CreatedAt),
		Payment: provider.Payment{
			Terms: c.Attempt.Terms, Reference: payment.Reference, ProviderID: payment.ProviderID, Handles: c.Attempt.Handles,
			Authorized: c.Attempt.Facts.Authorized > 0, Captured: payment.Captured, Created: payment.CreatedAt, Expires: c.Attempt.Expires,
			RetryOnDecline: c.Attempt.RetryOnDecline,
		},
	}
	if c.Refund == nil && c.Phase == operation.Closed && c.Attempt.Facts.IDUnconfirmed {
		return ByPaymentID(described, payment.ProviderID)
	}
	if c.Refund != nil {
		described.Money = c.Refund.Summary.Money
		described.ProviderID = c.Refund.Summary.ProviderID
		described.CaptureID = c.Refund.CaptureID
	} else if c.Kind == provider.Capture {
		capture := c.Attempt.capture(c.Name)
		described.Amount = capture.Amount
		described.ProviderID = capture.ProviderID
		described.Partial = capture.Partial
	}
	return described
}

// ByPaymentID turns a lookup into one that goes by nothing but this ID, which may be any payment's.
func ByPaymentID(lookup *provider.Operation, id string) *provider.Operation {
	lookup.Kind = provider.Adopt
	lookup.Reference = ""
	lookup.Payment = provider.Payment{Terms: lookup.Payment.Terms, ProviderID: id, Created: lookup.Payment.Created}
	return lookup
}

// Lookup stands for the payment in a lookup.
func (a *Attempt) Lookup() Call {
	return Call{Operation: &operation.Operation{Kind: provider.Charge, Reference: a.Summary.Reference, Phase: operation.Closed}, Attempt: a}
}

// FullLookup stands for the payment in a lookup of its refunds and disputes too.
func (a *Attempt) FullLookup() Call {
	call := a.Lookup()
	if a.Summary.ProviderID != "" {
		call.Kind = provider.Adopt
	}
	return call
}

// Unfinished returns the target's operation that has no outcome yet. If there is none, it returns
// a closed one that stands for the record.
func (o *Order) Unfinished(target Target) (Call, error) {
	if o.Payout != nil {
		return o.Payout.Call(), nil
	}
	if o.Attempt != nil && target.Refund == "" {
		return o.Attempt.Unfinished(), nil
	}
	if r := o.Refund(target.Refund); r != nil {
		return r.Unfinished(o.Attempt), nil
	}
	return Call{}, operator.ErrNotFound
}

// Unfinished is [Order.Unfinished] for the payment.
func (a *Attempt) Unfinished() Call {
	if op := a.unfinishedOperation(); op != nil {
		return Call{Operation: op, Attempt: a}
	}
	return a.Lookup()
}

// Unfinished is [Order.Unfinished] for the refund of this attempt.
func (r *Refund) Unfinished(a *Attempt) Call {
	op := cmp.Or(r.Operation, &operation.Operation{Kind: provider.Refund, Phase: operation.Closed})
	return Call{Operation: op, Attempt: a, Refund: r}
}

// Locate returns a call of an earlier decision as o has it, or false if o lacks it.
func (o *Order) Locate(earlier Call) (Call, bool) {
	if o.Payout != nil {
		return o.Payout.Call(), true
	}
	call := Call{Attempt: o.Attempt}
	if earlier.Refund != nil {
		call.Refund = o.Refund(earlier.Refund.Summary.ID)
		if call.Refund != nil {
			call.Operation = call.Refund.Operation
		}
	} else if o.Attempt != nil {
		call.Operation = o.Attempt.operation(earlier.Kind, earlier.Name)
	}
	return call, call.Operation != nil
}

// unfinishedOperation returns the first operation that needs sending, or else the first that only
// awaits its outcome.
func (a *Attempt) unfinishedOperation() *operation.Operation {
	needsSending := func(op *operation.Operation) bool {
		return op.Phase == operation.Open || op.Phase == operation.Queued && !a.mustWait(op)
	}
	isUnfinished := func(op *operation.Operation) bool { return op.Phase != operation.Closed }
	return cmp.Or(find(a.Operations, needsSending), find(a.Operations, isUnfinished))
}

func (a *Attempt) operation(kind provider.OperationKind, name string) *operation.Operation {
	return find(a.Operations, func(op *operation.Operation) bool { return op.Kind == kind && op.Name == name })
}

func (a *Attempt) hasOperation(matches func(*operation.Operation) bool) bool {
	return slices.ContainsFunc(a.Operations, matches)
}

// prepare fills in an operation's reference and request.
func (d *decision) prepare(call Call) error {
	if err := d.deriveReference(call); err != nil {
		return err
	}
	return d.rules.Account.Prepare(call.Operation, call.Describe())
}

func (d *decision) deriveReference(call Call) (err error) {
	account := d.rules.Account
	if account == nil {
		return d.rules.NoAccount
	}
	if call.Reference, err = account.Reference(call.Operation); err != nil {
		return err
	}
	if call.Kind == provider.Charge || !call.isOfPayment() {
		call.Summary().Reference = call.Reference
	}
	return nil
}

// begin starts a try of an operation that is prepared.
func (d *decision) begin(call Call) {
	call.Begin(d.now, d.rules.Account.Timeout)
	if call.Tries == 1 {
		call.Metadata().note(call.KeyName() + " sent")
	}
	// Only the first resend is noted, since an outage can bring hundreds.
	if call.Tries-call.NotRun == 2 {
		call.Metadata().note(call.KeyName() + " sent again under the same key")
	}
	d.Send = &call
}

// maxOperations bounds a payment's record.
const maxOperations = 100

// start adds an operation to the payment and begins it. It reports false if the adapter has
// nothing to send.
func (d *decision) start(op *operation.Operation) (bool, error) {
	a := d.Order.Attempt
	if len(a.Operations) >= maxOperations && op.Kind != provider.Cancel {
		return false, wrongStatus(a.Summary.Status, "it has had too many steps")
	}
	call := Call{Operation: op, Attempt: a}
	if err := d.prepare(call); err != nil || op.Request.URL == "" {
		return false, err
	}
	a.Operations = append(a.Operations, op)
	if a.mustWait(op) {
		a.note("capture reserved, and waiting for its turn")
	} else {
		d.begin(call)
	}
	return true, nil
}

// reject closes an operation that had no effect. A continue that was only turned away, and not
// declined, leaves the buyer to try again.
func (c Call) reject(failure *provider.Failure, declined bool) {
	c.Reject()
	switch {
	case c.Payout != nil:
		c.Payout.Outcome.refuse(failure)
	case c.Refund != nil:
		c.Refund.Outcome.refuse(failure)
	case c.Kind == provider.Capture:
		c.Attempt.capture(c.Name).Outcome.refuse(failure)
	case c.Kind == provider.Charge, c.Kind == provider.Continue && declined:
		c.Attempt.Facts.Failure = cmp.Or(c.Attempt.Facts.Failure, failure)
	}
}
