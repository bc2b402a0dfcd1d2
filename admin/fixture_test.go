package admin_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/sealed"
)

var quiet = slog.New(slog.DiscardHandler)

// fixture is an application with a guard, payments and an inbox, on one store and a simulated Stripe.
type fixture struct {
	*testing.T
	*admin.Service
	ctx      context.Context
	db       store.Database
	stripe   *sim.Core
	guard    *idem.Guard
	payments *payment.Service
	inbox    *inbox.Inbox

	// receiverDown makes the application's event handler fail.
	receiverDown atomic.Bool
	mu           sync.Mutex
	delivered    []event.Event
}

// withFixture runs a test on a fake clock and an encrypted store.
func withFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		test(newFixture(t, seal(t, db, "A")))
	})
}

func seal(t *testing.T, db store.Database, letter string) store.Database {
	keys, err := sealed.NewKeys(strings.Repeat(letter, 42) + "A=")
	require.NoError(t, err)
	return sealed.Database(db, keys)
}

func newFixture(t *testing.T, db store.Database) *fixture {
	simulator := stripesim.New()
	f := &fixture{T: t, ctx: t.Context(), db: db, stripe: simulator.Core}
	account := idemstripe.Config{APIKey: "sk_test", URL: "https://stripe.test", WebhookSecrets: []string{stripesim.DefaultWebhookSecret}, Base: sim.Transport(simulator)}
	adapter, err := idemstripe.New(account)
	require.NoError(t, err)
	receiver, err := idemstripe.NewReceiver(account)
	require.NoError(t, err)

	f.guard, err = idem.New(db, idem.Config{Caller: func(r *http.Request) (string, error) { return r.Header.Get("Caller"), nil }, Logger: quiet})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, f.guard.Shutdown(context.Background())) })
	f.payments, err = payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"stripe": adapter}, Handler: f.handle, Logger: quiet})
	require.NoError(t, err)
	f.inbox, err = inbox.New(db, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}}, Handler: f.handle, Payments: f.payments,
		Retention: 48 * time.Hour, Logger: quiet,
	})
	require.NoError(t, err)
	f.Service = admin.New(f.guard, f.payments, f.inbox)
	return f
}

func (f *fixture) handle(_ context.Context, e event.Event) error {
	if f.receiverDown.Load() {
		return errors.New("the receiver is down")
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.delivered = append(f.delivered, e)
	return nil
}

// work runs the background work for so long.
func (f *fixture) work(d time.Duration) {
	ctx, stop := context.WithTimeout(f.ctx, d)
	defer stop()
	var loops sync.WaitGroup
	loops.Go(func() { f.payments.Run(ctx) })
	loops.Go(func() { f.inbox.Run(ctx) })
	loops.Wait()
}

// exhaustTries works until every event that fails is a dead letter.
func (f *fixture) exhaustTries() {
	for range 31 {
		f.work(time.Second)
		time.Sleep(5 * time.Hour)
	}
}

func answering(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "a response for Ada Lovelace", status) }
}

func (f *fixture) request(caller, path, key string, handler http.HandlerFunc) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, path, nil)
	r.Header.Set("Caller", caller)
	r.Header.Set("Idempotency-Key", key)
	f.guard.Middleware(handler).ServeHTTP(w, r)
	return w
}

// failRequests leaves so many unknown requests on a path.
func (f *fixture) failRequests(path string, n int) {
	for i := range n {
		require.Equal(f, http.StatusBadGateway, f.request("ada", path, fmt.Sprint(path, "-", i), answering(http.StatusBadGateway)).Code)
	}
}

func usd(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

func attempt(order string) payment.ID {
	return payment.ID{Merchant: "shop", Order: order, Attempt: "1"}
}

func charge(instrument string) payment.Request {
	return payment.Request{Provider: "stripe", Terms: provider.Terms{Money: usd(2500), Instrument: instrument}}
}

func (f *fixture) pay(order, instrument string) payment.Payment {
	paid, err := f.payments.Pay(f.ctx, attempt(order), charge(instrument))
	require.NoError(f, err)
	return paid
}

// losePayments leaves the payments of these orders unknown. Stripe stays out of reach.
func (f *fixture) losePayments(orders ...string) {
	require.NoError(f, f.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 1 << 30}))
	for _, order := range orders {
		require.Equal(f, payment.Unknown, f.pay(order, stripesim.Pays).Status)
	}
	f.work(2 * time.Minute)
}

// report tells the payments something of a paid one, as a webhook would.
func (f *fixture) report(paid payment.Payment, change func(*provider.News)) {
	update := provider.News{
		Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: paid.ProviderID, PaymentReference: paid.Reference, Money: paid.Money,
	}
	change(&update)
	_, err := f.payments.Apply(f.ctx, "stripe", payment.FromWebhook, update)
	require.NoError(f, err)
}

func (f *fixture) postWebhook(body string) {
	mac := hmac.New(sha256.New, []byte(stripesim.DefaultWebhookSecret))
	fmt.Fprint(mac, time.Now().Unix(), ".", body)
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	r.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", time.Now().Unix(), mac.Sum(nil)))
	f.inbox.Handler("stripe").ServeHTTP(w, r)
	require.Equal(f, http.StatusOK, w.Code)
}

func (f *fixture) postInvoiceEvent(id, change string) {
	f.postWebhook(fmt.Sprintf(`{"id":%q,"type":"invoice.%s","created":1,"data":{"object":{"id":"in_%[1]s","object":"invoice","status":"paid"}}}`, id, change))
}

// list returns all that matches a filter, in pages of two.
func (f *fixture) list(filter admin.Filter) (items []admin.Item) {
	for page := (admin.Page{More: true}); page.More; {
		var err error
		page, err = f.List(f.ctx, filter, page.Next, 2)
		require.NoError(f, err)
		items = append(items, page.Items...)
	}
	return items
}

// incidents returns a line for each.
func (f *fixture) incidents() (lines []string) {
	incidents, err := f.Incidents(f.ctx, admin.Filter{})
	require.NoError(f, err)
	for _, i := range incidents {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(i.Count, " ", i.Kind, " ", i.Reason, " ", i.Route, i.Destination, i.Provider)), " "))
	}
	return lines
}

// only returns the one record that text names.
func (f *fixture) only(text string) admin.Record {
	found, err := f.Show(f.ctx, text)
	require.NoError(f, err)
	require.Len(f, found.Items, 1)
	return found.Items[0]
}

func idsOf(items []admin.Item) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	return ids
}
