package idemstripe

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/idem/idem/provider"
)

const (
	maxPages = 50
	// clockSlack allows for Stripe's clock against the store's.
	clockSlack = 5 * time.Minute
)

// Lookup implements [provider.Adapter].
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	ofIntent := url.Values{"payment_intent": {op.Payment.ProviderID}}
	switch {
	case op.Kind == provider.Refund && op.ProviderID != "":
		return a.get(ctx, "/refunds/"+url.PathEscape(op.ProviderID))
	case op.Kind == provider.Refund:
		return a.list(ctx, "/refunds", ofIntent, op.Reference)
	case op.Payment.ProviderID == "":
		return a.findIntent(ctx, op)
	}
	news, err := a.get(ctx, "/payment_intents/"+url.PathEscape(op.Payment.ProviderID))
	if op.Kind != provider.Adopt || len(news) == 0 {
		return news, err
	}
	refunds, refundsErr := a.list(ctx, "/refunds", ofIntent, "")
	disputes, disputesErr := a.list(ctx, "/disputes", ofIntent, "")
	return append(append(news, refunds...), disputes...), errors.Join(refundsErr, disputesErr)
}

// findIntent lists the intents of the minutes around the send, because search lags, and is not
// offered everywhere. On a busy account that list is too long, so search comes second.
func (a *Adapter) findIntent(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	unix := func(t time.Time) []string { return []string{strconv.FormatInt(t.Unix(), 10)} }
	news, err := a.list(ctx, "/payment_intents", url.Values{"created[gte]": unix(op.Began.Add(-clockSlack)), "created[lte]": unix(op.Began.Add(clockSlack))}, op.Payment.Reference)
	if len(news) > 0 || provider.IsStatus(err, http.StatusTooManyRequests) {
		return news, err
	}
	var found page
	query := url.Values{"query": {"metadata['" + referenceKey + "']:'" + op.Payment.Reference + "'"}}
	if err := provider.Get(ctx, a.api, a.url+"/payment_intents/search?"+query.Encode(), &found); err != nil || len(found.Data) == 0 {
		return nil, err
	}
	return a.get(ctx, "/payment_intents/"+url.PathEscape(found.Data[0].ID)) // search shows an older state
}

func (a *Adapter) get(ctx context.Context, path string) ([]provider.News, error) {
	var found resource
	if err := provider.Get(ctx, a.api, a.url+path, &found); err != nil && !provider.IsStatus(err, http.StatusNotFound) {
		return nil, err
	}
	return found.news(), nil
}

type page struct {
	Data    []resource `json:"data"`
	HasMore bool       `json:"has_more"`
}

// list returns the news of all that it lists or, given a reference, of the one that has it.
func (a *Adapter) list(ctx context.Context, path string, filter url.Values, reference string) (news []provider.News, err error) {
	query := maps.Clone(filter)
	query.Set("limit", "100")
	for range maxPages {
		var p page
		if err := provider.Get(ctx, a.api, a.url+path+"?"+query.Encode(), &p); err != nil {
			return nil, err
		}
		for i := range p.Data {
			if reference == "" {
				news = append(news, p.Data[i].news()...)
			} else if p.Data[i].Metadata.Reference == reference {
				return p.Data[i].news(), nil
			}
		}
		if !p.HasMore || len(p.Data) == 0 {
			return news, nil
		}
		query.Set("starting_after", p.Data[len(p.Data)-1].ID)
	}
	return nil, errors.New("the list is too long to read")
}
