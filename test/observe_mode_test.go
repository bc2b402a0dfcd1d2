package test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/test/testserver"
)

func TestAnObservedRepeatCommitsItsOwnTransaction(t *testing.T) {
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	defer server.Close()
	db, err := pgstore.Open(t.Context(), server.URL, pgstore.Config{})
	require.NoError(t, err)
	defer db.Close()
	conn, err := pgx.Connect(t.Context(), server.URL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), "CREATE TABLE sales (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)")
	require.NoError(t, err)
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller, Mode: idem.Observe, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)

	sell := func(n, status int) int {
		r := httptest.NewRequest(http.MethodPost, "/sales", nil)
		r.Header.Set("Idempotency-Key", "k")
		w := httptest.NewRecorder()
		guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			tx, err := pgstore.Tx(r.Context())
			if assert.NoError(t, err) {
				_, err = tx.Exec(r.Context(), "INSERT INTO sales VALUES ("+strconv.Itoa(n)+")")
				assert.NoError(t, err)
			}
			w.WriteHeader(status)
		}), idem.Route{}).ServeHTTP(w, r)
		return w.Code
	}
	assert.Equal(t, 201, sell(1, 201))
	assert.Equal(t, 201, sell(2, 201))
	assert.Equal(t, 500, sell(3, 500))
	assert.Equal(t, 503, sell(2, 201), "the commit fails, so the 201 would be false")
	require.NoError(t, guard.Shutdown(t.Context()))

	var sales []int
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT array_agg(n ORDER BY n) FROM sales").Scan(&sales))
	assert.Equal(t, []int{1, 2}, sales)
	repeats, err := admin.New(guard).Count(t.Context(), admin.Filter{Kind: admin.Observed, Status: "would_replay"})
	require.NoError(t, err)
	assert.EqualValues(t, 3, repeats)
}
