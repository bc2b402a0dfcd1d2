package sqlitestore

import (
	"context"
	"database/sql"
	"errors"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	getters = 2

	// getAllSQL takes a JSON object that has a list of IDs for each kind.
	getAllSQL = "SELECT records.id, " + columns + ", kind FROM json_each(?) kinds CROSS JOIN json_each(kinds.value) ids" +
		" CROSS JOIN records ON kind = kinds.key AND records.id = ids.value"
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
	g.Reader = batch.NewReader(getters, func(calls []*batch.Call) error { return classify(g.read(calls)) })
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

func (g *getter) read(calls []*batch.Call) error {
	ids, results := map[store.Kind][]string{}, make(map[store.Key]*store.Result, len(calls))
	for _, c := range calls {
		ids[c.Head.Kind], results[c.Head.Key] = append(ids[c.Head.Kind], c.Head.ID), &c.Result
	}
	wanted, err := json.Marshal(ids)
	if err != nil {
		return err
	}
	rows, err := g.getAll.Query(string(wanted))
	if err != nil {
		return err
	}
	defer rows.Close()
	now := clock()
	for _, c := range calls {
		c.Result = store.Result{Now: now}
	}
	for rows.Next() {
		var kind string
		r, err := scanRecord("", func(fields ...any) error { return rows.Scan(append(fields, &kind)...) })
		if err != nil {
			return err
		}
		if r.Kind = store.Kind(kind); !r.ExpiredBy(now) {
			results[r.Key].Record = r
		}
	}
	return rows.Err()
}
