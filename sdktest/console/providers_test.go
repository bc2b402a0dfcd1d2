//go:build unix

package console

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/console"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/subjects"
	"github.com/idem/idem/test/testserver"
)

const (
	ordersEach     = 25
	outageRequests = 500
)

var quiet = slog.New(slog.DiscardHandler)

// shop is an application that takes payments at all five providers' simulators.
type shop struct {
	t *testing.T
	console.Config
	simulators map[string]sim.Simulator
}

func openShop(t *testing.T, db store.Database) *shop {
	t.Helper()
	s := &shop{t: t, simulators: map[string]sim.Simulator{}}
	s.Config = console.Config{Token: token, Traffic: console.NewTraffic(), Logger: quiet}
	adapters, accounts := map[string]provider.Adapter{}, map[string]inbox.Account{}
	for kind, subject := range subjects.All() {
		s.simulators[kind] = subject.Simulator()
		adapter, receiver, err := subject.Connect(sim.Transport(s.simulators[kind]))
		require.NoError(t, err)
		adapters[kind] = adapter
		accounts[kind] = inbox.Account{Receiver: receiver}
	}
	handle := func(context.Context, event.Event) error { return nil }
	var err error
	s.Guard, err = idem.New(db, idem.Config{Caller: idem.SingleCaller, Logger: quiet, Observer: s.Traffic})
	require.NoError(t, err)
	s.Payments, err = payment.New(db, payment.Config{Providers: adapters, Handler: handle, Logger: quiet, Observer: s.Traffic})
	require.NoError(t, err)
	s.Inbox, err = inbox.New(db, inbox.Config{Accounts: accounts, Handler: handle, Payments: s.Payments, Logger: quiet, Observer: s.Traffic})
	require.NoError(t, err)
	s.Records = admin.New(s.Guard, s.Payments, s.Inbox)
	for kind, simulator := range s.simulators {
		simulator.State().SendWebhooksTo(adaptertest.WebhookURL, sim.Transport(s.Inbox.Handler(kind)))
	}

	var loops sync.WaitGroup
	loops.Go(func() { s.Payments.Run(t.Context()) })
	loops.Go(func() { s.Inbox.Run(t.Context()) })
	t.Cleanup(func() {
		loops.Wait()
		assert.NoError(t, s.Guard.Shutdown(context.Background()))
		assert.NoError(t, s.Traffic.Flush(context.Background()))
	})
	return s
}

func (s *shop) request(path, key string, handler http.HandlerFunc) {
	r := httptest.NewRequest(http.MethodPost, path, nil)
	r.Header.Set("Idempotency-Key", key)
	s.Guard.Middleware(handler).ServeHTTP(httptest.NewRecorder(), r)
}

func attempt(kind string, n int) payment.ID {
	return payment.ID{Merchant: "shop", Order: fmt.Sprint(kind, "-", n), Attempt: "1"}
}

func usd(cents int64) provider.Money { return provider.Money{Amount: cents, Currency: "USD"} }

