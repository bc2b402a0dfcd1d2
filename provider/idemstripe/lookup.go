package idemstripe

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
)

// maxPages is how much of a list one lookup reads.
const maxPages = 50

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	switch op.Kind {
	case provider.Refund:
		return a.lookUpRefund(ctx, op)
	case provider.Charge, provider.Continue, provider.Capture, provider.Cancel, provider.Adopt:
		return a.lookUpPayment(ctx, op)
	default:
		return nil, op.Unsupported()
	}
}

func (a *Adapter) lookUpRefund(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	if op.ProviderID != "" {
		refund, err := a.get(ctx, "/refunds/", op.ProviderID)
		return refund.news(), err
	}
	refunds, err := a.listOfIntent(ctx, "/refunds", op.Payment.ProviderID)
	for i := range refunds {
		if refunds[i].Metadata.Reference == op.Reference {
			return refunds[i].news(), nil
		}
	}
	return nil, err
}

func (a *Adapter) lookUpPayment(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	id, err := a.intentID(ctx, op)
	if id == "" {
		return nil, err
	}
	// A list and a search may show an older state than this.
	intent, err := a.get(ctx, "/payment_intents/", id)
	news := intent.news()
	if len(news) == 0 {
		return nil, err
	}
	if alias := op.Payment.ProviderID; alias != "" && alias != id && !slices.Contains(news[0].Aliases, alias) {
		news[0].Aliases = append(news[0].Aliases, alias)
	}
	if op.Kind != provider.Adopt {
		return news, nil
	}
	history, err := a.history(ctx, intent)
	return append(news, history...), err
}

// aliasPaths has the objects that name a PaymentIntent, by how their IDs start.
var aliasPaths = map[string]string{"ch": "/charges/", "py": "/charges/", "cs": "/checkout/sessions/"}

// intentID returns the ID of the operation's PaymentIntent, or "" if none is found.
func (a *Adapter) intentID(ctx context.Context, op *provider.Operation) (string, error) {
	id := op.Payment.ProviderID
	if id == "" {
		return a.findIntent(ctx, op.Payment.Reference, op.Began)
	}
	prefix, _, _ := strings.Cut(id, "_")
	if aliasPaths[prefix] == "" {
		return id, nil
	}
	alias, err := a.get(ctx, aliasPaths[prefix], id)
	return alias.PaymentIntent.ID, err
}

// findIntent lists the intents of the minutes around the first send, because search lags and is
// not offered everywhere. Search serves if that list cannot be read, and once a resend may have
// made the intent at a later time.
func (a *Adapter) findIntent(ctx context.Context, reference string, began time.Time) (string, error) {
	id, found, err := a.intents.Find(ctx, reference, began, began)
	if found || reference == "" || provider.IsStatus(err, http.StatusTooManyRequests) || err == nil && time.Since(began) < scan.ClockSlack {
		return id, err
	}
	var results page
	query := url.Values{"query": {"metadata['" + referenceKey + "']:'" + reference + "'"}}
	if err := provider.Get(ctx, a.api, a.url+"/payment_intents/search?"+query.Encode(), &results); err != nil || len(results.Data) == 0 {
		return "", err
	}
	return results.Data[0].ID, nil
}

func (a *Adapter) readIntents(ctx context.Context, from, to time.Time, cursor string) (scan.Page[string], error) {
	query := url.Values{"created[gte]": {strconv.FormatInt(from.Unix(), 10)}, "created[lte]": {strconv.FormatInt(to.Unix(), 10)}}
	intents, next, err := a.readPage(ctx, "/payment_intents", query, cursor)
	entries := make([]scan.Entry[string], len(intents))
	for i := range intents {
		entries[i] = scan.Entry[string]{Reference: intents[i].Metadata.Reference, ID: intents[i].ID}
	}
	return scan.Page[string]{Entries: entries, Next: next}, err
}

// history returns the news of an intent's refunds and disputes, as far as they can be read.
func (a *Adapter) history(ctx context.Context, intent *resource) ([]provider.News, error) {
	refunds, refundsErr := a.listOfIntent(ctx, "/refunds", intent.ID)
	disputes, disputesErr := a.listOfIntent(ctx, "/disputes", intent.ID)
	var news []provider.News
	for i := range refunds {
		released, err := a.isRelease(ctx, intent, &refunds[i])
		if err != nil {
			return nil, err
		}
		if !released {
			news = append(news, refunds[i].news()...)
		}
	}
	for i := range disputes {
		news = append(news, disputes[i].news()...)
	}
	return news, errors.Join(refundsErr, disputesErr)
}

// isRelease reports whether a refund only gave back the part of an authorization that was never
// captured. Before API version 2025-03-31, Stripe booked that as a refund.
func (a *Adapter) isRelease(ctx context.Context, intent, refund *resource) (bool, error) {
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
	err := provider.Get(ctx, a.api, a.url+"/balance_transactions/"+url.PathEscape(refund.BalanceTransaction.ID), &booking)
	if provider.IsStatus(err, http.StatusForbidden) || provider.IsStatus(err, http.StatusNotFound) {
		// A restricted key may not read the balance. Counting the refund cannot refund too much.
		return false, nil
	}
	return booking.Category == "partial_capture_reversal", err
}

// get returns an empty resource if there is none, and with an error.
func (a *Adapter) get(ctx context.Context, path, id string) (*resource, error) {
	var found resource
	err := provider.Get(ctx, a.api, a.url+path+url.PathEscape(id), &found)
	if provider.IsStatus(err, http.StatusNotFound) {
		return &resource{}, nil
	}
	if err != nil {
		return &resource{}, err
	}
	return &found, nil
}

// listOfIntent returns what it has read, even with an error.
func (a *Adapter) listOfIntent(ctx context.Context, path, intentID string) ([]resource, error) {
	var all []resource
	cursor := ""
	for range maxPages {
		items, next, err := a.readPage(ctx, path, url.Values{"payment_intent": {intentID}}, cursor)
		all = append(all, items...)
		if next == "" {
			return all, err
		}
		cursor = next
	}
	return all, scan.ErrTooLong
}

type page struct {
	Data    []resource `json:"data"`
	HasMore bool       `json:"has_more"`
}

func (a *Adapter) readPage(ctx context.Context, path string, query url.Values, cursor string) (items []resource, next string, err error) {
	query.Set("limit", "100")
	if cursor != "" {
		query.Set("starting_after", cursor)
	}
	var p page
	if err := provider.Get(ctx, a.api, a.url+path+"?"+query.Encode(), &p); err != nil {
		return nil, "", err
	}
	if p.HasMore && len(p.Data) > 0 {
		next = p.Data[len(p.Data)-1].ID
	}
	return p.Data, next, nil
}
