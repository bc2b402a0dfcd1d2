package payment

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// stuckAfter is how long something may be pending before an operator is told.
const stuckAfter = 7 * 24 * time.Hour

// settle works out all that follows from the facts: statuses, sums, who holds the order,
// what needs attention, the resolver's next round, and an event for each change.
func (c *change) settle(ctx context.Context) error {
	a := c.attempt
	var news []notice
	// Passing a turn on loads one more refund, so the list may grow.
	for i := 0; i < len(c.refunds); i++ {
		news = append(news, c.settleRefund(c.refunds[i])...)
		if err := c.passTurn(ctx, c.refunds[i]); err != nil {
			return err
		}
	}
	wasFree := a.View.Status.FreesOrder()
	for _, n := range append(c.settlePayment(), news...) {
		if err := c.queueEvent(n); err != nil {
			return err
		}
	}
	for _, s := range a.Sends {
		s.forget()
	}
	if wasFree && !a.View.Status.FreesOrder() {
		return c.wakeRivals(ctx)
	}
	return nil
}

// wakeRivals has the order's other checkouts cancelled now, before a buyer pays one.
func (c *change) wakeRivals(ctx context.Context) error {
	for _, holder := range c.head.Holders {
		if holder == c.id.Attempt {
			continue
		}
		rival, err := get[attempt](ctx, c.s.db, store.Key{Kind: c.s.kinds.payment, ID: childPlace(c.key.ID, holder)})
		if err != nil {
			return err
		}
		if rival != nil && rival.View.Status == RequiresAction {
			rival.Due, c.rivals = c.now, append(c.rivals, rival)
		}
	}
	return nil
}

func (c *change) settlePayment() []notice {
	a, view := c.attempt, &c.attempt.View
	was, wasDisputed, status := view.Status, view.Disputed, a.status(c.now)
	refundable := a.refundable()
	changed := status != was || view.Captured != a.captured() || view.Refundable != refundable
	view.Status, view.Captured, view.Disputed, view.Refundable = status, a.captured(), a.disputed(), refundable

	view.Action, view.Failure, view.Captures = nil, nil, nil
	switch {
	case status == RequiresAction:
		view.Action, a.Facts.Exposed = a.Facts.Action, true
	case status == Failed:
		view.Failure = a.Facts.Failure
	case status == Pending && a.Facts.Failure != nil:
		a.Facts.Unwanted = true
	}

	paidElsewhere := slices.ContainsFunc(c.head.Paid, func(attempt string) bool { return attempt != view.Attempt })
	c.head.Holders = withMember(c.head.Holders, view.Attempt, !status.FreesOrder())
	c.head.Paid = withMember(c.head.Paid, view.Attempt, status == Succeeded)

	var names []string
	// A success is told once whatever happens, since that ships the goods.
	switch endsAgain := status.FreesOrder() && !was.FreesOrder(); {
	case status == InProgress || !a.once(string(status)) && !endsAgain:
	case status == Succeeded && paidElsewhere:
		names = append(names, "duplicate")
		a.flag(ReasonDuplicate)
	case a.Facts.Mismatched && (status == Succeeded || status == Authorized):
	default:
		names = append(names, string(status))
	}
	if was.FreesOrder() && !status.FreesOrder() && !slices.Contains(names, "duplicate") {
		a.raise(ReasonContradicted)
	}
	names = append(append(names, c.sideEvents()...), a.disputeEvents(wasDisputed)...)

	a.close(c, &view.Common, was, changed, a.needsOperator(c.now))
	a.plan(a.nextRound(c.now))
	return noticesOf("payment.", names, view, nil)
}

// sideEvents names the changes to a payment that its status does not show.
func (c *change) sideEvents() (names []string) {
	a := c.attempt
	if a.Facts.Mismatched && a.once("mismatched") {
		names = append(names, "mismatched")
		a.flag(ReasonMismatched)
	}
	for _, twin := range a.Facts.Twins {
		if a.once("twin " + twin) {
			names = append(names, "duplicate")
			a.raise(ReasonDuplicate)
		}
	}
	for _, known := range a.Captures {
		status := known.Facts.status(a.sendOf(provider.Capture, known.ID), c.now)
		a.View.Captures = append(a.View.Captures, Capture{known.ID, status, known.Amount, known.ProviderID, known.Facts.Failure})
		if status == Failed && known.ID != "" && a.once("capture "+known.ID) {
			if names = append(names, "capture_failed"); known.Facts.Succeeded && !known.Facts.Reversed {
				a.raise(ReasonContradicted)
			}
		}
	}
	return names
}

