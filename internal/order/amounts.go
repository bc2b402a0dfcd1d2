package order

import "github.com/idem/idem/provider"

func (a *Attempt) money(amount int64) provider.Money {
	return provider.Money{Amount: amount, Currency: a.Summary.Currency}
}

// captured counts only what the provider has confirmed.
func (a *Attempt) captured() int64 {
	var sum, largest int64
	for _, c := range a.Captures {
		if c.Outcome.movedMoney() {
			sum += c.Amount
			largest = max(largest, c.Amount)
		}
	}
	// A capture that the provider has tried again under a new ID may be here twice.
	sum = min(sum, max(a.Summary.Amount, largest))
	if a.capturesSilently() && !a.captureUndone() {
		sum = max(sum, a.Facts.Authorized)
	}
	return max(sum, a.Facts.Received)
}

// room is what is left of the payment once disputes and refunds have taken their share. It is below
// zero if disputes, or refunds made elsewhere, have taken what was reserved.
func (a *Attempt) room() int64 {
	if a.isReversed() {
		return -a.Reserved
	}
	return a.captured() - disputed(a.Disputes()) - a.Summary.Refunded - a.Reserved
}

// refundable is the cap on a new refund.
func (a *Attempt) refundable() int64 {
	room := a.room()
	for _, amount := range a.Facts.Unplaced {
		room -= amount
	}
	return max(room, 0)
}

// countRefund adds a refund to the sums that its status belongs in or, with the sign -1, takes it out.
func (a *Attempt) countRefund(r *Refund, sign int64) {
	if r.Superseded {
		return
	}
	amount := sign * r.Summary.Amount
	switch r.Summary.Status {
	case "", Failed:
		return
	case Succeeded:
		a.Summary.Refunded += amount
	default:
		a.Reserved += amount
	}
	if r.CaptureID != "" {
		put(&a.RefundedByCapture, r.CaptureID, a.RefundedByCapture[r.CaptureID]+amount)
	}
}

// checkAmount notes a mismatch, and reports whether the currency is the payment's. With whole, less
// than the payment's amount is a mismatch too.
func (a *Attempt) checkAmount(reported provider.Money, whole bool) (sameCurrency bool) {
	if reported.Amount == 0 {
		return true
	}
	sameCurrency = reported.Currency == a.Summary.Currency
	a.Facts.OtherCurrency = a.Facts.OtherCurrency || !sameCurrency
	if !sameCurrency || reported.Amount > a.Summary.Amount || whole && reported.Amount < a.Summary.Amount {
		a.Facts.Mismatched = true
	}
	return sameCurrency
}

// expectedCapture stands in where a provider reports a success with no amount.
func (a *Attempt) expectedCapture() int64 {
	if a.Terms.MultipleCaptures {
		return a.captured()
	}
	if n := len(a.Captures); n > 0 {
		return a.Captures[n-1].Amount
	}
	return a.Summary.Amount
}
