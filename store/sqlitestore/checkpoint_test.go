package sqlitestore

import (
	"context"
	"database/sql"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readInRelays keeps a read open at every moment until ctx ends, though each is short.
func readInRelays(ctx context.Context, t *testing.T, readers [2]*sql.DB) {
	for i, pace := 0, time.Tick(10*time.Millisecond); ctx.Err() == nil; i++ {
		<-pace
		_, err := readers[i%2].Exec("BEGIN; SELECT 1 FROM records_v2 LIMIT 1")
		assert.NoError(t, err)
		if i > 0 {
			_, err = readers[(i+1)%2].Exec("COMMIT")
			assert.NoError(t, err)
		}
	}
}

func TestReadsThatOverlapDoNotGrowTheLogForGood(t *testing.T) {
	const tooLong = 128 << 20
	path := tempPath(t)
	s := openAt(t, path)
	readers := [2]*sql.DB{otherConnection(t, path), otherConnection(t, path)}
	ctx, stop := context.WithCancel(t.Context())
	var reading sync.WaitGroup
	defer reading.Wait()
	defer stop()
	reading.Go(func() { readInRelays(ctx, t, readers) })

	logAfterWrite := func(t require.TestingT) int64 {
		w := claim()
		w.Body = make([]byte, 4<<20)
		_, err := s.Put(ctx, w)
		require.NoError(t, err)
		info, err := os.Stat(path + "-wal")
		require.NoError(t, err)
		return info.Size()
	}
	for range tooLong>>22 + 1 {
		logAfterWrite(t)
	}
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		require.Less(t, logAfterWrite(t), int64(tooLong))
	}, 20*time.Second, 200*time.Millisecond)
}
