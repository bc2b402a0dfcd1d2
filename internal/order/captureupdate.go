package order

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

func (a *Attempt) applyCaptureUpdate(update *provider.News) (changed bool) {
	a.mergeRepeatedCapture(update)
	capture := a.captureFor(update)
	capture.ProviderID = cmp.Or(capture.ProviderID, update.ID)
	a.addAlias(update.ID)
	if update.State == provider.StateSucceeded && !a.checkAmount(update.Money, false) {
		// Money was taken, but none of it in the payment's currency.
		a.Facts.Paid = true
		capture.Amount = 0
	}
	changed = capture.Outcome.apply(update, a.operation(provider.Capture, capture.ID))
	if !update.Provisional || a.Terms.MultipleCaptures {
		return changed
	}
	// A report's row does not outlast a failure that follows it.
	if row := a.Facts.PaidInReport; !row.IsZero() && !row.After(update.At) && capture.Outcome.awaitsRepair() {
		a.Facts.Paid = false
		a.Facts.Received = 0
		a.Facts.PaidInReport = time.Time{}
	}
	// A new try under a new ID may have repaired any earlier one, which now fails with it.
	for _, earlier := range a.Captures {
		if earlier != capture && earlier.Amount == capture.Amount && earlier.Outcome.hasFailedProvisionally() {
			changed = earlier.Outcome.apply(update, nil) || changed
		}
	}
	return changed
}

// mergeRepeatedCapture counts a capture once that has two entries. After a restore, one of idem's own
// is first recorded as made elsewhere, and is then asked for again, and replayed by the provider.
func (a *Attempt) mergeRepeatedCapture(update *provider.News) {
	external := find(a.Captures, func(c *Capture) bool { return c.ID == "" && update.ID != "" && c.ProviderID == update.ID })
	op := find(a.Operations, func(op *operation.Operation) bool {
		return op.Kind == provider.Capture && op.Reference == update.Reference
	})
	if external == nil || op == nil {
		return
	}
	if own := a.capture(op.Name); own.ProviderID == "" {
		own.Outcome = external.Outcome
		a.Captures = without(a.Captures, external)
	}
}

// trimRepeatedCapture is mergeRepeatedCapture for a provider whose captures have no IDs. If its reply
// has not raised the total, the capture was among those that seemed to be made elsewhere.
func (a *Attempt) trimRepeatedCapture() {
	for _, c := range a.Captures {
		if excess := -a.unattributed(); excess > 0 && c.ID == "" {
			c.Amount -= min(excess, c.Amount)
		}
	}
	a.Captures = slices.DeleteFunc(a.Captures, func(c *Capture) bool { return c.Amount == 0 })
}

// captureFor returns the capture that an update is about, and adds one if it was made elsewhere.
func (a *Attempt) captureFor(update *provider.News) *Capture {
	isNamed := func(c *Capture) bool {
		op := a.operation(provider.Capture, c.ID)
		return update.ID != "" && c.ProviderID == update.ID || op != nil && op.Reference == update.Reference
	}
	// One of this amount is the one that idem has sent, or the provider's new try of one that had
	// failed. Among several captures, one that has another reference is not idem's.
	isExpected := func(c *Capture) bool {
		op := a.operation(provider.Capture, c.ID)
		wasSent := op == nil || op.Phase != operation.Queued && (!a.Terms.MultipleCaptures || update.Reference == "")
		unanswered := wasSent && c.ProviderID == "" && !c.Outcome.Refused && !c.Outcome.Failed
		return c.Amount == update.Money.Amount && (unanswered || c.Outcome.hasFailedProvisionally())
	}
	if known := cmp.Or(find(a.Captures, isNamed), find(a.Captures, isExpected)); known != nil {
		return known
	}
	external := &Capture{Amount: cmp.Or(update.Money.Amount, a.Summary.Amount), Partial: a.Terms.MultipleCaptures}
	if update.ID == "" {
		external.Total = a.captured() + external.Amount
	}
	a.Captures = append(a.Captures, external)
	return external
}

// attributeCaptured shares out a total that has grown, at a provider which reports several captures
// only by their sum. The growth is the capture under way if it has that amount, and was otherwise
// made elsewhere. While a capture of another amount is under way, that cannot be told yet.
func (a *Attempt) attributeCaptured() {
	growth := a.unattributed()
	if !a.showsOnlyCapturedTotal() || growth <= 0 {
		return
	}
	markedFailed := find(a.Captures, func(c *Capture) bool { return c.Amount == growth && a.failedOnOperatorsWord(c) })
	sent := find(a.Operations, func(op *operation.Operation) bool {
		return op.Kind == provider.Capture && (op.Phase == operation.Open || op.Phase == operation.Accepted)
	})
	switch {
	case sent == nil && markedFailed != nil:
		markedFailed.Outcome.Succeeded = true
	case sent == nil:
		a.Captures = append(a.Captures, &Capture{Amount: growth, Total: a.Facts.Received, Partial: true, Outcome: Outcome{Succeeded: true}})
	case a.capture(sent.Name).Amount == growth:
		a.capture(sent.Name).Outcome.Succeeded = true
		sent.Phase = operation.Closed
	}
}

