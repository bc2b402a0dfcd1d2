package pgstore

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
	rows, err := s.chore(ctx, s.leaseQuery(kind, n, d))
	return records(kind, rows), err
}

func (s *Store) leaseQuery(kind store.Kind, n int, d time.Duration) *query {
	params := [][]byte{[]byte(kind), bigint(int64(n)), bigint(int64(store.NewVersion())), span(d)}
	return &query{name: "idem_lease", sql: s.sql.lease, params: params}
}
