package observe_test

import (
	"context"
	"encoding/base64"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/test/testserver"
)

var quiet = slog.New(slog.DiscardHandler)

func memory(t testing.TB) *memstore.Store {
	db := memstore.New(memstore.Config{})
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func newGuard(t testing.TB, st store.Store, o observe.Observer) *idem.Guard {
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Observer: o, Logger: quiet})
	require.NoError(t, err)
	return guard
}

func TestRequestOutcomes(t *testing.T) {
	d, db := &diary{t: t}, memory(t)
	guard := newGuard(t, db, d)
	post := func(key, body string, handler http.HandlerFunc) []string {
		r := httptest.NewRequest(http.MethodPost, "/pay", strings.NewReader(body))
		r.Header.Set("Idempotency-Key", key)
		guard.Require(handler, idem.Route{}).ServeHTTP(httptest.NewRecorder(), r)
		return d.take(observe.Request)
	}
	answer := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
	}
	is := func(outcome string, lines []string) {
		t.Helper()
		assert.Equal(t, []string{"request http " + outcome}, lines)
	}

	is("executed", post("a", "1", func(http.ResponseWriter, *http.Request) { is("conflict", post("a", "1", nil)) }))
	is("replayed", post("a", "1", nil))
	is("mismatch", post("a", "2", nil))
	is("refused", post("", "1", nil))
	is("executed", post("declined", "1", answer(402)))
	is("released", post("limited", "1", answer(429)))
	is("unknown", post("broken", "1", answer(500)))
	assert.Panics(t, func() { post("panics", "1", func(http.ResponseWriter, *http.Request) { panic("oops") }) })
	is("unknown", d.take(observe.Request))
	is("unknown", post("panics", "1", nil))
	require.NoError(t, db.Close())
	is("error", post("b", "1", nil))
	require.NoError(t, guard.Shutdown(t.Context()))
	is("shed", post("b", "1", nil))
}

func job(ctx context.Context, guard *idem.Guard, key string, work func(context.Context) error) error {
	_, err := idem.Do(ctx, guard, idem.Job{Key: key, Route: idem.Route{Timeout: time.Minute}}, 1, func(ctx context.Context, n int) (int, error) { return n, work(ctx) })
	return err
}

func nothing(context.Context) error { return nil }

func TestJobOutcomes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, ctx := &diary{t: t}, t.Context()
		guard := newGuard(t, memory(t), d)
		require.NoError(t, job(ctx, guard, "a", nothing))
		require.NoError(t, job(ctx, guard, "a", nothing))
		require.Error(t, job(ctx, guard, "", nothing))
		require.Error(t, job(ctx, guard, "b", func(context.Context) error { return errors.New("lost") }))
		require.ErrorIs(t, job(ctx, guard, "c", func(context.Context) error {
			time.Sleep(time.Hour)
			found, err := guard.Find(ctx, "c")
			require.NoError(t, err)
			_, err = guard.Resolve(ctx, found[0].ID, idem.Resolution{As: idem.Failed, By: "on-call", Reason: "frozen"})
			return err
		}), idem.ErrTakenOver)
		assert.Equal(t, []string{"request job executed", "request job replayed", "request job refused", "request job unknown", "request job lease_lost"}, d.take(observe.Request))
	})
}

func TestAStoreInMemoryIsStillReadFirst(t *testing.T) {
	d := &diary{t: t}
	guard := newGuard(t, memory(t), d)
	for range 2 {
		require.NoError(t, job(t.Context(), guard, "a", nothing))
	}
	assert.Equal(t, []string{"store get done", "store put done", "store put done", "store get done"}, d.take(observe.Store))
	assert.ErrorIs(t, job(t.Context(), guard, "b", func(ctx context.Context) error { _, err := pgstore.Tx(ctx); return err }), store.ErrNoTransactions)
}

func TestAHandlerStillGetsItsTransaction(t *testing.T) {
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	defer server.Close()
	db, err := pgstore.Open(t.Context(), server.URL, pgstore.Config{})
	require.NoError(t, err)
	defer db.Close()
	keys, err := sealed.NewKeys(base64.StdEncoding.EncodeToString([]byte("0123456789abcdef0123456789abcdef")))
	require.NoError(t, err)

	for table, st := range map[string]store.Store{"plain": db, "sealed": sealed.Store(db, keys)} {
		d := &diary{t: t}
		require.NoError(t, job(t.Context(), newGuard(t, st, d), table, func(ctx context.Context) error {
			tx, err := pgstore.Tx(ctx)
			if err == nil {
				_, err = tx.Exec(ctx, "CREATE TABLE "+table+" ()")
			}
			return err
		}))
		assert.Equal(t, []string{"store put done", "store commit done", "request job executed"}, d.take(observe.Store, observe.Request))
	}
}
