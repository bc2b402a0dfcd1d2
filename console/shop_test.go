package console_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/sealed"
)

// shop is one instance of an application with a guard, payments and an inbox, and a simulated Stripe.
type shop struct {
	t          *testing.T
	db         store.Database
	stripe     *stripesim.Stripe
	closeStore func() error
	console.Config
	// handle is the application's event handler, and onStoreCall is told of each call to the store.
	handle      func() error
	onStoreCall func(name string)
}

// withShop runs a test on a fake clock and an encrypted store.
func withShop(t *testing.T, test func(*testing.T, *shop)) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		closeStore := sync.OnceValue(db.Close)
		t.Cleanup(func() { assert.NoError(t, closeStore()) })
		keys, err := sealed.NewKeys(strings.Repeat("A", 43) + "=")
		require.NoError(t, err)
		s := newShop(t, sealed.Database(db, keys), stripesim.New())
		s.closeStore = closeStore
		test(t, s)
	})
}

func newShop(t *testing.T, db store.Database, stripe *stripesim.Stripe) *shop {
	s := &shop{t: t, db: db, stripe: stripe, handle: func() error { return nil }, onStoreCall: func(string) {}}
	s.Config = console.Config{Token: token, Traffic: console.NewTraffic(), Logger: quiet}
	observer := observe.Join(s.Traffic, s)
	handle := func(context.Context, event.Event) error { return s.handle() }
	account := idemstripe.Config{APIKey: "sk_test", URL: "https://stripe.test", WebhookSecrets: []string{stripe.WebhookSecret}, Base: sim.Transport(stripe)}
	adapter, err := idemstripe.New(account)
	require.NoError(t, err)
	receiver, err := idemstripe.NewReceiver(account)
	require.NoError(t, err)

	s.Guard, err = idem.New(db, idem.Config{Caller: func(r *http.Request) (string, error) { return "caller " + r.URL.Path, nil }, Logger: quiet, Observer: observer})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Guard.Shutdown(context.Background())) })
	s.Payments, err = payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"stripe": adapter}, Handler: handle, Logger: quiet, Observer: observer})
	require.NoError(t, err)
	s.Inbox, err = inbox.New(db, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}}, Handler: handle, Payments: s.Payments, Logger: quiet, Observer: observer,
	})
	require.NoError(t, err)
	stripe.SendWebhooksTo("https://shop.test", sim.Transport(s.Inbox.Handler("stripe")))
	return s
}

func (s *shop) Begin(ctx context.Context, area observe.Area, name string) (context.Context, func(string)) {
	if area == observe.Store {
		s.onStoreCall(name)
	}
	return ctx, func(string) {}
}

// operator returns a browser that is signed in to a new console.
func (s *shop) operator() *client { return open(s.t, s.Config).signIn(token) }

// work delivers Stripe's webhooks, and runs the background work for so long.
func (s *shop) work(d time.Duration) {
	require.NoError(s.t, s.stripe.DeliverWebhooks(s.t.Context()))
	ctx, stop := context.WithTimeout(s.t.Context(), d)
	defer stop()
	var loops sync.WaitGroup
	loops.Go(func() { s.Payments.Run(ctx) })
	loops.Go(func() { s.Inbox.Run(ctx) })
	loops.Wait()
}

func usd(cents int64) provider.Money { return provider.Money{Amount: cents, Currency: "USD"} }

func card(cents int64) payment.Request {
	return payment.Request{Provider: "stripe", Terms: provider.Terms{Money: usd(cents), Instrument: stripesim.Pays}}
}

func attempt(order, name string) payment.ID {
	return payment.ID{Merchant: "shop", Order: order, Attempt: name}
}

func (s *shop) pay(order, name string, request payment.Request) payment.Payment {
	s.t.Helper()
	paid, err := s.Payments.Pay(s.t.Context(), attempt(order, name), request)
	require.NoError(s.t, err)
	return paid
}

// losePayment leaves an order's payment unknown, and Stripe out of reach.
func (s *shop) losePayment(order string) payment.Payment {
	require.NoError(s.t, s.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 1 << 30}))
	lost := s.pay(order, "1", card(99900))
	s.work(2 * time.Minute)
	return lost
}

func (s *shop) request(path, key string, handler http.HandlerFunc) {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, path, nil)
	r.Header.Set("Idempotency-Key", key)
	s.Guard.Middleware(handler).ServeHTTP(w, r)
}

func answering(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// failRequests leaves so many unknown requests on a path.
func (s *shop) failRequests(path string, n int) {
	for i := range n {
		s.request(path, fmt.Sprint(path, "-", i), answering(http.StatusBadGateway))
		time.Sleep(time.Millisecond)
	}
}

// postInvoice sends a signed webhook whose invoice has these lines, in JSON.
func (s *shop) postInvoice(id string, cents int, lines string) {
	body := fmt.Sprintf(`{"id":%q,"type":"invoice.paid","created":1,"data":{"object":{"id":"in_%[1]s","object":"invoice","status":"paid","amount":%[2]d,"lines":%[3]s}}}`,
		id, cents, lines)
	mac := hmac.New(sha256.New, []byte(s.stripe.WebhookSecret))
	fmt.Fprint(mac, time.Now().Unix(), ".", body)
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	r.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", time.Now().Unix(), mac.Sum(nil)))
	s.Inbox.Handler("stripe").ServeHTTP(w, r)
	require.Equal(s.t, http.StatusOK, w.Code)
}
