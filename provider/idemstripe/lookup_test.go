package idemstripe_test

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// adoptFrom looks a payment up in full at a Stripe that answers each path with a fixed body.
func adoptFrom(t *testing.T, bodies map[string]string, id string) []provider.News {
	stripe := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, known := bodies[r.URL.Path]
		if !known {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, body)
	})
	adapter, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test", Base: sim.Transport(stripe)})
	require.NoError(t, err)
	news, err := adapter.Lookup(t.Context(), &provider.Operation{Kind: provider.Adopt, Payment: provider.Payment{ProviderID: id}})
	require.NoError(t, err)
	return news
}

func capturedIntent(received int) map[string]string {
	return map[string]string{
		"/v1/payment_intents/pi_1": fmt.Sprintf(`{"id":"pi_1","object":"payment_intent","status":"succeeded","amount":1000,"amount_received":%d,
			"currency":"usd","livemode":true,"latest_charge":{"id":"py_2","object":"charge"},"metadata":{"idem_reference":"ref"}}`, received),
		"/v1/refunds": `{"data":[]}`, "/v1/disputes": `{"data":[]}`,
	}
}

func TestAChargeOrASessionFindsItsIntent(t *testing.T) {
	for id, path := range map[string]string{"ch_1": "/v1/charges/", "py_2": "/v1/charges/", "cs_test_1": "/v1/checkout/sessions/"} {
		bodies := capturedIntent(1000)
		assert.Empty(t, adoptFrom(t, bodies, id))
		bodies[path+id] = `{"payment_intent":"pi_1"}`
		news := adoptFrom(t, bodies, id)
		require.Len(t, news, 1)
		assert.Equal(t, "pi_1 ref 10.00 USD live", fmt.Sprint(news[0].PaymentID, " ", news[0].PaymentReference, " ", news[0].Money, " ", news[0].Mode))
		assert.Subset(t, news[0].Aliases, []string{"py_2", id})
	}
}

func TestTheReleasedPartOfAnAuthorizationIsNoRefund(t *testing.T) {
	for _, c := range []struct {
		received, refund int
		category         string
		isRefund         bool
	}{
		{700, 300, "partial_capture_reversal", false},
		{300, 700, "", false},
		{700, 300, "refund", true},
		{700, 300, "", true},
		{700, 200, "partial_capture_reversal", true},
	} {
		bodies := capturedIntent(c.received)
		bodies["/v1/refunds"] = fmt.Sprintf(`{"data":[{"id":"re_1","object":"refund","status":"succeeded","amount":%d,"currency":"usd",
			"payment_intent":"pi_1","balance_transaction":"txn_1"}]}`, c.refund)
		if c.category != "" {
			bodies["/v1/balance_transactions/txn_1"] = `{"reporting_category":"` + c.category + `"}`
		}
		news := adoptFrom(t, bodies, "pi_1")
		assert.Equal(t, c.isRefund, news[len(news)-1].Subject == provider.OfRefund, c)
	}
}
