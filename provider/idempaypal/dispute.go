package idempaypal

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// disputeFields are the fields of an object that only a dispute has.
type disputeFields struct {
	DisputeID     string `json:"dispute_id"`
	DisputeAmount amount `json:"dispute_amount"`
	Reason        string `json:"reason"`
	DueBy         string `json:"seller_response_due_date"`
	Outcome       struct {
		Code     string `json:"outcome_code"`
		Refunded amount `json:"amount_refunded"`
	} `json:"dispute_outcome"`
	Disputed []struct {
		Capture string `json:"seller_transaction_id"`
	} `json:"disputed_transactions"`
	Movements []struct {
		Party  string `json:"affected_party"`
		Type   string `json:"type"`
		Reason string `json:"reason"`
		Amount amount `json:"amount"`
	} `json:"money_movements"`
}

// withPayout is the outcome when PayPal has protected the buyer or the seller. It does not say who paid.
const withPayout = "RESOLVED_WITH_PAYOUT"

// disputeOutcomes frees the money only on an outcome that is known to leave it with the merchant.
var disputeOutcomes = map[string]provider.State{
	"RESOLVED_SELLER_FAVOUR": provider.StateFailed, "CANCELED_BY_BUYER": provider.StateFailed, "DENIED": provider.StateFailed, "NONE": provider.StateFailed,
	"RESOLVED_BUYER_FAVOUR": provider.StateSucceeded, "ACCEPTED": provider.StateSucceeded, withPayout: provider.StateSucceeded,
}

// ledger is one capture's refunds and reversals, against which its disputes are read, so that
// money which PayPal shows in both ways counts once.
type ledger struct {
	paymentID, reference string
	// invoice is the capture's, which its refunds inherit.
	invoice string
	refunds []object
}

// ledgerOf is for an order that is one payment. A refund that names no capture counts for each.
func (o *object) ledgerOf(capture *object) *ledger {
	l := &ledger{paymentID: o.ID, reference: cmp.Or(o.Units[0].Invoice, capture.Invoice), invoice: cmp.Or(capture.Invoice, o.Units[0].Invoice)}
	for _, r := range o.refunds() {
		if cmp.Or(r.parent(aCapture), capture.ID) == capture.ID {
			l.refunds = append(l.refunds, r)
		}
	}
	return l
}

// disputeNews starts with the dispute's own news.
func (l *ledger) disputeNews(d *object) []provider.News {
	n := provider.News{
		Subject: provider.OfDispute, State: provider.StatePending, PaymentID: l.paymentID, ID: d.DisputeID, CaptureID: d.parent(aCapture),
		Money: d.DisputeAmount.money(), At: webhook.ParseTime(d.Updated), Reason: d.Reason, DueBy: webhook.ParseTime(d.DueBy),
	}
	if d.Status == "RESOLVED" {
		n.State = cmp.Or(disputeOutcomes[d.Outcome.Code], provider.StatePending)
	}
	if n.State != provider.StateSucceeded {
		return []provider.News{n}
	}

	// A dispute can be settled for a part of its amount.
	if paid := d.Outcome.Refunded.money(); paid.Amount > 0 {
		n.Money = paid
	}
	reversed := slices.ContainsFunc(l.refunds, func(r object) bool { return r.isReversal() && r.Amount.money() == n.Money })
	if d.Outcome.Code == withPayout && !d.sellerPaid(reversed) {
		n.State = provider.StateFailed
		return []provider.News{n}
	}
	if refund := l.settlingRefund(d, n.Money); refund != nil && !reversed {
		// The refund accounts for the money, so the dispute withholds none of its own.
		n.State = provider.StateFailed
		return append([]provider.News{n}, refund.refundNews(l.paymentID, l.invoice)...)
	}
	return []provider.News{n}
}

