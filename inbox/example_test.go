package inbox_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	db, mux, secret := memstore.New(memstore.Config{}), http.NewServeMux(), "whsec_example"
	shipped := make(chan string, 1)
	ship := func(ctx context.Context, e event.Event) error { shipped <- e.Type; return ctx.Err() }

	stripe, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{secret}})
	check(err)
	webhooks, err := inbox.New(db, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: stripe}},
		Handler: func(ctx context.Context, e event.Event) error {
			if e.Type == "stripe.payment_intent.succeeded" && !e.Stale {
				return ship(ctx, e)
			}
			return nil
		},
	})
	check(err)
	go webhooks.Run(ctx)
	mux.Handle("POST /webhooks/stripe", webhooks.Handler("stripe"))

	for range 2 {
		delivery, w := signed(secret, paid, time.Now()), httptest.NewRecorder()
		delivery.URL.Path = "/webhooks/stripe"
		mux.ServeHTTP(w, delivery)
		fmt.Println(w.Code)
	}
	fmt.Println(<-shipped)
	// Output:
	// 200
	// 200
	// stripe.payment_intent.succeeded
}
