package console_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
)

func TestAListIsNewestFirstAndKeepsItsFilterFromPageToPage(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.failRequests("/pay", 70)
		s.failRequests("/other", 3)
		c := s.operator()
		pages := c.get("/console/list?kind=request&route=POST+/pay&since=1h").text() + c.follow("Next page").text()
		assert.NotContains(t, c.page(), "Next page")
		assert.NotContains(t, pages, "/other")
		for i := 69; i >= 0; i-- {
			var found bool
			_, pages, found = strings.Cut(pages, fmt.Sprintf("/pay-%d ", i))
			require.True(t, found, i)
		}
	})
}

func TestYesterdaysFailedPaymentsCanBeListedAndExported(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		declined := card(2500)
		declined.Instrument = stripesim.Declines
		s.pay("old", "1", declined)
		time.Sleep(48 * time.Hour)
		s.pay("=wanted", "1", declined)
		s.pay("paid", "1", card(2500))

		c := s.operator().get("/console/list?kind=payment&status=failed&merchant=shop&since=24h&provider=&until=")
		assert.Equal(t, 1, strings.Count(c.text(), ", attempt 1"))
		assert.Contains(t, c.text(), "failed 25.00 USD did not move")
		rows, err := csv.NewReader(c.get(c.find(`id="export" href="([^"]+)"`)).Body).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 2)
		assert.Subset(t, rows[1], []string{"'=wanted", "failed", "25.00"})

		assert.Equal(t, http.StatusUnprocessableEntity, c.get("/console/list?kind=payment&since=yesterday").Code)
		assert.Contains(t, c.page(), `value="yesterday"`)
		assert.Contains(t, c.text(), "since must be a time")
		assert.NotContains(t, c.text(), "None")
	})
}

func TestAnExportHasEveryPageOrBreaksOff(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.failRequests("/pay", 1001)
		c := s.operator()
		assert.Equal(t, 1+1001, strings.Count(c.get("/console/export?kind=request").page(), "\n"))

		s.onStoreCall = func(string) {
			if c.Body.Len() > 0 {
				assert.NoError(t, s.closeStore())
			}
		}
		assert.PanicsWithValue(t, http.ErrAbortHandler, func() { c.get("/console/export?kind=request") })
	})
}
