package sqlitestore

import (
	"context"
	"time"

	"github.com/idem/idem/store"
)

const extendSQL = "UPDATE records SET version = ?, due = ? WHERE kind = ? AND id = ?"

// Lease implements [store.Database].
func (s *Store) Lease(ctx context.Context, kind store.Kind, n int, d time.Duration) (leased []store.Record, err error) {
	if err := store.ValidateLease(kind, n, d); err != nil {
		return nil, err
	}
	w, q := s.writer, store.Query{Kind: kind, Overdue: true, Limit: n}
	err = w.transact(ctx, func(now time.Time) error {
		if leased, err = list(context.Background(), w.conn, &q, now); err != nil {
			return err
		}
		for i := range leased {
			r := &leased[i]
			r.Version, r.Due = store.NewVersion(), now.Add(d).Truncate(time.Microsecond)
			if err := exec(w.extend, int64(r.Version), r.Due.UnixMicro(), string(kind), r.ID); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return leased, nil
}
