package pgstore_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/test/testserver"
)

func placeOrder(w http.ResponseWriter, r *http.Request) {
	tx, err := pgstore.Tx(r.Context())
	if err == nil {
		_, err = tx.Exec(r.Context(), "INSERT INTO orders (item) VALUES ($1)", r.FormValue("item"))
	}
	if err != nil {
		http.Error(w, "try again later", http.StatusServiceUnavailable) // rolls back
		return
	}
	w.WriteHeader(http.StatusCreated) // commits the order with this response
}

// This is a test, and not an Example, so that it is skipped without PostgreSQL.
func TestExample(t *testing.T) {
	t.Parallel()
	ctx, mux := context.Background(), http.NewServeMux()
	check := func(err error) { require.NoError(t, err) }
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	defer server.Close()
	url := server.URL

	pool, err := pgxpool.New(ctx, url)
	check(err)
	defer pool.Close()

	st, err := pgstore.New(ctx, pool, pgstore.Config{})
	check(err)
	defer st.Close()

	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller})
	check(err)
	mux.Handle("POST /orders", guard.Require(http.HandlerFunc(placeOrder), idem.Route{Resumable: true}))

	send := func() int {
		r, w := httptest.NewRequest(http.MethodPost, "/orders?item=book", http.NoBody), httptest.NewRecorder()
		r.Header.Set("Idempotency-Key", "order-123")
		mux.ServeHTTP(w, r)
		return w.Code
	}
	require.Equal(t, http.StatusServiceUnavailable, send(), "there is no table yet")
	_, err = pool.Exec(ctx, "CREATE TABLE orders (item text)")
	check(err)
	require.Equal(t, []int{http.StatusCreated, http.StatusCreated}, []int{send(), send()})

	var orders int
	check(pool.QueryRow(ctx, "SELECT count(*) FROM orders").Scan(&orders))
	require.Equal(t, 1, orders)
}
