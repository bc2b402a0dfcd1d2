// Package keyless shows what to do when a downstream takes no idempotency key.
package keyless

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/testserver"
)

func newGuard(t *testing.T) *idem.Guard {
	st := memstore.New(memstore.Config{})
	t.Cleanup(func() { _ = st.Close() })
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	return guard
}

func credit(db *pgxpool.Pool, r *http.Request, amount int64) error {
	key, err := idem.DownstreamKey(r.Context(), "ledger", "credit")
	if err != nil {
		return err
	}
	_, err = db.Exec(r.Context(), `INSERT INTO credits (key, amount) VALUES ($1, $2) ON CONFLICT (key) DO NOTHING`, key, amount)
	return err
}

func TestUniqueColumn(t *testing.T) {
	postgres, err := testserver.StartPostgres()
	testserver.Check(t, err)
	defer postgres.Close()
	db, err := pgxpool.New(t.Context(), postgres.URL)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(t.Context(), `CREATE TABLE credits (key text UNIQUE NOT NULL, amount bigint NOT NULL)`)
	require.NoError(t, err)

	statuses := []int{500, 500, 201, 201}
	handler := newGuard(t).Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.NoError(t, credit(db, r, 500))
		w.WriteHeader(statuses[0])
		statuses = statuses[1:]
	}), idem.Route{Resumable: true})
	for _, key := range []string{"A", "A", "A", "B"} {
		r := httptest.NewRequest(http.MethodPost, "/credits", nil)
		r.Header.Set("Idempotency-Key", key)
		handler.ServeHTTP(httptest.NewRecorder(), r)
	}

	var total int
	require.NoError(t, db.QueryRow(t.Context(), `SELECT sum(amount) FROM credits`).Scan(&total))
	assert.Empty(t, statuses, "it ran four times")
	assert.Equal(t, 1000, total)
}
