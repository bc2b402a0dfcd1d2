package inbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

// withPayments runs a test on a store that has the payments of the account "it".
func withPayments(t *testing.T, subject adaptertest.Subject, test func(*testing.T, *adaptertest.Fixture)) {
	synctest.Test(t, func(t *testing.T) { test(t, adaptertest.NewFixture(t, &subject, nil)) })
}

// startInstance runs an inbox for the account "it".
func startInstance(t *testing.T, shop *adaptertest.Fixture, payments inbox.Payments) *fixture {
	_, receiver, err := shop.Subject.Connect(sim.Transport(shop.Sim))
	require.NoError(t, err)
	f := newFixture(t, shop.DB, func(c *inbox.Config) {
		c.Accounts = map[string]inbox.Account{"it": {Receiver: receiver}}
		c.Payments = payments
	})
	f.start()
	return f
}

func withoutCredentials(t *testing.T, shop *adaptertest.Fixture) *payment.Service {
	payments, err := payment.New(shop.DB, payment.Config{Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	return payments
}

// sendEvents sends the simulator's events, and lets the inbox work on each.
func (f *fixture) sendEvents(events ...sim.Event) {
	for _, e := range events {
		request, err := e.Request(ctx, adaptertest.WebhookURL)
		require.NoError(f.t, err)
		require.Equal(f.t, http.StatusOK, f.send("it", request))
		time.Sleep(time.Second)
	}
}

func (f *fixture) postThin(eventType, object, id string) {
	body := fmt.Sprintf(`{"id":"evt_%s","object":"v2.core.event","type":%q,"livemode":false,"created":%q,"related_object":{"id":%[1]q,"type":%[4]q,"url":"/v1/unused"}}`,
		id, eventType, time.Now().Format(time.RFC3339Nano), object)
	require.Equal(f.t, http.StatusOK, f.send("it", signed(stripesim.DefaultWebhookSecret, body, time.Now())))
	time.Sleep(time.Second)
}

// needs returns what the waiting webhooks need, and checks that an operator is shown them.
func (f *fixture) needs() (needs []string) {
	for _, r := range f.receipts(f.inbox.All) {
		if r.Work.End == "" {
			needs = append(needs, r.Work.Needs)
			assert.Zero(f.t, r.Work.Failures)
		}
	}
	waiting, err := admin.New(f.inbox).Count(ctx, admin.Filter{Status: "queued"})
	require.NoError(f.t, err)
	assert.EqualValues(f.t, len(needs), waiting)
	return needs
}

func refundOnDashboard(t *testing.T, shop *adaptertest.Fixture) (refundID string) {
	p := shop.Pay(shop.Subject.Pays)
	refundID, err := shop.Sim.Refund(p.ProviderID, 300)
	require.NoError(t, err)
	shop.Sim.Settle()
	return refundID
}

func TestWebhookIsAppliedWithoutCredentials(t *testing.T) {
	for name, subject := range subjects.All() {
		withPayments(t, subject, func(t *testing.T, shop *adaptertest.Fixture) {
			refundOnDashboard(t, shop)
			f := startInstance(t, shop, withoutCredentials(t, shop))
			f.sendEvents(shop.Sim.State().Events()...)
			assert.EqualValues(t, 700, shop.Payment().Refundable, name)
			assert.Empty(t, f.summaries(), name)
		})
	}
}

func TestWebhookWaitsForAnInstanceThatHasPayments(t *testing.T) {
	for name, subject := range subjects.All() {
		withPayments(t, subject, func(t *testing.T, shop *adaptertest.Fixture) {
			refundOnDashboard(t, shop)
			f := startInstance(t, shop, nil)
			f.sendEvents(shop.Sim.State().Events()...)
			time.Sleep(time.Minute)
			assert.Contains(t, f.needs(), "payments", name)

			able := startInstance(t, shop, shop.A)
			time.Sleep(time.Minute)
			assert.EqualValues(t, 700, shop.Payment().Refundable, name)
			assert.Empty(t, f.needs(), name)
			assert.Empty(t, append(f.summaries(), able.summaries()...), name)
		})
	}
}

func TestPaymentsOfAnotherAccountHoldUpNothing(t *testing.T) {
	withPayments(t, subjects.Stripe(), func(t *testing.T, shop *adaptertest.Fixture) {
		shop.Pay(shop.Subject.Pays)
		f := newFixture(t, shop.DB)
		f.start()
		assert.Len(t, f.postInTurn(paid), 1)
	})
}

func TestWebhookWaitsForAnInstanceThatHasItsAccount(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.post(paid)
		other := newFixture(f.t, f.db, func(c *inbox.Config) { delete(c.Accounts, "a") })
		assert.Empty(t, other.work(time.Minute))
		assert.Len(t, f.needs(), 1)
		assert.Len(t, f.work(time.Second), 1)
	})
}

