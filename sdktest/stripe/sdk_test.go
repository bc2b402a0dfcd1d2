package stripe

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

func serve(t *testing.T, handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// oneShot reuses no connection, so Go's transport never resends: every retry is the SDK's.
var oneShot = &http.Transport{DisableKeepAlives: true}

// sdk is a client with the default retries, which talks only to url.
func sdk(url string) *stripe.Client {
	return stripe.NewClient("sk_test_long_enough_to_be_a_secret", stripe.WithBackends(stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		URL:           &url,
		HTTPClient:    &http.Client{Transport: oneShot},
		LeveledLogger: &stripe.LeveledLogger{Level: stripe.LevelNull},
	})))
}

func charge(amount int64, card string) *stripe.PaymentIntentCreateParams {
	return &stripe.PaymentIntentCreateParams{Amount: &amount, Currency: new("usd"), PaymentMethod: &card, Confirm: new(true)}
}

func stripeError(t *testing.T, err error) (e *stripe.Error) {
	t.Helper()
	require.ErrorAs(t, err, &e)
	return e
}

func TestTheSDKUnderstandsTheSimulator(t *testing.T) {
	t.Parallel()
	simulator := stripesim.New()
	intents := sdk(serve(t, simulator)).V1PaymentIntents

	require.NoError(t, simulator.Script(sim.Fault{Kind: sim.LoseReply}))
	params := charge(2500, "pm_card_visa")
	params.AddMetadata("order", "42")
	params.SetIdempotencyKey("k")
	made, err := intents.Create(t.Context(), params)
	require.NoError(t, err)
	assert.Equal(t, "true", made.LastResponse.Header.Get("Idempotent-Replayed"))

	read, err := intents.Retrieve(t.Context(), made.ID, nil)
	require.NoError(t, err)
	assert.Equal(t, stripe.PaymentIntentStatusSucceeded, read.Status)
	assert.Equal(t, map[string]string{"order": "42"}, read.Metadata)

	params.Amount = new(int64(2600))
	_, err = intents.Create(t.Context(), params)
	assert.Equal(t, stripe.ErrorTypeIdempotency, stripeError(t, err).Type)

	_, err = intents.Create(t.Context(), charge(2500, "pm_card_visa_chargeDeclined"))
	declined := stripeError(t, err)
	assert.Equal(t, stripe.DeclineCodeGenericDecline, declined.DeclineCode)
	assert.Equal(t, stripe.PaymentIntentStatusRequiresPaymentMethod, declined.PaymentIntent.Status)

	charges := simulator.Ledger.Charges()
	require.Len(t, charges, 1)
	assert.Equal(t, charges[0].ID, read.LatestCharge.ID)
}
