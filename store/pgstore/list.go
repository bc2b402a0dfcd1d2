package pgstore

import (
	"context"
	"strconv"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/listing"
)

// List implements [store.Store].
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	rows, err := s.chore(ctx, s.listQuery(&q))
	return records(q.Kind, rows), err
}

// listQuery is planned on each call, for its own values and the table as it is.
func (s *Store) listQuery(q *store.Query) *query {
	var list dialect
	list.sql = s.sql.list + listing.Clauses(q, &list)
	return &list.query
}

// dialect is a [listing.Dialect] that collects a query's parameters.
type dialect struct{ query }

func (d *dialect) Text(s string) string    { return d.bind([]byte(s)) + "::text" }
func (d *dialect) Time(t time.Time) string { return d.bind(timestamp(t)) + "::timestamptz" }
func (*dialect) Now() string               { return "now()" }

func (d *dialect) bind(value []byte) string {
	d.params = append(d.params, value)
	return "$" + strconv.Itoa(len(d.params))
}
