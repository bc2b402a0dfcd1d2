package console_test

import (
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
	"github.com/idem/idem/store/memstore"
)

const token = "a token for the tests"

var quiet = slog.New(slog.DiscardHandler)

func newGuard(t *testing.T) *idem.Guard {
	t.Helper()
	st := memstore.New(memstore.Config{})
	t.Cleanup(func() { assert.NoError(t, st.Close()) })
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: quiet})
	require.NoError(t, err)
	return guard
}

// client is a browser with no socket. It keeps cookies, and the last page.
type client struct {
	t       *testing.T
	pages   http.Handler
	header  http.Header
	address string
	// target is the last page's.
	target  string
	cookies map[string]*http.Cookie
	*httptest.ResponseRecorder
}

func open(t *testing.T, config console.Config) *client {
	t.Helper()
	pages, err := console.New(config)
	require.NoError(t, err)
	return &client{t: t, pages: pages, header: http.Header{}, address: "192.0.2.1:1", cookies: map[string]*http.Cookie{}}
}

func (c *client) send(method, target string, form url.Values) *client {
	r := httptest.NewRequest(method, target, strings.NewReader(form.Encode()))
	r.Header, r.RemoteAddr = c.header.Clone(), c.address
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, cookie := range c.cookies {
		r.AddCookie(cookie)
	}
	c.target = target
	c.ResponseRecorder = httptest.NewRecorder()
	c.pages.ServeHTTP(c.ResponseRecorder, r)
	for _, cookie := range c.Result().Cookies() {
		c.cookies[cookie.Name] = cookie
	}
	return c
}

func (c *client) get(target string) *client { return c.send(http.MethodGet, target, nil) }

func (c *client) location() string { return c.Header().Get("Location") }

func (c *client) page() string { return c.Body.String() }

// find returns a pattern's group in the last page.
func (c *client) find(pattern string) string {
	c.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(c.page())
	require.NotNil(c.t, match, "no %s in %s", pattern, c.page())
	return html.UnescapeString(match[1])
}

// follow opens the first link with this text.
func (c *client) follow(text string) *client {
	c.t.Helper()
	return c.get(c.find(`href="([^"]+)"[^>]*>[^<]*` + regexp.QuoteMeta(text)))
}

// post sends names and values, with the last page's form token.
func (c *client) post(target string, pairs ...string) *client {
	c.t.Helper()
	form := url.Values{"form_token": {c.find(`name="form_token" value="([^"]+)"`)}}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	return c.send(http.MethodPost, target, form)
}

// submit posts the last page's first form.
func (c *client) submit(pairs ...string) *client {
	c.t.Helper()
	return c.post(c.find(`method="post" action="([^"]+)"`), pairs...)
}

func (c *client) signIn(token string) *client {
	c.t.Helper()
	return c.get("/console/login").submit("name", "on-call", "token", token)
}

// done follows the redirect that ends an action, and returns that page.
func (c *client) done() string {
	c.t.Helper()
	require.Equal(c.t, http.StatusSeeOther, c.Code, c.page())
	return c.get(c.location()).page()
}

// settled reloads the last page for as long as it asks for that, and returns its text.
func (c *client) settled() string {
	for c.Header().Get("Refresh") != "" {
		time.Sleep(50 * time.Millisecond)
		c.get(c.target)
	}
	return c.text()
}

var markup = regexp.MustCompile(`<[^>]*>`)

func textOf(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page, " "))), " ")
}

// text returns the last page as it reads.
func (c *client) text() string { return textOf(c.page()) }

// notice returns the tone and the text of the notice that has this ID.
func (c *client) notice(id string) (tone, text string) {
	c.t.Helper()
	return c.find(`class="notice (?:answer )?(\w*)" id="` + id + `"`), textOf(c.find(`(?s) id="` + id + `"[^>]*>(.*?)</p>`))
}

func (c *client) search(text string) *client {
	return c.get("/console/search?q=" + url.QueryEscape(text))
}
