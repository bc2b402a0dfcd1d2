package pgstore

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/listing"
)

// List implements [store.Store].
func (s *Store) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	if s.firsts.Answers(q) {
		return s.firsts.List(ctx, q)
	}
	parts, err := s.splitByState(ctx, q)
	if err != nil {
		return nil, err
	}
	var records []store.Record
	var queries []query
	for i := range parts {
		queries = append(queries, s.listQueries(&parts[i], &records)...)
	}
	if err := s.inBackground(ctx, queries...); err != nil {
		return nil, err
	}
	if len(parts) == 1 && q.Kind != store.KindRequest {
		return records, nil
	}
	// A record that changed between two queries is in both.
	slices.SortStableFunc(records, func(a, b store.Record) int { return strings.Compare(a.ID, b.ID) })
	return q.Page(slices.CompactFunc(records, func(a, b store.Record) bool { return a.ID == b.ID })), nil
}

// splitByState turns a query for a reason into one for each State that has it. Those
// have an index, which finds a rare reason however many other records need attention.
func (s *Store) splitByState(ctx context.Context, q store.Query) ([]store.Query, error) {
	if q.Reason == "" || q.State != "" {
		return []store.Query{q}, nil
	}
	var states []string
	var queries []query
	for _, from := range s.selections(&store.Query{Kind: q.Kind}) {
		sql := distinctSQL("state", from.rows+" WHERE kind = $1 AND state IS NOT NULL")
		queries = append(queries, query{sql: sql, args: []any{string(q.Kind)}, read: appendTo(&states)})
	}
	if err := s.inBackground(ctx, queries...); err != nil {
		return nil, err
	}
	var parts []store.Query
	for _, state := range slices.Compact(slices.Sorted(slices.Values(states))) {
		part := q
		part.State = state
		part.Reason = ""
		if slices.Contains(part.Reasons(), q.Reason) {
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// listQueries are planned on each call, for their own values and the tables as they are.
func (s *Store) listQueries(q *store.Query, records *[]store.Record) (queries []query) {
	if followsIndexByTime(q) {
		queries = append(queries, query{sql: setSQL(forTransaction, setting{"enable_sort", "'off'"})})
	}
	for _, from := range s.selections(q) {
		order := strings.ReplaceAll(listing.Order(q), "id", from.idOrder)
		sql := "SELECT id, " + columns + " FROM " + from.rows + " WHERE " + from.where + " ORDER BY " + order + " LIMIT " + strconv.Itoa(q.Limit)
		queries = append(queries, query{sql: sql, args: from.args, read: collect(q.Kind, records)})
	}
	return queries
}

// followsIndexByTime reports whether q has no filter that leaves few enough records to sort.
// A planner whose statistics are stale, as they are while the labels of an older format
// are filled in, would sort all that match.
func followsIndexByTime(q *store.Query) bool {
	return q.Newest && (!q.Overdue || q.Kind == store.KindRequest) && q.IDPrefix == "" && q.Reference == "" && q.ProviderID == ""
}

// distinctSQL selects the values of an indexed column with one lookup for each,
// which PostgreSQL's DISTINCT does not. from ends in a WHERE clause.
func distinctSQL(column, from string) string {
	next := func(condition string) string {
		return "(SELECT " + column + " FROM " + from + condition + " ORDER BY " + column + " LIMIT 1)"
	}
	return "WITH RECURSIVE found (value) AS (" + next("") +
		" UNION ALL SELECT " + next(" AND "+column+" > found.value") + " FROM found WHERE value IS NOT NULL)" +
		" SELECT value FROM found WHERE value IS NOT NULL"
}

// appendTo returns a reader that adds rows of one column to a list.
func appendTo[T any](values *[]T) func(pgx.Rows) error {
	return func(rows pgx.Rows) (err error) {
		*values, err = pgx.AppendRows(*values, rows, pgx.RowTo[T])
		return err
	}
}
