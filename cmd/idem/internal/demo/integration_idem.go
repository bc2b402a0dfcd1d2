package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemsquare"
	"github.com/idem/idem/provider/idemstripe"
)

const merchant = "shop"

var cards = map[string]string{onStripe: stripesim.Pays, onSquare: squaresim.Pays}

// attempts numbers an order's tries, which go to Stripe first.
var attempts = map[string]string{onStripe: "1", onSquare: "2"}

type idemIntegration struct {
	http.Handler
	payments *payment.Service
	inbox    *inbox.Inbox
}

// connect sets up the demo's payments and inbox, on a back end's providers.
func (d *demo) connect(b *backend) (integration, error) {
	account := idemstripe.Config{URL: b.stripeURL, APIKey: apiKey, WebhookSecrets: []string{b.stripe.WebhookSecret}, Base: b.client.Transport}
	stripe, stripeErr := idemstripe.New(account)
	receiver, receiverErr := idemstripe.NewReceiver(account)
	square, squareErr := idemsquare.New(idemsquare.Config{URL: b.squareURL, APIKey: apiKey, Base: b.client.Transport})
	err := errors.Join(stripeErr, receiverErr, squareErr)
	if err != nil {
		return nil, err
	}
	d.Payments, err = payment.New(d.Store, payment.Config{
		Providers: map[string]provider.Adapter{onStripe: stripe, onSquare: square},
		Handler:   b.handle, SendTimeout: callTimeout, Logger: quiet, Observer: d.Traffic,
	})
	if err != nil {
		return nil, err
	}
	d.Inbox, err = inbox.New(d.Store, inbox.Config{
		Accounts: map[string]inbox.Account{onStripe: {Receiver: receiver}},
		Handler:  b.handle, Payments: d.Payments, Logger: quiet, Observer: d.Traffic,
	})
	if err != nil {
		return nil, err
	}
	return idemIntegration{d.Inbox.Handler(onStripe), d.Payments, d.Inbox}, nil
}

// handle keeps no record of its own: it ships whenever it is told to.
func (b *backend) handle(_ context.Context, e event.Event) error {
	switch e.Type {
	case "payment.succeeded":
		var paid payment.Payment
		if err := json.Unmarshal(e.Data, &paid); err != nil {
			return err
		}
		b.ship(paid.Order)
	case "stripe." + invoiceEvent:
		// The shop has the order by the time that an operator delivers the event again.
		if !b.hasInvoicedOrder.Swap(true) {
			return fmt.Errorf("%w: the shop has no order for this invoice yet", queue.ErrForOperator)
		}
	}
	return nil
}

func usd(cents int64) provider.Money { return provider.Money{Amount: cents, Currency: "USD"} }

func (t idemIntegration) pay(ctx context.Context, order, account string) (string, error) {
	request := payment.Request{Provider: account, Terms: provider.Terms{Money: usd(price), Instrument: cards[account]}}
	paid, err := t.payments.Pay(ctx, payment.ID{Merchant: merchant, Order: order, Attempt: attempts[account]}, request)
	if errors.Is(err, payment.ErrOrderHeld) {
		return "refused: Stripe may have charged", nil
	}
	return string(paid.Status), err
}

func (t idemIntegration) refund(ctx context.Context, order, refundCase string, cents int64) (string, error) {
	id := payment.ID{Merchant: merchant, Order: order, Attempt: attempts[onStripe]}
	refund, err := t.payments.Refund(ctx, id, refundCase, payment.RefundRequest{Money: usd(cents)})
	if errors.Is(err, payment.ErrOverCap) {
		return "refused: over the cap", nil
	}
	return string(refund.Status), err
}

func (t idemIntegration) finalState(ctx context.Context, order string) (state orderState, err error) {
	err = await(ctx, func() (bool, error) {
		found, err := t.payments.GetOrder(ctx, merchant, order)
		if err != nil {
			return false, err
		}
		last := found.Attempts[len(found.Attempts)-1]
		state = orderState{string(last.Status), last.Provider}
		if last.Status == payment.InProgress || last.Status == payment.Unknown {
			return false, nil
		}
		return t.idle(ctx)
	})
	return state, err
}

// idle looks at the queues in the order in which work passes through them.
func (t idemIntegration) idle(ctx context.Context) (bool, error) {
	for _, source := range []admin.Source{t.inbox, t.payments} {
		queued, err := admin.New(source).Count(ctx, admin.Filter{Status: "queued"})
		if err != nil || queued > 0 {
			return false, err
		}
	}
	return true, nil
}
