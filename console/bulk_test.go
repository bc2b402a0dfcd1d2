package console_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
)

func TestAnOutageIsOneLineAndOneActionClearsIt(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.losePayment("7")
		s.failRequests("/pay", 300)
		c := s.operator().get("/console/")
		assert.Regexp(t, "Needs attention 2 .* order 7, attempt 1 .* 999.00 USD .* 300 requests on POST /pay", c.text())

		c.follow("300 requests").follow("Release all")
		c.submit("reason", "the upstream was down", "job", c.find(`name="job" value="(\w+)"`)).done()
		assert.Regexp(t, "This would change 300 requests.*300 POST /pay: .*idem cannot see an effect", c.settled())
		preview := *c
		time.Sleep(time.Second)
		s.request("/pay", "later", answering(http.StatusBadGateway))
		assert.Contains(t, c.get("/console/").text(), "301 requests", "a preview changes nothing")

		for range 2 {
			click := preview
			click.pages = s.operator().pages
			click.submit("do", "apply").done()
			assert.Contains(t, click.settled(), "Changed 300 requests")
		}
		assert.Regexp(t, "Needs attention 2 .* order 7, attempt 1 .* POST /pay later", c.get("/console/").text())
		assert.Equal(t, 1, strings.Count(c.search("/pay-0").follow("/pay-0").text(), "the upstream was down"))
	})
}

// preview returns the page of a bulk action's preview.
func (c *client) preview(query string) *client {
	c.t.Helper()
	return c.get("/console/bulk?"+query).submit("reason", "an outage", "job", c.find(`name="job" value="(\w+)"`))
}

func TestABulkActionShowsProgressAndCanBeStoppedAndRepeated(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.failRequests("/pay", 700)
		s.onStoreCall = func(name string) {
			if name == "list" {
				time.Sleep(3 * time.Second)
			}
		}
		apply := func(c *client) *client {
			c.preview("kind=request&as=released&route=POST+/pay&since=1h").done()
			c.settled()
			c.submit("do", "apply").done()
			return c
		}
		c := apply(s.operator())
		c.pages = s.operator().pages
		time.Sleep(6500 * time.Millisecond)
		assert.Contains(t, c.get(c.target).text(), "Working: 200 of 700")
		c.submit("do", "stop").done()
		assert.Contains(t, c.settled(), "An operator stopped it after 200 of 700")
		assert.Contains(t, apply(c).settled(), "Changed 500 requests")
	})
}

func TestABulkActionKeepsToItsLimits(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.failRequests("/pay", 2)
		s.losePayment("7")
		c := s.operator()
		require.Equal(t, http.StatusUnprocessableEntity, c.preview("kind=request&as=released&since=1h").Code)
		assert.Contains(t, c.text(), "needs a route and a time")
		assert.Contains(t, c.page(), `value="an outage"`)

		assert.Equal(t, http.StatusUnprocessableEntity, c.get("/console/bulk?kind=payment&as=failed").Code)
		assert.NotContains(t, c.get("/console/list?kind=payment&reason=unknown").text(), "Mark all")
		assert.Equal(t, http.StatusNotFound, c.get("/console/job?id=x").Code)

		c.preview("kind=payment&reason=unknown&as=retry").done()
		c.settled()
		c.submit("do", "apply").done()
		assert.Contains(t, c.settled(), "Queued 1 payment")
	})
}

func TestALargeOutageIsNotCountedForEveryPageAndHidesNoPayment(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.failRequests("/pay", 2000)
		c := s.operator()
		assert.Contains(t, c.get("/console/").text(), "2,000 requests")
		assert.NotContains(t, c.text(), "Counted at")

		s.request("/pay", "one more", answering(http.StatusBadGateway))
		require.NoError(t, s.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 1000}))
		s.pay("7", "1", card(99900))
		s.work(50 * time.Second)
		assert.Regexp(t, "order 7, attempt 1.*2,000 requests on POST /pay .* Counted at 00:00:02 UTC", c.get("/console/").text())
		synctest.Wait()
		assert.Contains(t, c.get("/console/").text(), "2,001 requests")

		c.search("one more").follow("one more").follow("Release").submit("reason", "no trace").done()
		assert.Contains(t, c.get("/console/").text(), "2,000 requests", "an operator sees their own action at once")
	})
}