// trade pays orders at each provider, and has an outage. Each provider's order 0 is then lost in a
// dispute, and its order 1 has a refund.
func (s *shop) trade() {
	t := s.t
	var clients sync.WaitGroup
	for kind, subject := range subjects.All() {
		terms := subject.Pays
		terms.Money = usd(2500)
		if kind == "stripe" {
			terms.Instrument = stripesim.PendingRefund
		}
		clients.Go(func() {
			for n := range ordersEach {
				s.request("/checkout", "key-"+attempt(kind, n).Order, func(_ http.ResponseWriter, r *http.Request) {
					_, err := s.Payments.Pay(r.Context(), attempt(kind, n), payment.Request{Provider: kind, Terms: terms})
					assert.NoError(t, err)
				})
			}
		})
	}
	const senders = 10
	for first := range senders {
		clients.Go(func() {
			for n := first; n < outageRequests; n += senders {
				s.request("/ship", fmt.Sprint("ship-", n), func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
			}
		})
	}
	clients.Wait()
	for _, simulator := range s.simulators {
		simulator.Settle()
	}
	s.hearAll()

	for kind, simulator := range s.simulators {
		disputed, err := s.Payments.Get(t.Context(), attempt(kind, 0))
		require.NoError(t, err)
		require.NoError(t, simulator.Reverse(disputed.ProviderID), kind)
		_, err = s.Payments.Refund(t.Context(), attempt(kind, 1), "return", payment.RefundRequest{Money: usd(1000)})
		require.NoError(t, err, kind)
	}
	s.hearAll()
}

// hearAll delivers the providers' webhooks, and waits until they have been applied.
func (s *shop) hearAll() {
	for _, simulator := range s.simulators {
		require.NoError(s.t, simulator.State().DeliverWebhooks(s.t.Context()))
	}
	require.Eventually(s.t, func() bool {
		queued, err := s.Records.Count(s.t.Context(), admin.Filter{Status: "queued"})
		return err == nil && queued == 0
	}, 2*time.Minute, 100*time.Millisecond)
}

// behindProxy serves two instances' consoles behind a TLS proxy that sends requests to each in turn.
func (s *shop) behindProxy() string {
	instances := make(chan *url.URL, 2)
	for range cap(instances) {
		pages, err := console.New(s.Config)
		require.NoError(s.t, err)
		server := httptest.NewServer(pages)
		s.t.Cleanup(server.Close)
		instances <- &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}
	}
	proxy := httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		next := <-instances
		instances <- next
		r.SetURL(next)
		r.SetXForwarded()
		r.Out.Host = r.In.Host
	}})
	proxy.Config.ErrorLog = slog.NewLogLogger(quiet.Handler(), slog.LevelError)
	proxy.StartTLS()
	s.t.Cleanup(proxy.Close)
	return proxy.URL + console.DefaultPath
}

func TestOnCallWithFiveProvidersBehindATLSProxy(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		db, err := sqlitestore.Open(t.Context(), filepath.Join(t.TempDir(), "idem.db"))
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, db.Close()) })
		beOnCall(t, openShop(t, db))
	})
	t.Run("postgres", func(t *testing.T) {
		server, err := testserver.StartPostgres()
		testserver.Check(t, err)
		t.Cleanup(server.Close)
		db, err := pgstore.Open(t.Context(), server.URL, pgstore.Config{})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, db.Close()) })
		beOnCall(t, openShop(t, db))
	})
}

func beOnCall(t *testing.T, s *shop) {
	t.Helper()
	s.trade()
	records, err := s.Records.Count(t.Context(), admin.Filter{})
	require.NoError(t, err)
	require.GreaterOrEqual(t, records, int64(1000))

	b := browse(t, s.behindProxy())
	b.signIn("on-call", token)
	b.sees("500 requests on POST /ship", "ran 125", "unknown 500")
	for kind := range s.simulators {
		b.open("search?q=key-" + attempt(kind, 0).Order)
		b.follow("Order " + attempt(kind, 0).Order)
		b.sees("Charged once: 25.00 USD. 25.00 USD is disputed", "lost")
		b.open("order?merchant=shop&order=" + attempt(kind, 1).Order)
		// PayPal refunds a card at once.
		if kind == "paypal" {
			b.sees("Charged once: 25.00 USD. 10.00 USD has been refunded.")
		} else {
			b.sees("Charged once: 25.00 USD. 10.00 USD is being refunded.", "pending")
		}
	}

	b.open("list?kind=payment")
	b.fill("#provider", "adyen")
	b.enter("#provider")
	assert.Equal(t, ordersEach, strings.Count(b.text(), "order adyen-"))
	assert.NotContains(t, b.text(), "order stripe-")

	// The session ends in another tab while a form is open.
	b.open("search?q=ship-0")
	b.follow("ship-0")
	b.follow("Mark as succeeded")
	reason := strings.Repeat("確", 320)
	ask[string](b, "document.querySelector('#reason').value = '"+reason+"'")
	b.inAnotherTab(func(other *browser) { other.enter("[action$=logout] button") })
	b.tabTo("#reason")
	b.load(chromedp.KeyEvent(kb.Enter))
	b.sees("Your session has ended")
	b.fill("#name", "on-call")
	b.fill("#token", token)
	b.load(chromedp.KeyEvent(kb.Enter))
	b.sees("Nothing has been done yet")
	b.enter("#reason")
	b.sees("Marked as succeeded", reason)

	b.open("")
	b.bePhone()
	b.follow("499 requests")
	b.follow("Release all")
	b.fill("#reason", "the carrier was down")
	b.enter("#reason")
	b.awaits("This would change 499 requests")
	b.checkPage()
	b.enter("[value=apply]")
	b.awaits("Changed 499 requests")
	b.open("")
	b.sees("All clear")
}
