package reconcile

import (
	"cmp"
	"context"
	"slices"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// paymentCase is a payment, with its rows classified by what they say.
type paymentCase struct {
	*payment.Payment
	detail *payment.Detail
	// id is what an update calls it: its own ID, or else the file's.
	id              string
	ids, duplicates []string

	charges, chargebacks, openDisputes, ofDuplicates []*row
	// otherCharges have its reference and another payment's ID.
	otherCharges, refunds groups
}

func (p *paymentCase) paid() bool {
	return p.Status == payment.Succeeded || p.Status == payment.Reversed || p.detail.MultipleCaptures && p.Captured > 0
}

func (p *paymentCase) update(subject provider.Subject, state provider.State, money provider.Money) provider.News {
	return provider.News{Subject: subject, State: state, Money: money, PaymentID: p.id, PaymentReference: p.Reference}
}

func (r *run) comparePayment(ctx context.Context, detail *payment.Detail) ([]verdict, error) {
	aliases, duplicates := detail.Aliases, detail.Duplicates
	p := &paymentCase{Payment: detail.Payment, detail: detail, id: detail.Payment.ProviderID, duplicates: duplicates}
	p.ids = append([]string{p.id}, aliases...)
	rows, err := r.rowsOf(names{p.Reference, slices.Concat(p.ids, duplicates)}, func(w *row) (string, string) { return w.PaymentID, w.PaymentReference })
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if err := r.classifyRows(p, rows); err != nil {
		return nil, err
	}

	var verdicts []verdict
	if p.detail.MultipleCaptures {
		verdicts = r.compareCaptures(p)
	} else if len(p.charges) > 0 {
		v, err := r.compareCharges(ctx, p)
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, v)
	}
	for _, rows := range p.otherCharges {
		verdicts = append(verdicts, p.compareOtherCharge(rows))
	}
	if len(p.chargebacks) > 0 {
		verdicts = append(verdicts, p.compareChargebacks())
	}
	for _, w := range p.openDisputes {
		verdicts = append(verdicts, p.compareOpenDispute(w, r.input.openDisputes[w.ID]))
	}
	if len(p.ofDuplicates) > 0 {
		verdicts = append(verdicts, verdict{rows: p.ofDuplicates, outcome: Matched, note: "it undoes a duplicate charge"})
	}
	for _, rows := range p.refunds {
		verdicts = append(verdicts, r.compareExternalRefund(p, rows))
	}
	return verdicts, nil
}

func (r *run) classifyRows(p *paymentCase, rows []*row) error {
	r.learnID(p, rows)
	if p.detail.MultipleCaptures && r.input.layout.CaptureHandle != "" {
		// Each capture has an ID of its own there, so a further one is no duplicate charge.
		for _, w := range rows {
			p.ids = append(p.ids, w.PaymentID)
		}
	}
	isDuplicate := func(id string) bool {
		return has(p.duplicates, id) || !r.isOwn(p.ids, id) && slices.ContainsFunc(rows, func(w *row) bool { return w.Type == report.Payment && w.PaymentID == id })
	}
	for _, w := range rows {
		// PayPal names a chargeback's return after the chargeback, but has one payment to a reference.
		own := r.isOwn(p.ids, w.PaymentID) || w.Type != report.Payment && r.input.layout.CaptureHandle != ""
		switch duplicate := isDuplicate(w.PaymentID); {
		case w.Type == report.Payment && w.PaymentID == "" && w.Damage != "" && count(rows, report.Payment) > 1:
			return w.damaged(w.Damage, "without it a repeated row cannot be told from a duplicate charge")
		case duplicate && w.Type != report.Payment:
			p.ofDuplicates = append(p.ofDuplicates, w)
		case w.isRefund():
			if own {
				p.refunds = p.refunds.with(w, func(w *row) string { return w.ID })
			}
		case duplicate || !own:
			p.otherCharges = p.otherCharges.with(w, func(w *row) string { return w.PaymentID })
		case w.Type == report.Payment, w.Type == report.Release, w.Type == report.Failure:
			p.charges = append(p.charges, w)
		case r.input.openDisputes[w.ID].ID != "":
			p.openDisputes = append(p.openDisputes, w)
		default:
			p.chargebacks = append(p.chargebacks, w)
		}
	}
	return nil
}

// learnID takes the file's first charge for the payment's own, if the record knows no better.
func (r *run) learnID(p *paymentCase, rows []*row) {
	byCapture := r.input.layout.CaptureHandle != ""
	named := p.ProviderID != "" && (!byCapture || len(p.ids) > 1)
	if named && p.paid() || slices.ContainsFunc(rows, func(w *row) bool { return w.Type == report.Payment && r.isOwn(p.ids, w.PaymentID) }) {
		return
	}
	i := slices.IndexFunc(rows, func(w *row) bool { return w.Type == report.Payment })
	if i < 0 && named {
		return
	}
	first := rows[max(i, 0)].PaymentID
	p.ids = append(p.ids, first)
	// Were a capture's ID to stand for the payment, the payment's own would later pass for a
	// duplicate. But only a payment that has an ID can be told of a real one.
	if i >= 0 && (!byCapture || p.id == "" && count(rows, report.Payment) > 1) {
		p.id = first
	}
}

