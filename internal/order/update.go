package order

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Updates is what a webhook or a settlement report says of a payment.
type Updates struct {
	Source  Source
	Updates []provider.News
}

func (in Updates) apply(d *decision) error {
	if err := d.checkExists(); err != nil {
		return err
	}
	d.source = in.Source
	d.applyUpdates(in.Updates)
	return nil
}

// IsForeign reports whether an update cannot be about a call's payment or payout, whatever it names: it
// is a test event and the money is real, or it comes from another connected account.
func (r *Rules) IsForeign(update *provider.News, call Call) bool {
	mode := *call.mode()
	if r.Account != nil {
		mode = cmp.Or(mode, r.Account.Mode)
	}
	ofOtherAccount := update.ConnectedAccount != "" && update.ConnectedAccount != call.Summary().ConnectedAccount
	return update.Mode == provider.Test && mode == provider.Live || ofOtherAccount
}

func (c Call) mode() *provider.Mode {
	if c.Payout != nil {
		return &c.Payout.Mode
	}
	return &c.Attempt.Mode
}

// applyUpdates adds a provider's updates to the facts, whatever brought them.
func (d *decision) applyUpdates(updates []provider.News) {
	a := d.Order.Attempt
	owner := Call{Attempt: a, Payout: d.Order.Payout}
	for i := range updates {
		update := &updates[i]
		// A reply shows the mode more surely than the account's settings do.
		if d.source == FromReply && update.Mode != "" {
			*owner.mode() = update.Mode
		}
		isOfPayout := update.Subject == provider.OfPayout
		if isOfPayout != (owner.Payout != nil) || d.rules.IsForeign(update, owner) {
			continue
		}
		if isOfPayout {
			d.applyPayoutUpdate(update)
			continue
		}
		// Giving a duplicate charge back takes nothing from the payment.
		undoesDuplicate := update.Subject != provider.OfPayment && slices.Contains(a.Facts.Duplicates, update.PaymentID)
		if !undoesDuplicate && d.applyUpdate(update) {
			a.note(describe(update))
		}
		if undoesDuplicate && a.once(update.ID+" "+describe(update)) {
			a.note(describe(update) + ", on the further charge " + update.PaymentID)
		}
	}
}

// applyUpdate reports whether the payment's own facts have changed.
func (d *decision) applyUpdate(update *provider.News) (changed bool) {
	a := d.Order.Attempt
	if d.source != FromOperator {
		d.confirmOrDropID(update)
	}
	if a.isDuplicateCharge(update) {
		a.noteDuplicateCharge(update)
		return false
	}
	for name, handle := range update.Handles {
		put(&a.Handles, name, handle)
	}
	if update.Subject == provider.OfPayment {
		d.learnProviderID(update)
	}
	for _, id := range update.Aliases {
		a.addAlias(id)
	}

	switch update.Subject { //nolint:exhaustive // A payout's updates never come here.
	case provider.OfPayment:
		return d.applyPaymentUpdate(update)
	case provider.OfCapture:
		return a.applyCaptureUpdate(update)
	case provider.OfCancel:
		return a.applyCancelUpdate(update)
	case provider.OfDispute:
		return d.applyDisputeUpdate(update)
	case provider.OfRefund:
		d.applyRefundUpdate(update)
	}
	return false
}

func describe(update *provider.News) string {
	text := string(update.Subject) + " " + string(update.State)
	if update.Subject == provider.OfDispute {
		text = "dispute " + string(disputeStatuses[update.State])
	}
	if update.Money.Amount != 0 {
		text += ", " + update.Money.String()
	}
	if update.Failure != nil {
		text += ": " + update.Failure.Code
	}
	return text
}

func failureOf(update *provider.News) *provider.Failure {
	return cmp.Or(update.Failure, &provider.Failure{Code: "failed"})
}

func showsMoney(update *provider.News) bool {
	return update.State == provider.StateAuthorized || update.State == provider.StateSucceeded
}

// isDuplicateCharge reports whether an update is about another charge under the same reference, as
// a hosted page makes for each try, when this payment has the money already.
func (a *Attempt) isDuplicateCharge(update *provider.News) bool {
	own := a.Summary.ProviderID
	isOther := update.PaymentID != "" && own != "" && update.PaymentID != own
	return update.Subject == provider.OfPayment && isOther && (a.paid() || a.Facts.Authorized > 0)
}

