//go:build unix

package console

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/sdktest/internal/chromium"
)

const token = "a token for the tests"

type browser struct {
	t   *testing.T
	ctx context.Context
	url string
}

// browse opens a console in a new Chromium.
func browse(t *testing.T, url string) *browser {
	t.Helper()
	ctx := chromium.Start(t)
	b := &browser{t, ctx, url}
	b.load(chromedp.Navigate(url))
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

// load takes a step that leads to a page, and returns that page's status.
func (b *browser) load(step chromedp.Action[chromedp.Void]) int {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, step)
	require.NoError(b.t, err)
	return int(response.Status)
}

func ask[T any](b *browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err)
	return value
}

func (b *browser) text() string { return ask[string](b, "document.body.innerText") }

// tabTo presses Tab until the focus is on what the selector names.
func (b *browser) tabTo(selector string) {
	b.t.Helper()
	ask[float64](b, "new Promise(requestAnimationFrame)") // by when autofocus has acted
	for range 60 {
		if ask[bool](b, "document.activeElement.matches(`"+selector+"`)") {
			return
		}
		b.do(chromedp.KeyEvent(kb.Tab))
	}
	require.Failf(b.t, "the keyboard does not reach "+selector, "%s", b.text())
}

func (b *browser) fill(selector, text string) {
	b.t.Helper()
	b.tabTo(selector)
	b.do(chromedp.KeyEvent(text))
}

// enter presses Enter on what the selector names, and waits for the next page.
func (b *browser) enter(selector string) {
	b.t.Helper()
	b.tabTo(selector)
	require.Equal(b.t, http.StatusOK, b.load(chromedp.KeyEvent(kb.Enter)), b.text())
}

func (b *browser) signIn(name, token string) {
	b.t.Helper()
	b.fill("#name", name)
	b.fill("#token", token)
	b.enter("#token")
}

func (b *browser) search(text string) {
	b.t.Helper()
	b.fill("[type=search]", text)
	b.enter("[type=search]")
}

func (b *browser) bePhone() { b.do(chromedp.EmulateViewport(320, 700)) }

// checkPage holds for every page.
func (b *browser) checkPage() {
	b.t.Helper()
	at := ask[string](b, "location.href")
	require.Zero(b.t, ask[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"), "%s scrolls sideways", at)
	require.Equal(b.t, "flex", ask[string](b, "getComputedStyle(document.body).display"), "%s has no style", at)
	require.Zero(b.t, ask[int](b, "document.querySelectorAll('script, main img, footer img').length"), "%s took text for markup", at)
	require.Empty(b.t, ask[[]string](b, `[...document.querySelectorAll('input:not([type=hidden]), textarea, select')]
		.filter(field => !field.labels.length && !field.ariaLabel).map(field => field.name)`), "%s has fields with no label", at)
}

// open goes to a page of the console.
func (b *browser) open(path string) {
	b.t.Helper()
	require.Equal(b.t, http.StatusOK, b.load(chromedp.Navigate(b.url+path)), path)
}

// follow opens the first link in the page's content that has this text.
func (b *browser) follow(text string) {
	b.t.Helper()
	link := ask[string](b, "[...document.querySelectorAll('main a')].find(a => a.textContent.includes(`"+text+"`))?.href ?? ''")
	require.NotEmpty(b.t, link, "no link says %q in %s", text, b.text())
	require.Equal(b.t, http.StatusOK, b.load(chromedp.Navigate(link)), link)
}

func (b *browser) sees(texts ...string) {
	b.t.Helper()
	b.checkPage()
	page := b.text()
	for _, text := range texts {
		require.Contains(b.t, page, text)
	}
}

// awaits waits for a page that reloads itself to have this text.
func (b *browser) awaits(text string) {
	b.t.Helper()
	require.Eventually(b.t, func() bool {
		// It fails while the page is reloading.
		page, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.readyState == 'complete' ? document.body.innerText : ''"))
		return strings.Contains(page, text)
	}, time.Minute, 100*time.Millisecond, text)
}

// inAnotherTab opens the console in a second tab, and closes that when steps returns.
func (b *browser) inAnotherTab(steps func(*browser)) {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	other := &browser{b.t, ctx, b.url}
	other.open("")
	steps(other)
}
