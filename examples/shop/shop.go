package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v85"

	"github.com/idem/idem"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/pgstore"
)

// Neither table has a unique column, to show that it is idem that keeps rows single.
const schema = `
	CREATE TABLE IF NOT EXISTS orders    (payment text NOT NULL, item text NOT NULL);
	CREATE TABLE IF NOT EXISTS shipments (payment text NOT NULL, item text NOT NULL)`

var prices = map[string]int64{"mug": 1200, "teapot": 4500}

type shop struct {
	guard  *idem.Guard
	inbox  *inbox.Inbox
	stripe *stripe.Client
}

func newShop(ctx context.Context, pool *pgxpool.Pool, records *pgstore.Store, account idemstripe.Config) (*shop, error) {
	if _, err := pool.Exec(ctx, schema); err != nil {
		return nil, err
	}
	guard, err := idem.New(records, idem.Config{Caller: customer})
	if err != nil {
		return nil, err
	}
	receiver, err := idemstripe.NewReceiver(account)
	if err != nil {
		return nil, err
	}
	hooks, err := inbox.New(records, inbox.Config{Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}}, Handler: ship})
	if err != nil {
		return nil, err
	}
	transport := &provider.Transport{Profile: idemstripe.Profile()}
	client := stripe.NewClient(account.APIKey, stripe.WithBackends(stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		URL:               &account.URL,
		HTTPClient:        transport.Client(),
		MaxNetworkRetries: stripe.Int64(0), // the Transport retries
	})))
	return &shop{guard: guard, inbox: hooks, stripe: client}, nil
}

// customer stands in for your login. A real one must not take the client's word.
func customer(r *http.Request) (string, error) { return r.Header.Get("X-User-Id"), nil }

func (s *shop) routes() http.Handler {
	mux := http.NewServeMux()
	// Resumable, because the charge has a derived key and the row is in idem's transaction.
	mux.Handle("POST /orders", s.guard.Require(http.HandlerFunc(s.placeOrder), idem.Route{Resumable: true}))
	mux.Handle("POST /webhooks/stripe", s.inbox.Handler("stripe"))
	return mux
}

func (s *shop) placeOrder(w http.ResponseWriter, r *http.Request) {
	item := r.FormValue("item")
	price, sold := prices[item]
	if !sold {
		http.Error(w, "item must be mug or teapot", http.StatusBadRequest)
		return
	}

	ctx, call := provider.Begin(r.Context(), "charge")
	intent, err := s.stripe.V1PaymentIntents.Create(ctx, &stripe.PaymentIntentCreateParams{
		Amount:        &price,
		Currency:      new("usd"),
		PaymentMethod: new(r.FormValue("payment_method")),
		Confirm:       new(true),
		ReturnURL:     new("https://shop.example/thanks"),
		Metadata:      map[string]string{"item": item},
	})
	outcome := call.Outcome()
	if err == nil {
		err = insert(r.Context(), "INSERT INTO orders (payment, item) VALUES ($1, $2)", intent.ID, item)
	}
	switch {
	case outcome == provider.Succeeded && err == nil:
		w.WriteHeader(http.StatusCreated) // commits the order with this response
		fmt.Fprintln(w, "paid:", intent.ID)
	case outcome == provider.InProgress && err == nil: // the buyer or a bank has yet to act
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprintln(w, "waiting:", intent.ID)
	case outcome == provider.Declined:
		http.Error(w, "the card was declined", http.StatusPaymentRequired)
	case outcome == provider.Rejected:
		http.Error(w, "you were not charged", http.StatusFailedDependency)
	default: // money may have moved
		http.Error(w, "not known yet: retry with the same key", http.StatusServiceUnavailable)
	}
}

// ship takes the item from the event, which can come before the order's row.
func ship(ctx context.Context, e event.Event) error {
	if e.Type != "stripe.payment_intent.succeeded" || e.Stale {
		return nil
	}
	var news struct {
		Data struct{ Object stripe.PaymentIntent }
	}
	if err := json.Unmarshal(e.Data, &news); err != nil {
		return err
	}
	intent := news.Data.Object
	if intent.Metadata["item"] == "" { // another application's payment
		return nil
	}
	return insert(ctx, "INSERT INTO shipments (payment, item) VALUES ($1, $2)", intent.ID, intent.Metadata["item"])
}

// insert adds a row that commits with idem's record of the request or the event.
func insert(ctx context.Context, statement, payment, item string) error {
	tx, err := pgstore.Tx(ctx)
	if err == nil {
		_, err = tx.Exec(ctx, statement, payment, item)
	}
	return err
}
