package order

import (
	"cmp"
	"slices"

	"github.com/idem/idem/provider"
)

func (d *decision) applyRefundUpdate(update *provider.News) {
	if d.Order.refundNamedBy(update) == nil && d.Order.Attempt.mayBeRelease(update) {
		d.auditSoon()
		return
	}
	r := d.refundFor(update)
	if r == nil {
		return
	}
	r.Summary.ProviderID = cmp.Or(r.Summary.ProviderID, update.ID)
	if update.Money.Amount != 0 && update.Money != r.Summary.Money {
		r.flagOnce(ReasonMismatched)
	}
	if r.Operation != nil {
		d.supersedeExternal(r, update)
	} else {
		d.Order.Attempt.noteExternalReference(r, update)
	}
	if r.Outcome.apply(update, r.Operation) {
		r.note(describe(update))
	}
}

// supersedeExternal counts a refund once that has two records. After a restore, one of idem's own is
// first recorded as made elsewhere, and is then asked for again.
func (d *decision) supersedeExternal(own *Refund, update *provider.News) {
	external := find(d.Order.Refunds, func(r *Refund) bool {
		return r.Operation == nil && update.ID != "" && r.Summary.ProviderID == update.ID
	})
	if external == nil {
		return
	}
	if !external.Superseded {
		d.Order.Attempt.countRefund(external, -1)
		external.Superseded = true
		own.note("it takes the place of " + external.Summary.ID + ", which is the same refund")
		// The application must not hear of the same money twice.
		for _, status := range []Status{Pending, Succeeded} {
			if slices.Contains(external.Emitted, string(status)) {
				own.once(string(status))
			}
		}
		if own.Summary.Status == "" {
			own.CaptureID = external.CaptureID
		}
		// A replay shows the refund as it first was, and the other record may know more.
		own.Outcome = external.Outcome
		own.Outcome.apply(&provider.News{}, own.Operation)
	}
}

// mayBeRelease reports whether a refund may be the provider's way to book what was never captured.
func (a *Attempt) mayBeRelease(update *provider.News) bool {
	isUncaptured := a.Terms.Manual && (!a.paid() || update.Money.Amount == a.Summary.Amount-a.captured())
	return update.MayBeRelease && (isUncaptured || a.IsAdopted())
}

// refundNamedBy returns the loaded refund that an update names by ID or by reference, or nil.
func (o *Order) refundNamedBy(update *provider.News) *Refund {
	hasID := func(r *Refund) bool { return update.ID != "" && r.Summary.ProviderID == update.ID && !r.Superseded }
	// Another ID under the same reference is another refund, unless it is the provider's new try of
	// one that had failed.
	hasReference := func(r *Refund) bool {
		mayHaveID := r.Summary.ProviderID == "" || update.ID == "" || !r.Outcome.FailedAt.IsZero()
		return update.Reference != "" && r.Summary.Reference == update.Reference && mayHaveID
	}
	byID := find(o.Refunds, hasID)
	if byID != nil && byID.Operation != nil {
		return byID
	}
	// A refund of idem's own that has no ID yet may be the one that was recorded as made elsewhere.
	awaitsID := func(r *Refund) bool { return hasReference(r) && r.Summary.ProviderID == "" }
	return cmp.Or(find(o.Refunds, awaitsID), byID, find(o.Refunds, hasReference))
}

// HasRefundsNamedBy reports whether every refund that an update can be about is loaded. One that is
// yet to learn its ID may have a second record under that ID.
func (o *Order) HasRefundsNamedBy(update *provider.News) bool {
	r := o.refundNamedBy(update)
	return r != nil && (r.Summary.ProviderID != "" || !o.Attempt.HasExternalRefunds)
}

// refundFor returns the refund that an update is about, or nil if that cannot be told. One that
// was made elsewhere gets a record under the provider's ID, and so counts once.
func (d *decision) refundFor(update *provider.News) *Refund {
	if r := d.Order.refundNamedBy(update); r != nil || update.ID == "" {
		return r
	}
	if update.Reference == "" {
		candidate := find(d.Order.Refunds, func(r *Refund) bool { return r.isUnidentified() && r.Summary.Money == update.Money })
		// Only an operator can have made a refund with no provider ID succeed.
		if candidate != nil && candidate.Summary.Status == Succeeded {
			return candidate
		}
		if candidate != nil {
			d.reserveUnplaced(update, candidate)
			return nil
		}
	}

	payment := &d.Order.Attempt.Summary
	money := update.Money
	// A refund that the provider has made a second time is as large as the first.
	first := find(d.Order.Refunds, func(r *Refund) bool { return update.Reference != "" && r.Summary.Reference == update.Reference })
	if money.Amount == 0 && first != nil {
		money = first.Summary.Money
	}
	if money.Amount <= 0 || money.Currency != payment.Currency {
		// Its size is not known, so none of the rest is safe to refund.
		money = payment.Money
	}
	d.Order.Attempt.HasExternalRefunds = true
	external := d.addRefund(d.Order.ID.externalRefundID(update.ID), money)
	external.CaptureID = d.Order.Attempt.captureOfRefund(update)
	return external
}

// captureOfRefund returns the capture that an update's refund counts against, where that matters.
func (a *Attempt) captureOfRefund(update *provider.News) string {
	if a.Terms.MultipleCaptures {
		return update.CaptureID
	}
	return ""
}

// isUnidentified reports whether the provider may have this refund under an ID that idem lacks.
func (r *Refund) isUnidentified() bool {
	return r.Operation != nil && r.Operation.MayHaveRun() && r.Summary.ProviderID == "" && r.Summary.Status != Failed
}

// TrackIdentity keeps [Attempt.Unidentified] up to date with a refund.
func (a *Attempt) TrackIdentity(r *Refund) {
	if r.isUnidentified() {
		put(&a.Unidentified, r.StoreID, r.Summary.Amount)
	} else {
		delete(a.Unidentified, r.StoreID)
	}
}

// reserveUnplaced keeps new refunds off an update's amount until it is known whether it is about r.
func (d *decision) reserveUnplaced(update *provider.News, r *Refund) {
	facts := &d.Order.Attempt.Facts
	if _, known := facts.Unplaced[update.ID]; !known {
		r.note("the provider has a refund of this amount with no reference, " + update.ID + ", which is reserved too until it is known whose it is")
	}
	put(&facts.Unplaced, update.ID, update.Money.Amount)
	d.TooEarly = true
}

// onlyUnplaced returns the provider's ID of the unplaced refund of this amount, if there is just one.
func (a *Attempt) onlyUnplaced(amount int64) string {
	var ids []string
	for id, unplaced := range a.Facts.Unplaced {
		if unplaced == amount {
			ids = append(ids, id)
		}
	}
	if len(ids) != 1 {
		return ""
	}
	return ids[0]
}
