package sqlitestore

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
)

var _ store.Importer = (*Store)(nil)

const snapshotSQL = "SELECT " + withBody + ", kind, id FROM " + table + " WHERE expires IS NULL OR expires > ?"

// Snapshot implements [store.Snapshotter]. The log cannot be emptied until it ends.
func (s *Store) Snapshot(ctx context.Context) iter.Seq2[store.Record, error] {
	return func(yield func(store.Record, error) bool) {
		if err := s.snapshot(ctx, func(r store.Record) bool { return yield(r, nil) }); err != nil {
			yield(store.Record{}, err)
		}
	}
}

// snapshot has a connection of its own, since it may take minutes. One statement sees one moment.
func (s *Store) snapshot(ctx context.Context, each func(store.Record) bool) error {
	c, err := connect(s.writer.files.path, lockWait)
	if err != nil {
		return classify(err)
	}
	defer c.close()
	row, err := c.prepare(snapshotSQL)
	if err == nil {
		err = row.BindInt64(1, clock().UnixMicro())
	}
	if err != nil {
		return classify(err)
	}
	for ctx.Err() == nil && row.Step() {
		key := store.Key{Kind: store.Kind(row.ColumnText(afterBody)), ID: row.ColumnText(afterBody + 1)}
		if !each(scanRecord(key, row)) {
			return nil
		}
	}
	return cmp.Or(ctx.Err(), classify(row.Err()))
}

// Import implements [store.Importer].
func (s *Store) Import(ctx context.Context, records iter.Seq2[store.Record, error]) error {
	var cause error
	err := s.writer.transact(ctx, func(time.Time) error {
		cause = s.writer.insertAll(records)
		return cause
	})
	if _, isOwn := errors.AsType[*sqlite3.Error](cause); cause != nil && !isOwn {
		return cause
	}
	return err
}

func (w *writer) insertAll(records iter.Seq2[store.Record, error]) error {
	hasRows := false
	if err := w.query("SELECT 1 FROM "+table+" LIMIT 1", nil, func(*sqlite3.Stmt) { hasRows = true }); err != nil {
		return err
	}
	if hasRows {
		return store.ErrNotEmpty
	}
	for record, err := range records {
		if err == nil {
			_, err = w.insert(&record)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
