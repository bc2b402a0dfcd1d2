package pgstore

import (
	"context"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// readSQL returns rows as write_records does. OFFSET leaves the planner one lookup for each key.
func readSQL(schema string) string {
	return `SELECT head::int, r.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY wanted (kind, id, head), LATERAL (
			SELECT ` + columns + ` FROM ` + schema + `.records
			WHERE kind = wanted.kind AND id = wanted.id AND (expires IS NULL OR expires > now()) OFFSET 0) r
		UNION ALL SELECT NULL, NULL, now(), NULL, NULL, NULL, NULL, NULL, NULL, NULL`
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.reads.Get(ctx, key)
}

// read is the [batch.Apply] of Get.
func (s *Store) read(calls []*batch.Call) error {
	return s.retry(calls, func(ctx context.Context, conn *pgconn.PgConn) error {
		rows, err := transact(ctx, conn, s.readQuery(calls))
		if err == nil {
			setResults(calls, rows, absent)
		}
		return err
	})
}

func (s *Store) readQuery(calls []*batch.Call) *query {
	kinds, ids := newArray(pgtype.TextOID, 12*len(calls)), newArray(pgtype.TextOID, 64*len(calls))
	for _, c := range calls {
		addBytes(&kinds, string(c.Head.Kind))
		addBytes(&ids, c.Head.ID)
	}
	return &query{name: "idem_read", sql: s.sql.read, params: [][]byte{kinds, ids}}
}
