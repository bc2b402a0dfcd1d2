//go:build unix

package stored

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sealed"
)

const (
	// currentFormat is the one that this version writes. The files of earlier ones never change.
	currentFormat = 2

	storeKey = "dGhpcyBrZXkgc2VhbHMgb25seSB0ZXN0IGRhdGEuLi4="
	patience = time.Minute
)

// fixture is one store's data. Between them, fixtures cover the settings that shape keys.
type fixture struct {
	name, file, prefix, keySecret string
	format                        int
}

func (f fixture) in(format int) fixture {
	f.format = format
	return f
}

func (f fixture) folder() string    { return fmt.Sprint("../testdata/v", f.format) }
func (f fixture) dataPath() string  { return filepath.Join(f.folder(), f.file) }
func (f fixture) notesPath() string { return filepath.Join(f.folder(), f.name+".json") }

// kinds returns the kinds of these families under the fixture's prefix.
func (f fixture) kinds(families ...store.Kind) (kinds []store.Kind) {
	for _, family := range families {
		kinds = append(kinds, queue.KindFor(family, f.prefix))
	}
	return kinds
}

var (
	sqlite   = fixture{name: "sqlite", file: "idem.sqlite"}
	postgres = fixture{name: "postgres", file: "postgres.sql", prefix: "shop", keySecret: "a secret of the test data"}
)

// shop is an application on a fixture.
type shop struct {
	t        *testing.T
	db       store.Database
	prefix   string
	guard    *idem.Guard
	payments *payment.Service
	inbox    *inbox.Inbox
}

func (f fixture) open(t *testing.T, db store.Database, stripe http.RoundTripper, handler event.Handler, storeKeys ...string) *shop {
	keys, err := sealed.NewKeys(storeKeys...)
	require.NoError(t, err)
	db = sealed.Database(db, keys)
	account := idemstripe.Config{URL: "https://stripe.test", APIKey: "sk_test", WebhookSecrets: []string{stripesim.DefaultWebhookSecret}, Base: stripe}
	adapter, err := idemstripe.New(account)
	require.NoError(t, err)
	receiver, err := idemstripe.NewReceiver(account)
	require.NoError(t, err)

	s, secret, logger := &shop{t: t, db: db, prefix: f.prefix}, []byte(f.keySecret), slog.New(slog.DiscardHandler)
	s.guard, err = idem.New(db, idem.Config{
		Caller:     func(*http.Request) (string, error) { return "u1", nil },
		Downstream: downstream.Config{Providers: map[string]downstream.Limits{"bank": {Window: downstream.Forever}}}, Providers: []string{"bank"},
		Prefix: f.prefix, KeySecret: secret, Logger: logger,
	})
	require.NoError(t, err)
	s.payments, err = payment.New(db, payment.Config{
		Providers: map[string]provider.Adapter{"stripe": adapter}, Handler: handler, SendTimeout: 5 * time.Second,
		Prefix: f.prefix, KeySecret: secret, Logger: logger,
	})
	require.NoError(t, err)
	s.inbox, err = inbox.New(db, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}}, Handler: handler, Payments: s.payments,
		Prefix: f.prefix, KeySecret: secret, Logger: logger,
	})
	require.NoError(t, err)
	return s
}

// runUntil does the background work until check passes.
func (s *shop) runUntil(check func(*assert.CollectT)) {
	s.t.Helper()
	ctx, stop := context.WithCancel(s.t.Context())
	var loops sync.WaitGroup
	defer loops.Wait()
	defer stop()
	loops.Go(func() { s.payments.Run(ctx) })
	loops.Go(func() { s.inbox.Run(ctx) })
	require.EventuallyWithT(s.t, check, patience, 20*time.Millisecond)
}

const requestBody = `{"amount": 500, "note": "café"}`

// reply is what a client got.
type reply struct {
	Status int         `json:"status"`
	Header http.Header `json:"header"`
	Body   []byte      `json:"body"`
}

