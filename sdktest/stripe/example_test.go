package stripe

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/stripe/stripe-go/v85"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
)

func newStripe(apiKey, url string) *stripe.Client {
	transport := &provider.Transport{Profile: idemstripe.Profile()}
	return stripe.NewClient(apiKey, stripe.WithBackends(stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		URL:               &url,
		HTTPClient:        transport.Client(),
		MaxNetworkRetries: stripe.Int64(0), // the Transport retries
	})))
}

func pay(client *stripe.Client) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, call := provider.Begin(r.Context(), "charge")
		intent, err := client.V1PaymentIntents.Create(ctx, &stripe.PaymentIntentCreateParams{
			Amount:        stripe.Int64(2500),
			Currency:      stripe.String("usd"),
			PaymentMethod: stripe.String(r.FormValue("payment_method")),
			Confirm:       new(true),
			ReturnURL:     stripe.String("https://shop.example/thanks"),
		})
		switch outcome := call.Outcome(); {
		case outcome == provider.Succeeded && err == nil:
			w.WriteHeader(http.StatusCreated)
			fmt.Fprintln(w, "paid:", intent.ID)
		case outcome == provider.InProgress && err == nil: // the buyer or a bank has yet to act
			w.WriteHeader(http.StatusAccepted)
			fmt.Fprintln(w, "waiting:", intent.Status)
		case outcome == provider.Declined:
			http.Error(w, "the card was declined", http.StatusPaymentRequired)
		case outcome == provider.Rejected: // nothing ran; a 4xx makes that final
			http.Error(w, "you were not charged", http.StatusFailedDependency)
		default: // money may have moved
			http.Error(w, "not known yet: retry with the same key", http.StatusServiceUnavailable)
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	simulator := stripesim.New()
	server := httptest.NewServer(simulator)
	defer server.Close()
	st := memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller})
	check(err)
	defer func() { check(guard.Shutdown(context.Background())) }()

	mux, client := http.NewServeMux(), newStripe("sk_test_any", server.URL)
	mux.Handle("POST /payments", guard.Require(pay(client), idem.Route{Resumable: true}))

	send := func(key, card string) {
		r := httptest.NewRequest(http.MethodPost, "/payments", strings.NewReader("payment_method="+card))
		r.Header = http.Header{"Idempotency-Key": {key}, "Content-Type": {"application/x-www-form-urlencoded"}}
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, r)
		fmt.Print(w.Code, " ", w.Body)
	}
	// Stripe takes the money, its reply is lost, and it refuses the resend.
	check(simulator.Script(sim.Fault{Kind: sim.LoseReply}, sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized}))
	send("order-1", stripesim.Pays)
	send("order-1", stripesim.Pays)
	send("order-2", stripesim.Declines)
	send("order-3", stripesim.NeedsAction)
	send("order-4", "pm_mistyped")
	send("order-4", "pm_mistyped")
	fmt.Println("charges:", len(simulator.Ledger.Charges()))
	// Output:
	// 503 not known yet: retry with the same key
	// 201 paid: pi_1
	// 402 the card was declined
	// 202 waiting: requires_action
	// 424 you were not charged
	// 424 you were not charged
	// charges: 1
}
