package server

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

func TestEachProviderTakesOnePaymentAndCapsItsRefunds(t *testing.T) {
	for kind, p := range map[string]struct {
		simulator   sim.Simulator
		table, body string
	}{
		"stripe":      {stripesim.New(), "url = '%s'\napi_key = 'k'", charge(stripesim.Pays)},
		"adyen":       {adyensim.New(), "url = '%s'\napi_key = 'k'\nmerchant_account = 'Shop'", charge(adyensim.Pays, `"customer": "c1"`, `"return_url": "https://shop.test/"`)},
		"paypal":      {paypalsim.New(), "url = '%s'\nclient_id = 'c'\nclient_secret = 's'", charge(paypalsim.Pays)},
		"square":      {squaresim.New(), "url = '%s'\napi_key = 'k'", charge(squaresim.Pays)},
		"flutterwave": {flutterwavesim.New(), "url = '%s/v3'\napi_key = 'k'", charge(flutterwavesim.Pays, `"customer": "buyer@shop.test", "return_url": "https://shop.test/back"`)},
	} {
		t.Run(kind, func(t *testing.T) {
			s := openShopOn(t, p.simulator, tokens+"[provider.psp]\nkind = '"+kind+"'\n"+p.table)
			paid := s.record("PUT "+first, p.body, 200, payment.Succeeded)
			assert.Equal(t, paid, s.record("PUT "+first, p.body, 200, payment.Succeeded))
			held := s.problem("PUT "+second, p.body, 409, "order-held")
			assert.Equal(t, []string{"1", "pay:shop:1042:1"}, []string{held.Attempt, held.ID})

			assert.Contains(t, []int{200, 202}, s.callAs("api", "PUT "+first+"/refunds/a", usd(600)).StatusCode)
			s.problem("PUT "+first+"/refunds/b", usd(600), 409, "over-cap")
			s.problem("PUT "+first+"/refunds/a", usd(300), 422, "id-reused")
			assert.EqualValues(t, 400, s.record("GET "+first, "", 200, payment.Succeeded).Refundable)
			p.simulator.Settle()
			assert.Len(t, s.psp.Ledger.Charges(), 1)
			assert.Len(t, s.psp.Ledger.Movements(), 2)
		})
	}
}

func TestAPaymentsLife(t *testing.T) {
	s := openShop(t, tokens)
	s.problem("GET "+first, "", 404, "not-found")
	s.problem("PUT "+first+"/refunds/a", usd(1), 404, "not-found")
	assert.NotEmpty(t, s.record("PUT "+first, charge(stripesim.Declines), 402, payment.Failed).Failure.Code)
	s.record("GET "+first, "", 200, payment.Failed)
	s.problem("PUT "+first, charge(stripesim.Pays), 422, "id-reused")

	manual := charge(stripesim.Pays, `"capture": "manual"`)
	s.record("PUT "+second, manual, 200, payment.Authorized)
	s.problem("PUT "+second+"/refunds/a", usd(1), 409, "wrong-status")
	s.problem("PUT "+second+"/captures/a", usd(1001), 409, "over-cap")
	require.NoError(t, s.psp.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpCapture, Status: 400}))
	s.record("PUT "+second+"/captures/a", usd(700), 402, payment.Authorized)
	paid := s.record("PUT "+second+"/captures/b", usd(700), 200, payment.Succeeded)
	assert.EqualValues(t, 700, paid.Captured)
	s.record("PUT "+second+"/captures/a", usd(700), 402, payment.Succeeded)
	s.problem("POST "+second+"/cancel", "", 409, "wrong-status")

	refund := s.record("PUT "+second+"/refunds/a", usd(200), 200, payment.Succeeded)
	assert.Equal(t, "refund:pay:shop:1042:2:a", refund.ID)
	assert.Equal(t, refund, s.record("GET "+second+"/refunds/a", "", 200, payment.Succeeded))
	require.NoError(t, s.psp.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpRefund, Status: 400}))
	s.record("PUT "+second+"/refunds/b", usd(200), 402, payment.Failed)

	var order payment.Order
	require.NoError(t, json.Unmarshal([]byte(s.callAs("api", "GET /v1/payments/shop/1042", "").body), &order))
	require.Len(t, order.Attempts, 2)
	assert.False(t, order.Open)
	assert.EqualValues(t, 500, order.Attempts[1].Refundable)
}

func TestCheckouts(t *testing.T) {
	s := openShop(t, tokens)
	checkout := charge(stripesim.NeedsAction, `"return_url": "https://shop.test/back"`)
	s.record("PUT "+first, checkout, 202, payment.RequiresAction)
	require.NoError(t, s.psp.Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCancel}))
	assert.Equal(t, http.StatusAccepted, s.callAs("api", "POST "+first+"/cancel", "").StatusCode)
	require.Eventually(t, func() bool { return s.callAs("api", "POST "+first+"/cancel", "").StatusCode == http.StatusOK }, patience, poll)
	s.record("PUT "+first, checkout, 402, payment.Canceled)

	link := s.record("PUT "+second, checkout, 202, payment.RequiresAction).Action.URL
	s.record("POST "+second+"/continue", "{}", 202, payment.RequiresAction)
	buyer, err := http.NewRequest(http.MethodGet, link, nil)
	require.NoError(t, err)
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	s.do(buyer)
	s.record("POST "+second+"/continue", "", 200, payment.Succeeded)

	const abandoned = "/v1/payments/shop/1043/1"
	s.record("PUT "+abandoned, charge(stripesim.NeedsAction, `"expires_in": 1`), 202, payment.RequiresAction)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Contains(t, s.callAs("api", "GET "+abandoned, "").body, `"status":"canceled"`)
	}, patience, poll)
}

