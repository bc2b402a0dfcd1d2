package adaptertest

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// T is a *testing.T or a *rapid.T, inside a synctest bubble.
type T interface {
	require.TestingT
	Cleanup(func())
}

// Fixture is two instances of package payment on one store, with two accounts at simulators: "it",
// which tests look at, and "other".
type Fixture struct {
	T       T
	Subject *Subject
	Sim     sim.Simulator
	Other   sim.Simulator
	DB      store.Database
	// A takes the tests' calls. B is a second instance.
	A, B *payment.Service

	stopB     func()
	receivers map[string]provider.Receiver
	// applied counts each account's webhooks that have been taken in.
	applied map[string]int
	// failed has the webhooks that could not be applied yet.
	failed []func() error

	mu     sync.Mutex
	events []event.Event
}

// NewFixture returns a running fixture, on memory if db is nil.
func NewFixture(t T, subject *Subject, db store.Database) *Fixture {
	if db == nil {
		memory := memstore.New(memstore.Config{})
		t.Cleanup(func() { _ = memory.Close() })
		db = memory
	}
	s := &Fixture{
		T: t, Subject: subject, Sim: subject.Simulator(), Other: subject.Simulator(), DB: db,
		receivers: map[string]provider.Receiver{}, applied: map[string]int{},
	}
	s.A, s.B = s.Start(db, nil), s.Start(db, nil)
	s.runB()
	t.Cleanup(func() {
		s.stopB()
		time.Sleep(time.Minute) // for the calls that a test left behind
	})
	return s
}

func (s *Fixture) runB() {
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.B.Run(ctx) })
	s.stopB = func() {
		stop()
		s.Sim.State().Resume()
		running.Wait()
	}
}

// Skip lets days pass quickly: background work is done only in the first and the last ten minutes.
func (s *Fixture) Skip(d time.Duration) {
	const working = 10 * time.Minute
	time.Sleep(working)
	s.stopB()
	time.Sleep(d - 2*working)
	s.B = s.Start(s.DB, nil)
	s.runB()
	time.Sleep(working)
}

// Start returns one more instance, which does no background work. wrap, if it is not nil, stands
// between it and the provider "it".
func (s *Fixture) Start(db store.Database, wrap func(http.RoundTripper) http.RoundTripper) *payment.Service {
	adapters := map[string]provider.Adapter{}
	for name, simulator := range map[string]sim.Simulator{"it": s.Sim, "other": s.Other} {
		base := sim.Transport(simulator)
		if wrap != nil && name == "it" {
			base = wrap(base)
		}
		adapter, receiver, err := s.Subject.Connect(base)
		require.NoError(s.T, err)
		adapters[name] = adapter
		if s.receivers[name] == nil {
			s.receivers[name] = receiver
		}
	}
	service, err := payment.New(db, payment.Config{
		Providers: adapters, Downstream: s.Subject.Downstream, Logger: slog.New(slog.DiscardHandler),
		Handler: func(_ context.Context, e event.Event) error {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.events = append(s.events, e)
			return nil
		},
	})
	require.NoError(s.T, err)
	return service
}

