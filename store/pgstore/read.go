package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/idem/idem/store"
)

// readSQL returns each record that is there after its place in the list, and a row with only the time.
// OFFSET leaves the planner one lookup for each key.
func readSQL(schema string) string {
	return `SELECT place::int, r.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY wanted (kind, id, place), LATERAL (
			SELECT ` + columnsUpTo("$3") + ` FROM ` + schema + `.records
			WHERE kind = wanted.kind AND id = wanted.id OFFSET 0) r
		UNION ALL SELECT NULL, NULL, now(), NULL, NULL, NULL, NULL, NULL, NULL, NULL`
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.reads.Get(ctx, key)
}

// GetAll implements [store.Gatherer].
func (s *Store) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	return s.reads.GetAll(ctx, first, more...)
}

// read is the store's [batch.Read]. Only a lock on the whole table can stop it, so it is never halved.
func (s *Store) read(records []*store.Record, bodyLimit int) (now time.Time, err error) {
	err = s.retry(1, func(ctx context.Context, conn *pgconn.PgConn) error {
		rows, err := transact(ctx, conn, s.readQuery(records, bodyLimit))
		for _, r := range rows {
			if len(r[0]) == 0 {
				now = r.time(2)
			} else {
				record := records[r.int(0)-1]
				*record = r.record(record.Key)
			}
		}
		return err
	})
	return now, err
}

func (s *Store) readQuery(records []*store.Record, bodyLimit int) *query {
	kinds, ids := newArray(pgtype.TextOID, 12*len(records)), newArray(pgtype.TextOID, 72*len(records))
	for _, record := range records {
		addBytes(&kinds, string(record.Kind))
		addBytes(&ids, record.ID)
	}
	return &query{name: "idem_read", sql: s.sql.read, params: [][]byte{kinds, ids, bigint(int64(bodyLimit))}}
}
