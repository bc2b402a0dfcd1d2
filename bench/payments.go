package main

import (
	"context"
	"fmt"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
	"github.com/idem/idem/event"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

const textbookPayments = "textbook: a transaction before the call and one after, and an outbox worker"

// checkout takes payments and gives refunds. Both sides also write an outgoing event for each.
type checkout interface {
	pay(order string) error
	refund(order, refundCase string) error
}

// A checkoutOpener also starts the workers that handle those events.
type checkoutOpener func(*fixture, handledEvents) (checkout, error)

func paymentBenchmarks(storeName string, open storeOpener, textbook textbookOpener) []benchmark {
	ours, peer := untilHandled(idemCheckout(open)), untilHandled(textbookCheckoutOn(textbook))
	return []benchmark{
		{name: "payment", store: storeName, clients: 64, peerName: textbookPayments, ours: payments(ours), peer: payments(peer)},
		{name: "refund", store: storeName, clients: 64, peerName: textbookPayments, ours: refunds(ours), peer: refunds(peer)},
	}
}

// untilHandled makes each payment and refund last until an event has been handled.
func untilHandled(open checkoutOpener) func(*fixture) (checkout, error) {
	return func(s *fixture) (checkout, error) {
		handled := newHandledEvents()
		c, err := open(s, handled)
		return waitingCheckout{c, handled}, err
	}
}

type waitingCheckout struct {
	checkout
	handled handledEvents
}

func (c waitingCheckout) pay(order string) error { return c.handled.after(c.checkout.pay(order)) }

func (c waitingCheckout) refund(order, refundCase string) error {
	return c.handled.after(c.checkout.refund(order, refundCase))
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

func idemCheckout(open storeOpener) checkoutOpener {
	return func(s *fixture, handled handledEvents) (checkout, error) {
		st, err := open(s)
		if err != nil {
			return nil, err
		}
		s.cleanup(func() { _ = st.Close() })
		db, _ := st.(store.Database)
		var handler event.Handler
		if handled != nil {
			handler = handled.handleSuccess
		}
		service, err := instant.Stripe{Echo: s.notes.member("metadata")}.Payments(db, handler)
		if err != nil {
			return nil, err
		}
		s.inBackground(service.Run)
		return idemPayments{service, s.notes.options()}, nil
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

// handleSuccess counts one event for each payment or refund, though idem may send more.
func (h handledEvents) handleSuccess(ctx context.Context, e event.Event) error {
	if e.Type != event.PaymentSucceeded && e.Type != event.RefundSucceeded {
		return nil
	}
	return h.handle(ctx, e)
}
