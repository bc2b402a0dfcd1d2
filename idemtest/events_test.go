package idemtest_test

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// warehouse pays through a payment service, and ships on an event. Each field can break it in one way.
type warehouse struct {
	// fromWebhooks charges with no payment service, and ships on Stripe's own event.
	fromWebhooks bool

	noUniqueColumn bool
	alwaysFails    bool
	noWorkers      bool
	wrongSecret    bool
	randomOrder    bool
	// noInbox ships on each webhook as it comes.
	noInbox bool
}

type shipments struct {
	mu  sync.Mutex
	ids map[string]bool
}

func (s *shipments) add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ids[id] = true
}

func (s *shipments) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.ids)
}

func (w warehouse) app(t *testing.T) idemtest.App {
	shipped := &shipments{ids: map[string]bool{}}
	ship := func(_ context.Context, e event.Event) error {
		switch {
		case e.Type != event.PaymentSucceeded && e.Type != "stripe.payment_intent.succeeded":
			return nil
		case w.alwaysFails:
			return errors.New("out of boxes")
		case w.noUniqueColumn:
			shipped.add(rand.Text())
		default:
			shipped.add(e.ID)
		}
		return nil
	}
	return idemtest.App{
		Provider:   func() sim.Simulator { return stripesim.New() },
		Request:    post("/pay"),
		Fulfilled:  shipped.count,
		WebhookURL: "http://shop.test/webhooks",
		Pause:      time.Minute,
		Start: func(env idemtest.Env) http.Handler {
			quiet := slog.New(slog.DiscardHandler)
			account := idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test", Base: env.Transport, WebhookSecrets: []string{stripesim.DefaultWebhookSecret}}
			if w.wrongSecret {
				account.WebhookSecrets = []string{"whsec_other"}
			}
			adapter, err := idemstripe.New(account)
			require.NoError(t, err)
			receiver, err := idemstripe.NewReceiver(account)
			require.NoError(t, err)
			payments, err := payment.New(env.Store, payment.Config{Providers: map[string]provider.Adapter{"stripe": adapter}, Handler: ship, Logger: quiet})
			require.NoError(t, err)
			webhooks, err := inbox.New(env.Store, inbox.Config{
				Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}}, Payments: payments, Handler: ship, Logger: quiet,
			})
			require.NoError(t, err)
			guard, err := idem.New(env.Store, idem.Config{Caller: func(r *http.Request) (string, error) { return r.Header.Get("X-User"), nil }, Logger: quiet})
			require.NoError(t, err)
			if !w.noWorkers {
				env.Go(payments.Run)
				env.Go(webhooks.Run)
			}

			mux := http.NewServeMux()
			mux.Handle("/pay", guard.Require(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
				if !w.pay(r, env, payments) {
					rw.WriteHeader(http.StatusServiceUnavailable)
				}
			}), idem.Route{Resumable: true}))
			if w.noInbox {
				mux.HandleFunc("/webhooks", func(http.ResponseWriter, *http.Request) { shipped.add(rand.Text()) })
			} else {
				mux.Handle("/webhooks", webhooks.Handler("stripe"))
			}
			return mux
		},
	}
}

func (w warehouse) pay(r *http.Request, env idemtest.Env, payments *payment.Service) bool {
	if w.fromWebhooks {
		return charge(r.Context(), env.Transport, derived(r, "charge"), "amount=500&currency=usd&confirm=true&payment_method=pm_card_visa") == http.StatusOK
	}
	order := derived(r, "order")
	if w.randomOrder {
		order = rand.Text()
	}
	_, err := payments.Pay(r.Context(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, payment.Request{
		Provider: "stripe", Terms: provider.Terms{Money: provider.Money{Amount: 500, Currency: "USD"}, Instrument: stripesim.Pays},
	})
	return err == nil
}

func TestRightEventHandlersPass(t *testing.T) {
	for _, w := range []warehouse{{}, {fromWebhooks: true}} {
		synctest.Test(t, func(t *testing.T) { idemtest.Run(t, w.app(t)) })
	}
}

func TestWrongEventHandlersFail(t *testing.T) {
	const shipsTwice = "a crash in the event handler:\n    one request added"
	for name, row := range map[string]struct {
		warehouse
		want string
	}{
		"a payment's event ships again": {warehouse{noUniqueColumn: true}, shipsTwice},
		"a webhook's event ships again": {warehouse{noUniqueColumn: true, fromWebhooks: true}, shipsTwice},
		"a handler that always fails":   {warehouse{alwaysFails: true}, `keeps failing on payment.succeeded: "out of boxes"`},
		"no background work":            {warehouse{noWorkers: true}, "to Env.Go"},
		"another webhook secret":        {warehouse{wrongSecret: true}, "the answer was 401"},
		"a new order in each run":       {warehouse{randomOrder: true}, "the second run answered 503"},
		"no inbox":                      {warehouse{noInbox: true, fromWebhooks: true}, "webhooks that come twice:\n    one request added"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				require.ErrorContains(t, idemtest.Check(row.app(t)), row.want)
			})
		})
	}
}
