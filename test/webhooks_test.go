package test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

const deliverySecret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3"

// receiver verifies deliveries with the official library. While it hangs, it answers none.
type receiver struct {
	mu    sync.Mutex
	hangs bool
	// tried and taken have the webhook-ids of each type of event.
	tried, taken map[string]map[string]bool
}

func (rc *receiver) serve(t *testing.T, w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	verifier, _ := standardwebhooks.NewWebhook(deliverySecret)
	assert.NoError(t, verifier.Verify(body, r.Header))
	eventType := strings.Split(string(body), `"`)[3]

	rc.mu.Lock()
	hangs, seen := rc.hangs, rc.taken
	if hangs {
		seen = rc.tried
	}
	if seen[eventType] == nil {
		seen[eventType] = map[string]bool{}
	}
	seen[eventType][r.Header.Get("Webhook-Id")] = true
	rc.mu.Unlock()
	if hangs {
		<-r.Context().Done()
	}
	w.WriteHeader(http.StatusNoContent)
}

func (rc *receiver) await(t *testing.T, seen map[string]map[string]bool, want map[string]int) {
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		rc.mu.Lock()
		defer rc.mu.Unlock()
		for eventType, n := range want {
			assert.Len(t, seen[eventType], n, eventType)
		}
	}, patience, 10*time.Millisecond)
}

func TestAnAcknowledgedWebhookSurvivesAKill(t *testing.T) {
	for name, start := range map[string]func(*testing.T) string{
		"sqlite":   func(*testing.T) string { return "sqlite:idem.db" },
		"postgres": sharedStores["postgres"],
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stripe := stripesim.New()
			rc := &receiver{hangs: true, tried: map[string]map[string]bool{}, taken: map[string]map[string]bool{}}
			api, app := httptest.NewServer(stripe), httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { rc.serve(t, w, r) }))
			t.Cleanup(api.Close)
			t.Cleanup(app.Close)
			dir := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), fmt.Appendf(nil, `store = %q
				api_token = "token"
				provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test", webhook_secrets = [%q] }
				inbox = { deliver_to = %q, secret = %q }`, start(t), api.URL, stripe.WebhookSecret, app.URL, deliverySecret), 0o600))

			// A payment made elsewhere, whose webhooks the instance acknowledges.
			payElsewhere := func(instance *idemproc.Process) {
				r, _ := http.NewRequest(http.MethodPost, api.URL+"/v1/payment_intents", strings.NewReader("amount=500&currency=usd&confirm=true&payment_method=pm_card_visa"))
				r.SetBasicAuth("sk_test", "")
				response, err := client.Do(r)
				require.NoError(t, err)
				response.Body.Close()
				stripe.SendWebhooksTo(instance.URL+"/webhooks/stripe", nil)
				require.NoError(t, stripe.DeliverWebhooks(t.Context()))
			}
			instance := serve(t, dir)
			require.Equal(t, 200, callAPI(instance, "PUT", "O1/1", `{"provider":"stripe","amount":900,"currency":"USD","instrument":"pm_card_visa"}`).status)
			payElsewhere(instance)
			rc.await(t, rc.tried, map[string]int{"payment.succeeded": 1, "stripe.charge.succeeded": 1})
			instance.Kill() // in mid-delivery
			for range 3 {
				instance = serve(t, dir)
				payElsewhere(instance)
				instance.Kill() // just after the 200
			}

			rc.mu.Lock()
			rc.hangs = false
			rc.mu.Unlock()
			serve(t, dir)
			rc.await(t, rc.taken, map[string]int{"payment.succeeded": 1, "stripe.payment_intent.succeeded": 4, "stripe.charge.succeeded": 4})
			rc.mu.Lock()
			defer rc.mu.Unlock()
			for _, eventType := range []string{"payment.succeeded", "stripe.charge.succeeded"} {
				assert.Subset(t, rc.taken[eventType], rc.tried[eventType], "each try has the same webhook-id")
			}
		})
	}
}