// sellerPaid goes by the dispute's money movements or, if PayPal shows none, by whether it has
// reversed the amount.
func (o *object) sellerPaid(reversed bool) bool {
	if len(o.Movements) == 0 {
		return reversed
	}
	var debited int64
	for _, m := range o.Movements {
		if m.Party != "SELLER" || m.Reason != "DISPUTE_SETTLEMENT" {
			continue
		}
		if m.Type == "CREDIT" {
			debited -= m.Amount.money().Amount
		} else {
			debited += m.Amount.money().Amount
		}
	}
	return debited > 0
}

// settlingRefund returns a refund of this amount that was made after the dispute was opened, or nil.
func (l *ledger) settlingRefund(d *object, money provider.Money) *object {
	opened := webhook.ParseTime(d.Created)
	for i := range l.refunds {
		r := &l.refunds[i]
		stands := states[aRefund][r.Status] == provider.StateSucceeded || states[aRefund][r.Status] == provider.StatePending
		if stands && !r.isReversal() && r.Amount.money() == money && !opened.IsZero() && !webhook.ParseTime(r.Created).Before(opened) {
			return r
		}
	}
	return nil
}

// reversalNews counts money that PayPal took back as a lost dispute, which frees no order. If it
// pays out one of the disputes, that dispute's news stands for it. So does that of a dispute which
// the merchant has won since, because the reversal stays among the order's refunds.
func (l *ledger) reversalNews(reversal *object, disputes []provider.News) provider.News {
	money, made := reversal.Amount.money(), webhook.ParseTime(reversal.Created)
	paysOut := func(d provider.News) bool {
		return d.Subject == provider.OfDispute && d.Money == money && d.State != provider.StateFailed
	}
	wonSince := func(d provider.News) bool {
		return d.Subject == provider.OfDispute && d.Money == money && !made.IsZero() && !d.At.Before(made)
	}
	for _, matches := range []func(provider.News) bool{paysOut, wonSince} {
		if i := slices.IndexFunc(disputes, matches); i >= 0 {
			return disputes[i]
		}
	}
	return provider.News{
		Subject: provider.OfDispute, State: provider.StateSucceeded, PaymentID: l.paymentID, ID: reversal.ID, CaptureID: reversal.parent(aCapture),
		Money: money, At: made,
	}
}

// returnNews is the news of a refund or a reversal, either of which may be what settles a dispute.
func (a *Adapter) returnNews(ctx context.Context, l *ledger, returned *object, isReversal bool) ([]provider.News, error) {
	fresh := *returned
	if isReversal && !fresh.isReversal() {
		fresh.Amount.Value = "-" + fresh.Amount.Value
	}
	l.refunds = append(slices.DeleteFunc(l.refunds, func(r object) bool { return r.ID == fresh.ID }), fresh)
	disputes, err := a.disputes(ctx, l, fresh.parent(aCapture))
	// An app that may not read disputes has counted none.
	if err != nil && !provider.IsStatus(err, http.StatusForbidden) {
		return nil, err
	}
	if isReversal {
		return []provider.News{l.reversalNews(&fresh, disputes)}, nil
	}
	return append(fresh.refundNews(l.paymentID, l.invoice), disputes...), nil
}

// disputes reads each dispute of a capture, since their list has no outcomes.
func (a *Adapter) disputes(ctx context.Context, l *ledger, captureID string) ([]provider.News, error) {
	var list struct {
		Items []object `json:"items"`
	}
	query := url.Values{"disputed_transaction_id": {captureID}, "page_size": {"50"}}
	if err := get(ctx, a.api, a.url+paths[aDispute]+"?"+query.Encode(), &list); err != nil {
		return nil, err
	}
	var news []provider.News
	for i := range list.Items {
		found, err := a.find(ctx, aDispute, list.Items[i].DisputeID)
		if err != nil {
			return nil, err
		}
		if found.ID == "" {
			found = &list.Items[i]
		}
		news = append(news, l.disputeNews(found)...)
	}
	return news, nil
}