func (s *shop) post(key, body string, handler http.HandlerFunc) reply {
	r, w := httptest.NewRequest(http.MethodPost, "/orders?b=2&a=1", strings.NewReader(body)), httptest.NewRecorder()
	r.Header = http.Header{"Idempotency-Key": {key}, "Content-Type": {"application/json"}}
	s.guard.Require(handler, idem.Route{Namespace: "orders"}).ServeHTTP(w, r)
	return reply{w.Code, w.Header(), w.Body.Bytes()}
}

// job does one job, whose result is this if it runs.
func (s *shop) job(result string) (string, error) {
	run := func(context.Context, int) (string, error) { return result, nil }
	return idem.Do(s.t.Context(), s.guard, idem.Job{Key: "job", Caller: "billing"}, 42, run)
}

// bankKey is for a provider that never forgets, so that it can be derived at any age.
func bankKey(ctx context.Context) string {
	key, err := idem.DownstreamKey(ctx, "bank", "transfer")
	return cmp.Or(key, fmt.Sprint(err))
}

func attempt(order string) payment.ID {
	return payment.ID{Merchant: "café:1", Order: order, Attempt: "1"}
}

func usd(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

func charge(instrument string) payment.Request {
	return payment.Request{Provider: "stripe", Terms: provider.Terms{Money: usd(1000), Instrument: instrument}}
}

func (s *shop) refund(order, refundCase string, amount int64) (payment.Refund, error) {
	return s.payments.Refund(s.t.Context(), attempt(order), refundCase, payment.RefundRequest{Money: usd(amount)})
}

// webhook is Stripe's news of a payment that idem did not make.
func webhook(id, intent string, amount int) string {
	return fmt.Sprintf(`{"id":%q,"type":"payment_intent.succeeded","created":946684800,`+
		`"data":{"object":{"id":%q,"object":"payment_intent","amount":%d,"currency":"usd","status":"succeeded"}}}`, id, intent, amount)
}

func (s *shop) receive(body string) {
	mac, now := hmac.New(sha256.New, []byte(stripesim.DefaultWebhookSecret)), time.Now().Unix()
	fmt.Fprint(mac, now, ".", body)
	r, w := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", now, mac.Sum(nil)))
	s.inbox.Handler("stripe").ServeHTTP(w, r)
	require.Equal(s.t, http.StatusOK, w.Code, w.Body.String())
}

func (s *shop) request(key string) idem.Request {
	found, err := s.guard.Find(s.t.Context(), key)
	require.NoError(s.t, err)
	require.Len(s.t, found, 1, key)
	return found[0]
}

// queue opens the messages of a family of records, as they are stored.
func (s *shop) queue(family store.Kind) *queue.Queue {
	return queue.New(queue.Config{DB: s.db, Kind: queue.KindFor(family, s.prefix), Prefix: s.prefix})
}

// view is all that an operator can see.
func (s *shop) view() map[string]any {
	ctx, view := s.t.Context(), map[string]any{}
	for _, key := range []string{"finished", "sealed", "unknown", "released", "resolved", "job"} {
		view["request "+key] = s.request(key)
	}
	for _, detail := range collect(s.t, s.payments.All(ctx)) {
		view[detail.Common().ID] = detail
	}
	for _, m := range collect(s.t, s.queue("event").List(ctx, store.Query{})) {
		view[m.Event.ID] = map[string]any{"event": m.Event, "origin": m.Origin, "end": m.End}
	}
	for _, receipt := range collect(s.t, s.inbox.All(ctx)) {
		stored, err := s.queue("hook").Find(ctx, receipt.ID)
		require.NoError(s.t, err)
		view[receipt.ID] = map[string]any{"receipt": receipt, "origin": stored.Origin, "end": receipt.Work.End}
	}
	return view
}

func collect[T any](t require.TestingT, all iter.Seq2[T, error]) (items []T) {
	for item, err := range all {
		require.NoError(t, err)
		items = append(items, item)
	}
	return items
}
