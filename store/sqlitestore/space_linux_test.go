package sqlitestore

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

const diskSize = 24 << 20

// writeUntilFull returns the writes that were acknowledged before several in a row were refused.
func writeUntilFull(t *testing.T, s *Store, body int) (acknowledged []store.Write) {
	for refused := 0; refused < 3; {
		w := claim()
		w.Body, w.DueIn, w.TTL = make([]byte, body), 0, time.Hour
		_, err := s.Put(t.Context(), w)
		if err == nil {
			acknowledged, refused = append(acknowledged, w), 0
			continue
		}
		require.True(t, outOfSpace(err), "%v", err)
		refused++
	}
	return acknowledged
}

func requireReplays(t *testing.T, s *Store, writes []store.Write) {
	t.Helper()
	for _, w := range writes {
		replay, err := s.Put(t.Context(), store.Write{Key: w.Key, Version: 1})
		require.NoError(t, err)
		require.Equal(t, w.Version, replay.Version)
	}
}

// requireSweeps moves the sweep's clock past every record's expiry, and checks that the room can then be used.
func requireSweeps(t *testing.T, s *Store) {
	t.Helper()
	require.NoError(t, s.writer.inTurn(t.Context(), func() error {
		s.writer.sweepAhead = 2 * time.Hour
		return nil
	}))
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Zero(t, countRows(t, s.writer)) }, time.Minute, 20*time.Millisecond)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		_, err := s.Put(t.Context(), claim())
		assert.NoError(c, err)
	}, time.Minute, 20*time.Millisecond)
}

func TestDiskThatTheStoreFilled(t *testing.T) {
	t.Parallel()
	testserver.OnSmallDisk(t, diskSize, func(disk testserver.Disk) {
		path := filepath.Join(disk.Dir, "idem.db")
		s := openAt(t, path)
		writes := writeUntilFull(t, s, 20<<10)
		require.Greater(t, len(writes), 100)
		disk.Fill(t)
		requireReplays(t, s, writes)
		require.NoError(t, s.Close())

		disk.Fill(t)
		s = openAt(t, path)
		requireReplays(t, s, writes)
		requireSweeps(t, s)
		requireIntact(t, path)
	})
}

// The log holds records that the file does not, and the disk has no room to give the file now.
func TestDiskThatFillsWhileTheLogIsLong(t *testing.T) {
	t.Parallel()
	testserver.OnSmallDisk(t, diskSize, func(disk testserver.Disk) {
		s := openAt(t, filepath.Join(disk.Dir, "idem.db"))
		large := claim()
		large.Body, large.TTL = make([]byte, 7<<20), time.Hour
		_, err := s.Put(t.Context(), large)
		require.NoError(t, err)
		disk.Fill(t)

		requireReplays(t, s, append(writeUntilFull(t, s, 20<<10), large))
		requireSweeps(t, s)
	})
}

func TestFullDiskAfterAKill(t *testing.T) {
	t.Parallel()
	testserver.OnSmallDisk(t, diskSize, func(disk testserver.Disk) {
		path := filepath.Join(disk.Dir, "idem.db")
		server := startChild(t, path)
		server.open(t)
		writes := server.acknowledged(t, 200)
		require.NoError(t, server.Process.Kill())
		_ = server.Wait() // It was killed.
		require.NoError(t, os.Remove(path+logIndexSuffix), "SQLite empties the index, and another program may take its room")
		disk.Fill(t)

		s := openAt(t, path)
		requireReplays(t, s, writes)
		writeUntilFull(t, s, 20<<10)

		disk.Free(t)
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			w := claim()
			w.Body = make([]byte, 2<<20)
			_, err := s.Put(t.Context(), w)
			assert.NoError(c, err)
		}, time.Minute, 20*time.Millisecond)
		assert.FileExists(t, path+reserveSuffix)
	})
}
