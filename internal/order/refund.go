package order

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// maxRefundLine bounds the line of one payment's refunds, which its record holds.
const maxRefundLine = 1000

// StartRefund reserves an amount and gives it back, unless a refund has this case already.
type StartRefund struct {
	Case string
	provider.Money
	Options json.RawMessage
	// Fingerprint is equal in a repeat of the request.
	Fingerprint string
}

func (in StartRefund) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	id := d.Order.ID.RefundID(in.Case)
	if earlier := d.Order.Refund(id); earlier != nil {
		if earlier.Fingerprint != in.Fingerprint {
			return fmt.Errorf("%w: the first refunded %s; a new refund needs a new case", ErrMismatch, earlier.Summary.Money)
		}
		return nil
	}
	if lost := d.lostUpdates(Call{Attempt: a}); len(lost) > 0 {
		return d.takeOverRefund(in.add(d), lost)
	}
	if err := d.checkRefund(in.Money); err != nil {
		return err
	}

	captureID, err := a.captureToRefund(in.Amount)
	if err != nil {
		return err
	}

	call := in.add(d)
	r := call.Refund
	r.CaptureID = captureID
	if err := d.prepare(call); err != nil {
		return err
	}
	if a.Traits.RefundTurns != provider.NoTurns {
		a.RefundLine = append(a.RefundLine, r.StoreID)
	}
	if a.isTurnOf(r) {
		d.begin(call)
	} else {
		r.note("reserved, and waiting for its turn")
	}
	return nil
}

// add gives the order the refund, with a call that is yet to be prepared.
func (in StartRefund) add(d *decision) Call {
	r := d.addRefund(d.Order.ID.RefundID(in.Case), in.Money)
	r.Fingerprint = in.Fingerprint
	r.Summary.Case = in.Case
	r.Operation = d.newRefundOperation(in.Case)
	r.Operation.Extra = in.Options
	return Call{Operation: r.Operation, Attempt: d.Order.Attempt, Refund: r}
}

func (d *decision) newRefundOperation(refundCase string) *operation.Operation {
	return &operation.Operation{Kind: provider.Refund, Origin: d.origin("refund", refundCase)}
}

// checkRefund keeps a payment's refunds within what was captured.
func (d *decision) checkRefund(money provider.Money) error {
	a := d.Order.Attempt
	status := a.status(d.now)
	switch {
	case money.Currency != a.Summary.Currency:
		return badInput("currency", "must be the payment's, "+a.Summary.Currency)
	case status != Succeeded && (status != Authorized || a.captured() == 0):
		return wrongStatus(status, "only money that has been captured can be refunded")
	case money.Amount > a.refundable():
		return fmt.Errorf("%w: %s can still be refunded", ErrOverCap, a.money(a.refundable()))
	case len(a.RefundLine) >= maxRefundLine:
		return wrongStatus(status, "too many of its refunds are waiting for their turn")
	}
	return d.checkProviderID()
}

func (d *decision) addRefund(id string, money provider.Money) *Refund {
	a := d.Order.Attempt
	r := &Refund{
		Metadata: Metadata{StoreID: childStoreID(a.StoreID, id), Format: Format},
		Summary:  RefundSummary{Summary: d.newSummary(id, a.Summary.Provider, money), Payment: a.Summary.ID},
	}
	r.Summary.ConnectedAccount = a.Summary.ConnectedAccount
	d.Order.Refunds = append(d.Order.Refunds, r)
	return r
}

// Refund returns the loaded refund that has this ID, or nil.
func (o *Order) Refund(id string) *Refund {
	return find(o.Refunds, func(r *Refund) bool { return r.Summary.ID == id })
}

func (o *Order) refundAt(storeID string) *Refund {
	return find(o.Refunds, func(r *Refund) bool { return r.StoreID == storeID })
}

func (a *Attempt) isTurnOf(r *Refund) bool {
	return len(a.RefundLine) == 0 || a.RefundLine[0] == r.StoreID
}

// leavesLine reports whether the next refund may follow r.
func (a *Attempt) leavesLine(r *Refund) bool {
	status := r.Summary.Status
	accepted := status == Pending && (a.Traits.RefundTurns == provider.UntilAccepted || r.Outcome.FailedProvisionally)
	return status == Succeeded || status == Failed || accepted
}

// RelatedRefunds returns the store IDs of the refunds that are not loaded, and that a decision on
// these updates may need: the next in line, and those that an update with no reference may be about.
func (o *Order) RelatedRefunds(updates []provider.News) (storeIDs []string) {
	a := o.Attempt
	if a == nil {
		return nil
	}
	isMissing := func(storeID string) bool { return o.refundAt(storeID) == nil }
	if next := slices.IndexFunc(a.RefundLine, isMissing); next > 0 {
		storeIDs = append(storeIDs, a.RefundLine[next])
	}
	for _, update := range updates {
		if update.Subject != provider.OfRefund || update.Reference != "" {
			continue
		}
		for storeID, amount := range a.Unidentified {
			if amount == update.Money.Amount && isMissing(storeID) {
				storeIDs = with(storeIDs, storeID)
			}
		}
	}
	return storeIDs
}
