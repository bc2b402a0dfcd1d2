package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem/store"
)

// firstsSQL returns the first record with each reference, after its number in the list and its ID.
// With a plain "=" on the reference, the planner might walk the kind's records in the order of their IDs.
func firstsSQL(records *table) string {
	return `SELECT n::int, r.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY wanted (kind, reference, n), LATERAL (
		SELECT id, ` + columnsUpTo("$3") + ` FROM ` + records.name + `
		WHERE kind = wanted.kind AND reference BETWEEN wanted.reference AND wanted.reference AND ` + unexpired + `
		ORDER BY reference, id LIMIT 1) r`
}

// readFirsts is the read of the store's [batch.FirstReader]. It returns no time, since its
// statement has left out what has expired.
func (s *Store) readFirsts(records []*store.Record, bodyLimit int) (time.Time, error) {
	return time.Time{}, s.batches.retry(1, func(ctx context.Context, conn *pgx.Conn) error {
		return transact(ctx, conn, s.firstsQuery(records, bodyLimit))
	})
}

func (s *Store) firstsQuery(records []*store.Record, bodyLimit int) query {
	kinds, references := make([]string, len(records)), make([]string, len(records))
	for i, record := range records {
		kinds[i], references[i] = string(record.Kind), record.ID
	}
	read := func(rows pgx.Rows) error {
		var n int32
		var r store.Record
		_, err := pgx.ForEachRow(rows, recordFields(&r, &n, &r.ID), func() error {
			r.Kind = store.Kind(kinds[n-1])
			*records[n-1] = r
			return nil
		})
		return err
	}
	return query{sql: s.firstsSQL, args: []any{kinds, references, bodyLimit}, read: read, prepare: true}
}
