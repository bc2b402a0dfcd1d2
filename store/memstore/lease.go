package memstore

import (
	"context"
	"time"

	"github.com/idem/idem/store"
)

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, n int, d time.Duration) ([]store.Record, error) {
	if err := store.ValidateLease(kind, n, d); err != nil {
		return nil, err
	}
	due, err := s.List(ctx, store.Query{Kind: kind, Overdue: true, Limit: n})
	leased := due[:0]
	for _, record := range due {
		hash := s.hash(record.Key)
		s.shard(hash).Lock()
		now := time.Now()
		// Since the listing, another call may have leased, renewed or rewritten it.
		if e := s.shard(hash).find(hash, record.Key); e.dueAt(now) {
			e.version, e.due = store.NewVersion(), now.Add(d).UnixNano()
			var result store.Result
			e.read(&result, now)
			leased = append(leased, result.Record)
		}
		s.shard(hash).Unlock()
	}
	return leased, err
}
