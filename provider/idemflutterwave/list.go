package idemflutterwave

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
	"github.com/idem/idem/provider/internal/webhook"
	"github.com/idem/idem/provider/report"
)

// maxListPages is ten million objects.
const maxListPages = 1_000_000

var _ report.Lister = (*Adapter)(nil)

type period struct{ since, until time.Time }

// List implements [report.Lister].
func (a *Adapter) List(ctx context.Context, since, until time.Time) iter.Seq2[provider.News, error] {
	return func(yield func(provider.News, error) bool) {
		for _, kind := range []struct{ path, topic string }{{"/transactions", "charge"}, {"/refunds", "refund"}, {"/chargebacks", "chargeback"}} {
			for o, err := range a.objects(ctx, kind.path, url.Values{}, period{since, until}, maxListPages) {
				var news []provider.News
				if err == nil {
					news, err = a.listedNews(ctx, topics[kind.topic], o, period{since, until})
				}
				if err != nil {
					yield(provider.News{}, err)
					return
				}
				if len(news) > 0 && !yield(news[0], nil) {
					return
				}
			}
		}
	}
}

// listedNews has one item, or none for an object outside the period or with an unknown status.
func (a *Adapter) listedNews(ctx context.Context, t topic, o *object, within period) ([]provider.News, error) {
	created := webhook.ParseTime(o.Created)
	if created.IsZero() {
		return nil, fmt.Errorf("the listed %s %s has no time of creation", t.subject, o.ID)
	}
	if created.Before(within.since) || !created.Before(within.until) {
		return nil, nil
	}
	news, err := a.ownNews(ctx, t, o)
	for i := range news {
		news[i].At = created
	}
	return news, err
}

// ownNews looks up the transaction of a refund or a chargeback, which names no currency.
func (a *Adapter) ownNews(ctx context.Context, t topic, o *object) ([]provider.News, error) {
	if t.news == nil {
		return o.tryNews()
	}
	paid, err := a.transaction(ctx, string(o.TransactionID), string(o.TxRef))
	if err != nil {
		return nil, err
	}
	if paid == nil {
		return nil, fmt.Errorf("the transaction of the listed %s %s was not found", t.subject, o.ID)
	}
	news, err := t.news(o, string(paid.ID), paid.Currency)
	for i := range news {
		news[i].PaymentReference = string(paid.TxRef)
	}
	return news, err
}

// objects yields a list, newest first. Its dates are days in an unknown time zone, so it reaches
// past both ends of the period.
func (a *Adapter) objects(ctx context.Context, path string, query url.Values, within period, maxPages int) iter.Seq2[*object, error] {
	query.Set("from", within.since.UTC().AddDate(0, 0, -1).Format(time.DateOnly))
	query.Set("to", within.until.UTC().AddDate(0, 0, 2).Format(time.DateOnly))
	return func(yield func(*object, error) bool) {
		for number := 1; number <= maxPages; number++ {
			query.Set("page", strconv.Itoa(number))
			items, pages, err := a.page(ctx, path+"?"+query.Encode())
			if err != nil {
				yield(nil, err)
				return
			}
			for _, raw := range items {
				var o object
				provider.ReadLeniently(raw, &o)
				if !yield(&o, nil) {
					return
				}
			}
			if number >= pages {
				return
			}
		}
		yield(nil, scan.ErrTooLong)
	}
}

func (a *Adapter) page(ctx context.Context, path string) (items []jsontext.Value, pages int, _ error) {
	var page struct {
		Status string           `json:"status"`
		Data   []jsontext.Value `json:"data"`
		Meta   struct {
			Info struct {
				Pages int `json:"total_pages"`
			} `json:"page_info"`
		} `json:"meta"`
	}
	if err := provider.Get(ctx, a.api, a.url+path, &page); err != nil {
		return nil, 0, err
	}
	if page.Status != "success" {
		return nil, 0, errors.New("the reply is not a list")
	}
	return page.Data, page.Meta.Info.Pages, nil
}
