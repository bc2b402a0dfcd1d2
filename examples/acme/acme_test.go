package acme

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store/memstore"
)

var order = payment.ID{Merchant: "shop", Order: "1042", Attempt: "1"}

func usd(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

// shop is an application with an Acme Pay account.
type shop struct {
	t        *testing.T
	acme     *server
	payments *payment.Service
	webhooks http.Handler

	mu     sync.Mutex
	events []string
}

// withShop runs a test on a fake clock. The payment service's background work is left to the test
// to start, so that a change can only have come by the way that it tests.
func withShop(t *testing.T, test func(*testing.T, *shop)) {
	synctest.Test(t, func(t *testing.T) {
		s := &shop{t: t, acme: &server{byKey: map[string]*object{}}}
		db, logger := memstore.New(memstore.Config{}), slog.New(slog.DiscardHandler)
		t.Cleanup(func() { assert.NoError(t, db.Close()) })

		adapter, err := New("https://acme.test", apiKey, sim.Transport(s.acme))
		require.NoError(t, err)
		receiver, err := NewReceiver(adapter, webhookSecret)
		require.NoError(t, err)
		payments, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"acme": adapter}, Handler: s.handle, Logger: logger})
		require.NoError(t, err)
		box, err := inbox.New(db, inbox.Config{Accounts: map[string]inbox.Account{"acme": {Receiver: receiver}}, Payments: payments, Handler: s.handle, Logger: logger})
		require.NoError(t, err)

		s.payments = payments
		s.webhooks = box.Handler("acme")
		s.start(box.Run)
		test(t, s)
	})
}

func (s *shop) start(run func(context.Context)) {
	var running sync.WaitGroup
	running.Go(func() { run(s.t.Context()) })
	s.t.Cleanup(running.Wait)
}

func (s *shop) handle(_ context.Context, e event.Event) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events = append(s.events, e.Type)
	return nil
}

// handled returns the types of the events that the application has had after a minute.
func (s *shop) handled() []string {
	time.Sleep(time.Minute)
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.events)
}

func (s *shop) pay(token string) payment.Payment {
	p, err := s.payments.Pay(s.t.Context(), order, payment.Request{Provider: "acme", Terms: provider.Terms{Money: usd(1000), Instrument: token}})
	require.NoError(s.t, err)
	return p
}

// payment returns the payment as it stands after a minute.
func (s *shop) payment() payment.Payment {
	time.Sleep(time.Minute)
	p, err := s.payments.Get(s.t.Context(), order)
	require.NoError(s.t, err)
	return p
}

// change gives an object a status, and sends its webhook twice.
func (s *shop) change(id, status string) {
	s.acme.edit(func() { s.acme.find(id).Status = status })
	for range 2 {
		require.Equal(s.t, http.StatusOK, notify(s.webhooks, webhookSecret, id))
	}
	time.Sleep(time.Minute)
}

func TestWebhooksWithOnlyAnIDBringEachChangeOnce(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		p := s.pay("tok_slow")
		s.change(p.ProviderID, "open")
		assert.Equal(t, payment.Pending, s.payment().Status)
		s.change(p.ProviderID, "done")
		assert.Equal(t, payment.Succeeded, s.payment().Status)

		refund, err := s.payments.Refund(t.Context(), order, "mug", payment.RefundRequest{Money: usd(300)})
		require.NoError(t, err)
		s.change(refund.ProviderID, "done")
		assert.EqualValues(t, 300, s.payment().Refunded)

		s.start(s.payments.Run)
		assert.Equal(t, []string{"payment.pending", "payment.succeeded", "refund.pending", "refund.succeeded"}, s.handled())
	})
}

func TestAPaymentMadeElsewhereGoesToTheHandlerOnceForEachChange(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.acme.objects = []*object{{ID: "obj_1", Amount: 500, Currency: "USD"}}
		s.change("obj_1", "open")
		s.change("obj_1", "done")
		assert.Equal(t, []string{"acme.changed", "acme.changed"}, s.handled())
		assert.Equal(t, http.StatusUnauthorized, notify(s.webhooks, "another secret", "obj_1"))
	})
}

func TestAStoredRequestIsResentWithItsMethodAndHeaders(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.acme.failures = 1
		assert.Equal(t, payment.Unknown, s.pay("tok_slow").Status)
		s.start(s.payments.Run)
		assert.Equal(t, payment.Pending, s.payment().Status)

		s.acme.edit(func() { s.acme.throttled = 5 })
		p, err := s.payments.Cancel(t.Context(), order)
		require.NoError(t, err)
		assert.Equal(t, payment.Pending, p.Status)
		time.Sleep(5 * time.Minute)
		assert.Equal(t, payment.Canceled, s.payment().Status)
		s.acme.edit(func() { assert.Len(t, s.acme.objects, 1) })
	})
}

func TestEachStatusOfAReply(t *testing.T) {
	for token, want := range map[string]payment.Status{"tok_good": payment.Succeeded, "tok_bad": payment.Failed, "tok_odd": payment.Unknown} {
		withShop(t, func(t *testing.T, s *shop) { assert.Equal(t, want, s.pay(token).Status, token) })
	}
}

func TestWhatAcmeCannotDoIsRefusedBeforeItIsStored(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		for _, terms := range []provider.Terms{{Manual: true}, {Beneficiary: "seller"}, {Hosted: true, ReturnURL: "https://shop.test"}} {
			terms.Money = usd(1000)
			_, err := s.payments.Pay(t.Context(), order, payment.Request{Provider: "acme", Terms: terms})
			var refusal *provider.InputError
			require.ErrorAs(t, err, &refusal)
		}
		_, err := s.payments.Get(t.Context(), order)
		assert.ErrorIs(t, err, payment.ErrNotFound)
	})
}
