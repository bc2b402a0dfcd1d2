package idemstripe

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
)

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	if err := checkConnectedAccount(op.Payment.ConnectedAccount); err != nil {
		return nil, err
	}
	return a.clientFor(op.Payment.ConnectedAccount).lookUp(ctx, op)
}

func (c client) lookUp(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	switch op.Kind {
	case provider.Refund:
		return c.lookUpAmong(ctx, op, "/refunds", url.Values{"payment_intent": {op.Payment.ProviderID}})
	case provider.Payout:
		// One seller has few transfers, so the list can reach to the present, and covers every resend.
		since := unixTime(op.Began.Add(-scan.ClockSlack))
		return c.lookUpAmong(ctx, op, "/transfers", url.Values{"destination": {op.Payment.Beneficiary}, "created[gte]": {since}})
	case provider.Charge, provider.Continue, provider.Capture, provider.Cancel, provider.Adopt:
		return c.lookUpPayment(ctx, op)
	default:
		return nil, op.Unsupported()
	}
}

// lookUpAmong finds a refund or a transfer by its ID, or else by its reference in a short list.
func (c client) lookUpAmong(ctx context.Context, op *provider.Operation, path string, filter url.Values) ([]provider.News, error) {
	if op.ProviderID != "" {
		found, err := c.get(ctx, path, op.ProviderID, nil)
		return found.news(), err
	}
	candidates, err := c.list(ctx, path, filter)
	for _, candidate := range candidates {
		if candidate.Metadata.Reference == op.Reference {
			return candidate.news(), nil
		}
	}
	return nil, err
}

// aliasPaths has the objects that name a PaymentIntent, by how their IDs start.
var aliasPaths = map[string]string{"ch": "/charges", "py": "/charges", "cs": sessionsPath}

func (c client) lookUpPayment(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	id, err := c.paymentID(ctx, op)
	if id == "" {
		return nil, err
	}
	alias, intentID := &resource{}, id
	if prefix, _, _ := strings.Cut(id, "_"); aliasPaths[prefix] != "" {
		alias, err = c.get(ctx, aliasPaths[prefix], id, nil)
		intentID = alias.PaymentIntent.ID
	}
	if intentID == "" {
		return alias.news(), err
	}

	query := url.Values{}
	if op.Payment.MultipleCaptures {
		expandLatestCharge(query)
	}
	intent, err := c.get(ctx, intentsPath, intentID, query)
	news := intent.news()
	if len(news) == 0 {
		return nil, err
	}
	if id != intentID && !slices.Contains(news[0].Aliases, id) {
		news[0].Aliases = append(news[0].Aliases, id)
	}
	if alias.Object == sessionObject {
		news = alias.withIntent(news[0])
	}
	if op.Kind != provider.Adopt {
		return news, nil
	}
	history, err := c.history(ctx, intent)
	return append(news, history...), err
}

// paymentID returns one of the payment's IDs, or "" if none is found.
func (c client) paymentID(ctx context.Context, op *provider.Operation) (string, error) {
	switch {
	case op.Payment.ProviderID != "":
		return op.Payment.ProviderID, nil
	case op.Payment.Hosted:
		// Sessions cannot be searched. One that is not found takes no money, since nobody has its link.
		id, _, err := c.scanner(sessionsPath).Find(ctx, op.Payment.Reference, op.Began, op.Began)
		return id, err
	default:
		return c.findIntent(ctx, op.Payment.Reference, op.Began)
	}
}

// findIntent lists the intents of the minutes around the first send, because search lags and is
// not offered everywhere. Search serves if that list cannot be read, and once a resend may have
// made the intent at a later time.
func (c client) findIntent(ctx context.Context, reference string, began time.Time) (string, error) {
	id, found, err := c.scanner(intentsPath).Find(ctx, reference, began, began)
	if found || reference == "" || provider.IsStatus(err, http.StatusTooManyRequests) || err == nil && time.Since(began) < scan.ClockSlack {
		return id, err
	}
	var results page
	query := url.Values{"query": {"metadata['" + referenceKey + "']:'" + reference + "'"}}
	if err := provider.Get(ctx, c.api, c.url+intentsPath+"/search?"+query.Encode(), &results); err != nil || len(results.Data) == 0 {
		return "", err
	}
	return results.Data[0].ID, nil
}

// history returns the news of an intent's refunds and disputes, as far as they can be read.
func (c client) history(ctx context.Context, intent *resource) ([]provider.News, error) {
	refunds, refundsErr := c.list(ctx, "/refunds", url.Values{"payment_intent": {intent.ID}})
	disputes, disputesErr := c.list(ctx, "/disputes", url.Values{"payment_intent": {intent.ID}})
	var news []provider.News
	for _, refund := range refunds {
		released, err := c.isRelease(ctx, intent, refund)
		if err != nil {
			return nil, err
		}
		if !released {
			news = append(news, refund.news()...)
		}
	}
	for _, dispute := range disputes {
		news = append(news, dispute.news()...)
	}
	return news, errors.Join(refundsErr, disputesErr)
}

// isRelease reports whether a refund only gave back the part of an authorization that was never
// captured. Before API version 2025-03-31, Stripe booked that as a refund.
func (c client) isRelease(ctx context.Context, intent, refund *resource) (bool, error) {
	if refund.Metadata.Reference != "" || refund.Amount != intent.Amount-intent.AmountReceived {
		return false, nil
	}
	if refund.Amount > intent.AmountReceived {
		return true, nil
	}
	if refund.BalanceTransaction.ID == "" {
		return false, nil
	}
	var booking struct {
		Category string `json:"reporting_category"`
	}
	err := provider.Get(ctx, c.api, c.url+"/balance_transactions/"+url.PathEscape(refund.BalanceTransaction.ID), &booking)
	if provider.IsStatus(err, http.StatusForbidden) || provider.IsStatus(err, http.StatusNotFound) {
		// A restricted key may not read the balance. Counting the refund cannot refund too much.
		return false, nil
	}
	return booking.Category == "partial_capture_reversal", err
}