func TestIDsHoldAnyText(t *testing.T) {
	s := openShop(t, tokens)
	parts := []string{"/", ".", "..", "a/b", "a%2Fb", "a:b", "../1", "café 注文?#", "refunds"}
	for _, part := range parts {
		escaped := url.PathEscape(part)
		path := "/v1/payments/" + escaped + "/" + escaped + "/" + escaped
		paid := s.record("PUT "+path, charge(stripesim.Pays), 200, payment.Succeeded)
		assert.Equal(t, []string{part, part, part}, []string{paid.Merchant, paid.Order, paid.Attempt})
		s.record("PUT "+path+"/refunds/"+escaped, usd(1), 200, payment.Succeeded)
	}
	assert.Len(t, s.psp.Ledger.Charges(), len(parts))
}

func TestSharedSettingsApplyToPayments(t *testing.T) {
	s := openShop(t, tokens+"prefix = 'eu'\nkey_secret = '0123456789abcdef'\nstore_keys = ['AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=']\n")
	s.record("PUT "+first, charge(stripesim.Pays, `"options": {"metadata": {"n": 12345678901234567890.10}}`), 200, payment.Succeeded)
	want, err := downstream.Key(downstream.Origin([]byte("0123456789abcdef"), "payment", "eu", "shop", "1042", "1"), "stripe", "charge")
	require.NoError(t, err)
	assert.Equal(t, want, s.psp.Calls()[0].Key)
	assert.Contains(t, s.psp.Calls()[0].Params, "12345678901234567890.10")

	stored := 0
	kinds, err := store.Kinds(t.Context(), s.store)
	require.NoError(t, err)
	for _, kind := range kinds {
		for record, err := range store.All(t.Context(), s.store, store.Query{Kind: kind}) {
			require.NoError(t, err)
			assert.NotContains(t, string(record.Body), "shop")
			stored++
		}
	}
	assert.NotZero(t, stored)
}

func TestAttentionListsPaymentsRefundsAndRequests(t *testing.T) {
	s := openShop(t, tokens)
	assert.JSONEq(t, `{"incidents": [], "items": [], "more": false}`, s.callAs("admin", "GET /v1/attention", "").body)
	s.record("PUT "+first, charge(stripesim.Pays), 200, payment.Succeeded)
	refund := s.record("PUT "+first+"/refunds/a", usd(1), 200, payment.Succeeded)
	declined := s.record("PUT /v1/payments/shop/1043/1", charge(stripesim.Declines), 402, payment.Failed)
	for _, news := range []provider.News{
		{Subject: provider.OfRefund, State: provider.StateFailed, Reference: refund.Reference, Money: refund.Money},
		{Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: declined.ProviderID, Money: declined.Money},
	} {
		_, err := s.payments.Apply(t.Context(), "psp", payment.FromWebhook, news)
		require.NoError(t, err)
	}
	listed := s.callAs("admin", "GET /v1/attention", "").body
	assert.Contains(t, listed, `{"id":"refund:pay:shop:1042:1:a","kind":"refund","status":"failed","reason":"contradicted",`)
	assert.Contains(t, listed, `{"id":"pay:shop:1043:1","kind":"payment","status":"succeeded","reason":"contradicted",`)

	gateway := start(t, byHeader+tokens, hangUp)
	gateway.pay()
	assert.Regexp(t, `"items":\[\{"id":"req:\w+","kind":"request","status":"unknown","reason":"unknown",[^}]*}]`, gateway.callAs("admin", "GET /v1/attention", "").body)
	assert.Contains(t, gateway.callAs("api", "GET "+first, "").body, "no [provider.NAME] table")
}

func TestAStopWaitsForTheProvider(t *testing.T) {
	s := openShop(t, tokens+"shutdown_grace = '0s'\n")
	require.NoError(t, s.psp.Script(sim.Fault{Kind: sim.Hang}))
	paid := make(chan int, 1)
	go func() {
		defer close(paid)
		paid <- s.callAs("api", "PUT "+first, charge(stripesim.Pays)).StatusCode
	}()
	require.Eventually(t, func() bool { return len(s.psp.Ledger.Charges()) == 1 }, patience, poll)
	s.record("PUT "+first, charge(stripesim.Pays), 202, payment.InProgress)

	s.stop()
	require.Eventually(t, func() bool {
		response, err := s.client.Get(s.AdminURL() + "/healthz")
		return err != nil || response.Body.Close() != nil
	}, patience, poll)
	s.psp.Resume()
	assert.Equal(t, http.StatusOK, <-paid)
}
