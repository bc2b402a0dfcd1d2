package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store/memstore"
)

// fixture is a running marketplace, with a simulated Stripe account for each of two tenants.
type fixture struct {
	*marketplace
	t       *testing.T
	handler http.Handler
	stripe  map[string]*stripesim.Stripe

	mu       sync.Mutex
	messages []string
}

func start(t *testing.T) *fixture {
	f := &fixture{t: t, stripe: map[string]*stripesim.Stripe{}}
	urls := map[string]string{}
	for _, name := range []string{"north", "south"} {
		f.stripe[name] = stripesim.New()
		f.stripe[name].WebhookSecret = "whsec_" + name
		api := httptest.NewServer(f.stripe[name])
		t.Cleanup(api.Close)
		urls[name] = api.URL
	}
	db := memstore.New(memstore.Config{})
	var err error
	f.marketplace, err = newMarketplace(db, func(tenant, message string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.messages = append(f.messages, tenant+": "+message)
	})
	require.NoError(t, err)
	f.handler = f.routes(func(tenant string) string { return urls[tenant] })

	running, stop := context.WithCancel(t.Context())
	var work sync.WaitGroup
	work.Go(func() { f.run(running) })
	t.Cleanup(func() { stop(); work.Wait(); db.Close() })
	return f
}

// put makes a call twice, as a client that retries would.
func (f *fixture) put(path, form string, status int) {
	f.t.Helper()
	for range 2 {
		r, w := httptest.NewRequest(http.MethodPut, "/tenants/"+path, strings.NewReader(form)), httptest.NewRecorder()
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		f.handler.ServeHTTP(w, r)
		require.Equal(f.t, status, w.Code, w.Body.String())
	}
}

// sendWebhooks sends all of an account's webhooks so far to a tenant, also those that were sent before.
func (f *fixture) sendWebhooks(from, to string, status int) {
	f.t.Helper()
	for _, e := range f.stripe[from].Events() {
		r, err := e.Request(f.t.Context(), "http://127.0.0.1/tenants/"+to+"/webhooks")
		require.NoError(f.t, err)
		w := httptest.NewRecorder()
		f.handler.ServeHTTP(w, r)
		require.Equal(f.t, status, w.Code)
	}
}

// await waits until Stripe's own ledger for a tenant, and the staff's messages, are as given.
func (f *fixture) await(tenant string, movements []string, messages ...string) {
	f.t.Helper()
	require.EventuallyWithT(f.t, func(t *assert.CollectT) {
		var got []string
		for _, m := range f.stripe[tenant].Ledger.Movements() {
			got = append(got, strings.TrimSpace(fmt.Sprint(m.Kind, " ", m.Amount, " ", m.Beneficiary)))
		}
		assert.ElementsMatch(t, movements, got)
		f.mu.Lock()
		defer f.mu.Unlock()
		assert.Equal(t, messages, f.messages)
	}, 20*time.Second, 10*time.Millisecond)
}

func TestTwoTenantsSellShipRefundAndPayTheirSellers(t *testing.T) {
	f := start(t)
	const card = "card=" + stripesim.Pays
	f.put("north", "api_key=sk_north&webhook_secret=whsec_north", http.StatusOK)

	// One order is paid in two parts, and shipped in two parcels. Stripe's reply to one payout is lost.
	f.put("north/orders/1042/deposit", card, http.StatusOK)
	f.put("north/orders/1042/balance", card, http.StatusOK)
	require.NoError(t, f.stripe["north"].Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpPayout}))
	f.put("north/orders/1042/parcels/teapot", "", http.StatusOK)
	north := []string{"charge 2000", "charge 4800", "payout 5400 acct_potter"}
	f.await("north", north)
	f.put("north/orders/1042/parcels/cups", "last=true", http.StatusOK)
	f.put("north/orders/1042/refunds/cups", "", http.StatusOK)
	f.sendWebhooks("north", "north", http.StatusOK)
	north = append(north, "charge 3200", "payout 3600 acct_glazier", "refund 3200")
	f.await("north", north, "north: order 1042 is paid in full")

	// The second tenant is unknown until it is added. Its order has the same number, and is disputed.
	f.put("south/orders/1042/deposit", card, http.StatusBadRequest)
	f.sendWebhooks("north", "south", http.StatusNotFound)
	f.put("south", "api_key=sk_south&webhook_secret=whsec_south", http.StatusOK)
	f.sendWebhooks("north", "south", http.StatusUnauthorized)
	f.put("south/orders/1042/deposit", card, http.StatusOK)
	require.NoError(t, f.stripe["south"].OpenDispute(f.stripe["south"].Ledger.Charges()[0].Payment))
	f.sendWebhooks("south", "south", http.StatusOK)
	f.sendWebhooks("north", "north", http.StatusOK)
	messages := []string{"north: order 1042 is paid in full", "south: the deposit of order 1042 is disputed"}
	f.await("south", []string{"charge 2000", "reversal 2000"}, messages...)
	f.await("north", north, messages...)

	require.EventuallyWithT(t, func(t *assert.CollectT) {
		for _, parcel := range []string{"teapot", "cups"} {
			payout, err := f.payments.GetPayout(context.Background(), payment.PayoutID{Merchant: "north", Case: "1042/" + parcel})
			require.NoError(t, err)
			assert.Equal(t, payment.Succeeded, payout.Status)
		}
	}, 20*time.Second, 10*time.Millisecond)
	balance, err := f.payments.Get(t.Context(), order{"north", "1042"}.part("balance"))
	require.NoError(t, err)
	assert.Equal(t, "succeeded 8000 3200 4800 []", fmt.Sprint(balance.Status, " ", balance.Captured, balance.Refunded, balance.Refundable, balance.Reasons))
	deposit, err := f.payments.Get(t.Context(), order{"south", "1042"}.part("deposit"))
	require.NoError(t, err)
	assert.Zero(t, deposit.Refundable)
}
