//go:build unix

package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/pgstore"
)

const shopURL = "http://shop.test"

func checkoutRequest(ctx context.Context, shop, customer, key, card string) *http.Request {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, shop+"/checkout", strings.NewReader("item=mug&payment_method="+card))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Idempotency-Key", key)
	r.Header.Set(customerHeader, customer)
	return r
}

func openStore(t *testing.T) (*pgxpool.Pool, *pgstore.Store) {
	pool, _ := startDatabase(t)
	records, err := pgstore.New(t.Context(), pool, pgstore.Config{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, records.Close()) })
	return pool, records
}

func onSimulator(transport http.RoundTripper) settings {
	return settings{url: shopURL, stripe: idemstripe.Config{
		URL: "https://stripe.test", APIKey: "sk_test", WebhookSecrets: []string{stripesim.DefaultWebhookSecret}, Base: transport,
	}}
}

func newApp(t *testing.T, handler event.Handler) idemtest.App {
	pool, records := openStore(t)
	return idemtest.App{
		Provider: func() sim.Simulator { return stripesim.New() },
		Store:    records,
		Start: func(env idemtest.Env) http.Handler {
			s, err := newShop(pool, env.Store, handler, onSimulator(env.Transport))
			require.NoError(t, err)
			env.Go(s.work)
			return s.routes()
		},
		Request: func(caller, key string) *http.Request {
			return checkoutRequest(t.Context(), shopURL, caller, key, stripesim.Pays)
		},
		WebhookURL: shopURL + "/webhooks/stripe",
		Fulfilled:  func() int { return len(column(t, pool, "SELECT order_id FROM shipments")) },
	}
}

func TestCheckoutAndShippingPassTheKit(t *testing.T) {
	t.Parallel()
	idemtest.Run(t, newApp(t, ship))
}

func TestTheKitCatchesAHandlerThatGivesUpOnAMissingRow(t *testing.T) {
	t.Parallel()
	givesUp := func(ctx context.Context, e event.Event) error {
		_ = ship(ctx, e)
		return nil
	}
	assert.ErrorContains(t, idemtest.Check(newApp(t, givesUp)), "a takeover after a crash:\n    one request added 0 to App.Fulfilled instead of 1")
}

func TestWhatACustomerSees(t *testing.T) {
	t.Parallel()
	pool, records := openStore(t)
	stripe := stripesim.New()
	s, err := newShop(pool, records, ship, onSimulator(sim.Transport(stripe)))
	require.NoError(t, err)
	defer func() { assert.NoError(t, s.guard.Shutdown(t.Context())) }()
	send := func(handler http.Handler, r *http.Request) (status int, location string) {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, r)
		return w.Code, w.Header().Get("Location")
	}
	visit := func(customer, url string) (status int, location string) {
		r := httptest.NewRequest(http.MethodGet, url, nil)
		r.Header.Set(customerHeader, customer)
		return send(s.routes(), r)
	}
	checkOut := func(key, card string) (status int, page string) {
		return send(s.routes(), checkoutRequest(t.Context(), shopURL, "ada", key, card))
	}
	statusFor := func(customer, page string) int {
		status, _ := visit(customer, page)
		return status
	}
	authenticate := func(result string) (page string) {
		_, page = checkOut(result, stripesim.NeedsAction)
		_, bank := visit("ada", page)
		_, back := send(stripe, httptest.NewRequest(http.MethodGet, bank+"?result="+result, nil))
		_, next := visit("ada", back)
		require.Equal(t, page, next)
		return page
	}

	// No webhook is sent and no worker runs yet, so only Continue can learn what the bank said.
	passed := authenticate("pass")
	assert.Equal(t, http.StatusOK, statusFor("ada", passed))
	assert.Equal(t, http.StatusNotFound, statusFor("bob", passed))

	// A payment that fails at the bank is pending until a worker has cancelled it at Stripe.
	failed := authenticate("fail")
	var worker sync.WaitGroup
	working, stop := context.WithCancel(t.Context())
	worker.Go(func() { s.work(working) })
	assert.Eventually(t, func() bool { return statusFor("ada", failed) == http.StatusPaymentRequired }, time.Minute, 10*time.Millisecond)
	stop()
	worker.Wait()

	_, declined := checkOut("declined", stripesim.Declines)
	assert.Equal(t, http.StatusPaymentRequired, statusFor("ada", declined))

	status, _ := checkOut("card number", "4242424242424242")
	assert.Equal(t, http.StatusBadRequest, status)
	assert.Len(t, column(t, pool, "SELECT id FROM orders"), 3, "bad input leaves no order")
	assert.Len(t, stripe.Ledger.Charges(), 1)
}
