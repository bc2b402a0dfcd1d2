package main

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
)

// customerHeader stands in for your login. A real one must not take the client's word.
const customerHeader = "X-User-Id"

type settings struct {
	// url is where customers reach the shop.
	url    string
	stripe idemstripe.Config
	// lease is how long the work of a crashed instance waits for another. Zero is idem's 30 seconds.
	lease time.Duration
}

type shop struct {
	url      string
	pool     *pgxpool.Pool
	guard    *idem.Guard
	payments *payment.Service
	webhooks *inbox.Inbox
}

func newShop(pool *pgxpool.Pool, records store.Database, onEvent event.Handler, with settings) (*shop, error) {
	guard, err := idem.New(records, idem.Config{
		Caller:   func(r *http.Request) (string, error) { return r.Header.Get(customerHeader), nil },
		ClaimTTL: with.lease,
	})
	if err != nil {
		return nil, err
	}
	stripe, err := idemstripe.New(with.stripe)
	if err != nil {
		return nil, err
	}
	payments, err := payment.New(records, payment.Config{
		Providers:   map[string]provider.Adapter{"stripe": stripe},
		Handler:     onEvent,
		SendTimeout: with.lease,
	})
	if err != nil {
		return nil, err
	}
	receiver, err := idemstripe.NewReceiver(with.stripe)
	if err != nil {
		return nil, err
	}
	webhooks, err := inbox.New(records, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}},
		Payments: payments,
	})
	if err != nil {
		return nil, err
	}
	return &shop{url: with.url, pool: pool, guard: guard, payments: payments, webhooks: webhooks}, nil
}

func (s *shop) routes() http.Handler {
	mux := http.NewServeMux()
	// The route is resumable, because Pay may be repeated and the row is in idem's transaction.
	mux.Handle("POST /checkout", s.guard.Require(http.HandlerFunc(s.checkout), idem.Route{Resumable: true}))
	mux.Handle("GET /orders/{order}", s.ownOrder(s.showOrder))
	mux.Handle("GET /orders/{order}/return", s.ownOrder(s.returnFromBank))
	mux.Handle("POST /webhooks/stripe", s.webhooks.Handler("stripe"))
	return mux
}

// work applies webhooks, resolves unknown payments and ships orders, until ctx ends.
func (s *shop) work(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { s.webhooks.Run(ctx) })
	workers.Go(func() { s.payments.Run(ctx) })
	workers.Wait()
}
