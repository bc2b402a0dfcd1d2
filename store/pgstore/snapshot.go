package pgstore

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store"
)

var _ store.Importer = (*Store)(nil)

const (
	// A whole store takes longer than a role's usual limits allow.
	unlimitedSQL = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"

	// An import is sent in parts of so many records, or so many bytes.
	importRecords = 5000
	importBytes   = 16 << 20
)

// Snapshot implements [store.Snapshotter].
func (s *Store) Snapshot(ctx context.Context) iter.Seq2[store.Record, error] {
	return func(yield func(store.Record, error) bool) {
		reading, stop := context.WithCancel(ctx)
		defer stop()
		wanted := true
		begin := pgx.TxOptions{BeginQuery: "BEGIN READ ONLY; " + unlimitedSQL}
		err := pgx.BeginTxFunc(reading, s.background.conns, begin, func(tx pgx.Tx) error {
			// One statement sees one moment.
			rows, _ := tx.Query(reading, "SELECT kind || ':' || id, "+columns+" FROM "+s.records.name+" WHERE "+unexpired+
				" UNION ALL SELECT 'req:' || encode(key, 'hex'), "+columns+" FROM "+s.requests.name+" WHERE "+unexpired)
			return forEachRecord(rows, func(key string, r store.Record) {
				kind, id, _ := strings.Cut(key, ":")
				r.Key = store.Key{Kind: store.Kind(kind), ID: id}
				wanted = wanted && yield(r, nil)
				if !wanted {
					stop()
				}
			})
		})
		if wanted && err != nil {
			yield(store.Record{}, classify(err))
		}
	}
}

// Import implements [store.Importer].
func (s *Store) Import(ctx context.Context, records iter.Seq2[store.Record, error]) error {
	begin := pgx.TxOptions{BeginQuery: "BEGIN; SET LOCAL synchronous_commit = on; " + unlimitedSQL}
	return pgx.BeginTxFunc(ctx, s.background.conns, begin, func(tx pgx.Tx) error {
		var hasRows bool
		// The lock keeps a server that starts meanwhile from taking the store for empty.
		_, err := tx.Exec(ctx, "LOCK "+s.records.name+", "+s.requests.name)
		if err == nil {
			err = tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+s.records.name+") OR EXISTS (SELECT FROM "+s.requests.name+")").Scan(&hasRows)
		}
		if err != nil {
			return classify(err)
		}
		if hasRows {
			return store.ErrNotEmpty
		}

		var part []store.Record
		size := 0
		for record, err := range records {
			if err != nil {
				return err
			}
			part = append(part, record)
			size += len(record.Body)
			if len(part) < importRecords && size < importBytes {
				continue
			}
			if err := s.copyIn(ctx, tx, part); err != nil {
				return err
			}
			part, size = nil, 0
		}
		return s.copyIn(ctx, tx, part)
	})
}

func (s *Store) copyIn(ctx context.Context, tx pgx.Tx, records []store.Record) error {
	rows := map[*table][][]any{}
	for i := range records {
		r := &records[i]
		into, row := s.locate(r.Key)
		row = append(row, int64(r.Version), zeronull.Timestamptz(r.Created), r.Updated, zeronull.Timestamptz(r.Due), zeronull.Timestamptz(r.Expires), r.Body)
		for _, label := range labelFields(&r.Labels) {
			row = append(row, zeronull.Text(*label))
		}
		rows[into] = append(rows[into], row)
	}
	copyInto := func(name, keyColumns string, rows [][]any) error {
		schema := strings.ReplaceAll(s.schema[1:len(s.schema)-1], `""`, `"`)
		_, err := tx.CopyFrom(ctx, pgx.Identifier{schema, name}, strings.Split(keyColumns+", "+columns, ", "), pgx.CopyFromRows(rows))
		return err
	}
	if err := errors.Join(copyInto(recordsTable, "kind, id", rows[&s.records]), copyInto(requestsTable, "key", rows[&s.requests])); err != nil {
		return classify(err)
	}
	return nil
}
