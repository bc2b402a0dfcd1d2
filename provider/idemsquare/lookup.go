package idemsquare

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/idem/idem/provider"
)

const (
	maxPages = 50
	// clockSlack allows for Square's clock against the store's.
	clockSlack = 5 * time.Minute
)

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	path, id := "/payments", op.Payment.ProviderID
	if op.Kind == provider.Refund {
		path, id = "/refunds", op.ProviderID
	}
	if id == "" {
		var err error
		if id, err = a.find(ctx, path, op); id == "" {
			return nil, err
		}
	}
	found, err := a.get(ctx, path, id) // a list shows an older state
	switch {
	case provider.IsStatus(err, http.StatusNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case op.Kind == provider.Adopt:
		return a.history(ctx, &found.Payment)
	default:
		return found.news(), nil
	}
}

func (a *Adapter) get(ctx context.Context, path, id string) (*envelope, error) {
	var found envelope
	return &found, provider.Get(ctx, a.api, a.url+path+"/"+url.PathEscape(id), &found)
}

// find returns the ID of what has the reference. Square has no filter for that, so it reads
// forward from the first send. The range has no end, as a resend may be the first to arrive.
func (a *Adapter) find(ctx context.Context, path string, op *provider.Operation) (id string, err error) {
	if op.Reference == "" { // it would match whatever has none
		return "", nil
	}
	query := url.Values{"begin_time": {op.Began.Add(-clockSlack).UTC().Format(time.RFC3339)}, "sort_order": {"ASC"}}
	matches := func(r *resource) bool { return r.Reason == op.Reference && r.PaymentID == op.Payment.ProviderID }
	if op.Kind != provider.Refund {
		matches = func(r *resource) bool { return r.ReferenceID == op.Payment.Reference }
		query.Set("total", strconv.FormatInt(op.Payment.Amount, 10))
		if a.location != "" {
			query.Set("location_id", a.location)
		}
	}
	err = a.list(ctx, path, query, func(r *resource) (more bool) {
		if !matches(r) {
			return true
		}
		id = r.ID
		return r.Status == "FAILED" // a resend may have followed a temporary error
	})
	if err != nil && !errors.Is(err, errTooLong) {
		return "", err
	}
	return id, err
}

// history returns the news of a payment, its refunds and its disputes: all of it, or an error.
func (a *Adapter) history(ctx context.Context, payment *resource) ([]provider.News, error) {
	news := payment.news(provider.OfPayment)
	for _, id := range payment.RefundIDs {
		refund, err := a.get(ctx, "/refunds", id)
		if err != nil {
			return nil, err
		}
		news = append(news, refund.news()...)
	}
	// A payment shows no sign of its disputes, and their list cannot be narrowed to it.
	err := a.list(ctx, "/disputes", url.Values{}, func(r *resource) bool {
		if r.Disputed.PaymentID == payment.ID {
			news = append(news, r.news(provider.OfDispute)...)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return news, nil
}

var errTooLong = errors.New("the list is too long to read")

// list visits each item until visit returns false.
func (a *Adapter) list(ctx context.Context, path string, query url.Values, visit func(*resource) bool) error {
	for range maxPages {
		var page struct {
			Payments []resource `json:"payments"`
			Refunds  []resource `json:"refunds"`
			Disputes []resource `json:"disputes"`
			Cursor   string     `json:"cursor"`
		}
		if err := provider.Get(ctx, a.api, a.url+path+"?"+query.Encode(), &page); err != nil {
			return err
		}
		for _, items := range [...][]resource{page.Payments, page.Refunds, page.Disputes} {
			for i := range items {
				if !visit(&items[i]) {
					return nil
				}
			}
		}
		if page.Cursor == "" {
			return nil
		}
		query.Set("cursor", page.Cursor)
	}
	return errTooLong
}
