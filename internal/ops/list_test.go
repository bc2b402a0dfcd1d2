package ops

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store/memstore"
)

func TestAttentionIsOldestFirstAndTheTallyIsCapped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, db, began := t.Context(), memstore.New(memstore.Config{}), time.Now().UTC()
		defer db.Close()
		guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		payments, err := payment.New(db, payment.Config{})
		require.NoError(t, err)
		desk := &Desk{Guard: guard, Payments: payments}

		broken := guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
		for i := range Cap + 5 {
			r := httptest.NewRequest(http.MethodPost, "/pay", nil)
			r.Header.Set("Idempotency-Key", fmt.Sprint(i))
			broken.ServeHTTP(httptest.NewRecorder(), r)
			time.Sleep(time.Second)
		}
		for id, end := range map[string]queue.End{"dead": queue.Dead, "queued": "", "done": queue.Done} {
			m := &queue.Message{End: end}
			m.Event.Type, m.Event.Timestamp, m.Event.Data = id, began.Add(time.Millisecond), []byte("{}")
			m.ID = id
			_, err := payments.Events().Put(ctx, m)
			require.NoError(t, err)
		}

		page, err := desk.Attention(ctx, 3)
		require.NoError(t, err)
		require.Len(t, page.Items, 3)
		assert.True(t, page.More)
		assert.Equal(t, []string{"POST /pay 0", "dead", "POST /pay 1"}, []string{page.Items[0].What, page.Items[1].What, page.Items[2].What})
		page, err = desk.Attention(ctx, 0)
		require.NoError(t, err)
		assert.Len(t, page.Items, Cap+6)
		assert.False(t, page.More)

		tally, err := desk.Tally(ctx)
		require.NoError(t, err)
		assert.Equal(t, Tally{
			Attention: []Count{{Request, "unknown", Cap}, {Event, "dead_letter", 1}}, Oldest: began,
			Backlog: []Count{{Kind: Payment}, {Kind: Refund}, {Kind: Event, N: 1}},
		}, tally)
	})
}