func (a *attempt) disputeEvents(wasDisputed int64) (names []string) {
	if len(a.Facts.Reported) > 0 {
		return a.reportedEvents(wasDisputed)
	}
	for _, id := range slices.Sorted(maps.Keys(a.Facts.Disputes)) {
		switch d := a.Facts.Disputes[id]; {
		case d.Won && !d.Lost && a.once("dispute won "+id):
			names = append(names, "dispute_won")
			if a.Facts.Reversed {
				a.flag(ReasonContradicted)
			}
		case !d.Won && a.once("dispute "+id):
			names = append(names, "disputed")
		case !d.Won || !d.Lost || !a.once("dispute lost "+id):
		case slices.Contains(a.Told, "dispute won "+id) || a.once("dispute "+id):
			names = append(names, "disputed")
		default: // a late win, or an early one told late
			a.raise(ReasonContradicted)
		}
	}
	return names
}

func (c *change) settleRefund(r *refund) []notice {
	a, view := c.attempt, &r.View
	was := view.Status
	view.Status, view.Failure = r.Facts.status(r.Send, c.now), nil
	if view.Status == Failed {
		view.Failure = r.Facts.Failure
	}
	a.count(was, -view.Amount)
	a.count(view.Status, view.Amount)
	if was != view.Status && (was == Failed || was == Succeeded) {
		r.raise(ReasonContradicted)
	}
	delete(a.Facts.Unplaced, view.ProviderID)

	var names []string
	if view.Status != InProgress && (r.once(string(view.Status)) || view.Status == Failed && was != Failed) {
		names = append(names, string(view.Status))
	}
	r.close(c, &view.Common, was, false, r.unsettled(view.Status, c.now))
	r.plan(r.nextRound(a, c.now))
	if r.Send != nil {
		r.Send.forget()
	}
	return noticesOf("refund.", names, nil, view)
}

// count adds a refund's amount to the sum that its status belongs in.
func (a *attempt) count(status Status, amount int64) {
	switch status {
	case "", Failed:
	case Succeeded:
		a.View.Refunded += amount
	default:
		a.Reserved += amount
	}
}

// passTurn takes a refund out of the line once the next may follow it, and wakes that one.
func (c *change) passTurn(ctx context.Context, r *refund) error {
	a, status := c.attempt, r.View.Status
	over := status == Succeeded || status == Failed || status == Pending && a.Traits.RefundTurns == provider.UntilAccepted
	if !over || !slices.Contains(a.Turns, r.place) {
		return nil
	}
	if a.Turns = withMember(a.Turns, r.place, false); len(a.Turns) == 0 {
		return nil
	}
	next, err := c.refundAt(ctx, a.Turns[0])
	if next != nil {
		next.Due = next.nextRound(a, c.now)
	}
	return err
}

// close ends the settling of one record: its attention, history and version.
func (b *books) close(c *change, view *Common, was Status, changed bool, open Reason) {
	if view.Status != was {
		b.Rounds, b.Since, changed = 0, c.now, true
		if len(b.notes) == 0 {
			b.note("the deadline of its last send passed")
		}
		if open == ReasonStuck {
			open = ""
		}
	}
	if len(b.Flags) > 0 {
		open = b.Flags[0]
	}
	if changed || len(b.notes) > 0 || open != view.Attention {
		view.Version, view.UpdatedAt = view.Version+1, c.now
	}
	view.Attention = open
	b.write(Entry{At: c.now, Source: c.source, Status: view.Status, By: c.by})
}

// unsettled returns why a record with this status needs an operator, if it does.
func (b *books) unsettled(status Status, now time.Time) Reason {
	switch {
	case status == Unknown && b.Rounds > 0:
		return ReasonUnknown
	case status == Pending && now.Sub(b.Since) >= stuckAfter:
		return ReasonStuck
	default:
		return ""
	}
}

func (a *attempt) needsOperator(now time.Time) Reason {
	const patientRounds = 8
	for _, s := range a.Sends {
		switch {
		case s.Phase == open && !s.firstTry(now):
			return a.unsettled(Unknown, now)
		case s.Phase == accepted && now.Sub(s.First) >= stuckAfter:
			return ReasonStuck
		}
	}
	if a.wantsCancel() && a.Rounds >= patientRounds {
		return ReasonStuck
	}
	return a.unsettled(a.View.Status, now)
}

func withMember[T comparable](set []T, member T, in bool) []T {
	switch i := slices.Index(set, member); {
	case in && i < 0:
		return append(set, member)
	case !in && i >= 0:
		return slices.Delete(set, i, i+1)
	}
	return set
}
