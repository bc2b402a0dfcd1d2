package pgstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/store"
)

// shop is a guard on a store, beside a table of orders.
type shop struct {
	t      *testing.T
	store  *Store
	guard  *idem.Guard
	admin  *pgx.Conn
	schema string
}

// work is a handler's body. It returns the status.
type work func(ctx context.Context, tx pgx.Tx) int

func newShop(t *testing.T, url string) *shop { return newShopOn(t, url, connect(t, direct(t))) }

func newShopOn(t *testing.T, url string, admin *pgx.Conn) *shop {
	s := &shop{t: t, schema: newSchema(), admin: admin}
	s.store = openAt(t, url, s.schema)
	exec(t, s.admin, "SET search_path = "+s.schema+"; CREATE TABLE orders (id text PRIMARY KEY, seat int UNIQUE INITIALLY DEFERRED)")
	var err error
	// With the backfill done, the guard writes nothing that a test has not asked for.
	backfill.Run(t.Context(), s.store, nil, backfill.Job{Kind: store.KindRequest})
	s.guard, err = idem.New(s.store, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	return s
}

func (s *shop) send(key string, route idem.Route, body work) (w *httptest.ResponseRecorder) {
	defer func() { _ = recover() }() // as a server does
	r := httptest.NewRequest(http.MethodPost, "/orders", http.NoBody)
	r.Header.Set("Idempotency-Key", key)
	w = httptest.NewRecorder()
	s.guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tx, err := Tx(r.Context())
		if assert.NoError(s.t, err) {
			w.WriteHeader(body(r.Context(), tx))
		}
	}), route).ServeHTTP(w, r)
	return w
}

func (s *shop) insert(ctx context.Context, tx pgx.Tx, id string) {
	_, err := tx.Exec(ctx, "INSERT INTO "+s.schema+".orders VALUES ($1)", id)
	assert.NoError(s.t, err)
}

func (s *shop) orders() string {
	return scalar[string](s.t, s.admin, "SELECT coalesce(string_agg(id, ' ' ORDER BY id), '') FROM orders")
}

var resumable = idem.Route{Resumable: true}

func TestRowsAndResponseCommitTogetherOrNotAtAll(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		s := newShop(t, url)
		running := func(status int, statements ...string) work {
			return func(ctx context.Context, tx pgx.Tx) int {
				for _, sql := range statements {
					_, _ = tx.Exec(ctx, sql) // a careless handler
				}
				return status
			}
		}
		for _, c := range []struct {
			name   string
			then   work
			stored int // the status that is replayed, if any
			orders string
		}{
			{"success", running(201), 201, "a"},
			{"refusal", running(402), 402, "a"},
			{"5xx", running(500), 0, ""},
			{"release", running(429), 0, ""},
			{"panic", func(context.Context, pgx.Tx) int { panic("boom") }, 0, ""},
			{"refusal after a failed statement", running(400, "SELECT 1/0"), 400, ""},
			{"success after a failed statement", running(201, "SELECT 1/0"), 0, ""},
			{"deferred constraint", running(201, "INSERT INTO "+s.schema+".orders VALUES ('b', 1), ('c', 1)"), 0, ""},
			{"COMMIT in SQL", running(201, "COMMIT"), 0, ""},
			{"ROLLBACK in SQL", running(201, "ROLLBACK", "BEGIN"), 0, ""},
			{"open rows", func(ctx context.Context, tx pgx.Tx) int { _, _ = tx.Query(ctx, "SELECT 1"); return 201 }, 0, ""},
			{"Commit, then Rollback", func(ctx context.Context, tx pgx.Tx) int { _, _ = tx.Commit(ctx), tx.Rollback(ctx); return 201 }, 201, "a"},
			{"Rollback, then a refusal", func(ctx context.Context, tx pgx.Tx) int { _ = tx.Rollback(ctx); return 402 }, 402, ""},
			{"Rollback, then a success", func(ctx context.Context, tx pgx.Tx) int { _ = tx.Rollback(ctx); return 201 }, 0, ""},
			{"Commit, and another's Rollback", func(ctx context.Context, tx pgx.Tx) int {
				other, _ := Tx(ctx)
				assert.NoError(t, errors.Join(tx.Commit(ctx), other.Rollback(ctx)))
				return 402
			}, 402, ""},
			{"Commit, then Rollback, by each of two", func(ctx context.Context, tx pgx.Tx) int {
				other, _ := Tx(ctx)
				_, _, _, _ = tx.Commit(ctx), tx.Rollback(ctx), other.Commit(ctx), other.Rollback(ctx)
				return 201
			}, 201, "a"},
			{"Commit, then 5xx", func(ctx context.Context, tx pgx.Tx) int { assert.NoError(t, tx.Commit(ctx)); return 500 }, 0, ""},
			{"savepoints", func(ctx context.Context, tx pgx.Tx) int {
				_ = pgx.BeginFunc(ctx, tx, func(tx pgx.Tx) error { s.insert(ctx, tx, "b"); return assert.AnError })
				_ = pgx.BeginFunc(ctx, tx, func(tx pgx.Tx) error { s.insert(ctx, tx, "c"); return nil })
				return 201
			}, 201, "a c"},
		} {
			exec(t, s.admin, "DELETE FROM orders; DELETE FROM request_records")
			var kept pgx.Tx
			first := s.send("key", resumable, func(ctx context.Context, tx pgx.Tx) int {
				kept, _ = Tx(ctx)
				assert.Same(t, tx.Conn(), kept.Conn())
				s.insert(ctx, tx, "a")
				return c.then(ctx, tx)
			})
			assert.Equal(t, c.orders, s.orders(), c.name)
			_, err := kept.Exec(t.Context(), "SELECT")
			assert.ErrorIs(t, err, pgx.ErrTxClosed, c.name)

			retry := s.send("key", resumable, running(202))
			if c.stored != 0 {
				assert.Equal(t, []int{c.stored, c.stored}, []int{first.Code, retry.Code}, c.name)
			} else {
				assert.NotEqual(t, 201, first.Code, c.name)
				assert.Equal(t, 202, retry.Code, c.name)
			}
		}
	})
}

