//go:build unix

package stripe

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

func TestMain(m *testing.M) {
	// The binary is built there, with idem's dependencies and not this module's.
	if err := os.Chdir("../.."); err != nil {
		panic(err)
	}
	idemproc.Main(m)
}

const (
	// lostReplies of each call use up all of the SDK's retries.
	lostReplies = int(stripe.DefaultMaxNetworkRetries)
	goodCalls   = 8
)

// forgetful is an API with no idempotency: the simulator, never shown a key.
func forgetful(t *testing.T) (upstream *stripesim.Stripe, url string) {
	upstream = stripesim.New()
	return upstream, serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Idempotency-Key")
		upstream.ServeHTTP(w, r)
	}))
}

// lossy relays each request to target and waits for the whole reply. It then drops
// a key's first reply, and cuts its second short.
func lossy(t *testing.T, target string) string {
	parsed, err := url.Parse(target)
	require.NoError(t, err)
	relay := httputil.NewSingleHostReverseProxy(parsed)
	relay.Transport, relay.ErrorLog = oneShot, slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)

	var mu sync.Mutex
	tries := map[string]int{}
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Idempotency-Key")
		mu.Lock()
		tries[key]++
		try := tries[key]
		mu.Unlock()
		if try > lostReplies {
			relay.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		relay.ServeHTTP(reply, r)
		if try == lostReplies {
			w.WriteHeader(reply.Code)
			_, _ = io.CopyN(w, reply.Body, int64(reply.Body.Len()/2))
			w.(http.Flusher).Flush()
		}
		panic(http.ErrAbortHandler)
	}))
}

// payAll makes one declined call and goodCalls others, each for its own amount and
// with a key that the SDK makes up. It returns the payments by amount.
func payAll(t *testing.T, url string) map[int64]*stripe.PaymentIntent {
	intents := sdk(url).V1PaymentIntents
	var (
		calls sync.WaitGroup
		mu    sync.Mutex
		paid  = map[int64]*stripe.PaymentIntent{}
	)
	for i := range int64(goodCalls) {
		calls.Go(func() {
			amount := 1000 + i
			if intent, err := intents.Create(t.Context(), charge(amount, "pm_card_visa")); assert.NoError(t, err) {
				mu.Lock()
				defer mu.Unlock()
				paid[amount] = intent
			}
		})
	}
	_, err := intents.Create(t.Context(), charge(500, "pm_card_visa_chargeDeclinedInsufficientFunds"))
	calls.Wait()
	assert.Equal(t, stripe.DeclineCodeInsufficientFunds, stripeError(t, err).DeclineCode)
	require.Len(t, paid, goodCalls)
	return paid
}

func TestThroughTheGatewayEachCallExecutesOnce(t *testing.T) {
	t.Parallel()
	upstream, upstreamURL := forgetful(t)
	dir := t.TempDir()
	config := "store = 'sqlite:idem.db'\nupstream = '" + upstreamURL + "'\n[caller]\napi_key = 'Authorization'\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(config), 0o600))
	gateway := idemproc.Serve(t, dir, "--config", "idem.toml")

	paid := payAll(t, lossy(t, gateway.URL))

	assert.Len(t, upstream.Calls(), goodCalls+1)
	charges := upstream.Ledger.Charges()
	require.Len(t, charges, goodCalls)
	for _, charge := range charges {
		intent := paid[charge.Amount]
		assert.Equal(t, charge.Payment, intent.ID)
		assert.Equal(t, charge.Amount, intent.AmountReceived)
		assert.Equal(t, "true", intent.LastResponse.Header.Get("Idempotent-Replayed"))
	}
}

func TestWithoutTheGatewayEachRetryExecutesAgain(t *testing.T) {
	t.Parallel()
	upstream, upstreamURL := forgetful(t)

	payAll(t, lossy(t, upstreamURL))

	assert.Len(t, upstream.Calls(), (goodCalls+1)*(lostReplies+1))
	assert.Len(t, upstream.Ledger.Charges(), goodCalls*(lostReplies+1))
}