func (a *Attempt) noteDuplicateCharge(update *provider.News) {
	if showsMoney(update) && !slices.Contains(a.Facts.Duplicates, update.PaymentID) {
		a.Facts.Duplicates = append(a.Facts.Duplicates, update.PaymentID)
		a.Unclaimed = with(a.Unclaimed, update.PaymentID) // The claim lets an operator find it by this ID.
		a.note("paid again under the same reference, as " + update.PaymentID)
	}
}

func (d *decision) applyPaymentUpdate(update *provider.News) (changed bool) {
	a := d.Order.Attempt
	facts := &a.Facts
	before := *facts
	if d.source != FromOperator {
		a.overruleOperator(update)
	}
	if update.State == provider.StateFailed {
		a.offerSecondTry(update.Action)
	}
	d.followBuyersTries(update)
	a.followActionExpiry(update)
	switch update.State {
	case provider.StateRequiresAction:
		// Only the reply to a continue can ask for another step, or a voucher that the buyer has chosen.
		if facts.Action == nil || d.source == FromReply || update.Offline && !a.Terms.Hosted {
			facts.Pending = facts.Pending && facts.Action == nil
			facts.Action = cmp.Or(update.Action, facts.Action)
		}
	case provider.StateApproved:
		d.approve()
	case provider.StatePending:
		facts.Pending = true
	case provider.StateAuthorized:
		a.authorize(update.Money)
		facts.MultipleCaptures = facts.MultipleCaptures || update.MultipleCaptures
		facts.Received = max(facts.Received, update.Captured)
	case provider.StateSucceeded:
		// A row from before a capture failed does not show that the provider has made it good.
		if failed := a.captureAwaitingRepair(); d.source != FromReport || failed == nil || update.At.After(failed.Outcome.FailedAt) {
			d.receive(update)
		}
	case provider.StateFailed:
		facts.Failure = cmp.Or(facts.Failure, failureOf(update))
	case provider.StateCanceled:
		// A hosted page can outlive one of its tries.
		isOfOneTry := a.Terms.Hosted && update.PaymentID != "" && !a.HasProviderID(update.PaymentID)
		facts.Canceled = facts.Canceled || !isOfOneTry
	case provider.StateReversed:
		facts.Reversed = facts.Reversed || d.source != FromReport
		facts.ReversedInReport = !facts.Reversed
	}
	a.attributeCaptured()
	a.closeOperations(update)
	return !reflect.DeepEqual(before, *facts)
}

func (a *Attempt) authorize(money provider.Money) {
	// An automatic capture is still to be reported, so the resolver must go on looking.
	if !a.Terms.Manual && !a.Traits.AuthorizationCaptures && !a.IsAdopted() {
		a.Facts.Pending = true
		return
	}
	a.Facts.Authorized = max(a.Facts.Authorized, cmp.Or(money.Amount, a.Summary.Amount))
	a.checkAmount(money, true)
}

func (d *decision) receive(update *provider.News) {
	a, money := d.Order.Attempt, update.Money
	// A report gives all that was captured, so there a part is a mismatch too. Anyone can have
	// edited it, so it never raises what may be refunded.
	known := a.captured()
	if d.source == FromReport && a.Terms.MultipleCaptures && money.Amount <= known {
		// A report may have only some of several captures.
		return
	}
	if d.source == FromReport && known > 0 && cmp.Or(money.Amount, known) != known {
		a.Facts.Mismatched = true
		return
	}
	if d.source != FromReport {
		a.Facts.PaidInReport = time.Time{}
	} else if !a.Facts.Paid || !a.Facts.PaidInReport.IsZero() {
		a.Facts.PaidInReport = later(a.Facts.PaidInReport, update.At)
	}
	a.Facts.Paid = true
	if a.checkAmount(money, !a.Terms.Manual) {
		a.Facts.Received = max(a.Facts.Received, cmp.Or(money.Amount, a.expectedCapture()))
	}
}

// closeOperations ends the operations on which an update of the payment is a verdict.
func (a *Attempt) closeOperations(update *provider.News) {
	state := update.State
	beforeContinue := state == provider.StateRequiresAction || state == provider.StateApproved
	isFinal := state == provider.StateSucceeded || state == provider.StateCanceled || state == provider.StateReversed
	for _, op := range a.Operations {
		isVerdict := isFinal || op.Kind == provider.Charge || op.Kind == provider.Continue && !beforeContinue
		if op.Phase == operation.Closed || !isVerdict {
			continue
		}
		if op.Kind == provider.Capture {
			a.closeCapture(op, update)
		} else {
			op.Phase = operation.Closed
		}
	}
}
