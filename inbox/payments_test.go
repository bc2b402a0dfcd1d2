package inbox_test

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

// checkout is a shop whose webhooks come through two inboxes: one that feeds its payments, and one of a
// team that uses no payments.
type checkout struct {
	*adaptertest.Fixture
	t            *rapid.T
	inboxes      [2]*inbox.Inbox
	mu           sync.Mutex
	leaked, solo []event.Event
}

func newCheckout(t *rapid.T, subject *adaptertest.Subject) *checkout {
	s := &checkout{Fixture: adaptertest.NewFixture(t, subject, nil), t: t}
	running, stop := context.WithCancel(ctx)
	var loops sync.WaitGroup
	t.Cleanup(func() { stop(); loops.Wait() })
	for i, events := range []*[]event.Event{&s.leaked, &s.solo} {
		_, receiver, err := subject.Connect(sim.Transport(s.Sim))
		require.NoError(t, err)
		config := inbox.Config{
			Accounts: map[string]inbox.Account{"it": {Receiver: receiver}}, Logger: slog.New(slog.DiscardHandler),
			Handler: func(_ context.Context, e event.Event) error {
				s.mu.Lock()
				defer s.mu.Unlock()
				*events = append(*events, e)
				return nil
			},
		}
		if i == 0 {
			config.Payments = s.B
		} else {
			config.Prefix = "solo"
		}
		s.inboxes[i], err = inbox.New(s.DB, config)
		require.NoError(t, err)
		loops.Go(func() { s.inboxes[i].Run(running) })
	}
	return s
}

// scatter delivers some of the events so far, or all of them, in any order and more than once.
func (s *checkout) scatter(all bool) {
	events := s.Sim.State().Events()
	var order []int
	for i := range 2 * len(events) {
		if all && i < len(events) || rapid.Bool().Draw(s.t, "sent") {
			order = append(order, i%len(events))
		}
	}
	for _, i := range rapid.Permutation(order).Draw(s.t, "order") {
		for _, in := range s.inboxes {
			request, err := events[i].Request(ctx, adaptertest.WebhookURL)
			require.NoError(s.t, err)
			w := httptest.NewRecorder()
			in.Handler("it").ServeHTTP(w, request)
			require.Equal(s.t, http.StatusOK, w.Code, w.Body.String())
		}
		time.Sleep(rapid.SampledFrom([]time.Duration{0, time.Millisecond}).Draw(s.t, "pause"))
	}
}

// race makes a call whose reply is held back while its webhooks come.
func (s *checkout) race(operation string, call func() error) {
	require.NoError(s.t, s.Sim.State().Script(sim.Fault{Kind: sim.Hang, Operation: operation, For: 2 * time.Second}))
	done := make(chan error)
	go func() { done <- call() }()
	time.Sleep(time.Second)
	s.Sim.Settle()
	s.scatter(false)
	require.NoError(s.t, <-done)
}

func TestAPaymentsWholeLifeEndsTheSameInAnyOrder(t *testing.T) {
	for name, subject := range subjects.All() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				rapid.SyncTest(t, func(t *rapid.T) { wholeLife(t, newCheckout(t, &subject)) })
			})
		})
	}
}

func wholeLife(t *rapid.T, s *checkout) {
	id := adaptertest.Attempt("1")
	s.race("charge", func() error { _, err := s.A.Pay(ctx, id, adaptertest.Request(s.Subject.Pays)); return err })
	s.race("refund", func() error { _, err := s.Refund("R1", 300); return err })
	_, err := s.Sim.Refund(s.Payment().ProviderID, 300)
	require.NoError(t, err)
	s.Sim.Settle()
	s.scatter(false)
	s.scatter(true)
	time.Sleep(30 * time.Second)

	p := s.Payment()
	require.Equal(t, "succeeded 600 400 ", fmt.Sprint(p.Status, " ", p.Refunded, " ", p.Refundable, " ", p.Attention))
	told := map[string]int{}
	for detail, err := range s.B.All(ctx) {
		require.NoError(t, err)
		for _, eventType := range s.Events(detail.Common().ID) {
			told[eventType]++
		}
	}
	maps.DeleteFunc(told, func(eventType string, _ int) bool { return strings.HasSuffix(eventType, ".pending") })
	require.Equal(t, map[string]int{"payment.succeeded": 1, "refund.succeeded": 2}, told)

	s.mu.Lock()
	defer s.mu.Unlock()
	require.Empty(t, s.leaked, "events about idem's own payments come out only as its own")
	var ids []string
	for _, e := range s.solo {
		require.False(t, slices.Contains(ids, e.ID), "%s came twice", e.Type)
		ids = append(ids, e.ID)
	}
	for _, in := range s.inboxes {
		for receipt, err := range in.All(ctx) {
			require.NoError(t, err)
			require.EqualValues(t, "done", receipt.Work.End, "%s: %s", receipt.Type, receipt.Work.Error)
		}
	}
	require.GreaterOrEqual(t, len(ids), 3)
}

func TestQuarantineHasThePaymentLookedUp(t *testing.T) {
	withPayments(t, subjects.Stripe(), func(t *testing.T, shop *adaptertest.Fixture) {
		refundOnDashboard(t, shop) // its webhook never comes
		f := startInstance(t, shop, withoutCredentials(t, shop))
		for _, status := range []string{"processing", "canceled"} {
			f.send("it", signed(stripesim.DefaultWebhookSecret, intentEvent("evt_x", shop.Payment().ProviderID, status, 1), time.Now()))
		}
		time.Sleep(time.Minute)
		require.Equal(t, []any{payment.Succeeded, int64(300)}, []any{shop.Payment().Status, shop.Payment().Refunded})
	})
}
