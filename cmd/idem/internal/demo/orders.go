package demo

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

const (
	firstOrder = 2001
	// ordinaryOrders is over a page of the console's lists.
	ordinaryOrders = 52
	// eventfulOrder has captures, a refund and a dispute.
	eventfulOrder = "3001"
)

// takeOrders gives the console a shop's ordinary day to show, with Stripe's webhooks about it.
func (d *demo) takeOrders(ctx context.Context) error {
	for i := range ordinaryOrders {
		if err := d.takeOrder(ctx, i); err != nil {
			return err
		}
	}
	if err := d.takeEventfulOrder(ctx); err != nil {
		return err
	}
	_, err := d.Payments.Payout(ctx, payment.PayoutID{Merchant: merchant, Case: "seller-7/week-1"},
		payment.PayoutRequest{Provider: onStripe, Money: usd(42000), Beneficiary: "acct_seller7"})
	if err != nil {
		return err
	}
	b := d.backend
	b.stripe.SendWebhooksTo(b.webhookURL, b.client.Transport)
	return b.stripe.DeliverWebhooks(ctx)
}

// takeOrder pays inside a guarded request. Some buyers are declined, some click twice, and some get a refund.
func (d *demo) takeOrder(ctx context.Context, i int) (err error) {
	id := payment.ID{Merchant: merchant, Order: strconv.Itoa(firstOrder + i), Attempt: "1"}
	request := payment.Request{Provider: onSquare, Terms: provider.Terms{Money: usd(int64(900 + i*1370%9000)), Instrument: cards[onSquare]}}
	if i%3 == 0 {
		request.Provider = onStripe
		request.Instrument = cards[onStripe]
	}
	if i%15 == 3 {
		request.Instrument = stripesim.Declines
	}
	checkout := func(w http.ResponseWriter, r *http.Request) {
		var paid payment.Payment
		paid, err = d.Payments.Pay(r.Context(), id, request)
		if paid.Status != payment.Succeeded {
			w.WriteHeader(http.StatusPaymentRequired)
		}
		fmt.Fprintf(w, `{"order":%q,"status":%q}`, id.Order, paid.Status)
	}
	d.post(ctx, "/checkout", "order-"+id.Order, checkout)
	if i%7 == 0 {
		d.post(ctx, "/checkout", "order-"+id.Order, checkout)
	}
	if err == nil && i%10 == 1 {
		_, err = d.Payments.Refund(ctx, id, "return-1", payment.RefundRequest{Money: usd(500)})
	}
	return err
}

// takeEventfulOrder ships two parcels, refuses a second attempt, refunds a part, and has the rest disputed.
func (d *demo) takeEventfulOrder(ctx context.Context) error {
	id := payment.ID{Merchant: merchant, Order: eventfulOrder, Attempt: "1"}
	terms := provider.Terms{Money: usd(10000), Instrument: stripesim.Pays, Manual: true, MultipleCaptures: true}
	paid, payErr := d.Payments.Pay(ctx, id, payment.Request{Provider: onStripe, Terms: terms})
	_, firstErr := d.Payments.CapturePart(ctx, id, "parcel-1", usd(4000))
	_, secondErr := d.Payments.Capture(ctx, id, "parcel-2", usd(2000))
	_, refusedErr := d.backend.pay(ctx, eventfulOrder, onSquare)
	_, refundErr := d.Payments.Refund(ctx, id, "late-parcel", payment.RefundRequest{Money: usd(1000)})
	return errors.Join(payErr, firstErr, secondErr, refusedErr, refundErr, d.backend.stripe.OpenDispute(paid.ProviderID))
}

// post sends a request through the guard, on a route that may not run twice.
func (d *demo) post(ctx context.Context, path, key string, handler http.HandlerFunc) {
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, path, nil)
	request.Header.Set("Idempotency-Key", key)
	d.Guard.Require(handler, idem.Route{}).ServeHTTP(httptest.NewRecorder(), request)
}
