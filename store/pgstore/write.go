package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, w)
}

// Commit implements [store.Database].
func (s *Store) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, first, also...)
}

// write is the [batch.Apply] of Put and Commit.
func (s *Store) write(calls []*batch.Call) error {
	return s.batches.retry(len(calls), func(ctx context.Context, conn *pgx.Conn) error {
		return s.uncancelled(ctx, conn, func() error {
			done, err := s.putSingle(ctx, conn, calls)
			if done || err != nil {
				return err
			}
			return pipelineWrite(ctx, conn, preamble(conn), s.writeQuery(calls), nil)
		})
	})
}

func writeSQL(schema string) string {
	return "SELECT call, " + columnsUpTo("$17") + " FROM " + schema + writeCall
}

// writeQuery sets the result of each call.
func (s *Store) writeQuery(calls []*batch.Call) query {
	read := func(rows pgx.Rows) error {
		var now time.Time
		var refused map[*batch.Call]store.Record
		err := forEachRecord(rows, func(call zeronull.Int4, r store.Record) {
			if call == 0 {
				now = r.Updated
				return
			}
			if refused == nil {
				refused = map[*batch.Call]store.Record{}
			}
			refused[calls[call-1]] = r
		})
		for _, c := range calls {
			if stored, ok := refused[c]; ok {
				c.Result = refusal(c.First.Key, stored, now)
			} else {
				c.Result = applied(&c.First, now)
			}
		}
		return err
	}
	return query{sql: s.writeSQL, args: append(writeArrays(calls), batch.BodyLimit(calls)), read: read, prepare: true}
}

// applied returns the result of w, as it will read back.
func applied(w *store.Write, now time.Time) store.Result {
	r := w.At(now)
	r.Due = r.Due.Truncate(time.Microsecond)
	r.Expires = r.Expires.Truncate(time.Microsecond)
	return store.Result{Record: r, Now: now}
}

// refusal returns the result of a write that found another record, or none.
func refusal(key store.Key, stored store.Record, now time.Time) store.Result {
	if stored.Version != 0 {
		stored.Key = key
	}
	if stored.Updated.After(now) { // it won a race that began after now
		now = stored.Updated
	}
	return store.Result{Record: stored, Now: now}
}
