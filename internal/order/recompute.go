package order

import (
	"cmp"
	"slices"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/provider"
)

// recompute works out all that follows from the facts: statuses, amounts, who holds the order,
// events, what needs attention, and the resolver's next round.
func (d *decision) recompute() {
	a := d.Order.Attempt
	// The payment's amounts depend on its refunds' statuses, but its events come before theirs.
	refundsWere := make([]Status, len(d.Order.Refunds))
	for i, r := range d.Order.Refunds {
		refundsWere[i] = r.Summary.Status
		d.recomputeRefundStatus(r)
	}
	d.recomputePayment()
	for i, r := range d.Order.Refunds {
		d.finishRefund(r, refundsWere[i])
	}
	for _, op := range a.Operations {
		op.Compact()
	}
}

func (d *decision) recomputeRefundStatus(r *Refund) {
	a, summary := d.Order.Attempt, &r.Summary
	a.countRefund(r, -1)
	summary.Status = r.Outcome.status(r.Operation, d.now)
	summary.Failure = r.Outcome.FailureAt(summary.Status)
	a.countRefund(r, 1)

	delete(a.Facts.Unplaced, summary.ProviderID)
	a.TrackIdentity(r)
	if a.leavesLine(r) {
		a.RefundLine = without(a.RefundLine, r.StoreID)
	}
}

func (d *decision) finishRefund(r *Refund, was Status) {
	if r.Superseded {
		r.Due = time.Time{}
		return
	}
	isContradicted := was == Failed || was == Succeeded && !r.Outcome.awaitsRepair()
	d.finishSingle(r.Unfinished(d.Order.Attempt), was, isContradicted, &r.Outcome)
	r.schedule(r.nextRound(d.Order.Attempt, d.now))
	if r.Operation != nil {
		r.Operation.Compact()
	}
}

// finishSingle follows the new status of a refund or a payout. isContradicted says that a change of
// status would go against an earlier verdict.
func (d *decision) finishSingle(call Call, was Status, isContradicted bool, outcome *Outcome) {
	record, summary := call.Metadata(), call.Summary()
	status := summary.Status
	if status != was && isContradicted {
		record.flag(ReasonContradicted)
	}
	change := statusEvent(summary)
	if status == Failed && was != Failed {
		d.emitAgain(record, change, string(status))
	} else if status != InProgress && record.once(string(status)) {
		d.emit(record, change)
	}
	d.restartRoundsIf(status != was, record)
	d.finish(record, summary, status != was, call.openReasonOfSingle(outcome, d.now))
}

func (d *decision) recomputePayment() {
	a := d.Order.Attempt
	summary := &a.Summary
	before := *summary
	a.attributeCaptured()
	disputes := a.Disputes()
	summary.Status = a.status(d.now)
	summary.Captured = a.captured()
	summary.Disputed = disputed(disputes)
	summary.Refundable = a.refundable()
	summary.Failure = nil
	for _, c := range a.Captures {
		c.Status = c.Outcome.status(a.operation(provider.Capture, c.ID), d.now)
	}
	summary.Capturable = 0

	switch status := summary.Status; {
	case status == RequiresAction:
		a.Facts.Exposed = true
		summary.Failure = a.Facts.Failure
	case status == Authorized:
		summary.Capturable = a.capturable()
	case status == Failed:
		summary.Failure = a.Facts.Failure
	case status == Pending && a.Facts.Failure != nil && a.captureAwaitingRepair() == nil:
		// It was declined, and the buyer still holds its link.
		a.Facts.CancelWanted = true
	case status == Succeeded && a.Facts.MayHaveMissed:
		a.Facts.MayHaveMissed = false
		d.requestAudit()
	}

	d.emitCaptureEvents()
	d.emitStatusEvent(before.Status)
	d.emitOtherPaymentEvents()
	d.emitDisputeEvents(disputes)
	d.updateOrderRecord()
	d.emitOrderPaid()
	if before.Status.FreesOrder() && !summary.Status.FreesOrder() {
		d.wakeOtherCheckouts()
	}

	statusChanged := summary.Status != before.Status
	d.restartRoundsIf(statusChanged, &a.Metadata)
	changed := statusChanged || summary.Captured != before.Captured || summary.Refundable != before.Refundable
	d.finish(&a.Metadata, &summary.Summary, changed, a.openReason(d.now))
	a.schedule(a.nextRound(d.now))
}

