package sqlitestore

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var claimBody, responseBody = make([]byte, 130), make([]byte, 400)

func openAt(tb testing.TB, path string) *Store {
	tb.Helper()
	s, err := Open(tb.Context(), path)
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, s.Close()) })
	return s
}

func tempPath(tb testing.TB) string { return filepath.Join(tb.TempDir(), "idem.db") }

// claim is the guard's first write for a new key.
func claim() store.Write {
	id := fmt.Sprintf("%016x%016x%08x", rand.Uint64(), rand.Uint64(), rand.Uint32())
	return store.Write{Key: store.Key{Kind: "req", ID: id}, Version: store.NewVersion(), Body: claimBody, DueIn: 30 * time.Second, Created: time.Now()}
}

// serve makes the guard's two writes for a new key.
func serve(tb testing.TB, s *Store) store.Write {
	first := claim()
	last := store.Write{Key: first.Key, Expect: first.Version, Version: store.NewVersion(), Body: responseBody, TTL: 45 * 24 * time.Hour, Created: first.Created}
	for _, w := range []store.Write{first, last} {
		if res, err := s.Put(tb.Context(), w); err != nil || res.Version != w.Version {
			tb.Errorf("the write was not applied: %v", err)
		}
	}
	return last
}

func BenchmarkNewKey(b *testing.B) {
	benchmark(b, func(b *testing.B, s *Store) func() {
		return func() { serve(b, s) }
	})
}

func BenchmarkReplay(b *testing.B) {
	benchmark(b, func(b *testing.B, s *Store) func() {
		done := make([]store.Write, 1000)
		for i := range done {
			done[i] = serve(b, s)
		}
		return func() {
			stored := done[rand.IntN(len(done))]
			res, err := s.Put(b.Context(), store.Write{Key: stored.Key, Version: store.NewVersion(), Body: claimBody, DueIn: 30 * time.Second})
			if err != nil || res.Version != stored.Version {
				b.Errorf("the create was not refused: %v", err)
			}
		}
	})
}

func benchmark(b *testing.B, prepare func(*testing.B, *Store) (op func())) {
	for _, clients := range []int{1, 64} {
		b.Run(fmt.Sprintf("clients=%d", clients), func(b *testing.B) {
			op := prepare(b, openAt(b, tempPath(b)))
			var started atomic.Int64
			var wg sync.WaitGroup
			b.ReportAllocs()
			b.ResetTimer()
			for range clients {
				wg.Go(func() {
					for started.Add(1) <= int64(b.N) {
						op()
					}
				})
			}
			wg.Wait()
		})
	}
}
