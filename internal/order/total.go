package order

import (
	"fmt"
	"maps"
	"slices"

	"github.com/idem/idem/event"
	"github.com/idem/idem/provider"
)

// An order with no total takes one successful attempt. An order with a total takes attempts for as
// long as all that could move money stays within that total.

// Share is what one attempt counts towards its order's total. It is stored in the order's record.
type Share struct {
	// Counted is what it has taken or may yet take, and Captured is what it has taken.
	Counted  int64 `json:"counted"`
	Captured int64 `json:"captured,omitzero"`
	Adopted  bool  `json:"adopted,omitzero"`
}

// Sum returns what the order's attempts count and have captured together.
func (r *Record) Sum() (sum Share) {
	sum.Adopted = true
	for _, share := range r.Shares {
		sum.Counted += share.Counted
		sum.Captured += share.Captured
		sum.Adopted = sum.Adopted && (share.Adopted || share.Captured == 0)
	}
	return sum
}

// IsOpen reports whether a new attempt may start.
func (r *Record) IsOpen() bool {
	return len(r.Holders) == 0 || r.Sum().Counted < r.Total.Amount
}

// share counts an attempt in full until it can capture no more. Refunds and disputes make no room.
func (a *Attempt) share() Share {
	summary := &a.Summary
	share := Share{Counted: max(summary.Amount, summary.Captured), Captured: summary.Captured, Adopted: a.IsAdopted()}
	if a.Terms.Manual && summary.Status == Succeeded && !a.Facts.Mismatched && a.captureAwaitingRepair() == nil {
		share.Counted = summary.Captured
	}
	if a.Facts.OtherCurrency {
		share.Captured = 0
	}
	return share
}

// setTotal holds a new attempt to its order's total, which can change only while nothing counts.
func (d *decision) setTotal(request *Request) error {
	record := &d.Order.Record
	var total provider.Money
	if request.OrderTotal != 0 {
		total = provider.Money{Amount: request.OrderTotal, Currency: request.Currency}
	}
	switch {
	case len(record.Holders) == 0:
		record.Total = total
	case record.Total.Amount == 0:
		// The order is held, which the check for room will say.
		return nil
	case request.Currency != record.Total.Currency:
		return badInput("currency", "must be the order's, "+record.Total.Currency+", while an attempt has moved money or may yet")
	case total != record.Total:
		return badInput("order_total", fmt.Sprintf("must be the order's, %d, while an attempt has moved money or may yet", record.Total.Amount))
	}
	return nil
}

// checkRoom refuses to take money that could take the order past its total or, if it has none, while
// another attempt holds it.
func (d *decision) checkRoom() error {
	record, id := &d.Order.Record, d.Order.ID
	others := without(slices.Clone(record.Holders), id.Attempt)
	if len(others) == 0 && record.Total.Amount == 0 {
		return nil
	}
	if record.Total.Amount == 0 {
		return &HeldError{By: ID{id.Merchant, id.Order, others[0]}}
	}
	if left, asked := d.roomLeft(), d.Order.Attempt.Summary.Money; asked.Amount > left || asked.Currency != record.Total.Currency {
		return fmt.Errorf("%w: %s of the order's total is left", ErrOverCap, provider.Money{Amount: max(left, 0), Currency: record.Total.Currency})
	}
	return nil
}

// roomLeft is what the other attempts leave of the order's total.
func (d *decision) roomLeft() int64 {
	record := &d.Order.Record
	return record.Total.Amount - record.Sum().Counted + record.Shares[d.Order.ID.Attempt].Counted
}

// MustCancelError refuses a new attempt whose room is held only by declined attempts that their
// buyers could still pay. Once those are cancelled, the new one may start.
type MustCancelError struct{ Attempts []ID }

func (e *MustCancelError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the refusal that stands if they cannot be cancelled.
func (e *MustCancelError) Unwrap() error { return &HeldError{By: e.Attempts[0]} }

// checkRoomForNew is checkRoom for a new attempt, to which declined attempts give way.
func (d *decision) checkRoomForNew() error {
	refusal := d.checkRoom()
	if refusal == nil {
		return nil
	}
	record, id := &d.Order.Record, d.Order.ID
	missing := d.Order.Attempt.Summary.Amount - d.roomLeft()
	var toCancel []ID
	for _, attempt := range record.Declined {
		toCancel = append(toCancel, ID{id.Merchant, id.Order, attempt})
		missing -= record.Shares[attempt].Counted
		if record.Total.Amount > 0 && missing <= 0 || len(toCancel) == len(record.Holders) && record.Total.Amount == 0 {
			return &MustCancelError{Attempts: toCancel}
		}
	}
	return refusal
}

// updateOrderRecord notes what the attempt now means for its order.
func (d *decision) updateOrderRecord() {
	record, a := &d.Order.Record, d.Order.Attempt
	name, status := a.Summary.Attempt, a.Summary.Status
	record.Holders = withIf(record.Holders, name, !status.FreesOrder())
	// Goods may have left on its first capture, and a capture that fails late does not bring them back.
	hasPaid := status == Succeeded || a.Summary.Captured > 0 || slices.Contains(record.Paid, name)
	record.Paid = withIf(record.Paid, name, hasPaid && !status.FreesOrder())
	record.Declined = withIf(record.Declined, name, a.givesWay())
	if record.Total.Amount == 0 {
		return
	}
	delete(record.Shares, name)
	if !status.FreesOrder() {
		put(&record.Shares, name, a.shareIn(record.Total))
	}
}

// shareIn allows for a late success of an attempt that was made when the order had another currency.
func (a *Attempt) shareIn(total provider.Money) Share {
	if a.Summary.Currency != total.Currency {
		return Share{Counted: total.Amount}
	}
	return a.share()
}

// isPaidTwice reports whether the attempt's money is more than its order was to get.
func (d *decision) isPaidTwice() bool {
	record, a := &d.Order.Record, d.Order.Attempt
	if record.Total.Amount == 0 || a.Summary.Currency != record.Total.Currency {
		return slices.ContainsFunc(record.Paid, func(attempt string) bool { return attempt != a.Summary.Attempt })
	}
	others := record.Sum().Captured - record.Shares[a.Summary.Attempt].Captured
	return others > 0 && others+a.Summary.Captured > record.Total.Amount
}

// emitOrderPaid tells of a paid order only once whatever happens, since that event ships the goods.
func (d *decision) emitOrderPaid() {
	record := &d.Order.Record
	sum := record.Sum()
	if record.Total.Amount == 0 || sum.Captured < record.Total.Amount || record.PaidEmitted {
		return
	}
	record.PaidEmitted = true
	// An order that only adopted payments have paid was paid before idem knew of it.
	if !d.silent || !sum.Adopted {
		d.queue(Event{Type: event.OrderPaid, Record: d.Order.ID.OrderID()}, "")
	}
}

func (r Record) clone() Record {
	r.Holders = slices.Clone(r.Holders)
	r.Paid = slices.Clone(r.Paid)
	r.Declined = slices.Clone(r.Declined)
	r.Shares = maps.Clone(r.Shares)
	r.Holds = slices.Clone(r.Holds)
	return r
}
