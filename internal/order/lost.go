package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// A restore can lose the record of a call that has moved money. A repeat of that call derives the same
// reference, so it takes what the provider has said under that reference as its own, and is not sent.

const (
	referenceLength = 32
	// maxLostUpdates bounds a [Lost].
	maxLostUpdates = 20
)

// Lost is what a provider has said under a reference that no record has. It is stored as JSON.
type Lost struct {
	Format  int          `json:"format"`
	Updates []LostUpdate `json:"updates"`
}

// LostUpdate is an update with what brought it.
type LostUpdate struct {
	// Provider is the name of the account.
	Provider string        `json:"provider"`
	Source   Source        `json:"source"`
	News     provider.News `json:"news"`
}

// ReferenceIn returns the reference of the payment, the refund or the payout that an update is about,
// or "" if it has none that idem could have derived.
func ReferenceIn(update *provider.News) string {
	reference := update.Reference
	if update.Subject != provider.OfRefund && update.Subject != provider.OfPayout {
		reference = update.PaymentReference
	}
	if len(reference) != referenceLength {
		return ""
	}
	return strings.ToLower(reference)
}

// Add reports whether an update has added anything. A failure counts only once money may have moved.
func (l *Lost) Add(added LostUpdate) bool {
	update := &added.News
	isKnown := slices.ContainsFunc(l.Updates, func(u LostUpdate) bool {
		n := &u.News
		return u.Provider == added.Provider && u.Source == added.Source && n.Subject == update.Subject && n.State == update.State &&
			n.ID == update.ID && n.PaymentID == update.PaymentID && n.Money == update.Money
	})
	mayMoveMoney := showsMoney(update) || update.State == provider.StatePending || update.State == provider.StateReversed
	// A cancel must not free the order, since a capture before it may have come with no reference.
	isUnused := update.Subject == provider.OfCancel || update.State == provider.StateCanceled || update.Subject == provider.OfDispute
	if isKnown || isUnused || len(l.Updates) >= maxLostUpdates || len(l.Updates) == 0 && !mayMoveMoney {
		return false
	}
	update.Action = nil
	l.Format = Format
	l.Updates = append(l.Updates, added)
	return true
}

// NewOperation returns the operation of the call that creates a target. For a refund, give its case.
func (r *Rules) NewOperation(target Target, refundCase string) *operation.Operation {
	d := &decision{Decision: Decision{Order: Order{ID: target.ID}}, rules: r}
	switch {
	case target.Payout:
		return d.newPayoutOperation()
	case target.Refund != "":
		return d.newRefundOperation(refundCase)
	default:
		return d.newChargeOperation()
	}
}

// lostUpdates returns those of the order's lost updates that can be about a new call.
func (d *decision) lostUpdates(call Call) []LostUpdate {
	return slices.DeleteFunc(slices.Clone(d.Order.Lost.Updates), func(u LostUpdate) bool {
		return u.Provider != call.Summary().Provider || d.rules.IsForeign(&u.News, call)
	})
}

// takeOver gives a call that has its reference the outcome that the provider has told of, in place of a send.
func (d *decision) takeOver(call Call, updates []LostUpdate) error {
	money := call.Summary().Money
	call.Tries = 1
	call.First = d.now
	call.Phase = operation.Accepted
	if call.isOfPayment() {
		call.Phase = operation.Closed
	}
	call.Metadata().note(call.KeyName() + " not sent: the provider has one under its reference already")
	for _, u := range updates {
		moved := u.News.Money
		mayBePart := u.News.State == provider.StateReversed || call.isOfPayment() && call.Attempt.Terms.Manual
		isItsRefund := call.isOfPayment() && u.News.Subject == provider.OfRefund
		if !isItsRefund && moved.Amount != 0 && moved != money && (!mayBePart || moved.Currency != money.Currency || moved.Amount > money.Amount) {
			return errMovedAlready(moved)
		}
		if !u.News.At.IsZero() {
			call.First = earlier(call.First, u.News.At)
		}
		if !call.isOfPayment() {
			u.News.Reference = call.Reference
		}
		d.source = u.Source
		d.applyUpdates([]provider.News{u.News})
	}
	d.source = FromRequest
	return nil
}

func errMovedAlready(money provider.Money) error {
	return fmt.Errorf("%w: the provider has moved %s under its reference; a new request needs a new attempt or case", ErrMismatch, money)
}

// takeOverCharge is takeOver for a new attempt. A lookup then brings whatever else has happened to it.
func (d *decision) takeOverCharge(op *operation.Operation, updates []LostUpdate) error {
	a := d.Order.Attempt
	call := Call{Operation: op, Attempt: a}
	if err := cmp.Or(d.deriveReference(call), d.checkRoomForNew()); err != nil {
		return err
	}
	a.Operations = append(a.Operations, op)
	hasLookups := d.rules.Account.Lookups
	isPaid := slices.ContainsFunc(updates, func(u LostUpdate) bool { return u.News.State == provider.StateSucceeded })
	// A capture's webhook may lack the payment's reference, and nothing else would tell of it.
	if a.Terms.Manual && !hasLookups && !isPaid {
		return fmt.Errorf("%w: the provider has the payment %s under its reference, which may have been captured; reconcile, or adopt it",
			ErrWrongStatus, updates[0].News.PaymentID)
	}
	for i := range updates {
		// A row shows neither all that was captured, nor whether more may be.
		if u := &updates[i]; u.Source == FromReport && (a.Terms.MultipleCaptures || a.Terms.Manual && hasLookups) {
			u.News.State = provider.StatePending
		}
	}
	if hasLookups {
		d.requestAudit()
	}
	return d.takeOver(call, updates)
}

// takeOverRefund is takeOver for a new refund. The money has gone, so the cap does not apply.
func (d *decision) takeOverRefund(call Call, updates []LostUpdate) error {
	for _, u := range updates {
		external := d.Order.refundNamedBy(&provider.News{ID: u.News.ID})
		call.Refund.CaptureID = cmp.Or(call.Refund.CaptureID, call.Attempt.captureOfRefund(&u.News))
		if external != nil && external.Summary.Money != call.Summary().Money {
			return errMovedAlready(external.Summary.Money)
		}
	}
	if err := d.deriveReference(call); err != nil {
		return err
	}
	delete(call.Attempt.ExternalRefunds, strings.ToLower(call.Reference))
	return d.takeOver(call, updates)
}

// noteExternalReference lets a refund that derives an update's reference find the record that has it.
func (a *Attempt) noteExternalReference(external *Refund, update *provider.News) {
	reference := ReferenceIn(update)
	isBest := a.ExternalRefunds[reference] == "" || update.State == provider.StateSucceeded
	if reference != "" && isBest && !strings.EqualFold(reference, a.Summary.Reference) {
		put(&a.ExternalRefunds, reference, external.Summary.ProviderID)
	}
}

// NameExternalRefund makes [Order.Lost] name the refund that was recorded as made elsewhere under a
// reference, if there is one. That record knows more than any remembered update.
func (o *Order) NameExternalRefund(reference string) {
	if id := o.Attempt.ExternalRefunds[strings.ToLower(reference)]; id != "" {
		o.Lost.Updates = []LostUpdate{{o.Attempt.Summary.Provider, FromRequest, provider.News{Subject: provider.OfRefund, ID: id}}}
	}
}
