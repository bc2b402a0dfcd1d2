package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// On a quiet server most batches are a single Put that succeeds. Starting
// write_records costs twice what such a write does, so it has statements of its own.
// They are formats that take a table, the columns of its key, and their parameters.
const (
	singleColumns = contentColumns + ", version, modified, due, expires"
	singleValues  = contentParams + ", $13, now(), now() + $14, now() + $15"

	createSQL = "INSERT INTO %s (" + singleColumns + ", %s) VALUES (" + singleValues + ", %s) ON CONFLICT DO NOTHING RETURNING modified"
	updateSQL = "UPDATE %s SET (" + singleColumns + ") = (" + singleValues + ")" +
		" WHERE (%s) = (%s) AND version = $16 AND " + unexpired + " RETURNING modified"
)

// putSingle tries the short way, and reports whether it finished the batch. If not,
// and there is no error, it wrote nothing.
func (s *Store) putSingle(ctx context.Context, conn *pgx.Conn, calls []*batch.Call) (done bool, err error) {
	c := calls[0]
	if len(calls) > 1 || len(c.Also) > 0 || !isDirect(conn) {
		return false, nil
	}
	var now time.Time
	err = transact(ctx, conn, s.singleQuery(&c.First, &now))
	if lockedOut(err) {
		return false, nil // it may be a replay, which need not wait
	}
	if err != nil || now.IsZero() {
		return false, err
	}
	c.Result = applied(&c.First, now)
	return true, nil
}

// singleQuery sets now if it applies w.
func (s *Store) singleQuery(w *store.Write, now *time.Time) query {
	table, key := s.locate(w.Key)
	sql := table.create
	args := append(contentArgs(w), int64(w.Version), interval(w.DueIn), interval(w.TTL))
	if w.Expect != 0 {
		sql = table.update
		args = append(args, int64(w.Expect))
	}
	return query{sql: sql, args: append(args, key...), read: scanInto(now), prepare: true}
}
