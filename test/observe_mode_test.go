package test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/store/sqlitestore"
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

func TestObservedRequestsAreListedOnRedisAndSQLite(t *testing.T) {
	server, err := testserver.StartRedis()
	testserver.Check(t, err)
	defer server.Close()
	redis, err := redisstore.Open(t.Context(), server.URL)
	require.NoError(t, err)
	defer redis.Close()
	sqlite, err := sqlitestore.Open(t.Context(), filepath.Join(t.TempDir(), "idem.db"))
	require.NoError(t, err)
	defer sqlite.Close()

	for _, st := range []store.Store{redis, sqlite} {
		guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Mode: idem.Observe})
		require.NoError(t, err)
		for range 3 {
			r := httptest.NewRequest(http.MethodPost, "/sales", nil)
			r.Header.Set("Idempotency-Key", "k")
			guard.Middleware(http.NotFoundHandler()).ServeHTTP(httptest.NewRecorder(), r)
		}
		require.NoError(t, guard.Shutdown(t.Context()))

		records := admin.New(guard)
		page, err := records.List(t.Context(), admin.Filter{Kind: admin.Observed, Status: "would_replay"}, "", 10)
		require.NoError(t, err)
		require.Len(t, page.Items, 2)
		repeat, err := records.Get(t.Context(), page.Items[0].ID)
		require.NoError(t, err)
		assert.Equal(t, "POST /sales k", repeat.What)
		require.Len(t, repeat.Related, 1)
		assert.Equal(t, admin.Request, repeat.Related[0].Kind)
	}
}
