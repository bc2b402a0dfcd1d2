//go:build unix

package gateway

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/sdktest/internal/chromium"
)

// shop is an application that allows one other origin to call its API, and has a guest's form.
type shop struct {
	allowed          string
	orders           atomic.Int32
	started, proceed chan struct{}
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", s.allowed)
	w.Header().Set("Access-Control-Allow-Credentials", "true")
	w.Header().Set("Access-Control-Allow-Headers", "Idempotency-Key, Authorization")
	w.Header().Set("Content-Type", "text/html")
	switch r.Method + " " + r.URL.Path {
	case "POST /payments":
		close(s.started)
		<-s.proceed
		w.WriteHeader(http.StatusCreated)
	case "GET /cart":
		fmt.Fprintf(w, `<form method=post action=/checkout><input type=hidden name=idempotency_key value=%s>
			<input name=email value=guest@example.com></form>`, rand.Text()+rand.Text())
	case "POST /checkout":
		fmt.Fprintf(w, "Order %d for %s", s.orders.Add(1), r.FormValue("email"))
	}
}

func evaluate(t *testing.T, tab context.Context, script string) string { //nolint:revive // t comes first in a test helper
	t.Helper()
	value, err := chromedp.Run(tab, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	require.NoError(t, err)
	return value
}

func TestChromium(t *testing.T) {
	blank := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html></html>") })
	page, stranger := httptest.NewServer(blank), httptest.NewServer(blank)
	defer page.Close()
	defer stranger.Close()
	app := &shop{allowed: page.URL, started: make(chan struct{}), proceed: make(chan struct{})}
	upstream := httptest.NewServer(app)
	t.Cleanup(upstream.Close)
	gateway := serve(t, strings.ReplaceAll(recipe(t, "gateway.md", "Browsers, guests and forms", "toml"), "http://127.0.0.1:3000", upstream.URL))
	tab := chromium.Start(t)
	load := func(t *testing.T, step chromedp.Action[chromedp.Void]) {
		_, err := chromedp.RunResponse(tab, step)
		require.NoError(t, err)
	}
	pay := func(body string) string {
		return fmt.Sprintf(`fetch(%q, {method: "POST", body: %q, credentials: "include", headers: {"Idempotency-Key": "k", Authorization: "Bearer ann"}})
			.then(async r => [r.status, r.headers.get("Retry-After"), await r.text()].join(" "), error => error.name)`, gateway.URL+"/payments", body)
	}

	t.Run("a page on another origin reads 409 and 422", func(t *testing.T) {
		defer close(app.proceed)
		load(t, chromedp.Navigate(page.URL))
		evaluate(t, tab, pay("500")+`; ""`)
		select {
		case <-app.started:
		case <-tab.Done():
			require.Fail(t, "the first request did not arrive")
		}
		assert.Regexp(t, "^409 1 .*problem:in-progress", evaluate(t, tab, pay("500")))
		assert.Regexp(t, "^422 .*problem:key-reused", evaluate(t, tab, pay("900")))

		load(t, chromedp.Navigate(stranger.URL))
		assert.Equal(t, "TypeError", evaluate(t, tab, pay("900")), "the application has not allowed this origin")
	})

	t.Run("a guest submits a form twice", func(t *testing.T) {
		submit := func(frame string) string {
			return evaluate(t, tab, fmt.Sprintf(`new Promise(resolve => {
				const frame = Object.assign(document.createElement("iframe"), {name: %q})
				document.body.append(frame)
				frame.onload = () => resolve(frame.contentDocument.body.innerText)
				Object.assign(document.forms[0], {target: frame.name}).submit()
			})`, frame))
		}
		load(t, chromedp.Navigate(gateway.URL+"/cart"))
		assert.Equal(t, "Order 1 for guest@example.com", submit("first"))
		assert.Equal(t, "Order 1 for guest@example.com", submit("second"))
		load(t, chromedp.Navigate(gateway.URL+"/cart?again"))
		assert.Equal(t, "Order 2 for guest@example.com", submit("third"))
	})
}
