package pgstore

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// query is a statement of the store's own.
type query struct {
	sql  string
	args []any
	read func(pgx.Rows) error
	// prepare is set if one plan suits all arguments.
	prepare bool
}

// transact commits the queries in one round trip and one transaction.
func transact(ctx context.Context, conn *pgx.Conn, queries ...query) error {
	var all pgx.Batch
	for _, sql := range preamble(conn) {
		all.Queue(sql)
	}
	if isDirect(conn) && slices.ContainsFunc(queries, func(q query) bool { return !q.prepare }) {
		all.Queue(customPlansSQL)
	}
	for _, q := range queries {
		if q.prepare && isDirect(conn) {
			if _, err := conn.Prepare(ctx, q.sql, q.sql); err != nil {
				return err
			}
		}
		queued := all.Queue(q.sql, q.args...)
		if q.read != nil {
			queued.Query(q.read)
		}
	}
	return cmp.Or(conn.SendBatch(ctx, &all).Close(), takeCancelledWait(conn.PgConn()))
}
