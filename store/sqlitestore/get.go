package sqlitestore

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// getAllSQL takes in ?3 a JSON array of keys as text, and ends each row with its key's position there.
const getAllSQL = "SELECT " + withSmallBody + ", position FROM (SELECT key AS position, value FROM json_each(?3)) CROSS JOIN " + table +
	" ON kind = substr(value, 1, instr(value, ':') - 1) AND id = substr(value, instr(value, ':') + 1)"

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.reads.Get(ctx, key)
}

// GetAll implements [store.Gatherer].
func (s *Store) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	return s.reads.GetAll(ctx, first, more...)
}

// read is the store's [batch.Read]. It reads the records of concurrent Gets in one statement,
// since starting one, with its locks, costs several times what a record does.
func (s *Store) read(records []*store.Record, bodyLimit int) (time.Time, error) {
	if err := s.writer.files.failure(); err != nil {
		return time.Time{}, err
	}
	keys := make([]string, len(records))
	for i, record := range records {
		keys[i] = record.String()
	}
	wanted, err := json.Marshal(keys)
	if err != nil {
		return time.Time{}, err
	}

	c := <-s.getters
	defer func() { s.getters <- c }()
	now := clock()
	err = c.query(getAllSQL, []value{integer(bodyLimit), integer(batch.LeftOut), text(string(wanted))}, func(row *sqlite3.Stmt) {
		record := records[row.ColumnInt(afterBody)]
		*record = scanRecord(record.Key, row)
	})
	return now, classify(err)
}
