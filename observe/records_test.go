package observe_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstandard"
	"github.com/idem/idem/provider/idemstripe"
)

func TestPaymentOutcomes(t *testing.T) {
	d, ctx, psp := &diary{t: t}, t.Context(), stripesim.New()
	server := httptest.NewServer(psp)
	defer server.Close()
	adapter, err := idemstripe.New(idemstripe.Config{URL: server.URL, APIKey: "sk_test"})
	require.NoError(t, err)
	payments, err := payment.New(memory(t), payment.Config{Providers: map[string]provider.Adapter{"psp": adapter}, Observer: d, Logger: quiet})
	require.NoError(t, err)
	usd := provider.Money{Amount: 500, Currency: "USD"}
	id := func(attempt string) payment.ID { return payment.ID{Merchant: "shop", Order: "1", Attempt: attempt} }
	pay := func(attempt, name, instrument string) {
		_, _ = payments.Pay(ctx, id(attempt), payment.Request{Provider: name, Terms: provider.Terms{Money: usd, Instrument: instrument}})
	}

	pay("1", "a client's text", stripesim.Pays)
	pay("1", "psp", stripesim.Declines)
	pay("1", "psp", stripesim.Pays)
	pay("2", "psp", stripesim.Pays)
	pay("3", "psp", stripesim.Pays)
	_, _ = payments.Cancel(ctx, id("2"))
	_, _ = payments.Capture(ctx, id("9"), "a", usd)
	_, _ = payments.Continue(ctx, id("2"), nil)
	require.NoError(t, psp.State().Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpRefund}))
	_, _ = payments.Refund(ctx, id("2"), "a", payment.RefundRequest{Money: usd})
	assert.Equal(t, []string{
		"payment pay refused", "provider psp declined", "payment pay failed", "payment pay mismatch",
		"provider psp succeeded", "payment pay succeeded", "payment pay conflict", "payment cancel conflict",
		"payment capture refused", "payment continue succeeded", "provider psp unknown", "refund refund unknown",
	}, d.take(observe.Payment, observe.Refund, observe.Provider))

	_, _ = payments.Pay(ctx, payment.ID{Merchant: "shop", Order: "2", Attempt: "1"}, payment.Request{Provider: "psp", ProviderID: "pi_none", Terms: provider.Terms{Money: usd}})
	assert.Equal(t, []string{"lookup psp done", "payment pay refused"}, d.take(observe.Lookup, observe.Payment))
}

func TestATransportReportsItsWrites(t *testing.T) {
	d := &diary{t: t}
	server := httptest.NewServer(stripesim.New())
	defer server.Close()
	client := (&provider.Transport{Profile: idemstripe.Profile(), Observer: d}).Client()
	require.NoError(t, job(t.Context(), newGuard(t, memory(t), nil), "a", func(ctx context.Context) error {
		ctx, _ = provider.Begin(ctx, "a name that may hold a client's text")
		r, _ := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+"/v1/payment_intents", nil)
		response, err := client.Do(r)
		if err == nil {
			err = response.Body.Close()
		}
		return err
	}))
	assert.Equal(t, []string{"provider stripe rejected"}, d.take(observe.Provider), "it has no credentials")
}

func TestWebhookAndEventOutcomes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZg=="
		d, db := &diary{t: t}, memory(t)
		receiver, err := idemstandard.NewReceiver(idemstandard.Config{WebhookSecrets: []string{secret}})
		require.NoError(t, err)
		var taken atomic.Bool
		hooks, err := inbox.New(db, inbox.Config{
			Accounts: map[string]inbox.Account{"crm": {Receiver: receiver}}, Observer: d, Logger: quiet,
			Handler: func(ctx context.Context, e event.Event) error {
				switch {
				case e.Type == "standard.poison":
					return errors.New("it always fails")
				case e.Type == "standard.slow" && !taken.Swap(true):
					<-ctx.Done() // its timeout ends the renewals, and another try takes over
					time.Sleep(time.Hour)
				}
				return nil
			},
		})
		require.NoError(t, err)
		signer, _ := standardwebhooks.NewWebhook(secret)
		post := func(id, signedID, eventType string) {
			body := `{"type":"` + eventType + `"}`
			signature, _ := signer.Sign(signedID, time.Now(), []byte(body))
			r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
			r.Header = http.Header{"Webhook-Id": {id}, "Webhook-Signature": {signature}, "Webhook-Timestamp": {strconv.FormatInt(time.Now().Unix(), 10)}}
			hooks.Handler("crm").ServeHTTP(httptest.NewRecorder(), r)
		}

		post("1", "1", "slow")
		post("1", "1", "slow")
		post("1", "1", "changed")
		post("2", "1", "forged")
		assert.Equal(t, []string{"webhook crm stored", "webhook crm duplicate", "webhook crm quarantined", "webhook crm refused"}, d.take(observe.Webhook))

		running, stop := context.WithTimeout(t.Context(), 20*time.Minute)
		defer stop()
		var workers sync.WaitGroup
		workers.Go(func() { hooks.Run(running) })
		// The slow try must begin first, since no try is direct while the handler fails.
		synctest.Wait()
		post("3", "3", "poison")
		workers.Wait()
		events := d.take(observe.Event)
		assert.Subset(t, events, []string{"event route done", "event route dead_letter", "event inbox done", "event inbox retried", "event route lease_lost"})
		assert.NotContains(t, events, "event inbox error")

		require.NoError(t, db.Close())
		post("4", "4", "late")
		assert.Equal(t, []string{"store put error", "webhook crm error"}, d.take(observe.Store, observe.Webhook))
	})
}
