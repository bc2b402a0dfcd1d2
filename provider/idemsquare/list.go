package idemsquare

import (
	"context"
	"iter"
	"net/url"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
	"github.com/idem/idem/provider/report"
)

var _ report.Lister = (*Adapter)(nil)

// List implements [report.Lister], for the location at which the adapter takes payments.
func (a *Adapter) List(ctx context.Context, since, until time.Time) iter.Seq2[provider.News, error] {
	// Square cannot narrow disputes by time.
	period, location := periodQuery(since, until.Add(time.Second), a.location), locationQuery(a.location)
	lists := []struct {
		subject provider.Subject
		url     string
		query   url.Values
	}{{provider.OfPayment, a.payments.url, period}, {provider.OfRefund, a.refunds.url, period}, {provider.OfDispute, a.url + "/disputes", location}}

	return func(yield func(provider.News, error) bool) {
		for _, list := range lists {
			for r, err := range readAll(ctx, a.api, list.url, list.query) {
				if err != nil {
					yield(provider.News{}, err)
					return
				}
				created, news := webhook.ParseTime(r.CreatedAt), r.news(list.subject)
				if len(news) == 0 || created.Before(since) || !created.Before(until) {
					continue
				}
				news[0].At = created
				if !yield(news[0], nil) {
					return
				}
			}
		}
	}
}
