package order

import (
	"slices"
	"strings"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Reply is what came of sending a [Decision.Send].
type Reply struct {
	// Sent is the call as it was committed.
	Sent Call
	operation.Reply
}

// OwnUpdates returns the reply's updates. Those about the operation itself get its reference,
// which not every provider repeats.
func (in Reply) OwnUpdates() []provider.News {
	updates := slices.Clone(in.Updates)
	for i := range updates {
		if string(updates[i].Subject) == string(in.Sent.Kind) {
			updates[i].Reference = in.Sent.Reference
		}
	}
	return updates
}

func (in Reply) apply(d *decision) error {
	d.source = FromReply
	call := d.restore(in.Sent)
	record := call.Metadata()
	if in.Body != nil {
		record.Reply = string(in.Body[:min(len(in.Body), longestReply)])
	}
	if in.Resent && !call.IsResend() {
		record.note(call.KeyName() + " got no verdict at first, and was sent again under the same key")
	}
	a := call.Attempt
	// The order may have taken another attempt since, so no buyer may get this link.
	if in.Sent.Request.Inert && call.Rejected && !a.Facts.Exposed {
		record.note("a reply came after the link was given up, and is not used")
		return nil
	}
	// Where captures have no IDs, only the outcome of the call itself says which one the money is of.
	tookUnnamedCapture := call.Kind == provider.Capture && in.Outcome == provider.Succeeded && a.showsOnlyCapturedTotal()
	if tookUnnamedCapture {
		a.capture(call.Name).Outcome.apply(&provider.News{State: provider.StateSucceeded}, call.Operation)
	}
	d.applyUpdates(in.OwnUpdates())
	if tookUnnamedCapture && len(in.Updates) > 0 {
		a.trimRepeatedCapture()
	}
	// A cancel that has been replaced has another origin, and tries of its own.
	if call.Origin != in.Sent.Origin {
		return nil
	}

	name := call.KeyName()
	switch call.Record(&in.Reply, d.now) {
	case operation.Refused:
		failure := in.Failure()
		call.reject(failure, in.Declined())
		record.note(name + " " + string(in.Outcome) + ": " + failure.Code)
	case operation.Postponed:
		if call.NotRun == 1 {
			record.note(name + " did not run, and will be tried again: " + in.Failure().Code)
		}
	case operation.Processing:
		call.Attempt.capture(call.Name).Outcome.Pending = true
	case operation.NoVerdict:
		if !call.IsResend() {
			record.note(name + " has no verdict: " + in.WhyNoVerdict())
		}
	case operation.Unchanged:
		return nil
	}
	return nil
}

// restore returns a call that was sent as the order now has it. If the store has lost the commit
// that began it, as a failover can, it puts that back first, because the call has been made.
func (d *decision) restore(sent Call) Call {
	order := &d.Order
	call, found := order.Locate(sent)
	// A lost resend cannot change the provider's verdict on an earlier try.
	hasVerdict := found && call.Phase == operation.Closed && !call.Rejected && call.MayHaveRun()
	if hasVerdict || found && (call.Tries >= sent.Tries || call.Origin != sent.Origin) {
		return call
	}

	switch {
	case found:
		*call.Operation = *sent.Operation
	case sent.Payout != nil:
		order.Payout = sent.Payout.clone()
	case order.Attempt == nil:
		order.Attempt = sent.Attempt.clone()
		d.emitLostEvents()
		if len(order.Record.Holders) == 0 && sent.Attempt.Summary.OrderTotal != 0 {
			order.Record.Total = sent.Attempt.money(sent.Attempt.Summary.OrderTotal)
		}
		if sent.Refund != nil {
			order.Refunds = append(order.Refunds, sent.Refund.clone())
		}
	case sent.Refund != nil:
		refund := sent.Refund.clone()
		order.Refunds = append(order.Refunds, refund)
		order.Attempt.countRefund(refund, 1)
	default:
		order.Attempt.Operations = append(order.Attempt.Operations, shallowCopy(sent.Operation))
		if sent.Kind == provider.Capture {
			order.Attempt.Captures = append(order.Attempt.Captures, shallowCopy(sent.Attempt.capture(sent.Name)))
		}
		order.Attempt.Facts.CancelWanted = order.Attempt.Facts.CancelWanted || sent.Kind == provider.Cancel
	}
	call, _ = order.Locate(sent)
	call.Metadata().note("the store had lost this " + sent.KeyName() + ", so it was stored again")
	return call
}

// emitLostEvents has a payment that the store had lost tell of its money again, under the same IDs.
// Its events were lost with it, perhaps before they were delivered.
func (d *decision) emitLostEvents() {
	a := d.Order.Attempt
	switch {
	case a.IsAdopted():
		d.emit(&a.Metadata, Event{Type: event.PaymentAdopted, Record: a.Summary.ID})
	case !slices.Contains(a.Emitted, "duplicate"):
		a.Emitted = slices.DeleteFunc(a.Emitted, func(name string) bool {
			return name == string(a.Summary.Status) || strings.HasPrefix(name, "succeeded capture ")
		})
	}
}
