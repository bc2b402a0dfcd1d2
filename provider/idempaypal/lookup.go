package idempaypal

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/idem/idem/provider"
)

// resendSpan is how long after its first send an order may still be made.
const resendSpan = 6 * time.Hour

// Lookup implements [provider.Adapter]. A payment may also be named by its capture or its authorization.
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	switch op.Kind {
	case provider.Refund:
		return a.lookUpRefund(ctx, op)
	case provider.Payout:
		return a.lookUpPayout(ctx, op.ProviderID)
	case provider.Charge, provider.Continue, provider.Capture, provider.Cancel, provider.Adopt:
		return a.lookUpPayment(ctx, op)
	default:
		return nil, op.Unsupported()
	}
}

func (a *Adapter) lookUpPayment(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	order, err := a.orderOfPayment(ctx, &op.Payment)
	switch {
	case err == nil && order.ID == "" && onlyAwaitsBuyer(op):
		// The order has expired. Even if it has not, it takes no money unless it is continued.
		return []provider.News{canceledNews(op.Payment.ProviderID, op.Payment.Reference)}, nil
	case err != nil || len(order.Units) == 0:
		return nil, err
	case len(order.Units) > 1:
		return nil, &provider.InputError{
			Field: "provider_id", Reason: "is an order with several purchase units, each a payment of its own: give the ID of one's capture or authorization",
		}
	case op.Kind == provider.Adopt:
		return a.history(ctx, order)
	default:
		return order.orderNews(), nil
	}
}

// onlyAwaitsBuyer reports whether a lookup is of an order that was created, that has no transaction,
// and that no call is trying to complete.
func onlyAwaitsBuyer(op *provider.Operation) bool {
	p := &op.Payment
	hasTransaction := p.Authorized || p.Captured > 0 || len(p.Handles) > 0
	return op.Kind == provider.Charge && p.ProviderID != "" && !hasTransaction
}

func (a *Adapter) lookUpRefund(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	p := &op.Payment
	if op.ProviderID == "" {
		order, err := a.orderOfPayment(ctx, p)
		for _, r := range order.refunds() {
			if r.Invoice == op.Reference {
				return r.refundNews(order.ID, p.Reference), nil
			}
		}
		return nil, err
	}

	var refund object
	if err := get(ctx, a.apiFor(p.Beneficiary), a.urlOf(aRefund, op.ProviderID), &refund); err != nil || refund.ID == "" {
		return nil, err
	}
	captureID := refund.parent(aCapture)
	if captureID != "" && captureID == p.Handles[string(aCapture)] {
		return refund.refundNews(p.ProviderID, p.Reference), nil
	}
	l, err := a.ledgerOfCapture(ctx, captureID)
	if err != nil {
		return nil, err
	}
	return refund.refundNews(l.paymentID, l.invoice), nil
}

// orderOfPayment returns an empty object if there is none, and with an error.
func (a *Adapter) orderOfPayment(ctx context.Context, p *provider.Payment) (*object, error) {
	if p.ProviderID == "" {
		// PayPal's list of transactions is up to three hours behind.
		t, found, err := a.transactions.Find(ctx, p.Reference, p.Created, p.Created.Add(resendSpan))
		if !found {
			return &object{}, err
		}
		return a.orderOfTransaction(ctx, t.kind, t.id)
	}
	order, err := a.find(ctx, anOrder, p.ProviderID)
	for _, k := range []kind{aCapture, anAuthorization} {
		if err == nil && order.ID == "" {
			order, err = a.orderOfTransaction(ctx, k, p.ProviderID)
		}
	}
	return order, err
}

// orderOfTransaction finds the order of a capture or an authorization, narrowed to its payment.
func (a *Adapter) orderOfTransaction(ctx context.Context, k kind, id string) (*object, error) {
	transaction, err := a.find(ctx, k, id)
	if err != nil {
		return transaction, err
	}
	order, err := a.find(ctx, anOrder, transaction.parent(anOrder))
	return order.narrow(id), err
}

// ledgerOfCapture names the payment by the capture if PayPal shows no order for it.
func (a *Adapter) ledgerOfCapture(ctx context.Context, id string) (*ledger, error) {
	capture, err := a.find(ctx, aCapture, id)
	if err != nil {
		return nil, err
	}
	order, err := a.find(ctx, anOrder, capture.parent(anOrder))
	order = order.narrow(id)
	l := &ledger{paymentID: cmp.Or(order.ID, capture.parent(anOrder), id), reference: capture.Invoice, invoice: capture.Invoice}
	if len(order.Units) == 1 {
		l = order.ledgerOf(capture)
	}
	return l, err
}

// history is the news of an order with all its refunds, reversals and disputes.
func (a *Adapter) history(ctx context.Context, order *object) ([]provider.News, error) {
	u := &order.Units[0]
	news := order.orderNews()
	for i := range u.Payments.Captures {
		capture := &u.Payments.Captures[i]
		l := order.ledgerOf(capture)
		disputes, err := a.disputes(ctx, l, capture.ID)
		if err != nil {
			return nil, err
		}
		for _, r := range l.refunds {
			if r.isReversal() {
				news = append(news, l.reversalNews(&r, disputes))
			} else {
				news = append(news, r.refundNews(order.ID, l.invoice)...)
			}
		}
		news = append(news, disputes...)
	}
	return news, nil
}

// find returns an empty object if there is none, and with an error.
func (a *Adapter) find(ctx context.Context, k kind, id string) (*object, error) {
	var found object
	if err := getByID(ctx, a.api, a.url+paths[k], id, &found); err != nil {
		return &object{}, err
	}
	found.ID = cmp.Or(found.ID, found.DisputeID)
	return &found, nil
}

// getByID reads one member of a collection. An ID that is empty, or only dots, names none.
func getByID[T any](ctx context.Context, api *provider.API, collectionURL, id string, out *T) error {
	if strings.Trim(id, ".") == "" {
		return nil
	}
	return get(ctx, api, collectionURL+"/"+url.PathEscape(id), out)
}

// get reads a URL into out, which stays empty if there is nothing.
func get[T any](ctx context.Context, api *provider.API, url string, out *T) error {
	err := provider.Get(ctx, api, url, out)
	if provider.IsStatus(err, http.StatusUnauthorized) {
		// The token has been dropped, so this call gets a new one.
		err = provider.Get(ctx, api, url, out)
	}
	if provider.IsStatus(err, http.StatusNotFound) {
		return nil
	}
	return err
}
