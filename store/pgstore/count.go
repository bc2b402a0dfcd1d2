package pgstore

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store"
)

const bucketColumns = "state, group_id, provider, route"

// Count implements [store.Counter].
func (s *Store) Count(ctx context.Context, q store.Query) ([]store.Tally, error) {
	q = q.Unpaged()
	if err := q.Validate(); err != nil {
		return nil, err
	}
	var sum store.Tallies
	read := func(rows pgx.Rows) error {
		var t store.Tally
		fields := []any{
			(*zeronull.Text)(&t.State), (*zeronull.Text)(&t.Group), (*zeronull.Text)(&t.Provider), (*zeronull.Text)(&t.Route),
			&t.Records, (*zeronull.Timestamptz)(&t.Oldest), &t.FirstID,
		}
		_, err := pgx.ForEachRow(rows, fields, func() error {
			sum.Add(t)
			return nil
		})
		return err
	}
	var queries []query
	for _, from := range s.selections(&q) {
		sql := "SELECT " + bucketColumns + ", count(*), min(created), min(id) FROM " + from.rows + " WHERE " + from.where + " GROUP BY " + bucketColumns
		queries = append(queries, query{sql: sql, args: from.args, read: read})
	}
	if err := s.inBackground(ctx, queries...); err != nil {
		return nil, err
	}
	return sum.Sorted(), nil
}

// Kinds implements [store.Catalog].
func (s *Store) Kinds(ctx context.Context) ([]store.Kind, error) {
	var kinds []store.Kind
	err := s.inBackground(ctx,
		query{sql: distinctSQL("kind", s.records.name+" WHERE true"), read: appendTo(&kinds)},
		query{sql: "SELECT 'req' FROM " + s.requests.name + " ORDER BY key LIMIT 1", read: appendTo(&kinds)})
	slices.Sort(kinds)
	return slices.Compact(kinds), err
}
