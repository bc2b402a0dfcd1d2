package console_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/queue"
)

// crashed returns a guard with an unknown request for each key, and a way to retry one.
func crashed(t *testing.T, keys ...string) (*idem.Guard, func(key string) *httptest.ResponseRecorder) {
	t.Helper()
	guard := newGuard(t)
	route := guard.Require(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }), idem.Route{})
	send := func(key string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/pay", nil)
		r.Header.Set("Idempotency-Key", key)
		route.ServeHTTP(w, r)
		return w
	}
	for _, key := range keys {
		send(key)
	}
	return guard, send
}

func TestARequestIsGivenAResponseByBearerToken(t *testing.T) {
	guard, send := crashed(t, "key-1")
	c := open(t, console.Config{Guard: guard, Token: token})
	c.header.Set("Authorization", "bearer "+token)
	c.get("/console/").follow("key-1").follow("Mark as succeeded")

	whole := []string{"name", "support", "reason", "it shipped", "status", "201", "content_type", "text/plain", "body", "\r\nmade\r\n"}
	for complaint, wrong := range map[string][]string{
		"Give your name":     {"name", ""},
		"Give a reason":      {"reason", " "},
		"needs a status":     {"status", ""},
		"not a content type": {"content_type", "text/"},
	} {
		assert.Contains(t, c.submit(append(whole, wrong...)...).page(), complaint)
		assert.Contains(t, c.page(), "\n\nmade\n</textarea>", "what was typed is kept")
	}
	assert.Contains(t, c.submit(whole...).done(), "<b>support</b>")

	retried := send("key-1")
	assert.Equal(t, http.StatusCreated, retried.Code)
	assert.Equal(t, "\nmade\n", retried.Body.String())
}

func TestAnActionOnAChangedRecordDoesNothing(t *testing.T) {
	guard, _ := crashed(t, "key-1")
	config := console.Config{Guard: guard, Token: token}
	slow, quick := open(t, config).signIn(token), open(t, config).signIn(token)
	link := slow.get("/console/").follow("key-1").find(`href="([^"]+)">Release`)
	slow.get(link)
	quick.get("/console/").follow("key-1").follow("Mark as succeeded").submit("reason", "it shipped").done()

	assert.Equal(t, http.StatusConflict, slow.submit("reason", "no trace").Code)
	for _, shown := range []string{"has changed since you saw it", "succeeded: it shipped", `value="no trace"`} {
		assert.Contains(t, slow.page(), shown)
	}
	versionless, _, _ := strings.Cut(link, "&version=")
	assert.Equal(t, http.StatusConflict, slow.post(versionless, "reason", "no trace").Code)
	assert.Equal(t, http.StatusConflict, slow.get(link).Code)
	assert.NotContains(t, slow.page(), "no trace")

	assert.Contains(t, slow.submit("reason", "it did not ship").done(), "released: it did not ship", "now that it has been seen")
}

func TestAnActionIsReportedOnlyIfTheRecordHasIt(t *testing.T) {
	guard, _ := crashed(t, "key-1")
	c := open(t, console.Config{Guard: guard, Token: token}).signIn(token)
	record := c.get("/console/").follow("key-1").target
	for _, claim := range []string{"&done=1", "&action=1", "&action=0"} {
		assert.NotContains(t, c.get(record+claim).page(), `id="result"`)
	}
}

func TestARequestThatIsMarkedAsFailedDoesNotLookGood(t *testing.T) {
	guard, send := crashed(t, "key-1")
	c := open(t, console.Config{Guard: guard, Token: token}).signIn(token)
	c.get("/console/").follow("key-1").follow("Mark as failed")
	for _, response := range [][]string{{"status", "200"}, {"status", "402", "body", `{"cut`}} {
		assert.Equal(t, http.StatusUnprocessableEntity, c.submit(append(response, "reason", "no", "content_type", "application/json")...).Code)
	}
	reason := strings.Repeat("請", 320)
	assert.Contains(t, c.submit("reason", reason).done(), reason)
	assert.NotContains(t, c.page(), `good"`)
	assert.Contains(t, c.follow("Requests").page(), `<span class="badge bad">marked as failed</span>`)
	assert.Equal(t, http.StatusGone, send("key-1").Code)
}

