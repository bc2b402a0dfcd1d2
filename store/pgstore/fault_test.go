package pgstore

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// everyCall uses the store in each way. Only Begin's context has a deadline, as
// a handler's has.
func everyCall(t *testing.T, s *Store, w store.Write) map[string]func() error {
	ctx := t.Context()
	return map[string]func() error{
		"Get":      func() error { _, err := s.Get(ctx, w.Key); return err },
		"Put":      func() error { _, err := s.Put(ctx, w); return err },
		"Commit":   func() error { _, err := s.Commit(ctx, w, create("other")); return err },
		"List":     func() error { _, err := s.List(ctx, store.Query{Kind: w.Kind, Limit: 1}); return err },
		"Count":    func() error { _, err := s.Count(ctx, store.Query{Kind: w.Kind}); return err },
		"Kinds":    func() error { _, err := s.Kinds(ctx); return err },
		"Rewrite":  func() error { _, err := s.Rewrite(ctx, w.At(never), nil); return err },
		"Schedule": func() error { _, err := s.Schedule(ctx); return err },
		"Lease":    func() error { _, err := s.Lease(ctx, w.Kind, []store.Quota{{Limit: 1}}, time.Second); return err },
		"Begin": func() error {
			ctx, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			tx, err := s.Begin(ctx, time.Time{})
			if err == nil {
				tx.Rollback(ctx)
			}
			return err
		},
	}
}

// allAtOnce makes every call, and hands check each one's error.
func allAtOnce(t *testing.T, s *Store, check func(name string, err error)) {
	var calls sync.WaitGroup
	for name, call := range everyCall(t, s, create("a")) {
		calls.Go(func() { check(name, call()) })
	}
	calls.Wait()
}

func TestKillLosesNothingAcknowledged(t *testing.T) {
	t.Parallel()
	// Left alone, this server would keep commits in its memory for ten seconds.
	server := ownServer(t, "synchronous_commit=off", "wal_writer_delay=10s")
	s := openAt(t, server.URL, "")
	var acknowledged sync.Map
	var count atomic.Int64
	var clients sync.WaitGroup
	for client := range 16 {
		clients.Go(func() {
			for i := 0; ; i++ {
				first, child := create(fmt.Sprint(client, " ", i)), create(fmt.Sprint(client, " child ", i))
				if _, err := s.Commit(t.Context(), first, child); err != nil {
					return
				}
				acknowledged.Store(first.ID, first.Version)
				acknowledged.Store(child.ID, child.Version)
				count.Add(1)
			}
		})
	}
	require.Eventually(t, func() bool { return count.Load() > 500 }, patience, poll)
	server.Kill()
	clients.Wait()
	require.NoError(t, server.Start())

	for r, err := range store.All(t.Context(), s, store.Query{Kind: "test"}) {
		require.NoError(t, err)
		acknowledged.CompareAndDelete(r.ID, r.Version)
	}
	for id := range acknowledged.Range {
		t.Errorf("%q is lost", id)
	}
}

func TestEveryKindOfWriteIsSyncedAndNoSettingIsWeakened(t *testing.T) {
	for given, want := range map[string]string{"off": "on", "local": "on", "remote_write": "on", "remote_apply": "remote_apply"} {
		schema, admin := newSchema(), connect(t, direct(t))
		s := openAt(t, direct(t)+"&synchronous_commit="+given, schema)
		// A deferred trigger sees the setting that the commit will.
		exec(t, admin, "SET search_path = "+schema+`; CREATE TABLE seen (setting text);
			CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
				AS $$ BEGIN INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
			CREATE CONSTRAINT TRIGGER note AFTER INSERT OR UPDATE ON records INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()`)

		w := update(apply(t, s, create("a")))
		w.DueIn = store.AtOnce
		apply(t, s, w)
		_, err := s.Lease(t.Context(), w.Kind, []store.Quota{{Limit: 1}}, time.Hour)
		require.NoError(t, err)
		stored, err := s.Commit(t.Context(), create("b"), create("c"))
		require.NoError(t, err)
		_, err = s.Rewrite(t.Context(), stored.Record, stored.Body)
		require.NoError(t, err)
		tx, err := s.Begin(t.Context(), time.Time{})
		require.NoError(t, err)
		_, err = tx.Commit(t.Context(), create("d"))
		require.NoError(t, err)
		assert.Equal(t, 7, scalar[int](t, admin, "SELECT count(*) FROM seen WHERE setting = '"+want+"'"), given)
	}
}

