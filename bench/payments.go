package main

import (
	"context"
	"fmt"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

const textbookPayments = "textbook: a locking transaction before the call, and one after"

// checkout takes payments and gives refunds. Both sides also write an outgoing event for each.
type checkout interface {
	pay(order string) error
	refund(order, refundCase string) error
}

func paymentBenchmarks(storeName string, open storeOpener, textbook func(*fixture) (checkout, error)) []benchmark {
	return []benchmark{
		{name: "payment", store: storeName, clients: 64, peerName: textbookPayments, ours: payments(idemCheckout(open)), peer: payments(textbook)},
		{name: "refund", store: storeName, clients: 64, peerName: textbookPayments, ours: refunds(idemCheckout(open)), peer: refunds(textbook)},
	}
}

func payments(open func(*fixture) (checkout, error)) setup {
	return func(s *fixture) (func() operation, error) {
		t, err := open(s)
		return func() operation { return func() error { return t.pay(randomKey()) } }, err
	}
}

// refunds has each client refund payments of its own, in turn.
func refunds(open func(*fixture) (checkout, error)) setup {
	const paid = 1024
	return func(s *fixture) (func() operation, error) {
		t, err := open(s)
		if err != nil {
			return nil, err
		}
		orders := make([]string, paid)
		for i := range orders {
			orders[i] = randomKey()
		}
		each, clients := paid/s.clients, 0
		return func() operation {
			own, n := orders[clients%s.clients*each:][:each], 0
			clients++
			return func() error {
				n++
				return t.refund(own[n%each], randomKey())
			}
		}, api{sender: func() sender { return t.pay }}.fill(paid, func(i int) string { return orders[i] })
	}
}

type idemPayments struct {
	*payment.Service
	options []byte
}

func idemCheckout(open storeOpener) func(*fixture) (checkout, error) {
	return func(s *fixture) (checkout, error) {
		st, err := open(s)
		if err != nil {
			return nil, err
		}
		s.cleanup(func() { _ = st.Close() })
		db, _ := st.(store.Database)
		service, err := instant.Stripe{Echo: s.notes.member("metadata")}.Payments(db)
		return idemPayments{service, s.notes.options()}, err
	}
}

func (p idemPayments) pay(order string) error {
	request := instant.Request()
	request.Options = p.options
	paid, err := p.Pay(context.Background(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, request)
	return succeeded(paid.Status, err)
}

func (p idemPayments) refund(order, refundCase string) error {
	request := payment.RefundRequest{Money: provider.Money{Amount: 1, Currency: "USD"}, Options: p.options}
	refund, err := p.Refund(context.Background(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, refundCase, request)
	return succeeded(refund.Status, err)
}

func succeeded(status payment.Status, err error) error {
	if err == nil && status != payment.Succeeded {
		return fmt.Errorf("the status is %s", status)
	}
	return err
}
