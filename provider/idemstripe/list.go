package idemstripe

import (
	"context"
	"iter"
	"net/url"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

var _ report.Lister = (*Adapter)(nil)

// List implements [report.Lister]. Like the account's report, it leaves out what connected accounts have made.
func (a *Adapter) List(ctx context.Context, since, until time.Time) iter.Seq2[provider.News, error] {
	c := a.clientFor("")
	// Stripe's times are whole seconds, so both ends are rounded up, and adjoining periods share nothing.
	const roundUp = time.Second - time.Nanosecond
	from, to := unixTime(since.Add(roundUp)), unixTime(until.Add(roundUp))
	return func(yield func(provider.News, error) bool) {
		for _, path := range []string{intentsPath, "/refunds", "/disputes", "/transfers"} {
			for item, err := range c.all(ctx, path, url.Values{"created[gte]": {from}, "created[lt]": {to}}) {
				var news []provider.News
				if err == nil {
					news, err = c.listedNews(ctx, item)
				}
				if err != nil {
					yield(provider.News{}, err)
					return
				}
				for _, n := range news {
					n.At = timeOf(item.Created)
					// A client secret has no place in a comparison.
					n.Action = nil
					if !yield(n, nil) {
						return
					}
				}
			}
		}
	}
}

// listedNews leaves out a refund that only released an authorization.
func (c client) listedNews(ctx context.Context, item *resource) ([]provider.News, error) {
	if item.Object != "refund" || item.Metadata.Reference != "" || item.PaymentIntent.ID == "" {
		return item.news(), nil
	}
	intent, err := c.get(ctx, intentsPath, item.PaymentIntent.ID, nil)
	if err != nil {
		return nil, err
	}
	released, err := c.isRelease(ctx, intent, item)
	if released || err != nil {
		return nil, err
	}
	return item.news(), nil
}
