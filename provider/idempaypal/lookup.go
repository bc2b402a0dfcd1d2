package idempaypal

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/provider"
)

const (
	// maxPages of 500 are all that PayPal gives of one scan.
	maxPages = 20
	// clockSlack allows for PayPal's clock against the store's.
	clockSlack = 5 * time.Minute
	// resendSpan is how long after its first send an order may still be made.
	resendSpan = 6 * time.Hour
)

// Lookup implements [provider.Adapter]. A payment to adopt may also be named by its capture or
// its authorization.
func (a *Adapter) Lookup(ctx context.Context, op *provider.Operation) ([]provider.News, error) {
	p := &op.Payment
	if op.Kind == provider.Refund && op.ProviderID != "" {
		found, err := a.find(ctx, aRefund, op.ProviderID)
		return found.refundNews(p.ProviderID, p.Reference), err
	}
	order, err := a.find(ctx, anOrder, p.ProviderID)
	if p.ProviderID == "" && p.Reference != "" {
		order, err = a.scan(ctx, p)
	}
	for _, k := range []kind{aCapture, anAuthorization} {
		if op.Kind == provider.Adopt && err == nil && order.ID == "" {
			order, err = a.orderBy(ctx, k, p.ProviderID)
		}
	}
	switch {
	case err != nil || len(order.Units) != 1:
		return nil, err
	case op.Kind == provider.Adopt:
		return a.history(ctx, order)
	case op.Kind != provider.Refund:
		return order.orderNews(), nil
	}
	for _, r := range order.Units[0].Payments.Refunds {
		if r.Invoice == op.Reference {
			return r.refundNews(order.ID, p.Reference), nil
		}
	}
	return nil, nil
}

// get reads a URL into out, which stays empty if there is nothing.
func get[T any](ctx context.Context, a *Adapter, url string, out *T) error {
	err := provider.Get(ctx, a.api, url, out)
	if provider.IsStatus(err, http.StatusUnauthorized) { // that token has been dropped
		err = provider.Get(ctx, a.api, url, out)
	}
	if provider.IsStatus(err, http.StatusNotFound) {
		return nil
	}
	return err
}

// find returns an empty object if there is none, or with an error.
func (a *Adapter) find(ctx context.Context, k kind, id string) (*object, error) {
	var found object
	if strings.Trim(id, ".") == "" {
		return &found, nil
	}
	if err := get(ctx, a, a.urlOf(k, id), &found); err != nil {
		return &object{}, err
	}
	found.ID = cmp.Or(found.ID, found.DisputeID)
	return &found, nil
}

// orderBy finds the order of a capture or an authorization.
func (a *Adapter) orderBy(ctx context.Context, k kind, id string) (*object, error) {
	found, err := a.find(ctx, k, id)
	if err != nil {
		return found, err
	}
	return a.find(ctx, anOrder, found.parent(anOrder))
}

// scan finds a payment's order by its reference. It is up to three hours behind, and until then
// answers 404.
func (a *Adapter) scan(ctx context.Context, p *provider.Payment) (*object, error) {
	end := p.Created.Add(min(max(time.Since(p.Created), 0), resendSpan) + clockSlack)
	query := url.Values{
		"start_date": {p.Created.Add(-clockSlack).UTC().Format(time.RFC3339)}, "end_date": {end.UTC().Format(time.RFC3339)},
		"transaction_currency": {p.Currency}, "balance_affecting_records_only": {"N"}, "page_size": {"500"},
	}
	for n := 1; n <= maxPages; n++ {
		var page struct {
			Details []struct {
				Info struct {
					ID      string `json:"transaction_id"`
					Code    string `json:"transaction_event_code"`
					Invoice string `json:"invoice_id"`
				} `json:"transaction_info"`
			} `json:"transaction_details"`
			Pages int `json:"total_pages"`
		}
		query.Set("page", strconv.Itoa(n))
		if err := get(ctx, a, a.url+"/v1/reporting/transactions?"+query.Encode(), &page); err != nil {
			return nil, err
		}
		for _, row := range page.Details {
			switch t := &row.Info; {
			case t.Invoice != p.Reference:
			case strings.HasPrefix(t.Code, "T00"):
				return a.orderBy(ctx, aCapture, t.ID)
			case strings.HasPrefix(t.Code, "T13"):
				return a.orderBy(ctx, anAuthorization, t.ID)
			}
		}
		if n >= page.Pages {
			return &object{}, nil
		}
	}
	return nil, errors.New("the transaction scan is too long to read")
}

// history is the news of an order with all its refunds, reversals and disputes.
func (a *Adapter) history(ctx context.Context, order *object) ([]provider.News, error) {
	unit := &order.Units[0]
	var disputes []provider.News
	for _, c := range unit.Payments.Captures {
		more, err := a.disputes(ctx, order.ID, c.ID)
		if err != nil {
			return nil, err
		}
		disputes = append(disputes, more...)
	}
	news := order.orderNews()
	for _, r := range unit.Payments.Refunds {
		if r.negative() {
			news = append(news, r.reversalNews(order.ID, disputes))
		} else {
			news = append(news, r.refundNews(order.ID, unit.Invoice)...)
		}
	}
	return append(news, disputes...), nil
}

// disputes reads each dispute of a capture, since their list has no outcomes.
func (a *Adapter) disputes(ctx context.Context, payment, captureID string) (news []provider.News, err error) {
	var list struct {
		Items []object `json:"items"`
	}
	query := url.Values{"disputed_transaction_id": {captureID}, "page_size": {"50"}}
	if err := get(ctx, a, a.url+paths[aDispute]+"?"+query.Encode(), &list); err != nil {
		return nil, err
	}
	for i := range list.Items {
		found, err := a.find(ctx, aDispute, list.Items[i].DisputeID)
		if err != nil {
			return nil, err
		}
		if found.ID == "" {
			found = &list.Items[i]
		}
		news = append(news, found.disputeNews(payment))
	}
	return news, nil
}

func (o *object) negative() bool { return strings.HasPrefix(o.Amount.Value, "-") }

// reversalNews counts money that PayPal took back as a lost dispute, which frees no order. It
// goes under the ID of the dispute that it pays out, if there is one, and so counts once.
func (o *object) reversalNews(payment string, disputes []provider.News) provider.News {
	n := provider.News{Subject: provider.OfDispute, State: provider.StateSucceeded, PaymentID: payment, ID: o.ID, Money: o.Amount.money()}
	if i := slices.IndexFunc(disputes, func(d provider.News) bool { return d.Money == n.Money && d.State != provider.StateFailed }); i >= 0 {
		return disputes[i]
	}
	return n
}
