// Tutorial is a shop whose checkout charges once, however often it is called.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net/http"

	"github.com/idem/idem"
	"github.com/idem/idem/event"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/sqlitestore"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:3000", "the shop's address")
	stripeURL := flag.String("stripe", "http://127.0.0.1:9000", "the simulator's URL")
	flag.Parse()
	ctx := context.Background()

	db, err := sqlitestore.Open(ctx, "idem.db")
	check(err)
	stripe, err := idemstripe.New(idemstripe.Config{URL: *stripeURL, APIKey: "sk_test_any"})
	check(err)
	payments, err := payment.New(db, payment.Config{
		Providers: map[string]provider.Adapter{"stripe": stripe},
		Handler:   ship,
	})
	check(err)
	go payments.Run(ctx)

	// A real shop gives Caller a function that returns its logged-in user.
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller})
	check(err)
	http.Handle("POST /orders/{order}/pay", guard.Require(pay(payments), idem.Route{Resumable: true}))
	log.Fatal(http.ListenAndServe(*listen, nil))
}

func pay(payments *payment.Service) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		id := payment.ID{Merchant: "shop", Order: r.PathValue("order"), Attempt: "1"}
		paid, err := payments.Pay(r.Context(), id, payment.Request{Provider: "stripe", Terms: provider.Terms{
			Money:      provider.Money{Amount: 1000, Currency: "USD"},
			Instrument: "pm_card_visa",
		}})
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_ = json.NewEncoder(w).Encode(paid)
	}
}

func ship(_ context.Context, e event.Event) error {
	if e.Type == event.PaymentSucceeded && !e.Stale {
		log.Println("shipping for", e.ID)
	}
	return nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
