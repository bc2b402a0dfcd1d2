//go:build unix

package console

import (
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/console"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/idemproc"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

func TestAnOperatorFreesAnOrderByKeyboardOnAPhone(t *testing.T) {
	const markup = `"><img src=x><script>x()</script>`
	order := "../é&id=#" + markup + strings.Repeat("w", 40)

	stripe := stripesim.New()
	adapter, err := idemstripe.New(idemstripe.Config{APIKey: "sk_test", URL: "https://stripe.test", Base: sim.Transport(stripe)})
	require.NoError(t, err)
	db := memstore.New(memstore.Config{})
	defer db.Close()
	payments, err := payment.New(db, payment.Config{
		Providers: map[string]provider.Adapter{"stripe": adapter}, SendTimeout: time.Second, Logger: slog.New(slog.DiscardHandler),
	})
	require.NoError(t, err)
	pay := func(attempt string) (payment.Payment, error) {
		terms := provider.Terms{Money: provider.Money{Amount: 1250, Currency: "USD"}, Instrument: stripesim.Pays}
		return payments.Pay(t.Context(), payment.ID{Merchant: "shop", Order: order, Attempt: attempt}, payment.Request{Provider: "stripe", Terms: terms})
	}
	require.NoError(t, stripe.Script(sim.Fault{Kind: sim.LoseRequest}, sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized}))
	lost, err := pay("1")
	require.NoError(t, err)
	require.Equal(t, payment.Unknown, lost.Status)
	_, err = pay("2")
	require.ErrorIs(t, err, payment.ErrOrderHeld)

	pages, err := console.New(console.Config{Payments: payments, Token: token, Path: "/"})
	require.NoError(t, err)
	server := httptest.NewServer(pages)
	t.Cleanup(server.Close)
	b := browse(t, server.URL)
	b.bePhone()
	b.sees("Admin token")
	b.signIn("on-call "+markup, token)
	assert.Greater(t, ask[float64](b, "document.querySelector('[type=search]').clientWidth"), 190.0)
	b.search(order)
	b.sees(order, "unknown", "12.50 USD")
	b.enter(".orders a")
	b.sees(order, "It is not known yet", "refused by idem", "No new attempt may start")
	b.enter(".what a")
	b.enter("#failed")
	b.sees(order, "No money moved")
	b.fill("#reason", "Not at Stripe "+markup)
	b.enter("#reason")
	b.sees("Marked as failed", "Not at Stripe "+markup, "operator on-call "+markup)
	b.enter(".order")
	b.sees("A new attempt may start")

	paid, err := pay("2")
	require.NoError(t, err)
	assert.Equal(t, payment.Succeeded, paid.Status)
	assert.Len(t, stripe.Ledger.Charges(), 1)

	background := func() string { return ask[string](b, "getComputedStyle(document.body).backgroundColor") }
	b.enter("[value=light]")
	light := background()
	b.enter("[value=dark]")
	assert.NotEqual(t, light, background())
	b.sees(order, "No new attempt may start")

	b.enter("[action$=logout] button")
	b.load(chromedp.Navigate(b.url))
	b.sees("Admin token")
}

func TestEveryPageFitsAPhone(t *testing.T) {
	address, token := idemproc.Demo(t)
	b := browse(t, address)
	b.bePhone()
	b.signIn("on-call", token)

	// It opens one page of each shape, which is a path, the names in its query, and a kind of record.
	opened := map[string]bool{}
	queue := []string{b.url + "/", b.url + "/search?q=3001"}
	for i := 0; i < len(queue); i++ {
		require.Equal(t, http.StatusOK, b.load(chromedp.Navigate(queue[i])), queue[i])
		b.checkPage()
		for _, link := range ask[[]string](b, "[...document.querySelectorAll('nav a, main a:not([download])')].map(a => a.getAttribute('href'))") {
			at, err := url.Parse(link)
			require.NoError(t, err)
			kind, _, _ := strings.Cut(at.Query().Get("id")+at.Query().Get("kind"), ":")
			shape := at.Path + "?" + strings.Join(slices.Sorted(maps.Keys(at.Query())), "&") + " " + kind
			if !opened[shape] {
				opened[shape] = true
				queue = append(queue, b.url+link)
			}
		}
	}
	assert.Subset(t, slices.Collect(maps.Keys(opened)), []string{
		"/list?kind payout", "/record?id pay", "/record?id hook", "/order?merchant&order ", "/action?as&id&version req", "/bulk?as&kind&reason&route&since request",
	})
}
