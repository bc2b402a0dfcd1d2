package forward

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/nodetest"
)

// tolerance is shorter than the age of the signature that idem receives, so only a renewed one passes.
const tolerance = 2 * time.Minute

var secrets = []string{"whsec_new", "whsec_old"}

// forwarded returns the request that an application gets for a webhook.
func forwarded(t *testing.T, sent *webhook.SignedPayload) (header http.Header, body []byte) {
	arrived := make(chan struct{})
	app := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		header = r.Header
		body, _ = io.ReadAll(r.Body)
		close(arrived)
	}))
	defer app.Close()
	receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: secrets})
	require.NoError(t, err)
	forward, err := event.Forward(event.Endpoint{URL: app.URL})
	require.NoError(t, err)
	db := memstore.New(memstore.Config{})
	defer db.Close()
	webhooks, err := inbox.New(db, inbox.Config{
		Accounts:     map[string]inbox.Account{"stripe": {Receiver: receiver}},
		Destinations: []event.Destination{{Name: "billing", From: "stripe", Format: event.Provider, Handler: forward}},
	})
	require.NoError(t, err)

	running, stop := context.WithTimeout(t.Context(), time.Minute)
	var work sync.WaitGroup
	defer work.Wait()
	defer stop()
	work.Go(func() { webhooks.Run(running) })
	r, w := httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(sent.Payload)), httptest.NewRecorder()
	r.Header.Set("Stripe-Signature", sent.Header)
	webhooks.Handler("stripe").ServeHTTP(w, r)
	require.Equal(t, http.StatusOK, w.Code)
	select {
	case <-arrived:
	case <-running.Done():
		t.Fatal("the webhook was not forwarded")
	}
	return header, body
}

func TestConstructEventAcceptsAForwardedWebhook(t *testing.T) {
	payload := fmt.Appendf(nil, "{\n  \"id\": \"evt_1\", \"object\": \"event\", \"api_version\": %q,\n  \"type\": \"invoice.paid\", \"created\": 1,\n"+
		"  \"data\": {\"object\": {\"id\": \"in_1\", \"object\": \"invoice\", \"description\": \"Zoë <\\u00e9>\"}}\n}\n", stripe.APIVersion)
	sent := webhook.GenerateTestSignedPayload(&webhook.UnsignedPayload{Payload: payload, Secret: "whsec_old", Timestamp: time.Now().Add(-3 * time.Minute)})
	header, body := forwarded(t, sent)
	require.Equal(t, string(payload), string(body))
	signature := header.Get("Stripe-Signature")

	t.Run("stripe-go", func(t *testing.T) {
		_, err := webhook.ConstructEventWithTolerance(body, sent.Header, "whsec_old", tolerance)
		require.ErrorIs(t, err, webhook.ErrTooOld)
		for _, secret := range secrets {
			e, err := webhook.ConstructEventWithTolerance(body, signature, secret, tolerance)
			require.NoError(t, err)
			assert.Equal(t, "evt_1", e.ID)
		}
	})
	t.Run("stripe-node", func(t *testing.T) {
		verify := func(signature, secret string) string {
			return nodetest.Run(t, "verify.mjs", string(body), signature, secret, fmt.Sprint(tolerance.Seconds()))
		}
		assert.Contains(t, verify(sent.Header, "whsec_old"), "Timestamp outside the tolerance zone")
		for _, secret := range secrets {
			assert.Equal(t, "evt_1", verify(signature, secret))
		}
	})
}
