package payment_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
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
	db := memstore.New(memstore.Config{})
	account := idemstripe.Config{APIKey: "sk_test", URL: "https://stripe.test", Base: sim.Transport(stripesim.New())}
	shipped := make(chan string, 1)
	ship := func(ctx context.Context, e event.Event) error { shipped <- e.Type; return ctx.Err() }

	stripe, err := idemstripe.New(account)
	check(err)
	payments, err := payment.New(db, payment.Config{
		Providers: map[string]provider.Adapter{"stripe": stripe},
		Handler: func(ctx context.Context, e event.Event) error {
			if e.Type == "payment.succeeded" && !e.Stale {
				return ship(ctx, e)
			}
			return nil
		},
	})
	check(err)
	go payments.Run(ctx)

	id := payment.ID{Merchant: "shop", Order: "1042", Attempt: "1"}
	request := payment.Request{Provider: "stripe", Terms: provider.Terms{
		Money:      provider.Money{Amount: 1000, Currency: "USD"},
		Instrument: "pm_card_visa",
	}}
	paid, err := payments.Pay(ctx, id, request)
	check(err)

	refund, err := payments.Refund(ctx, id, "damaged-mug", payment.RefundRequest{
		Money: provider.Money{Amount: 300, Currency: "USD"},
	})
	check(err)

	id.Attempt = "2"
	_, err = payments.Pay(ctx, id, request)
	fmt.Println(paid.Status, refund.Status, errors.Is(err, payment.ErrOrderHeld), <-shipped)
	// Output: succeeded succeeded true payment.succeeded
}