// USD returns so many cents.
func USD(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

// Attempt names an attempt of the order that most tests use.
func Attempt(name string) payment.ID { return payment.ID{Merchant: "shop", Order: "O1", Attempt: name} }

var first = Attempt("1")

// Request asks "it" for ten dollars on these terms.
func Request(terms provider.Terms) payment.Request {
	terms.Money = USD(1000)
	return payment.Request{Provider: "it", Terms: terms}
}

// Pay makes the first attempt.
func (s *Fixture) Pay(terms provider.Terms) payment.Payment {
	p, err := s.A.Pay(context.Background(), first, Request(terms))
	require.NoError(s.T, err)
	return p
}

// Refund refunds the first attempt.
func (s *Fixture) Refund(refundCase string, amount int64) (payment.Refund, error) {
	return s.A.Refund(context.Background(), first, refundCase, payment.RefundRequest{Money: USD(amount)})
}

// Payment returns the first attempt as it stands.
func (s *Fixture) Payment() payment.Payment {
	p, err := s.B.Get(context.Background(), first)
	require.NoError(s.T, err)
	return p
}

// ApplyWebhook takes in one webhook, as the inbox would.
func (s *Fixture) ApplyWebhook(account string, e sim.Event) {
	ctx, receiver := context.Background(), s.receivers[account]
	header, body := e.Sign(WebhookURL)
	notices, err := receiver.Verify(ctx, header, body)
	require.NoError(s.T, err, "%s", body)
	for _, notice := range notices {
		apply := func() error {
			reading, err := receiver.Read(ctx, notice)
			if err == nil {
				_, err = s.B.ApplyWebhook(ctx, account, &reading)
			}
			return err
		}
		if apply() != nil {
			s.failed = append(s.failed, apply)
		}
	}
}

// Webhooks takes in all that have not been, and tries again those that failed.
func (s *Fixture) Webhooks() {
	s.failed = slices.DeleteFunc(s.failed, func(apply func() error) bool { return apply() == nil })
	for account, simulator := range map[string]sim.Simulator{"it": s.Sim, "other": s.Other} {
		events := simulator.State().Events()
		for _, e := range events[s.applied[account]:] {
			s.ApplyWebhook(account, e)
		}
		s.applied[account] = len(events)
	}
}

// Finish lets the providers finish their work, and their webhooks arrive, for a few minutes.
func (s *Fixture) Finish() {
	for range 6 {
		s.Sim.Settle()
		s.Other.Settle()
		s.Webhooks()
		time.Sleep(30 * time.Second)
	}
	synctest.Wait()
}

// Moved sums the movements of one kind at "it".
func (s *Fixture) Moved(kind sim.MovementKind) (count int, sum int64) {
	for _, m := range s.Sim.State().Ledger.Movements() {
		if m.Kind == kind {
			count++
			sum += m.Amount
		}
	}
	return count, sum
}

// Events returns the types of the events so far about the record with this ID.
func (s *Fixture) Events(id string) (types []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.events {
		var record payment.Common
		require.NoError(s.T, json.Unmarshal(e.Data, &record))
		if record.ID == id {
			types = append(types, e.Type)
		}
	}
	return types
}

// emitted checks that one event of a type was written about the record, and no type twice, except
// that each capture can fail.
func (s *Fixture) emitted(id, eventType string) {
	types := s.Events(id)
	assert.Contains(s.T, types, eventType)
	if detail, err := s.B.Detail(context.Background(), id); err == nil && detail.Payment != nil {
		failed := slices.DeleteFunc(slices.Clone(detail.Payment.Captures), func(c payment.Capture) bool { return c.Failure == nil })
		for range max(len(failed)-1, 0) {
			if i := slices.Index(types, "payment.capture_failed"); i >= 0 {
				types = slices.Delete(types, i, i+1)
			}
		}
	}
	assert.Len(s.T, slices.Compact(slices.Sorted(slices.Values(types))), len(types), "an event came twice: %v", types)
}

// requireStatus checks the first attempt's status, and how much the provider really charged.
func (s *Fixture) requireStatus(status payment.Status, charged int64) payment.Payment {
	p := s.Payment()
	detail, _ := s.B.Detail(context.Background(), p.ID)
	require.Equal(s.T, status, p.Status, "%+v\n%s", detail.History, detail.Reply)
	count, sum := s.Moved(sim.Charge)
	assert.Equal(s.T, charged, sum, "charged")
	assert.LessOrEqual(s.T, count, 1, "charges")
	return p
}

// orderIsFree checks whether another attempt may start.
func (s *Fixture) orderIsFree(want bool) {
	request := Request(s.Subject.Pays)
	request.Provider = "other"
	_, err := s.B.Pay(context.Background(), Attempt("probe"), request)
	if want {
		assert.NoError(s.T, err)
	} else {
		assert.ErrorIs(s.T, err, payment.ErrOrderHeld)
	}
}

// killableStore is an instance's store, which takes no call once the instance has died.
type killableStore struct {
	store.Database
	dead atomic.Bool
}

func (m *killableStore) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	if m.dead.Load() {
		return store.Result{}, store.ErrClosed
	}
	return m.Database.Commit(ctx, head, also...)
}