func (a *Attempt) showsOnlyCapturedTotal() bool {
	return a.Terms.MultipleCaptures && !a.Traits.CapturesHaveIDs
}

// unattributed is the part of the provider's total that no capture accounts for.
func (a *Attempt) unattributed() int64 {
	rest := a.Facts.Received
	for _, c := range a.Captures {
		if c.Outcome.movedMoney() {
			rest -= c.Amount
		}
	}
	return rest
}

// failedOnOperatorsWord reports whether a capture may have run, and only an operator says that it did not.
func (a *Attempt) failedOnOperatorsWord(c *Capture) bool {
	op := a.operation(provider.Capture, c.ID)
	mayHaveRun := op != nil && op.MayHaveRun()
	return mayHaveRun && c.Outcome.Refused && !c.Outcome.Succeeded && c.Outcome.Failure != nil && c.Outcome.Failure.Code == operatorFailure
}

// closeCapture decides a capture that is unfinished when its payment can take no more money.
func (a *Attempt) closeCapture(op *operation.Operation, update *provider.News) {
	// Such a provider tells how each capture ended, perhaps after it has told of the payment.
	if a.Terms.MultipleCaptures && a.Traits.CapturesHaveIDs && op.Phase != operation.Queued {
		return
	}
	capture := a.capture(op.Name)
	isThisCapture := !a.Terms.MultipleCaptures && cmp.Or(update.Money.Amount, capture.Amount) == capture.Amount
	op.Phase = operation.Closed
	if update.State == provider.StateSucceeded && isThisCapture {
		capture.Outcome.Succeeded = true
		return
	}
	capture.Outcome.refuse(&provider.Failure{Code: "payment_" + string(update.State), Message: "The payment was captured or cancelled elsewhere."})
}

// emitCaptureEvents tells of each capture that has failed and, where there can be several, of each
// that has succeeded.
func (d *decision) emitCaptureEvents() {
	a := d.Order.Attempt
	for i, c := range a.Captures {
		subject := "capture " + cmp.Or(c.ID, c.ProviderID, "to "+strconv.FormatInt(c.Total, 10))
		about := Event{Record: a.Summary.ID, Subject: subject, Capture: new(i)}
		if a.Terms.MultipleCaptures && c.Status == Succeeded && !a.Facts.Mismatched && a.once("succeeded "+subject) {
			captured := about
			captured.Type = event.PaymentCaptured
			// A restore can lose the application's name for a capture, but not the provider's.
			if a.Traits.CapturesHaveIDs && c.ProviderID != "" {
				captured.Subject = "capture " + c.ProviderID
			}
			d.emit(&a.Metadata, captured)
		}
		// The refusal of a capture that was asked for elsewhere changes nothing here.
		failed := c.Status == Failed && c.ID != "" || c.Outcome.FailedProvisionally
		if failed && a.once(subject) {
			about.Type = event.PaymentCaptureFailed
			d.emit(&a.Metadata, about)
			if c.Outcome.movedMoney() {
				a.flag(ReasonContradicted)
			}
		}
		// After its failure, the application may have captured the same parcel again.
		isAgainstVerdict := c.Outcome.Refused && c.Outcome.movedMoney() && slices.Contains(a.Emitted, subject)
		if a.Terms.MultipleCaptures && isAgainstVerdict && a.once("contradicted "+subject) {
			a.flag(ReasonContradicted)
		}
	}
}

// captureToRefund returns the provider's ID of the first capture that has room for a refund, at a
// provider whose refunds must each fit one capture.
func (a *Attempt) captureToRefund(amount int64) (string, error) {
	if !a.Terms.MultipleCaptures || !a.Traits.RefundsByCapture {
		return "", nil
	}
	var largest int64
	for _, c := range a.Captures {
		if !c.Outcome.movedMoney() || c.ProviderID == "" {
			continue
		}
		room := c.Amount - a.RefundedByCapture[c.ProviderID] - a.disputedOf(c)
		if room >= amount {
			return c.ProviderID, nil
		}
		largest = max(largest, room)
	}
	return "", overCap("this provider's refunds must each fit one capture, and the largest has " + a.money(largest).String() + " left")
}

// disputedOf is what open and lost disputes have taken of one capture.
func (a *Attempt) disputedOf(c *Capture) (sum int64) {
	for _, dispute := range a.Facts.Disputes {
		if dispute.CaptureID == c.ProviderID && dispute.Status != DisputeWon {
			sum += dispute.Amount
		}
	}
	return sum
}
