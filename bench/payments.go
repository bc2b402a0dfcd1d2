package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
)

const textbookPayments = "textbook: a locking transaction before the call, and one after"

// paidAmount leaves room for a million refunds of one cent.
const paidAmount = 1_000_000

// till takes payments and gives refunds. Both sides also write an outgoing event for each.
type till interface {
	pay(order string) error
	refund(order, refundCase string) error
}

func paymentContests(storeName string, open storeOpener, textbook func(*scene) (till, error)) []contest {
	return []contest{
		{name: "payment", store: storeName, clients: 64, peerName: textbookPayments, ours: payments(idemTill(open)), peer: payments(textbook)},
		{name: "refund", store: storeName, clients: 64, peerName: textbookPayments, ours: refunds(idemTill(open)), peer: refunds(textbook)},
	}
}

func payments(open func(*scene) (till, error)) entrant {
	return func(s *scene) (func() operation, error) {
		t, err := open(s)
		return func() operation { return func() error { return t.pay(randomKey()) } }, err
	}
}

// refunds has each client refund payments of its own, in turn.
func refunds(open func(*scene) (till, error)) entrant {
	const paymentsEach = 16
	return func(s *scene) (func() operation, error) {
		t, err := open(s)
		return func() operation {
			var err error
			orders := make([]string, paymentsEach)
			for i := 0; i < len(orders) && err == nil; i++ {
				orders[i] = randomKey()
				err = t.pay(orders[i])
			}
			n := 0
			return func() error {
				if n++; err != nil {
					return err
				}
				return t.refund(orders[n%len(orders)], randomKey())
			}
		}, err
	}
}

// instantStripe answers at once, in this process.
type instantStripe struct{}

func (instantStripe) RoundTrip(r *http.Request) (*http.Response, error) {
	body := fmt.Sprintf(`{"id":"pi_%s","object":"payment_intent","status":"succeeded","currency":"usd","amount":%d,"amount_received":%[2]d}`, randomKey()[:24], paidAmount)
	if strings.HasSuffix(r.URL.Path, "/refunds") {
		body = fmt.Sprintf(`{"id":"re_%s","object":"refund","status":"succeeded","currency":"usd","amount":1}`, randomKey()[:24])
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, r.Body.Close()
}

type idemPayments struct{ *payment.Service }

func idemTill(open storeOpener) func(*scene) (till, error) {
	return func(s *scene) (till, error) {
		st, err := open(s)
		if err != nil {
			return nil, err
		}
		s.cleanup(func() { _ = st.Close() })
		stripe, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk", Base: instantStripe{}})
		if err != nil {
			return nil, err
		}
		db, _ := st.(store.Database)
		service, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"stripe": stripe}})
		return idemPayments{service}, err
	}
}

func (p idemPayments) pay(order string) error {
	terms := provider.Terms{Money: provider.Money{Amount: paidAmount, Currency: "USD"}, Instrument: "pm_card_visa"}
	paid, err := p.Pay(context.Background(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, payment.Request{Provider: "stripe", Terms: terms})
	return succeeded(paid.Status, err)
}

func (p idemPayments) refund(order, refundCase string) error {
	request := payment.RefundRequest{Money: provider.Money{Amount: 1, Currency: "USD"}}
	refund, err := p.Refund(context.Background(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, refundCase, request)
	return succeeded(refund.Status, err)
}

func succeeded(status payment.Status, err error) error {
	if err == nil && status != payment.Succeeded {
		return fmt.Errorf("the status is %s", status)
	}
	return err
}
