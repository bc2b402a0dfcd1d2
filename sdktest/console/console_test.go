//go:build unix

package console

import (
	"log/slog"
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
	sees := func(texts ...string) {
		t.Helper()
		b.checkPage()
		for _, text := range texts {
			require.Contains(t, b.text(), text)
		}
	}
	sees("Admin token")
	b.signIn("on-call "+markup, token)
	b.search(order)
	sees(order, "unknown", "12.50 USD")
	b.enter(".what a")
	b.enter(".order")
	sees(order, "No new attempt may start")
	b.enter(".what a")
	b.enter("#failed")
	sees(order, "No money moved")
	b.fill("#reason", "Not at Stripe "+markup)
	b.enter("#reason")
	sees("Marked as failed", "Not at Stripe "+markup, "operator on-call "+markup)
	b.enter(".order")
	sees("A new attempt may start")

	paid, err := pay("2")
	require.NoError(t, err)
	assert.Equal(t, payment.Succeeded, paid.Status)
	assert.Len(t, stripe.Ledger.Charges(), 1)

	background := func() string { return ask[string](b, "getComputedStyle(document.body).backgroundColor") }
	b.enter("[value=light]")
	light := background()
	b.enter("[value=dark]")
	assert.NotEqual(t, light, background())
	sees(order, "No new attempt may start")

	b.enter("[action$=logout] button")
	b.load(chromedp.Navigate(b.url))
	sees("Admin token")
}

func TestEveryPageFitsAPhone(t *testing.T) {
	address, token := idemproc.Demo(t)
	b := browse(t, address)
	b.bePhone()
	b.signIn("on-call", token)

	var kinds []string
	for queue, i := []string{b.url + "/"}, 0; i < len(queue); i++ {
		require.Equal(t, http.StatusOK, b.load(chromedp.Navigate(queue[i])), queue[i])
		b.checkPage()
		at, err := url.Parse(queue[i])
		require.NoError(t, err)
		kinds = append(kinds, at.Path)
		for _, link := range ask[[]string](b, "[...document.querySelectorAll('nav a, main a')].map(a => a.href)") {
			if !slices.Contains(queue, link) {
				queue = append(queue, link)
			}
		}
	}
	assert.Subset(t, kinds, []string{"/list", "/record", "/order", "/action"})
}
