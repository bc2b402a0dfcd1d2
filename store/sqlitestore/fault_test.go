package sqlitestore

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

func TestLockedDatabase(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	s := openAt(t, path)
	stored := serve(t, s)
	locker := otherConnection(t, path)
	_, err := locker.Exec("BEGIN IMMEDIATE")
	require.NoError(t, err)

	writes := []store.Write{claim(), claim(), claim()}
	var wg sync.WaitGroup
	for _, w := range writes {
		wg.Go(func() {
			_, err := s.Put(t.Context(), w)
			assert.ErrorIs(t, err, store.ErrBusy)
		})
	}
	wg.Go(func() {
		_, err := s.Lease(t.Context(), "event", []store.Quota{{Limit: 1}}, time.Second)
		assert.ErrorIs(t, err, store.ErrBusy)
	})
	wg.Go(func() {
		requireStored(t, openAt(t, path), stored)
	})
	requireStored(t, s, stored)
	wg.Wait()

	_, err = locker.Exec("ROLLBACK")
	require.NoError(t, err)
	serve(t, s)
	for _, w := range writes {
		requireStored(t, s, store.Write{Key: w.Key})
	}
}

func onWriter(t testing.TB, s *Store, script string) {
	require.NoError(t, s.writer.transact(t.Context(), func(time.Time) error {
		return s.writer.Exec(script)
	}))
}

// putBeside makes w amid ordinary writes, which must all succeed.
func putBeside(t *testing.T, s *Store, w store.Write) error {
	var wg sync.WaitGroup
	defer wg.Wait()
	for range 16 {
		wg.Go(func() { serve(t, s) })
	}
	_, err := s.Put(t.Context(), w)
	return err
}

func TestFullDatabase(t *testing.T) {
	t.Parallel()
	s := openAt(t, tempPath(t))
	onWriter(t, s, "PRAGMA max_page_count = 100")

	large := claim()
	large.Body = make([]byte, 1<<20)
	require.ErrorIs(t, putBeside(t, s, large), store.ErrFull)
	first := claim()
	_, err := s.Commit(t.Context(), first, large)
	require.ErrorIs(t, err, store.ErrFull)
	requireStored(t, s, store.Write{Key: first.Key})

	var acknowledged []store.Write
	for err = nil; err == nil; {
		w := claim()
		w.Body = responseBody
		if _, err = s.Put(t.Context(), w); err == nil {
			acknowledged = append(acknowledged, w)
		}
	}
	require.ErrorIs(t, err, store.ErrFull)
	replay, err := s.Put(t.Context(), store.Write{Key: acknowledged[0].Key, Version: 1})
	require.NoError(t, err, "a full store still replays")
	require.Equal(t, acknowledged[0].Version, replay.Version)

	onWriter(t, s, "PRAGMA max_page_count = 100000")
	require.NoError(t, putBeside(t, s, large))
	for _, w := range append(acknowledged, large) {
		requireStored(t, s, w)
	}
}

// The driver panics when a connection's memory runs out.
func TestBodyThatNoConnectionCouldHoldIsRefused(t *testing.T) {
	huge := claim()
	huge.Body = make([]byte, maxBody+1) // Nothing touches it, so it takes no memory.
	s := openAt(t, tempPath(t))
	_, err := s.Put(t.Context(), huge)
	require.ErrorIs(t, err, store.ErrInvalid)
	serve(t, s)
}

func TestRefusedWritesLeaveTheLogAlone(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	stored := serve(t, s)
	before, err := os.ReadFile(path + "-wal")
	require.NoError(t, err)
	require.NotEmpty(t, before)

	for _, expect := range []store.Version{0, stored.Expect} {
		res, err := s.Commit(t.Context(), store.Write{Key: stored.Key, Expect: expect, Version: 1}, claim())
		require.NoError(t, err)
		require.Equal(t, stored.Version, res.Version)
	}
	after, err := os.ReadFile(path + "-wal")
	require.NoError(t, err)
	assert.Equal(t, before, after)
}
