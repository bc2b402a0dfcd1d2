package queue_test

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/testserver"
)

func TestBusyKeysTakeTurnsOnRealStores(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		db, err := sqlitestore.Open(t.Context(), filepath.Join(t.TempDir(), "idem.db"))
		require.NoError(t, err)
		defer db.Close()
		drainBusyKeys(t, db)
	})
	t.Run("postgres", func(t *testing.T) {
		server, err := testserver.StartPostgres()
		testserver.Check(t, err)
		defer server.Close()
		db, err := pgstore.Open(t.Context(), server.URL, pgstore.Config{})
		require.NoError(t, err)
		defer db.Close()
		drainBusyKeys(t, db)
	})
}

// drainBusyKeys has producers add to many keys while two instances and one with no handler work on them.
func drainBusyKeys(t *testing.T, db store.Database) {
	const keys, each = 16, 30
	var last [keys]atomic.Int64
	handle := func(_ context.Context, m *queue.Message) error {
		var key int
		_, err := fmt.Sscan(m.OrderingKey, &key)
		assert.EqualValues(t, m.Sequence, last[key].Add(1), m.ID)
		return err
	}
	var queues []*queue.Queue
	for _, handle := range []queue.Handler{handle, handle, nil} {
		q := queue.New(queue.Config{DB: db, Kind: "event", Name: "payment", Destinations: queue.Default(handle), Logger: slog.New(slog.DiscardHandler)})
		defer background(q.Run)()
		queues = append(queues, q)
	}
	isDrained := func() bool {
		all, err := queues[2].Destinations(t.Context())
		return err == nil && len(all) == 1 && all[0].Messages == 0
	}
	require.Eventually(t, isDrained, time.Minute, 10*time.Millisecond)

	var producers sync.WaitGroup
	for key := range keys {
		producers.Go(func() {
			for _, sequence := range upTo(each) {
				producer := instance{Queue: queues[sequence%len(queues)]}
				assert.NoError(t, producer.commit(keyed(fmt.Sprint(key), sequence)))
			}
		})
	}
	producers.Wait()
	require.Eventually(t, isDrained, time.Minute, 10*time.Millisecond)
	for key := range keys {
		assert.EqualValues(t, each, last[key].Load())
	}
}
