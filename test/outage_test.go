package test

import (
	"encoding/csv"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
)

var outageRequests = flag.Int("outage", 200, "how many requests fail in TestOneCommandClearsAnOutage")

func TestOneCommandClearsAnOutage(t *testing.T) {
	t.Parallel()
	onEachShift(t, func(s *shift) {
		require.NoError(s, s.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 1 << 30}))
		require.Equal(s, http.StatusAccepted, callAPI(s.Process, http.MethodPut, "=1042/1", charge).status)
		lost := s.awaitAttention(1)[0]
		var clients errgroup.Group
		clients.SetLimit(64)
		for i := range *outageRequests {
			clients.Go(func() error {
				if got := post(s.Process, "/pay", fmt.Sprint("key-", i)); got.status != http.StatusInternalServerError {
					return fmt.Errorf("a request got %v", got)
				}
				return nil
			})
		}
		require.NoError(s, clients.Wait())
		many := humanize.Comma(int64(*outageRequests))

		lines := strings.Split(strings.TrimSpace(s.run(0, "list", "--attention").Stdout), "\n")
		require.Len(s, lines, 3)
		assert.Regexp(s, `^1 +payment +unknown +stripe .* pay:shop:=1042:1 +[\d.]+ USD$`, lines[1])
		assert.Regexp(s, "^"+many+` +request +unknown +POST /pay .* --route='POST /pay'$`, lines[2])
		waiting := fetched[admin.Attention](s, "attention?limit=10")
		assert.Equal(s, lost.ID, waiting.Items[0].ID)
		assert.EqualValues(s, *outageRequests, waiting.Incidents[1].Count)

		rows, err := csv.NewReader(strings.NewReader(s.run(0, "list", "--csv", "--status", "unknown", "--merchant", "shop", "--since", "1d").Stdout)).ReadAll()
		require.NoError(s, err)
		require.Len(s, rows, 2)
		assert.Contains(s, rows[1], "'=1042")

		release := []string{"resolve", "--all", "--route", "POST /pay", "--since", "1h", "--as", "released", "--reason", "the upstream was down"}
		preview := s.run(0, release...).Stdout
		assert.Contains(s, preview, many+" would be resolved as released")
		assert.Contains(s, preview, "POST /pay: the handler answered 500")
		assert.Contains(s, preview, "cannot see an effect")
		assert.Contains(s, s.run(0, append(release, "--yes")...).Stdout, many+" resolved as released")

		left := fetched[admin.Attention](s, "attention")
		require.Len(s, left.Incidents, 1)
		payment := fetched[admin.Record](s, "records/"+lost.ID)
		assert.Equal(s, admin.Unknown, payment.Reason)
		for _, entry := range payment.History {
			assert.Empty(s, entry.By)
		}
	})
}

func TestBulkCallsAndForget(t *testing.T) {
	t.Parallel()
	onEachShift(t, func(s *shift) {
		s.makeDeadLetters()
		bulk := func(token, path, fields string) reply {
			return s.call(token, http.MethodPost, path, `{"by":"on-call","reason":"fixed",`+fields+"}")
		}
		assert.Equal(s, http.StatusForbidden, bulk("api", "bulk/retry", `"filter":{},"apply":true`).status)
		assert.Equal(s, http.StatusBadRequest, bulk("token", "bulk/retry", `"filter":{"knd":"event"}`).status)
		assert.Equal(s, http.StatusBadRequest, bulk("token", "bulk/retry", `"filter":{"since":"today"}`).status)
		assert.Equal(s, http.StatusUnprocessableEntity, bulk("token", "bulk/resolve", `"filter":{"kind":"payment"},"as":"failed","apply":true`).status)
		assert.Contains(s, bulk("token", "bulk/resolve", `"filter":{"since":"1h"},"as":"discarded"`).body, `"applied":false,"done":2`)
		assert.Contains(s, s.run(7, "forget", "--order", "shop/paid", "--yes").Stdout, "1 skipped, since it has not been delivered")

		assert.Contains(s, bulk("token", "bulk/retry", `"filter":{"type":"payment.*"},"apply":true`).body, `"applied":true,"done":1`)
		assert.EqualValues(s, 1, printed[admin.BulkResult](s, "retry", "--all", "--attention-reason", "dead_letter", "--yes").Done)
		s.until(func() bool { return len(fetched[admin.Page](s, "records?kind=event&status=done").Items) == 2 })
		assert.Contains(s, bulk("token", "forget", `"merchant":"shop","order":"paid","apply":true`).body, `"done":1`)
		assert.Equal(s, http.StatusOK, callAPI(s.Process, http.MethodPut, "paid/1", charge).status)

		for _, wrong := range [][]string{{"retry"}, {"retry", "paid", "--all"}, {"retry", "paid", "--since", "1h"}, {"forget"}, {"forget", "--order", "paid"}} {
			s.run(80, wrong...)
		}
	})
}
