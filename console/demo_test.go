//go:build unix

package console_test

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

// onDemo returns a client that is signed in to the console of idem demo --serve.
func onDemo(t *testing.T) *client {
	t.Helper()
	address, token := idemproc.Demo(t)
	target, err := url.Parse(address)
	require.NoError(t, err)
	pages := httputil.NewSingleHostReverseProxy(target)
	c := &client{t: t, pages: pages, header: http.Header{}, cookies: map[string]*http.Cookie{}}
	return c.get("/login").submit("name", "on-call", "token", token)
}

func TestEachTroubleCanBeSettled(t *testing.T) {
	c := onDemo(t)
	assert.Regexp(t, `(?s)order 1009.*order-1008.*payout\.paid.*invoice\.paid`, c.get("/").page(), "money first")

	c.follow("payout.paid")
	assert.Regexp(t, `<del>\s+&#34;amount&#34;: 17500,</del><ins>\s+&#34;amount&#34;: 1750,</ins>`, c.page())
	assert.Contains(t, c.follow("Accept").submit("reason", "Stripe corrected it").done(), "Stripe corrected it")

	assert.Contains(t, c.get("/").follow("order 1009").follow("Look up now").submit("reason", "is it back").done(), "is it back")
	assert.Contains(t, c.follow("Mark as succeeded").submit("reason", "seen", "provider_id", " pi_seen ").done(), "<dd>pi_seen</dd>")
	c.get("/").follow("invoice.paid").follow("Deliver again").submit("reason", "the order is there now").done()
	assert.Contains(t, c.settled(), "The event has been handled")
	assert.Contains(t, c.get("/").follow("order-1008").follow("Release").submit("reason", "no charge").done(), "released: no charge")

	c.get("/").follow("60 requests on POST /shipments").follow("Release all")
	c.submit("reason", "the carrier was down", "job", c.find(`name="job" value="(\w+)"`)).done()
	c.settled()
	c.submit("do", "apply").done()
	assert.Contains(t, c.settled(), "Changed 60 requests")
	assert.Contains(t, c.get("/").page(), "All clear")
	assert.Contains(t, c.get("/list?kind=payment").page(), "Next page")
}
