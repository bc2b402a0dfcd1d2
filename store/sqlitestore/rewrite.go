package sqlitestore

import (
	"context"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const sameBodySQL = "SELECT coalesce(body, x'') = coalesce(?, x'') FROM " + table + " WHERE rowid = ?"

// Rewrite implements [store.Rewriter].
func (s *Store) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	return s.rewrites.Rewrite(ctx, r, was)
}

// applyRewrites is the [batch.Apply] of the store's [batch.Rewriter].
func (w *writer) applyRewrites(calls []*batch.Call) error {
	return w.transact(context.Background(), func(now time.Time) (err error) {
		for i := 0; i < len(calls) && err == nil; i++ {
			err = w.rewrite(calls[i], now)
		}
		return err
	})
}

func (w *writer) rewrite(c *batch.Call, now time.Time) error {
	c.Result = store.Result{}
	stored, err := w.find(c.First.Key)
	if err != nil || stored.versionAt(now) != c.First.Version {
		return err
	}
	same, err := w.number(sameBodySQL, blob(c.Was), integer(stored.rowID))
	if err != nil || same == 0 {
		return err
	}
	next := stored.Record
	next.Labels, next.Created, next.Body = c.First.Labels, c.First.Created, c.First.Body
	c.Result.Version = next.Version
	return w.update(&stored, &next)
}