func (r *run) compareCharges(ctx context.Context, p *paymentCase) (verdict, error) {
	v := verdict{rows: p.charges, outcome: Matched, here: provider.Money{Amount: cmp.Or(p.Captured, p.Amount), Currency: p.Currency}}
	if failures := count(p.charges, report.Failure); failures > 0 && failures >= count(p.charges, report.Payment) {
		// The money may yet come, or have come by another try that is in another file, so there is no update.
		v.note = "the charge failed"
		if !p.Status.FreesOrder() {
			v.outcome, v.note = Reversed, "the money of a charge did not come, which is not applied: ask the provider"
		}
		return v, nil
	}
	if converted, is := unconverted(p.charges, v.here); is {
		return converted, nil
	}
	sum, ok := net(p.charges)
	switch {
	case count(p.charges, report.Payment) == 0:
		return v, nil
	case !ok || sum.Amount <= 0:
		v.outcome, v.note = AmountDiffers, "its rows add up to no amount in one currency"
		return v, nil
	case !p.paid() && slices.ContainsFunc(p.charges, func(w *row) bool { return w.Type == report.Payment && w.Tentative }):
		v.outcome, v.note = MissingHere, "the charge has not been paid out, so the row does not show that it cleared"
		if p.Status == payment.Unknown && p.ProviderID == "" && p.id != "" { // with its ID, the resolver can look it up
			v.updates = []provider.News{p.update(provider.OfPayment, provider.StatePending, provider.Money{})}
		}
		return v, nil
	}

	if sum != v.here && !p.capturedAs(sum) || slices.Contains(p.Reasons, payment.ReasonMismatched) && sum != p.Money {
		v.outcome, v.note = AmountDiffers, "the provider charged "+sum.String()
	} else if !p.paid() {
		v.outcome, v.note = MissingHere, "the provider charged it"
	}
	if v.outcome != Matched || p.id != p.ProviderID {
		n := p.update(provider.OfPayment, provider.StateSucceeded, sum)
		n.At = slices.MaxFunc(p.charges, func(a, b *row) int { return a.Time.Compare(b.Time) }).Time
		if handle, capture := r.input.layout.CaptureHandle, p.charges[0].PaymentID; handle != "" && capture != "" && !p.paid() {
			n.Aliases, n.Handles = []string{capture}, map[string]string{handle: capture}
		}
		v.updates = []provider.News{n}
	}
	twice, err := r.paidTwice(ctx, p)
	if twice {
		v.outcome, v.note = DuplicateCharge, "another attempt of the order was paid too"
	}
	return v, err
}

// capturedAs reports whether the rows are for some of the payment's captures, or for the one under way.
func (p *paymentCase) capturedAs(sum provider.Money) bool {
	return !slices.ContainsFunc(p.charges, func(w *row) bool {
		return !slices.ContainsFunc(p.Captures, func(c payment.Capture) bool {
			if same(c.ProviderID, w.ID) {
				return w.Money == provider.Money{Amount: c.Amount, Currency: p.Currency}
			}
			return !p.paid() && sum == provider.Money{Amount: c.Amount, Currency: p.Currency}
		})
	})
}

// paidTwice reports whether another attempt has paid the order too, and no operator has accepted that.
func (r *run) paidTwice(ctx context.Context, p *paymentCase) (bool, error) {
	if p.paid() {
		return slices.Contains(p.Reasons, payment.ReasonDuplicate) && len(p.duplicates) == 0, nil
	}
	// Several attempts may pay an order that has a total. Applying the row flags one that passes it.
	if p.OrderTotal != 0 {
		return false, nil
	}
	// An order's attempts come one after another.
	own := payment.ID{Merchant: p.Merchant, Order: p.Order}
	if r.lastPaid == own {
		return true, nil
	}
	r.lastPaid = own
	order, err := r.payments.GetOrder(ctx, p.Merchant, p.Order)
	return slices.ContainsFunc(order.Attempts, func(a payment.Payment) bool { return a.Attempt != p.Attempt && a.Status == payment.Succeeded }), err
}

func (p *paymentCase) compareOtherCharge(rows []*row) verdict {
	first := rows[0]
	switch {
	case count(rows, report.Payment) == 0:
		return verdict{rows: rows, outcome: MissingHere, note: "it has this payment's reference, and another's ID"}
	case has(p.duplicates, first.PaymentID) && !slices.Contains(p.Reasons, payment.ReasonDuplicate):
		return verdict{rows: rows, outcome: Matched, note: "a duplicate charge that an operator has accepted"}
	}
	n := p.update(provider.OfPayment, provider.StateSucceeded, first.Money)
	n.PaymentID = first.PaymentID
	v := verdict{rows: rows, outcome: DuplicateCharge, note: "a further charge under the same reference", here: p.Money}
	if !has(p.duplicates, first.PaymentID) {
		v.updates = []provider.News{n}
	}
	return v
}
