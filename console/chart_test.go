package console_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/console"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/payment"
)

func TestARepeatedPaymentIsTakenOnce(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		for range 10 {
			s.pay("7", "1", card(2500))
			_, err := s.Payments.Refund(t.Context(), attempt("7", "1"), "return", payment.RefundRequest{Money: usd(500)})
			require.NoError(t, err)
		}
		assert.Regexp(t, "taken 1 repeated 9 Refunds.* made 1 repeated 9 ", s.operator().get("/console/").text())
	})
}

func TestChartsCoverEveryInstanceAndOutliveThem(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		other := newShop(t, s.db, s.stripe)
		for _, instance := range []*shop{s, other} {
			instance.Traffic.Attach(instance.Guard, instance.Payments, instance.Inbox)
			instance.request("/pay", "key", answering(http.StatusCreated))
		}
		time.Sleep(30 * time.Minute)
		other.failRequests("/pay", 3)
		require.NoError(t, other.Traffic.Flush(t.Context()))

		restarted := newShop(t, s.db, s.stripe)
		restarted.Traffic = nil
		c := restarted.operator()
		assert.Contains(t, c.get("/console/").text(), "ran 1 replayed 1 unknown 3")
		assert.NotContains(t, c.get(c.find(`href="([^"]+)" tabindex="-1"><rect class="warn"`)).text(), "/pay key")
		assert.Contains(t, c.text(), "/pay-2")

		time.Sleep(45 * time.Minute)
		assert.Contains(t, c.get("/console/").text(), "now unknown 3")
		assert.Contains(t, c.follow("Day").text(), "ran 1 replayed 1 unknown 3")
	})
}

func TestTheFirstPageMakesNoMoreCallsForMoreRecords(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		c := s.operator()
		callsWith := func(path string, requests int) (calls int) {
			for i := range requests {
				s.request("/pay", path+time.Duration(i).String(), answering(http.StatusBadGateway))
			}
			c.get("/console/")
			s.onStoreCall = func(string) { calls++ }
			defer func() { s.onStoreCall = func(string) {} }()
			c.get("/console/")
			return calls
		}
		assert.Equal(t, callsWith("few", 2), callsWith("many", 500))

		s.onStoreCall = func(name string) { t.Error("an idle instance called", name) }
		time.Sleep(time.Hour)
	})
}

func TestCountingAllocatesNothing(t *testing.T) {
	traffic, ctx := console.NewTraffic(), t.Context()
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_, end := traffic.Begin(ctx, observe.Request, "http")
		end(observe.Executed)
	}))
}