func TestEventWaitsForAnInstanceThatHasAHandler(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.work(time.Second)
		other := newFixture(f.t, f.db, func(c *inbox.Config) { c.Handler = nil })
		other.post(paid, `{"id":"evt_2","type":"balance.available"}`)
		other.work(time.Minute)
		assert.Len(t, f.needs(), 2)
		assert.Len(t, f.work(time.Second), 2)
	})
}

func TestThinEventIsLookedUp(t *testing.T) {
	withPayments(t, subjects.Stripe(), func(t *testing.T, shop *adaptertest.Fixture) {
		stripe := shop.Sim.(*stripesim.Stripe)
		f := startInstance(t, shop, shop.A)
		f.postThin("v1.refund.created", "refund", refundOnDashboard(t, shop))
		assert.EqualValues(t, 700, shop.Payment().Refundable, "a refund that idem had no ID for")

		own, err := shop.Refund("R1", 200)
		require.NoError(t, err)
		require.NoError(t, stripe.FailRefund(own.ProviderID))
		f.postThin("v1.refund.failed", "refund", own.ProviderID)
		own, err = shop.A.GetRefund(ctx, adaptertest.Attempt("1"), "R1")
		require.NoError(t, err)
		assert.Equal(t, payment.Failed, own.Status)

		require.NoError(t, stripe.OpenDispute(shop.Payment().ProviderID))
		events := stripe.Events()
		_, body := events[len(events)-1].Sign("")
		var snapshot struct {
			Data struct{ Object struct{ ID string } }
		}
		require.NoError(t, json.Unmarshal(body, &snapshot))
		f.postThin("v1.charge.dispute.created", "dispute", snapshot.Data.Object.ID)
		assert.Zero(t, shop.Payment().Refundable, "a dispute that idem had no ID for")

		f.postThin("v1.invoice.paid", "invoice", "in_1")
		assert.Equal(t, []string{"it v1.invoice.paid paid"}, f.summaries())
	})
}

func TestAReversalReachesAnAccountThatHasOnlyPayouts(t *testing.T) {
	withPayments(t, subjects.Stripe(), func(t *testing.T, shop *adaptertest.Fixture) {
		stripe, id := shop.Sim.(*stripesim.Stripe), payment.PayoutID{Merchant: "shop", Case: "week 1"}
		payout, err := shop.A.Payout(ctx, id, payment.PayoutRequest{Provider: "it", Money: adaptertest.USD(800), Beneficiary: "acct_1"})
		require.NoError(t, err)
		reversed := func() int64 {
			payout, err := shop.A.GetPayout(ctx, id)
			require.NoError(t, err)
			return payout.Reversed
		}

		require.NoError(t, stripe.ReversePayout(payout.ProviderID, 300))
		f := startInstance(t, shop, nil)
		f.sendEvents(stripe.Events()[1])
		assert.Equal(t, []string{"payments"}, f.needs())
		f = startInstance(t, shop, shop.A)
		time.Sleep(time.Minute)
		assert.EqualValues(t, 300, reversed())

		require.NoError(t, stripe.ReversePayout(payout.ProviderID, 200))
		f.postThin("v1.transfer.reversed", "transfer", payout.ProviderID)
		assert.EqualValues(t, 500, reversed())
	})
}

