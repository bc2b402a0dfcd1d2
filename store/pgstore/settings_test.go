package pgstore

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/tracelog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

func TestTransactionWritesTextWhateverTheClientEncoding(t *testing.T) {
	t.Parallel()
	s := openAt(t, direct(t)+"&client_encoding=latin1", newSchema())
	done, follower := update(apply(t, s, create("a"))), create("café")
	tx, err := s.Begin(t.Context(), time.Time{})
	require.NoError(t, err)
	_, err = tx.Commit(t.Context(), done, follower)
	require.NoError(t, err)
	assert.Equal(t, follower.Version, versionOf(t, s, follower.Key))
}

func TestCancelledWaitIsSeenWhereWarningsAreOff(t *testing.T) {
	t.Parallel()
	server := ownServer(t, "autovacuum=off", "client_min_messages=error")
	bouncer, err := testserver.StartPgBouncer(server)
	testserver.Check(t, err)
	t.Cleanup(bouncer.Close)
	s := newShopOn(t, bouncer.URL, connect(t, server.URL))
	done := s.loseStandbyDuringHandler(func(first *httptest.ResponseRecorder) {
		assert.Equal(t, http.StatusServiceUnavailable, first.Code)
		_, err := s.store.Put(t.Context(), create("a"))
		assert.ErrorIs(t, err, errWaitCancelled)
		assert.False(t, store.NotWritten(err))
	})
	s.cancelWaits(done)
	s.waitFor("")
}

// recordingTracer notes every statement that pgx traces, with its arguments.
type recordingTracer struct{ logBuffer }

func (r *recordingTracer) Log(_ context.Context, _ tracelog.LogLevel, _ string, data map[string]any) {
	fmt.Fprintln(&r.logBuffer, data)
}

func TestApplicationsQueryModeAndTracerDoNotReachTheStore(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"cache_statement", "exec", "simple_protocol"} {
		config, err := pgxpool.ParseConfig(direct(t) + "&default_query_exec_mode=" + mode)
		require.NoError(t, err)
		var traced recordingTracer
		config.ConnConfig.Tracer = &tracelog.TraceLog{Logger: &traced, LogLevel: tracelog.LogLevelTrace}
		pool, err := pgxpool.NewWithConfig(t.Context(), config)
		require.NoError(t, err)
		t.Cleanup(pool.Close)
		s, err := New(t.Context(), pool, Config{Schema: newSchema()})
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, s.Close()) })

		done := update(apply(t, s, create("private")))
		tx, err := s.Begin(t.Context(), time.Time{})
		require.NoError(t, err)
		_, err = tx.Commit(t.Context(), done)
		require.NoError(t, err, mode)
		assert.Equal(t, done.Version, versionOf(t, s, done.Key))
		assert.NotEmpty(t, traced.about("BEGIN"), "the handler's own statements are traced")
		assert.Empty(t, traced.about("private"))
	}
}
