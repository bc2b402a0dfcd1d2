package inbox_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/subjects"
)

// oldHandler is an application's handler that was written for a provider's own requests.
type oldHandler struct {
	verifier provider.Receiver
	// opens is when it stops answering 503.
	opens time.Time

	mu      sync.Mutex
	headers []http.Header
	bodies  []string
}

func (h *oldHandler) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	response := &http.Response{StatusCode: http.StatusServiceUnavailable, Body: http.NoBody}
	if time.Now().Before(h.opens) {
		return response, nil
	}
	if _, err := h.verifier.Verify(r.Context(), r.Header, body); err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.headers = append(h.headers, r.Header)
	h.bodies = append(h.bodies, string(body))
	response.StatusCode = http.StatusOK
	return response, nil
}

func (h *oldHandler) destination(t *testing.T, from string) event.Destination {
	forward, err := event.Forward(event.Endpoint{URL: "http://127.0.0.1/webhooks", Transport: h})
	require.NoError(t, err)
	return event.Destination{Name: "old", From: from, Format: event.Provider, Handler: forward}
}

func storeHas(t *testing.T, db store.Database, text string) bool {
	for _, kind := range []store.Kind{"hook", "relay", "thing"} {
		for record, err := range store.All(ctx, db, store.Query{Kind: kind}) {
			require.NoError(t, err)
			if bytes.Contains(record.Body, []byte(text)) {
				return true
			}
		}
	}
	return false
}

func TestEachProvidersWebhooksStillVerifyWhenForwardedAnHourLate(t *testing.T) {
	for name, subject := range subjects.All() {
		t.Run(name, func(t *testing.T) {
			withPayments(t, subject, func(t *testing.T, shop *adaptertest.Fixture) {
				_, receiver, err := subject.Connect(sim.Transport(shop.Sim))
				require.NoError(t, err)
				old := &oldHandler{verifier: receiver, opens: time.Now().Add(time.Hour)}
				f := newFixture(t, shop.DB, func(c *inbox.Config) {
					c.Accounts = map[string]inbox.Account{"it": {Receiver: receiver}}
					c.Payments = shop.B
					c.Destinations = []event.Destination{old.destination(t, "it")}
				})
				f.start()
				_, err = shop.A.Pay(ctx, adaptertest.Attempt("1"), adaptertest.Request(subject.Pays))
				require.NoError(t, err)
				shop.Sim.Settle()
				var sent []string
				for _, e := range shop.Sim.State().Events() {
					request, err := e.Request(ctx, adaptertest.WebhookURL)
					require.NoError(t, err)
					var body strings.Builder
					request.Body = io.NopCloser(io.TeeReader(request.Body, &body))
					require.Equal(t, http.StatusOK, f.send("it", request))
					sent = append(sent, body.String())
					time.Sleep(time.Second)
				}
				time.Sleep(2 * time.Hour)

				old.mu.Lock()
				defer old.mu.Unlock()
				// Square reports a success again when it adds its fee.
				for _, r := range f.receipts(f.inbox.All) {
					if r.Effect == inbox.Duplicate && r.Type == "square.payment.updated" {
						sent = slices.DeleteFunc(sent, func(body string) bool { return body == string(r.Payload) })
					}
				}
				require.NotEmpty(t, sent)
				assert.ElementsMatch(t, sent, old.bodies)
				assert.Empty(t, f.summaries(), "a standard destination gets only idem's own events about its payments")
				assert.False(t, storeHas(t, shop.DB, flutterwavesim.DefaultWebhookSecret))
			})
		})
	}
}

func TestAForwardedWebhookSaysWhichEventItIsAndWhetherItIsStale(t *testing.T) {
	old := &oldHandler{}
	withFixture(t, func(f *fixture) {
		f.start()
		f.postInTurn(paid, processing)
		assert.Equal(t, http.StatusOK, f.send("b", signed("b", invoiced, time.Now())))
		time.Sleep(time.Second)

		require.Equal(t, []string{paid, processing}, old.bodies)
		for i, stale := range []string{"false", "true"} {
			assert.Equal(t, stale, old.headers[i].Get("Idem-Stale"))
			r, err := f.inbox.Get(ctx, old.headers[i].Get("Webhook-Id"))
			require.NoError(t, err)
			assert.Equal(t, old.bodies[i], string(r.Payload))
		}
	}, to(), func(c *inbox.Config) {
		old.verifier = c.Accounts["a"].Receiver
		c.Destinations = []event.Destination{old.destination(t, "a")}
	})
}

func TestABodyThatIsNotJSONIsForwardedAsItCameAndCanBeForgotten(t *testing.T) {
	const body, stored = "name=Zo\xeb", "bmFtZT1ab+s="
	old := &oldHandler{}
	withFixture(t, func(f *fixture) {
		f.start()
		request := signed("a", body, time.Now())
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		f.inbox.Handler("a").ServeHTTP(httptest.NewRecorder(), request)
		time.Sleep(time.Second)
		old.mu.Lock()
		defer old.mu.Unlock()
		require.Equal(t, []string{body}, old.bodies)
		assert.Equal(t, "application/x-www-form-urlencoded", old.headers[0].Get("Content-Type"))

		require.True(t, storeHas(t, f.db, stored))
		for _, c := range f.inbox.Collections() {
			for view, err := range c.Unordered(context.Background(), admin.Filter{}) {
				require.NoError(t, err)
				require.NoError(t, view.Forget(ctx, admin.Action{By: "ann", Reason: "asked"}))
			}
		}
		assert.False(t, storeHas(t, f.db, stored))
		assert.False(t, storeHas(t, f.db, "name=Zo"))
	}, func(c *inbox.Config) {
		old.verifier = c.Accounts["a"].Receiver
		c.Destinations = []event.Destination{old.destination(t, "a")}
	})
}
