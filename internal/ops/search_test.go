package ops_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/ops"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
)

func TestClientKeyDoesNotHideAPaymentsOtherID(t *testing.T) {
	db := memstore.New(memstore.Config{})
	defer db.Close()
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller})
	require.NoError(t, err)
	stripe, err := idemstripe.New(idemstripe.Config{APIKey: "sk_test", URL: "https://stripe.test", Base: sim.Transport(stripesim.New())})
	require.NoError(t, err)
	payments, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"stripe": stripe}})
	require.NoError(t, err)
	terms := provider.Terms{Money: provider.Money{Amount: 500, Currency: "USD"}, Instrument: stripesim.Pays}
	paid, err := payments.Pay(t.Context(), payment.ID{Merchant: "shop", Order: "1", Attempt: "1"}, payment.Request{Provider: "stripe", Terms: terms})
	require.NoError(t, err)
	_, err = payments.Apply(t.Context(), "stripe", payment.FromWebhook, provider.News{
		Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: paid.ProviderID, Money: terms.Money, Aliases: []string{"capture-1"},
	})
	require.NoError(t, err)
	r := httptest.NewRequest(http.MethodPost, "/refunds", nil)
	r.Header.Set("Idempotency-Key", "capture-1")
	guard.Middleware(http.NotFoundHandler()).ServeHTTP(httptest.NewRecorder(), r)

	desk := ops.Desk{Guard: guard, Payments: payments}
	found, err := desk.Show(t.Context(), "capture-1")
	require.NoError(t, err)
	require.Len(t, found, 2)
	assert.Contains(t, []string{found[0].ID, found[1].ID}, paid.ID)
	assert.Contains(t, found[0].Reply+found[1].Reply, "_secret_(hidden)")
}
