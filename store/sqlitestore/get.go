package sqlitestore

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// These take in ?3 a JSON array of keys as text, and end each row with its ID and its key's position there.
const (
	wantedSQL  = "SELECT " + withSmallBody + ", id, position FROM (SELECT key AS position, value FROM json_each(?3)) CROSS JOIN " + table
	wantedKind = "substr(value, 1, instr(value, ':') - 1)"
	wantedID   = "substr(value, instr(value, ':') + 1)"

	getAllSQL = wantedSQL + " ON kind = " + wantedKind + " AND id = " + wantedID
	firstsSQL = wantedSQL + " found ON found.rowid = (SELECT rowid FROM " + table + " INDEXED BY by_reference WHERE kind = " + wantedKind +
		" AND reference = " + wantedID + " AND (expires IS NULL OR expires > ?4) ORDER BY id LIMIT 1)"
)

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.reads.Get(ctx, key)
}

// GetAll implements [store.Gatherer].
func (s *Store) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	return s.reads.GetAll(ctx, first, more...)
}

// read is the store's [batch.Read].
func (s *Store) read(records []*store.Record, bodyLimit int) (time.Time, error) {
	now := clock()
	return now, s.readAll(getAllSQL, records, bodyLimit)
}

// readFirsts is the read of the store's [batch.FirstReader].
func (s *Store) readFirsts(records []*store.Record, bodyLimit int) (time.Time, error) {
	now := clock()
	return now, s.readAll(firstsSQL, records, bodyLimit, instant(now))
}

// readAll reads the records of concurrent calls in one statement, since starting one, with its
// locks, costs several times what a record does.
func (s *Store) readAll(sql string, records []*store.Record, bodyLimit int, more ...value) error {
	if err := s.writer.files.failure(); err != nil {
		return err
	}
	keys := make([]string, len(records))
	for i, record := range records {
		keys[i] = record.String()
	}
	wanted, err := json.Marshal(keys)
	if err != nil {
		return err
	}

	c := <-s.getters
	defer func() { s.getters <- c }()
	args := append([]value{integer(bodyLimit), integer(batch.LeftOut), text(string(wanted))}, more...)
	return classify(c.query(sql, args, func(row *sqlite3.Stmt) {
		record := records[row.ColumnInt(afterBody+1)]
		*record = scanRecord(store.Key{Kind: record.Kind, ID: row.ColumnText(afterBody)}, row)
	}))
}
