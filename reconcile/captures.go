package reconcile

import (
	"slices"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// compareCaptures gives each row of a payment with several captures a capture of its own. The file may
// have only some of them, so its sum says nothing of the payment.
func (r *run) compareCaptures(p *paymentCase) (verdicts []verdict) {
	unmatched := slices.Clone(p.Captures)
	for _, w := range p.charges {
		rows := []*row{w}
		if converted, is := unconverted(rows, p.Money); is {
			verdicts = append(verdicts, converted)
			continue
		}
		v := verdict{rows: rows, outcome: Matched, here: provider.Money{Amount: p.Captured, Currency: p.Currency}}
		i := indexOfCapture(unmatched, w)
		switch {
		case r.summary.isListing() && w.Money == v.here:
			v.note = "it is the sum of the payment's captures"
		case w.Type == report.Release:
			v.note = "it releases the rest of the authorization"
		case w.Type == report.Failure:
			v.outcome, v.note = Reversed, "the money of a capture did not come, which is not applied: ask the provider"
		case i < 0 || w.Money.Currency != p.Currency:
			v.outcome, v.note = AmountDiffers, "idem knows of no such capture"
		default:
			capture := unmatched[i]
			unmatched = slices.Delete(unmatched, i, i+1)
			v.here.Amount = capture.Amount
			if capture.Status != payment.Succeeded {
				v.outcome, v.note = MissingHere, "the provider captured it"
				v.updates = p.captureUpdate(&capture, w)
			}
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

// indexOfCapture prefers the capture with the row's ID, and then one of its amount that has succeeded.
func indexOfCapture(captures []payment.Capture, w *row) int {
	for _, fits := range []func(payment.Capture) bool{
		func(c payment.Capture) bool { return same(c.ProviderID, w.ID) },
		func(c payment.Capture) bool { return c.Status == payment.Succeeded },
		func(c payment.Capture) bool { return c.Status != payment.Failed },
	} {
		if i := slices.IndexFunc(captures, func(c payment.Capture) bool { return c.Amount == w.Money.Amount && fits(c) }); i >= 0 {
			return i
		}
	}
	return -1
}

// captureUpdate settles a capture only by its ID, since a row of its amount may be an earlier capture's.
func (p *paymentCase) captureUpdate(capture *payment.Capture, w *row) []provider.News {
	if !same(capture.ProviderID, w.ID) {
		return nil
	}
	update := p.update(provider.OfCapture, provider.StateSucceeded, w.Money)
	update.ID = capture.ProviderID
	update.At = w.Time
	return []provider.News{update}
}
