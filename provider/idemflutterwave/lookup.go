package idemflutterwave

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

const maxLookupPages = 200

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	switch op.Kind {
	case provider.Refund:
		return a.lookUpRefund(ctx, op)
	case provider.Adopt:
		return a.lookUpInFull(ctx, &op.Payment)
	case provider.Charge, provider.Continue, provider.Capture, provider.Cancel, provider.Close:
		return a.lookUpPayment(ctx, &op.Payment)
	default:
		return nil, op.Unsupported()
	}
}

func (a *Adapter) lookUpPayment(ctx context.Context, p *provider.Payment) ([]provider.News, error) {
	if p.Handles[linkHandle] != "" {
		return a.lookUpLink(ctx, p, p.Handles[disabledHandle] != "")
	}
	t, err := a.transaction(ctx, p.ProviderID, p.Reference)
	if t == nil {
		return nil, err
	}
	return t.soleTryNews(p, p.Handles[challengeHandle])
}

// lookUpInFull adds the refunds and chargebacks of the payment's transaction, as far as they can be read.
func (a *Adapter) lookUpInFull(ctx context.Context, p *provider.Payment) ([]provider.News, error) {
	t, err := a.transaction(ctx, p.ProviderID, p.Reference)
	if t == nil {
		return nil, err
	}
	var news []provider.News
	if p.Handles[linkHandle] != "" {
		news, err = a.lookUpPayment(ctx, p)
	} else {
		news, err = t.soleTryNews(p, p.Handles[challengeHandle])
	}
	if len(news) == 0 {
		return nil, err
	}
	refunds, refundsErr := a.refunds(ctx, string(t.ID), t.since())
	chargebacks, chargebacksErr := a.chargebacks(ctx, t.FlwRef, t.since())
	errs := []error{refundsErr, chargebacksErr}
	add := func(more []provider.News, err error) {
		news = append(news, more...)
		errs = append(errs, err)
	}
	for i := range refunds {
		add(refunds[i].refundNews(string(t.ID), t.Currency))
	}
	for i := range chargebacks {
		add(chargebacks[i].chargebackNews(string(t.ID), t.Currency))
	}
	return news, errors.Join(errs...)
}

// lookUpLink lists every try on a hosted link, since verifying by reference shows only one.
// disabled must have been known before the list is read.
func (a *Adapter) lookUpLink(ctx context.Context, p *provider.Payment, disabled bool) ([]provider.News, error) {
	tries, err := a.list(ctx, "/transactions", url.Values{"tx_ref": {p.Reference}, "currency": {p.Currency}}, p.Created,
		func(t *object) bool { return string(t.TxRef) == p.Reference })
	// The list may lag, and an empty one is about to free the order.
	if err == nil && disabled && len(tries) == 0 {
		var t *object
		t, err = a.transaction(ctx, "", p.Reference)
		if t != nil {
			tries = append(tries, *t)
		}
	}
	if err != nil {
		return nil, err
	}

	news := []provider.News{redirect(p, linkHandle, p.Handles[linkHandle])}
	over := disabled
	for i := range slices.Backward(tries) {
		hasFailed := transactionStages[tries[i].status()].state == provider.StateFailed
		over = over && hasFailed
		// Once the buyer has tried again, an earlier decline says nothing of the payment.
		if hasFailed && i > 0 {
			continue
		}
		more, err := tries[i].tryNews()
		if err != nil {
			return nil, err
		}
		news = append(news, more...)
	}
	if over {
		news = append(news, provider.News{Subject: provider.OfPayment, State: provider.StateCanceled, PaymentReference: p.Reference})
	}
	return news, nil
}

// lookUpRefund never goes by the amount, because staff may have refunded as much.
func (a *Adapter) lookUpRefund(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	isIt := func(r object) bool { return r.reference() != "" && r.reference() == op.Reference }
	if op.ProviderID != "" {
		r, err := a.refund(ctx, op.ProviderID)
		if r == nil {
			return nil, err
		}
		if r.TransactionID != "" {
			return a.refundNews(ctx, r, op)
		}
		// Only the payment's own list can then show that the refund is of this payment.
		isIt = func(listed object) bool { return listed.ID == r.ID }
	}
	refunds, err := a.refunds(ctx, op.Payment.ProviderID, op.Began)
	if i := slices.IndexFunc(refunds, isIt); i >= 0 {
		return a.refundNews(ctx, &refunds[i], op)
	}
	return nil, err
}

// refundNews names the refund's own transaction, which may not be the operation's.
func (a *Adapter) refundNews(ctx context.Context, r *object, op *provider.Operation) ([]provider.News, error) {
	if string(r.TransactionID) == op.Payment.ProviderID {
		return r.refundNews(op.Payment.ProviderID, op.Currency)
	}
	t, err := a.transaction(ctx, string(r.TransactionID), "")
	if t == nil {
		return nil, err
	}
	return r.refundNews(string(t.ID), t.Currency)
}

// transaction goes by the ID if that is known. Flutterwave's IDs are numbers, and no call finds a
// transaction by its flw_ref, so other text is taken for a tx_ref.
func (a *Adapter) transaction(ctx context.Context, id, reference string) (*object, error) {
	if id == "" || strings.Trim(id, "0123456789") != "" {
		return a.get(ctx, "/transactions/verify_by_reference?tx_ref="+url.QueryEscape(cmp.Or(id, reference)))
	}
	return a.get(ctx, "/transactions/"+id+"/verify")
}

func (a *Adapter) refund(ctx context.Context, id string) (*object, error) {
	return a.get(ctx, "/refunds/"+url.PathEscape(id))
}

func (a *Adapter) refunds(ctx context.Context, transactionID string, since time.Time) ([]object, error) {
	return a.list(ctx, "/refunds", url.Values{"id": {transactionID}}, since, func(r *object) bool { return string(r.TransactionID) == transactionID })
}

func (a *Adapter) chargebacks(ctx context.Context, flwRef text, since time.Time) ([]object, error) {
	return a.list(ctx, "/chargebacks", url.Values{"flw_ref": {string(flwRef)}}, since, func(c *object) bool { return c.FlwRef == flwRef })
}

// get returns nil if there is no such object, which may be a 400. A refund may have no envelope.
func (a *Adapter) get(ctx context.Context, path string) (*object, error) {
	var raw jsontext.Value
	if err := provider.Get(ctx, a.api, a.url+path, &raw); err != nil && !provider.IsStatus(err, http.StatusBadRequest) && !provider.IsStatus(err, http.StatusNotFound) {
		return nil, err
	}
	var body struct {
		object
		Data object `json:"data"`
	}
	provider.ReadLeniently(raw, &body)
	if found := cmp.Or(body.Data, body.object); found.ID != "" {
		return &found, nil
	}
	return nil, nil
}

// list returns the objects that belong, newest first: a filter that Flutterwave ignored must not
// bring in another payment's.
func (a *Adapter) list(ctx context.Context, path string, query url.Values, since time.Time, belongs func(*object) bool) (found []object, _ error) {
	for o, err := range a.objects(ctx, path, query, period{since, time.Now()}, maxLookupPages) {
		if err != nil {
			return nil, err
		}
		if belongs(o) {
			found = append(found, *o)
		}
	}
	return found, nil
}