// emitStatusEvent tells of a success only once whatever happens, since that event ships the goods.
func (d *decision) emitStatusEvent(was Status) {
	a := d.Order.Attempt
	status := a.Summary.Status
	change := statusEvent(&a.Summary.Summary)
	if status.FreesOrder() && !was.FreesOrder() {
		d.emitAgain(&a.Metadata, change, string(status))
		return
	}

	isFirst := status != InProgress && a.once(string(status))
	isDuplicate := status == Succeeded && was != Succeeded && d.isPaidTwice()
	if isDuplicate {
		change.Type = event.PaymentDuplicate
		d.emitAgain(&a.Metadata, change, "duplicate")
		a.flag(ReasonDuplicate)
		return
	}
	if was.FreesOrder() && !status.FreesOrder() {
		a.flag(ReasonContradicted)
	}
	// payment.mismatched takes the place of the event that would make the application ship.
	if isFirst && (!a.Facts.Mismatched || status != Succeeded && status != Authorized) {
		d.emit(&a.Metadata, change)
	}
}

// emitOtherPaymentEvents tells of the changes that the payment's status does not show.
func (d *decision) emitOtherPaymentEvents() {
	a := d.Order.Attempt
	emit := func(eventType, subject string) {
		d.emit(&a.Metadata, Event{Type: eventType, Record: a.Summary.ID, Subject: subject})
	}
	if a.Facts.Mismatched && a.once("mismatched") {
		emit(event.PaymentMismatched, "")
		a.flagOnce(ReasonMismatched)
	}
	for _, id := range a.Facts.Duplicates {
		if a.once("twin " + id) {
			emit(event.PaymentDuplicate, "charge "+id)
			a.flag(ReasonDuplicate)
		}
	}
}

// wakeOtherCheckouts follows a late update that has given the payment its order back. The resolver
// then cancels the checkouts that no longer have room, before a buyer pays one.
func (d *decision) wakeOtherCheckouts() {
	for _, other := range d.Order.Others {
		if other.Summary.Status == RequiresAction {
			other.Due = d.now
		}
	}
}

// RelatedAttempts returns the other attempts that a decision may need: those that hold an order
// which a late update could give back to this one.
func (o *Order) RelatedAttempts() (ids []ID) {
	if o.Attempt == nil || !o.Attempt.Summary.Status.FreesOrder() {
		return nil
	}
	for _, holder := range o.Record.Holders {
		ids = append(ids, ID{o.ID.Merchant, o.ID.Order, holder})
	}
	return ids
}

func (d *decision) restartRoundsIf(statusChanged bool, record *Metadata) {
	if !statusChanged {
		return
	}
	record.Rounds = 0
	record.Since = d.now
	if len(record.notes) == 0 {
		record.note("the deadline of its last send passed")
	}
}

// finish sets a record's attention, version and history.
func (d *decision) finish(record *Metadata, summary *Summary, changed bool, open Reason) {
	reasons := record.activeFlags(summary.Status)
	if open != "" {
		reasons = with(reasons, open)
	}
	if changed || len(record.notes) > 0 || !slices.Equal(reasons, summary.Reasons) {
		summary.Version++
		summary.UpdatedAt = d.now
	}
	summary.Reasons = reasons
	summary.Attention = cmp.Or(reasons...)
	record.writeHistory(Entry{At: d.now, Source: d.source, Status: summary.Status, By: d.by})
}
