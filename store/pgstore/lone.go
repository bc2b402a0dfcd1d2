package pgstore

import (
	"context"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// On a quiet server most batches are a single Put that succeeds. Starting
// write_records costs twice what such a write does, so it has statements of its own.
const (
	loneValues    = "$3, now(), now() + $4, now() + $5, $6, $7, $8, $9, $10"
	loneReturning = " RETURNING updated, CASE current_setting('synchronous_commit')" +
		" WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END"
	loneCreate = " VALUES ($1, $2, " + loneValues + ") ON CONFLICT DO NOTHING" + loneReturning
	loneUpdate = " SET (" + columns + ") = (" + loneValues + ")" +
		" WHERE kind = $1 AND id = $2 AND version = $11 AND (expires IS NULL OR expires > now())" + loneReturning
)

// putAlone tries the short way, and reports whether it settled the batch. If not,
// and there is no error, it wrote nothing.
func (s *Store) putAlone(ctx context.Context, conn *pgconn.PgConn, calls []*batch.Call) (done bool, err error) {
	c := calls[0]
	if len(calls) > 1 || len(c.Also) > 0 || sessionOf(conn) == nil {
		return false, nil
	}
	rows, err := transact(ctx, conn, s.loneQuery(&c.Head))
	switch {
	case lockedOut(err): // it may be a replay, which need not wait
		return false, nil
	case len(rows) == 0:
		return false, err
	}
	c.Result = applied(&c.Head, rows[0].time(0))
	return true, nil
}

func (s *Store) loneQuery(w *store.Write) *query {
	params := [][]byte{
		[]byte(w.Kind), []byte(w.ID), bigint(int64(w.Version)), span(w.DueIn), span(w.TTL),
		label(w.Group), label(w.State), label(w.Reference), label(w.ProviderID), w.Body, bigint(int64(w.Expect)),
	}
	if w.Expect == 0 {
		return &query{name: "idem_create", sql: s.sql.create, params: params[:10]}
	}
	return &query{name: "idem_update", sql: s.sql.update, params: params}
}
