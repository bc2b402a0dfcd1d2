package pgstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem/store"
)

const (
	// nowSQL is a row 0 that has only the time, as its "modified".
	nowSQL = "SELECT 0, NULL, NULL, now(), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL"
	// getSQL reads one record with less work than a list of one takes. It is a format like [createSQL].
	getSQL = "SELECT 1, " + columns + " FROM %s WHERE (%s) = (%s) UNION ALL " + nowSQL
)

// readStatements read from one table or from both. Each returns the records that are
// there after their numbers in the list of keys, and then [nowSQL].
type readStatements struct{ records, requests, both string }

func newReadStatements(records, requests *table) readStatements {
	// OFFSET leaves the planner one lookup for each key.
	from := func(t *table, condition string) string {
		return `SELECT n::int, r.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY wanted (kind, id, n), LATERAL (
			SELECT ` + columnsUpTo("$3") + ` FROM ` + t.name + ` WHERE ` + condition + ` OFFSET 0) r UNION ALL `
	}
	fromRecords := from(records, "kind = wanted.kind AND id = wanted.id")
	fromRequests := from(requests, "key = CASE wanted.kind WHEN '' THEN decode(wanted.id, 'hex') END")
	return readStatements{records: fromRecords + nowSQL, requests: fromRequests + nowSQL, both: fromRecords + fromRequests + nowSQL}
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
	err = s.batches.retry(1, func(ctx context.Context, conn *pgx.Conn) error {
		return transact(ctx, conn, s.readQuery(records, bodyLimit, &now))
	})
	return now, err
}

// readQuery fills in the records and now.
func (s *Store) readQuery(records []*store.Record, bodyLimit int, now *time.Time) query {
	read := func(rows pgx.Rows) error {
		return forEachRecord(rows, func(n int32, r store.Record) {
			if n == 0 {
				*now = r.Updated
				return
			}
			r.Key = records[n-1].Key
			*records[n-1] = r
		})
	}
	// A call that is alone has no limit on its body.
	if len(records) == 1 {
		table, key := s.locate(records[0].Key)
		return query{sql: table.get, args: key, read: read, prepare: true}
	}
	// A key in the table of requests is sent with no kind.
	kinds, ids := make([]string, len(records)), make([]string, len(records))
	requests := 0
	for i, record := range records {
		ids[i] = record.ID
		if isRequest(record.Key) {
			requests++
		} else {
			kinds[i] = string(record.Kind)
		}
	}
	sql := s.readSQL.both
	switch requests {
	case 0:
		sql = s.readSQL.records
	case len(records):
		sql = s.readSQL.requests
	}
	return query{sql: sql, args: []any{kinds, ids, bodyLimit}, read: read, prepare: true}
}