func TestFencedHandlerCommitsNothing(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		s := newShop(t, url)
		fenced := s.send("key", resumable, func(ctx context.Context, tx pgx.Tx) int {
			s.insert(ctx, tx, "old")
			exec(t, s.admin, "UPDATE request_records SET due = now()") // its lease lapses
			taker := s.send("key", resumable, func(ctx context.Context, tx pgx.Tx) int { s.insert(ctx, tx, "new"); return 202 })
			assert.Equal(t, 202, taker.Code)
			return 201
		})
		assert.NotEqual(t, 201, fenced.Code)
		assert.Equal(t, "new", s.orders())
	})
}

func TestHandlersThatExhaustThePoolKeepTheirLeases(t *testing.T) {
	t.Parallel()
	s := newShop(t, direct(t)+"&pool_max_conns=2")
	const handlers = 6
	var running sync.WaitGroup
	proceed := make(chan struct{})
	for i := range handlers {
		running.Go(func() {
			w := s.send(fmt.Sprint(i), idem.Route{ClaimTTL: time.Second}, func(ctx context.Context, tx pgx.Tx) int {
				s.insert(ctx, tx, fmt.Sprint(i))
				<-proceed
				return 201
			})
			assert.Equal(t, 201, w.Code)
		})
	}
	require.Eventually(t, func() bool {
		return scalar[int](t, s.admin, "SELECT count(*) FROM request_records") == handlers && s.store.handlers.Stat().AcquiredConns() == 2
	}, patience, poll)
	renewed := "SELECT count(*) FROM request_records WHERE modified > '" + scalar[string](t, s.admin, "SELECT now()::text") + "'"
	assert.Eventually(t, func() bool { return scalar[int](t, s.admin, renewed) == handlers }, patience, poll)

	ctx, cancel := context.WithTimeout(t.Context(), poll)
	defer cancel()
	_, err := s.store.Begin(ctx, time.Time{})
	assert.ErrorIs(t, err, context.DeadlineExceeded, "a wait for the pool ends with its context")

	close(proceed)
	running.Wait()
	assert.Equal(t, "0 1 2 3 4 5", s.orders())
}

func TestTransactionCommitsAtTheTimeOfItsCommit(t *testing.T) {
	t.Parallel()
	s := openAt(t, direct(t), newSchema())
	tx, err := s.Begin(t.Context(), time.Time{})
	require.NoError(t, err)
	later, err := s.Put(t.Context(), create("later"))
	require.NoError(t, err)
	child := create("child")
	res, err := tx.Commit(t.Context(), create("first"), child)
	require.NoError(t, err)
	assert.True(t, res.Updated.After(later.Updated))
	assert.Equal(t, child.Version, versionOf(t, s, child.Key))
}

func TestTransactionLeftIdleEndsByItself(t *testing.T) {
	t.Parallel()
	s := newShop(t, direct(t))
	tx, err := s.store.Begin(t.Context(), time.Now().Add(time.Second))
	require.NoError(t, err)
	s.insert(t.Context(), tx.(*transaction).tx, "a")

	exec(t, s.admin, "INSERT INTO orders VALUES ('a')") // waits for the transaction to end
	w := create("a")
	_, err = tx.Commit(t.Context(), w)
	require.Error(t, err)
	assert.Zero(t, versionOf(t, s.store, w.Key))
}

func TestTxOutsideAHandler(t *testing.T) {
	_, err := Tx(t.Context())
	assert.ErrorIs(t, err, store.ErrNoSession)
}
