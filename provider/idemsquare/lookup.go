package idemsquare

import (
	"context"
	"iter"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
)

const (
	scanPeriod = 10 * time.Minute
	// resendSpan is how long after its first send a lookup expects an object to be made, since a
	// resend may be the first to arrive. It leaves room for a key window longer than the default hour.
	resendSpan = 6 * time.Hour
	// maxPages ends a list whose cursors never do. It allows for ten million objects.
	maxPages = 100_000
)

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	var found *reply
	var err error
	switch op.Kind {
	case provider.Refund:
		found, err = a.refunds.lookUp(ctx, op.ProviderID, refundKey(op.Payment.ProviderID, op.Reference), op.Began)
	case provider.Charge, provider.Continue, provider.Capture, provider.Cancel, provider.Adopt:
		found, err = a.payments.lookUp(ctx, op.Payment.ProviderID, op.Payment.Reference, op.Began)
	default:
		return nil, op.Unsupported()
	}
	switch {
	case provider.IsStatus(err, http.StatusNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case op.Kind == provider.Adopt && found.Payment != nil:
		return a.history(ctx, found.Payment)
	default:
		return found.news(), nil
	}
}

// refundKey tells apart the refunds of two payments whose reasons are alike.
func refundKey(paymentID, reference string) string {
	if reference == "" {
		return ""
	}
	return paymentID + " " + reference
}

// collection is an account's payments, or its refunds. Square cannot filter either by reference.
type collection struct {
	api     *provider.API
	url     string
	scanner scan.Scanner[string]
}

// newCollection lists one location's objects, or Square's default if location is empty.
func newCollection(api *provider.API, listURL, location string) *collection {
	c := &collection{api: api, url: listURL}
	c.scanner.Period = scanPeriod
	c.scanner.Read = func(ctx context.Context, from, to time.Time, cursor string) (scan.Page[string], error) {
		p, err := readPage(ctx, api, listURL, periodQuery(from, to, location), cursor)
		return scan.Page[string]{Entries: p.entries(), Next: p.Cursor}, err
	}
	return c
}

// lookUp goes by the ID if that is known. The reply is empty if nothing has the reference.
func (c *collection) lookUp(ctx context.Context, id, reference string, began time.Time) (*reply, error) {
	if id != "" {
		return c.get(ctx, id)
	}
	id, found, err := c.scanner.Find(ctx, reference, began, began.Add(resendSpan))
	if !found {
		return &reply{}, err
	}
	return c.get(ctx, id)
}

func (c *collection) get(ctx context.Context, id string) (*reply, error) {
	var found reply
	return &found, provider.Get(ctx, c.api, c.url+"/"+url.PathEscape(id), &found)
}

// history returns the news of a payment, its refunds and its disputes: all of it, or an error.
func (a *Adapter) history(ctx context.Context, payment *resource) ([]provider.News, error) {
	news := payment.news(provider.OfPayment)
	for _, id := range payment.RefundIDs {
		refund, err := a.refunds.get(ctx, id)
		if err != nil {
			return nil, err
		}
		news = append(news, refund.news()...)
	}
	disputes, err := a.disputes(ctx, payment.ID)
	if err != nil {
		return nil, err
	}
	return slices.Concat(news, disputes), nil
}

// disputes reads all of the account's, because a payment shows no sign of its own, and their list
// cannot be narrowed to it.
func (a *Adapter) disputes(ctx context.Context, paymentID string) ([]provider.News, error) {
	var news []provider.News
	for dispute, err := range readAll(ctx, a.api, a.url+"/disputes", url.Values{}) {
		if err != nil {
			return nil, err
		}
		if dispute.Disputed.PaymentID == paymentID {
			news = append(news, dispute.news(provider.OfDispute)...)
		}
	}
	return news, nil
}

func periodQuery(from, to time.Time, location string) url.Values {
	query := locationQuery(location)
	query.Set("begin_time", from.UTC().Format(time.RFC3339))
	query.Set("end_time", to.UTC().Format(time.RFC3339))
	query.Set("sort_order", "ASC")
	return query
}

func locationQuery(location string) url.Values {
	if location == "" {
		return url.Values{}
	}
	return url.Values{"location_id": {location}}
}

// readAll yields every object of a list, and ends at the first error.
func readAll(ctx context.Context, api *provider.API, listURL string, query url.Values) iter.Seq2[resource, error] {
	return func(yield func(resource, error) bool) {
		cursor := ""
		for range maxPages {
			p, err := readPage(ctx, api, listURL, maps.Clone(query), cursor)
			if err != nil {
				yield(resource{}, err)
				return
			}
			for _, r := range slices.Concat(p.Payments, p.Refunds, p.Disputes) {
				if !yield(r, nil) {
					return
				}
			}
			if p.Cursor == "" {
				return
			}
			if p.Cursor == cursor {
				break
			}
			cursor = p.Cursor
		}
		yield(resource{}, scan.ErrTooLong)
	}
}

// page is a part of any of the three lists.
type page struct {
	Payments []resource `json:"payments"`
	Refunds  []resource `json:"refunds"`
	Disputes []resource `json:"disputes"`
	Cursor   string     `json:"cursor"`
}

func readPage(ctx context.Context, api *provider.API, listURL string, query url.Values, cursor string) (*page, error) {
	if cursor != "" {
		query.Set("cursor", cursor)
	}
	var p page
	return &p, provider.Get(ctx, api, listURL+"?"+query.Encode(), &p)
}

// entries marks what has failed as tentative, because a resend may have followed a temporary error.
func (p *page) entries() []scan.Entry[string] {
	var entries []scan.Entry[string]
	add := func(r *resource, reference string) {
		entries = append(entries, scan.Entry[string]{Reference: reference, ID: r.ID, Tentative: r.Status == "FAILED"})
	}
	for i := range p.Payments {
		add(&p.Payments[i], p.Payments[i].ReferenceID)
	}
	for i := range p.Refunds {
		add(&p.Refunds[i], refundKey(p.Refunds[i].PaymentID, p.Refunds[i].Reason))
	}
	return entries
}