func TestOutages(t *testing.T) {
	t.Parallel()
	server := ownServer(t)
	s := openAt(t, server.URL, "")
	works := func(name string, err error) { assert.NoError(t, err, name) }
	allAtOnce(t, s, works)

	t.Log("a restart that nobody noticed fails no call")
	server.Kill()
	down := time.Now()
	require.NoError(t, server.Start())
	require.Eventually(t, func() bool { return time.Since(down) > trustedIdle }, patience, poll)
	allAtOnce(t, s, works)

	t.Log("a server that is down is known to have got nothing")
	server.Kill()
	allAtOnce(t, s, func(name string, err error) { assert.Error(t, err, name) })
	allAtOnce(t, s, func(name string, err error) { assert.ErrorIs(t, err, store.ErrUnreachable, name) })
	require.NoError(t, server.Start())
	allAtOnce(t, s, works)

	t.Log("a frozen server holds no call")
	server.Pause()
	allAtOnce(t, s, func(name string, err error) { assert.Error(t, err, name) })
	server.Resume()
	for _, call := range everyCall(t, s, create("a")) {
		require.Eventually(t, func() bool { return call() == nil }, patience, poll)
	}

	t.Log("a server that turns read-only says so")
	admin := connect(t, server.URL)
	exec(t, admin, "ALTER SYSTEM SET default_transaction_read_only = on")
	exec(t, admin, "SELECT pg_reload_conf()")
	var err error
	require.Eventually(t, func() bool {
		_, err = s.Put(t.Context(), create(time.Now().String()))
		return err != nil
	}, patience, poll)
	assert.ErrorIs(t, err, errReadOnly)
	assert.True(t, store.NotWritten(err))
}

func TestWriteCutOffAfterSendingHasAnUnknownOutcome(t *testing.T) {
	bothWays(t, func(t *testing.T, url string) {
		schema, admin := newSchema(), connect(t, direct(t))
		s := openAt(t, url, schema)
		exec(t, admin, "SET search_path = "+schema+`;
			CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql
				AS $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); RETURN NULL; END $$;
			CREATE TRIGGER die AFTER INSERT ON records FOR EACH ROW WHEN (NEW.id = 'fatal') EXECUTE FUNCTION die()`)
		_, err := s.Put(t.Context(), create("fatal"))
		require.Error(t, err)
		assert.False(t, store.NotWritten(err))
		apply(t, s, create("a"))
	})
}

func TestRowLockedByAnotherTransactionFailsOnlyItsOwnWrite(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		t.Parallel()
		schema, admin := newSchema(), connect(t, direct(t))
		s := openAt(t, url, schema)
		locked := create("locked")
		locked.DueIn = store.AtOnce
		apply(t, s, locked)
		exec(t, admin, "BEGIN; UPDATE "+schema+".records SET version = 7")

		replay, err := s.Put(t.Context(), create("locked"))
		require.NoError(t, err)
		assert.Equal(t, locked.Version, replay.Version, "an uncommitted write is never shown")
		leased, err := s.Lease(t.Context(), locked.Kind, []store.Quota{{Limit: 1}}, time.Hour)
		require.NoError(t, err)
		assert.Empty(t, leased)

		var calls sync.WaitGroup
		for i := range 8 {
			calls.Go(func() {
				_, err := s.Put(t.Context(), create(fmt.Sprint(i)))
				assert.NoError(t, err)
			})
		}
		_, err = s.Put(t.Context(), update(locked))
		assert.ErrorIs(t, err, store.ErrBusy)
		calls.Wait()
	})
}

func TestFullDiskFailsOnlyTheWritesThatNeedRoom(t *testing.T) {
	schema, admin := newSchema(), connect(t, direct(t))
	s := openAt(t, direct(t), schema)
	stored := apply(t, s, request(0))
	exec(t, admin, "SET search_path = "+schema+`;
		CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER no_room AFTER INSERT ON request_records FOR EACH ROW EXECUTE FUNCTION no_room()`)

	restarted := openAt(t, direct(t), schema)
	err := restarted.write([]*batch.Call{{First: request(0)}, {First: request(1)}})
	require.ErrorIs(t, err, batch.ErrRolledBack, "the batch goes on in halves")
	_, err = restarted.Put(t.Context(), request(1))
	assert.ErrorIs(t, err, store.ErrFull)
	replay, err := restarted.Put(t.Context(), request(0))
	require.NoError(t, err)
	assert.Equal(t, stored.Version, replay.Version)
}
