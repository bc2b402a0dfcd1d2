package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	getters = 2

	// getAllSQL takes in ?3 a JSON array of keys as text, and starts each row with its key's place there.
	getAllSQL = "SELECT wanted.key, " + columnsUpTo + " FROM json_each(?3) wanted CROSS JOIN records" +
		" ON kind = substr(value, 1, instr(value, ':') - 1) AND records.id = substr(value, instr(value, ':') + 1)"
)

// getter reads the records of concurrent Gets in one statement, since starting one, with its locks,
// costs several times what a record does.
type getter struct {
	*batch.Reader
	db     *sql.DB
	getAll *sql.Stmt
}

func openGetter(ctx context.Context, uri string) (g *getter, err error) {
	g = new(getter)
	if g.db, err = openReaders(uri, getters); err != nil {
		return nil, err
	}
	if g.getAll, err = g.db.PrepareContext(ctx, getAllSQL); err != nil {
		return nil, errors.Join(err, g.db.Close())
	}
	g.Reader = batch.NewReader(getters, func(records []*store.Record, bodyLimit int) (time.Time, error) {
		return clock(), classify(g.read(records, bodyLimit))
	})
	return g, nil
}

func (g *getter) close() error {
	g.Close()
	return g.db.Close()
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return s.getter.Get(ctx, key)
}

// GetAll implements [store.Gatherer].
func (s *Store) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	return s.getter.GetAll(ctx, first, more...)
}

func (g *getter) read(records []*store.Record, bodyLimit int) error {
	keys := make([]string, len(records))
	for i, record := range records {
		keys[i] = record.String()
	}
	wanted, err := json.Marshal(keys)
	if err != nil {
		return err
	}
	rows, err := g.getAll.Query(bodyLimit, int64(batch.LeftOut), string(wanted))
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var place int
		found, err := scanColumns(&place, rows.Scan)
		if err != nil {
			return err
		}
		found.Key = records[place].Key
		*records[place] = found
	}
	return rows.Err()
}