func TestASecondClickGetsTheResultOfTheFirst(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.losePayment("1")
		c := s.operator()
		action := c.get("/console/").follow("order 1,").follow("Mark as failed").find(`method="post" action="([^"]+)"`)
		click := func(c client, reason string) *client {
			c.cookies = maps.Clone(c.cookies)
			return c.post(action, "reason", reason)
		}
		var clicks [2]*client
		var both sync.WaitGroup
		for i := range clicks {
			both.Go(func() { clicks[i] = click(*c, "not at Stripe") })
		}
		both.Wait()
		elsewhere := *c
		elsewhere.pages = s.operator().pages

		for _, clicked := range append(clicks[:], click(elsewhere, "not at Stripe")) {
			assert.Equal(t, 1, strings.Count(clicked.done(), "not at Stripe"))
			_, result := clicked.notice("result")
			assert.Contains(t, result, "Marked as failed. It is now failed.")
		}
		assert.Equal(t, http.StatusConflict, click(*c, "another reason").Code)
	})
}

func TestALookupSaysWhatCameOfIt(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.pay("paid", "1", card(2500))
		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge}))
		s.pay("lost", "1", card(2500))
		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.Refuse, Status: http.StatusServiceUnavailable, Times: 1000}))
		c := s.operator()
		lookUp := func(order string) *client {
			return c.search(order).follow("order "+order).follow("Look up now").submit("reason", "checking")
		}

		assert.Equal(t, http.StatusBadGateway, lookUp("paid").Code)
		assert.Contains(t, c.text(), "the provider has confirmed nothing")

		lookUp("lost").done()
		tone, result := c.notice("result")
		assert.Equal(t, "warn", tone)
		assert.Contains(t, result, "no verdict: it is still unknown")

		s.stripe.ClearFaults()
		time.Sleep(2 * time.Minute)
		lookUp("lost").done()
		tone, result = c.notice("result")
		assert.Equal(t, "good", tone)
		assert.Contains(t, result, "It is now succeeded")
	})
}

func TestADeliverySaysHowItEndedAndItsHistoryOnlyGrows(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.handle = func() error { return fmt.Errorf("%w: no such invoice", queue.ErrForOperator) }
		s.postInvoice("evt_1", 100, "[]")
		s.work(time.Second)
		c := s.operator()
		deliver := func(reason string) (result string) {
			c.follow("Deliver again").submit("reason", reason).done()
			result = c.target
			tone, text := c.notice("result")
			assert.Equal(t, "busy", tone, text)
			assert.NotEmpty(t, c.Header().Get("Refresh"))
			s.work(time.Second)
			return result
		}

		s.handle = func() error { return errors.New("the receiver is down") }
		c.get("/console/").follow("invoice.paid")
		tone, text := c.get(deliver("first go")).notice("result")
		assert.Equal(t, "bad", tone)
		assert.Contains(t, text, "The delivery failed: the receiver is down")

		s.handle = func() error {
			discarding := s.operator().search("evt_1").follow("invoice.paid").follow("Discard").submit("reason", "too late")
			assert.Contains(t, discarding.text(), "it is being handled now")
			return nil
		}
		tone, _ = c.get(deliver("second go")).notice("result")
		assert.Equal(t, "good", tone)
		assert.Regexp(t, "History.*Received.*no such invoice.*first go.*the receiver is down.*second go.*done", c.text())
		assert.NotContains(t, c.text(), "discarded")
	})
}

func TestWhatWasTypedOutlastsTheSession(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.failRequests("/pay", 1)
		c := s.operator().get("/console/").follow("/pay-0").follow("Mark as succeeded")
		time.Sleep(13 * time.Hour)
		typed := []string{"reason", "it shipped", "status", "201", "content_type", "text/plain", "body", "made"}
		assert.Equal(t, http.StatusUnauthorized, c.submit(typed...).Code)

		login := url.Values{"name": {"on-call"}, "token": {token}}
		for _, name := range []string{"form_token", "next", "reason", "status", "content_type", "body"} {
			login.Set(name, c.find(`name="`+name+`" value="([^"]+)"`))
		}
		require.Equal(t, http.StatusTemporaryRedirect, c.send(http.MethodPost, "/console/login", login).Code)
		c.send(http.MethodPost, c.location(), login)
		for _, shown := range []string{"Nothing has been done yet", `value="it shipped"`, `value="201"`, "made</textarea>"} {
			assert.Contains(t, c.page(), shown)
		}
		assert.NotContains(t, c.page(), token)
		assert.Contains(t, c.submit(typed...).done(), "Marked as succeeded")
	})
}