func TestThinEventWaitsForAnInstanceThatHasCredentials(t *testing.T) {
	withPayments(t, subjects.Stripe(), func(t *testing.T, shop *adaptertest.Fixture) {
		f := startInstance(t, shop, withoutCredentials(t, shop))
		f.postThin("v1.refund.created", "refund", "re_foreign")
		assert.Len(t, f.summaries(), 1, "with no payments in the store, it cannot matter to one")

		f.postThin("v1.refund.created", "refund", refundOnDashboard(t, shop))
		assert.Equal(t, []string{"credentials"}, f.needs())
		startInstance(t, shop, shop.A)
		time.Sleep(time.Minute)
		assert.EqualValues(t, 700, shop.Payment().Refundable)
	})
}

// adyenEvents pays, has the capture fail and be repaired under the same reference, and returns the events.
func adyenEvents(t *testing.T, shop *adaptertest.Fixture) []sim.Event {
	terms := shop.Subject.Pays
	terms.Manual = true
	p := shop.Pay(terms)
	_, err := shop.A.Capture(ctx, adaptertest.Attempt("1"), "c", adaptertest.USD(1000))
	require.NoError(t, err)
	shop.Sim.Settle()
	adyen := shop.Sim.(sim.Retrier)
	require.NoError(t, adyen.FailCapture(p.ProviderID))
	require.NoError(t, adyen.RetryCapture(p.ProviderID, false))
	return shop.Sim.State().Events()
}

func TestRepeatedCaptureReachesPayments(t *testing.T) {
	withPayments(t, subjects.Adyen(), func(t *testing.T, shop *adaptertest.Fixture) {
		events := adyenEvents(t, shop)
		f := startInstance(t, shop, shop.A)
		f.sendEvents(events[:len(events)-1]...)
		require.NotEqual(t, payment.Succeeded, shop.Payment().Status)
		f.sendEvents(events[len(events)-1])
		assert.Equal(t, payment.Succeeded, shop.Payment().Status)
	})
}

func TestRepeatedCaptureReachesAHandlerOnlyAfterAFailure(t *testing.T) {
	withPayments(t, subjects.Adyen(), func(t *testing.T, shop *adaptertest.Fixture) {
		events := adyenEvents(t, shop)
		captured, failed, repaired := events[1], events[2], events[3]
		for want, order := range map[string][]sim.Event{
			"SentForSettle, CaptureFailed, SentForSettle": {captured, failed, repaired, repaired},
			"SentForSettle, SentForSettle stale":          {captured, repaired, failed},
		} {
			shop.DB = newStore(t)
			f := startInstance(t, shop, nil)
			f.sendEvents(order...)
			var states []string
			for _, summary := range f.summaries() {
				states = append(states, strings.SplitN(summary, " ", 3)[2])
			}
			assert.Equal(t, want, strings.Join(states, ", "))
		}
	})
}

func TestTestCopyDoesNotStandInForTheLiveEvent(t *testing.T) {
	withPayments(t, subjects.Adyen(), func(t *testing.T, shop *adaptertest.Fixture) {
		shop.Pay(shop.Subject.Pays)
		var modes []provider.Mode
		f := startInstance(t, shop, recordingPayments{shop.A, &modes})
		_, body := shop.Sim.State().Events()[0].Sign("")
		for _, live := range []string{"false", "true", "true"} {
			changed := strings.Replace(string(body), `"live":"false"`, `"live":"`+live+`"`, 1)
			require.Equal(t, http.StatusOK, f.send("it", httptest.NewRequest(http.MethodPost, "/", strings.NewReader(changed))))
			time.Sleep(time.Second)
			synctest.Wait()
		}
		assert.Equal(t, []provider.Mode{provider.Test, provider.Live}, modes)
	})
}

type recordingPayments struct {
	inbox.Payments
	modes *[]provider.Mode
}

func (p recordingPayments) ApplyWebhook(ctx context.Context, account string, reading *provider.Reading) (bool, error) {
	*p.modes = append(*p.modes, reading.About.Mode)
	return p.Payments.ApplyWebhook(ctx, account, reading)
}
