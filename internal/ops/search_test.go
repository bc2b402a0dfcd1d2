package ops_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/demo"
	"github.com/idem/idem/internal/ops"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

func TestClientKeyDoesNotHideAPaymentsOtherID(t *testing.T) {
	d, err := demo.Open(context.Background())
	require.NoError(t, err)
	defer d.Close()
	terms := provider.Terms{Money: provider.Money{Amount: 500, Currency: "USD"}, Instrument: stripesim.Pays}
	paid, err := d.Payments.Pay(t.Context(), payment.ID{Merchant: "shop", Order: "1", Attempt: "1"}, payment.Request{Provider: "stripe", Terms: terms})
	require.NoError(t, err)
	_, err = d.Payments.Apply(t.Context(), "stripe", payment.FromWebhook, provider.News{
		Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: paid.ProviderID, Money: terms.Money, Aliases: []string{"capture-1"},
	})
	require.NoError(t, err)
	r := httptest.NewRequest(http.MethodPost, "/refunds", nil)
	r.Header.Set("Idempotency-Key", "capture-1")
	d.Guard.Middleware(http.NotFoundHandler()).ServeHTTP(httptest.NewRecorder(), r)

	desk := ops.Desk{Guard: d.Guard, Payments: d.Payments}
	found, err := desk.Show(t.Context(), "capture-1")
	require.NoError(t, err)
	require.Len(t, found, 2)
	assert.Contains(t, []string{found[0].ID, found[1].ID}, paid.ID)
	assert.Contains(t, found[0].Reply+found[1].Reply, "_secret_(hidden)")
}
