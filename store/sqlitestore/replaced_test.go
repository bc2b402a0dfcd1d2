//go:build unix

package sqlitestore

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

// requireStopped checks that the next write is refused and was not made, and that every call names the cause.
func requireStopped(t *testing.T, s *Store, cause string) {
	t.Helper()
	_, put := s.Put(t.Context(), claim())
	_, get := s.Get(t.Context(), claim().Key)
	_, list := s.List(t.Context(), store.Query{Kind: "req", Limit: 1})
	for _, err := range []error{put, get, list} {
		require.ErrorIs(t, err, store.ErrUnreachable)
		require.ErrorContains(t, err, cause)
	}
}

func remove(t *testing.T, path string, suffixes ...string) {
	for _, suffix := range suffixes {
		require.NoError(t, os.Remove(path+suffix))
	}
}

func TestAllFilesRemoved(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	serve(t, s)
	remove(t, path, "", "-wal", "-shm", "-reserve")
	requireStopped(t, s, "idem.db was removed")

	successor := openAt(t, path)
	w := serve(t, successor)
	requireStopped(t, s, "idem.db was removed")
	require.NoError(t, s.Close())
	serve(t, successor)
	requireStored(t, openAt(t, path), w)
}

func TestLogRemovedLosesNothing(t *testing.T) {
	for _, suffixes := range [][]string{{"-wal"}, {"-shm"}, {"-wal", "-shm"}} {
		path := tempPath(t)
		s := openAt(t, path)
		w := serve(t, s)
		remove(t, path, suffixes...)
		requireStopped(t, s, suffixes[0]+" was removed")
		require.NoError(t, s.Close())

		requireStored(t, openAt(t, path), w)
		requireIntact(t, path)
	}
}

func TestBackupMovedIntoPlaceStaysWhole(t *testing.T) {
	for name, notice := range map[string]func(*Store){
		"at a write": func(s *Store) { requireStopped(t, s, "idem.db was replaced") },
		"at Close":   func(s *Store) { require.NoError(t, s.Close()) },
		"while idle": func(s *Store) {
			require.Eventually(t, func() bool {
				return s.writer.inTurn(t.Context(), func() error { return nil }) != nil
			}, time.Minute, 10*time.Millisecond)
		},
	} {
		path, backup, aside := tempPath(t), tempPath(t), tempPath(t)
		s := openAt(t, path)
		before := serve(t, s)
		runSQL(t, path, "VACUUM INTO '"+backup+"'")
		after := serve(t, s)
		require.NoError(t, os.Rename(path, aside))
		require.NoError(t, os.Rename(backup, path))
		notice(s)

		restored := openAt(t, path)
		requireStored(t, restored, before)
		requireStored(t, restored, store.Write{Key: after.Key})
		requireIntact(t, path)
		assert.NoError(t, s.Close(), name)
		requireStored(t, openAt(t, aside), after)
	}
}

func TestBackupBesideTheLogOfAKilledProcessIsRefused(t *testing.T) {
	path, backup := tempPath(t), tempPath(t)
	server := startChild(t, path)
	server.open(t)
	before := server.acknowledged(t, 1)
	runSQL(t, path, "VACUUM INTO '"+backup+"'")
	require.NoError(t, server.Process.Kill())
	_ = server.Wait() // It was killed.
	require.NoError(t, os.Rename(backup, path))

	_, err := Open(t.Context(), path)
	require.ErrorContains(t, err, "delete that log")
	remove(t, path, "-wal")
	requireStored(t, openAt(t, path), before[0])
	requireIntact(t, path)
}

func TestFileOverwrittenInPlace(t *testing.T) {
	checkpoint := func(s *Store) {
		require.NoError(t, s.writer.inTurn(t.Context(), func() error {
			s.writer.advanced = time.Time{}
			s.writer.checkpoint()
			return nil
		}))
	}
	for name, backUp := range map[string]func(path string) ([]byte, error){
		"an older copy": os.ReadFile,
		"a backup": func(path string) ([]byte, error) {
			backup := tempPath(t)
			runSQL(t, path, "VACUUM INTO '"+backup+"'")
			return os.ReadFile(backup)
		},
	} {
		path := tempPath(t)
		s := openAt(t, path)
		checkpoint(s)
		content, err := backUp(path)
		require.NoError(t, err, name)
		serve(t, s)
		checkpoint(s)
		serve(t, s)

		require.NoError(t, os.WriteFile(path, content, 0o600))
		requireStopped(t, s, "idem.db was overwritten")
	}
}

func TestHarmlessChangesStopNothing(t *testing.T) {
	target, link := tempPath(t), filepath.Join(t.TempDir(), "link.db")
	require.NoError(t, os.Symlink(target, link))
	s := openAt(t, link)
	serve(t, s)
	remove(t, target, "-reserve")
	require.NoError(t, os.Chmod(target, 0o640))
	runSQL(t, target, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
	require.NoError(t, openAt(t, target).Close())
	requireStored(t, s, serve(t, s))
}
