package reconcile

import (
	"cmp"
	"context"
	"slices"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

func (r *run) compareRefund(_ context.Context, detail *payment.Detail) ([]verdict, error) {
	refund := detail.Refund
	rows, err := r.rowsOf(names{refund.Reference, []string{refund.ProviderID}}, func(w *row) (id, reference string) {
		if !w.isRefund() {
			return "", ""
		}
		if w.Reference == w.PaymentReference && !same(w.Reference, refund.Reference) {
			return w.ID, "" // it may be the payment's
		}
		return w.ID, w.Reference
	})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	// A further refund under the same reference stays one that idem has no record of.
	id := cmp.Or(refund.ProviderID, rows[0].ID)
	if rows = slices.DeleteFunc(rows, func(w *row) bool { return !r.isOwn([]string{id}, w.ID) }); len(rows) == 0 {
		return nil, nil
	}
	if converted, is := unconverted(rows, refund.Money); is {
		return []verdict{converted}, nil
	}

	v := verdict{rows: rows, outcome: Matched, here: refund.Money}
	n := r.refundUpdate(rows)
	n.ID, n.Reference = cmp.Or(refund.ProviderID, r.trusted(id)), refund.Reference
	if refund.Case == "" {
		n.Reference = referenceOfExternal(rows)
	}
	switch returned := n.State == provider.StateFailed; {
	case returned && (refund.Status == payment.Failed || slices.Contains(refund.Reasons, payment.ReasonLateFailure)):
		v.note = "the refund failed"
	case returned && n.Money != refund.Money:
		// To fail the refund would make all of it refundable again.
		v.outcome, v.note = AmountDiffers, "what came back of the refund is "+n.Money.String()
		return []verdict{v}, nil
	case returned:
		v.outcome, v.note = Reversed, "the refund failed, and the money came back"
	case n.Money != refund.Money:
		v.outcome, v.note = AmountDiffers, "the provider refunded "+n.Money.String()
	case refund.Status != payment.Succeeded:
		v.outcome, v.note = MissingHere, "the provider refunded it"
	}
	if v.outcome != Matched {
		v.updates = []provider.News{n}
	} else if refund.Case == "" && n.Reference != "" {
		// Whatever brought the refund may not have had its reference.
		v.updates = []provider.News{{Subject: provider.OfRefund, ID: n.ID, Reference: n.Reference}}
	}
	return []verdict{v}, nil
}

// referenceOfExternal returns a refund's reference, if it may be one of idem's own whose record was lost.
func referenceOfExternal(rows []*row) string {
	if reference := rows[0].Reference; referencePattern.MatchString(reference) {
		return reference
	}
	return ""
}

func (r *run) refundUpdate(rows []*row) provider.News {
	if r.input.layout.RetriesRefunds {
		return retriedRefundUpdate(rows)
	}
	n := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, Money: rows[0].Money}
	if i := slices.IndexFunc(rows, func(w *row) bool { return w.Type == report.RefundReturned }); i >= 0 {
		n.Money = rows[i].Money
		n.State = provider.StateFailed
		n.Failure = returnedFailure()
	} else if sum, ok := net(rows); ok {
		n.Money = sum
	}
	return n
}

// retriedRefundUpdate goes by a refund's latest row, where even a return may not be the last word.
func retriedRefundUpdate(rows []*row) provider.News {
	latest := rows[0]
	for _, w := range rows {
		if w.Time.After(latest.Time) || w.Time.Equal(latest.Time) && w.Type == report.RefundReturned {
			latest = w
		}
	}
	n := provider.News{Subject: provider.OfRefund, State: provider.StateSucceeded, Money: latest.Money, At: latest.Time}
	if latest.Type == report.RefundReturned {
		n.State = provider.StateFailed
		n.Failure = returnedFailure()
		n.Provisional = true
	}
	return n
}

func returnedFailure() *provider.Failure {
	return &provider.Failure{Code: "returned", Message: "The provider's report shows that the money came back."}
}

// compareExternalRefund is the verdict on a payment's refund, unless a record of that turns up.
func (r *run) compareExternalRefund(p *paymentCase, rows []*row) verdict {
	v := verdict{rows: rows, outcome: MissingHere, note: "a refund that idem did not make"}
	if _, is := unconverted(rows, p.Money); is || r.trusted(rows[0].ID) == "" {
		v.note = "a refund that cannot be recorded: the file lacks its exact ID, or the buyer's amount"
		return v
	}
	n := r.refundUpdate(rows)
	n.ID, n.PaymentID, n.PaymentReference = rows[0].ID, p.id, p.Reference
	n.Reference = referenceOfExternal(rows)
	v.updates = []provider.News{n}
	return v
}
