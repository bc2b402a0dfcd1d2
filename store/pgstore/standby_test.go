package pgstore

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

const waiters = " FROM pg_stat_activity WHERE wait_event = 'SyncRep'"

// standbyShop has a server of its own, whose standby a test can take away.
func standbyShop(t *testing.T) *shop {
	t.Parallel()
	url := ownServer(t, "autovacuum=off").URL
	return newShopOn(t, url, connect(t, url))
}

// loseStandby returns once a commit waits, and leaves none waiting.
func (s *shop) loseStandby() {
	s.waitFor("absent")
	probe := connect(s.t, s.admin.Config().ConnString())
	require.Eventually(s.t, func() bool {
		done := make(chan struct{})
		go func() {
			defer close(done)
			_, _ = probe.Exec(s.t.Context(), "SELECT pg_logical_emit_message(true, '', '')")
		}()
		return s.cancelWaits(done) > 0
	}, patience, poll)
}

func (s *shop) waitFor(standby string) {
	exec(s.t, s.admin, "ALTER SYSTEM SET synchronous_standby_names = '"+standby+"'")
	exec(s.t, s.admin, "SELECT pg_reload_conf()")
}

// cancelWaits does as an impatient administrator would, until done is closed.
func (s *shop) cancelWaits(done <-chan struct{}) (cancelled int) {
	for {
		select {
		case <-done:
			return cancelled
		case <-time.After(poll):
			cancelled += scalar[int](s.t, s.admin, "SELECT count(pg_cancel_backend(pid))"+waiters)
		}
	}
}

func TestWriteStaysHiddenUntilTheStandbyHasIt(t *testing.T) {
	s := standbyShop(t)
	s.loseStandby()
	w := create("a")
	_, err := s.store.Put(t.Context(), w)
	require.Error(t, err)
	assert.False(t, store.NotWritten(err))

	for i := range 20 {
		for _, next := range []store.Write{w, create(fmt.Sprint(i))} {
			_, err = s.store.Put(t.Context(), next)
			require.ErrorIs(t, err, errNoStandby)
		}
	}
	assert.Zero(t, versionOf(t, s.store, w.Key))
	assert.Equal(t, 1, scalar[int](t, s.admin, "SELECT count(*)"+waiters), "waiting backends do not pile up")

	s.waitFor("")
	require.Eventually(t, func() bool {
		stored, _ := s.store.Put(t.Context(), w)
		return stored.Version == w.Version
	}, patience, poll)
}

func TestWriteWhoseWaitIsCancelledIsNotAcknowledged(t *testing.T) {
	s := standbyShop(t)
	s.loseStandby()
	w, done := create("a"), make(chan struct{})
	go func() {
		defer close(done)
		for range 2 { // the repeat finds its own version, and waits again
			_, err := s.store.Put(t.Context(), w)
			assert.ErrorIs(t, err, errWaitCancelled)
			assert.False(t, store.NotWritten(err))
		}
	}()
	s.cancelWaits(done)
	assert.Equal(t, w.Version, versionOf(t, s.store, w.Key))
}

// loseStandbyDuringHandler sends a request whose handler outlasts the standby. done is closed once
// answered has returned.
func (s *shop) loseStandbyDuringHandler(answered func(*httptest.ResponseRecorder)) (done chan struct{}) {
	running, lost, done := make(chan struct{}), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		answered(s.send("key", resumable, func(ctx context.Context, tx pgx.Tx) int {
			s.insert(ctx, tx, "a")
			close(running)
			<-lost
			return http.StatusCreated
		}))
	}()
	<-running
	s.loseStandby()
	close(lost)
	return done
}

func TestHandlersCommitIsNotAcknowledgedWithoutTheStandby(t *testing.T) {
	for _, cancelled := range []bool{false, true} {
		t.Run(fmt.Sprint("cancelled=", cancelled), func(t *testing.T) {
			s := standbyShop(t)
			done := s.loseStandbyDuringHandler(func(first *httptest.ResponseRecorder) {
				assert.Equal(t, http.StatusServiceUnavailable, first.Code)
			})
			if cancelled {
				s.cancelWaits(done)
			}
			<-done
			assert.Equal(t, cancelled, s.orders() == "a")

			s.waitFor("")
			require.Eventually(t, func() bool {
				return s.send("key", resumable, func(context.Context, pgx.Tx) int { return http.StatusAccepted }).Code == http.StatusCreated
			}, patience, poll)
			assert.Equal(t, "a", s.orders())
		})
	}
}

func TestHandlersCommitOnAnApplicationsPoolIsNotAcknowledgedWithoutTheStandby(t *testing.T) {
	s := standbyShop(t)
	pool, err := pgxpool.New(t.Context(), s.admin.Config().ConnString())
	require.NoError(t, err)
	defer pool.Close()
	onPool, err := New(t.Context(), pool, Config{Schema: s.schema})
	require.NoError(t, err)
	defer onPool.Close()

	s.loseStandby()
	tx, err := onPool.Begin(t.Context(), time.Time{})
	require.NoError(t, err)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := tx.Commit(t.Context(), request(1))
		assert.ErrorContains(t, err, "the standby may not have it")
		assert.False(t, store.NotWritten(err))
	}()
	s.cancelWaits(done)
}
