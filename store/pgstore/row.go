package pgstore

import (
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// An unset label or time is NULL.
const (
	labelCount   = 10
	labelColumns = "group_id, state, reference, provider_id, status, merchant, provider, route, caller, type"
	timeColumns  = "created, modified, due, expires"
	// columns are all of a record but its key.
	columns = "version, " + timeColumns + ", body, " + labelColumns

	contentColumns = "created, body, " + labelColumns
	contentParams  = "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12"

	unexpired = "(expires IS NULL OR expires > now())"
)

// columnsUpTo is [columns], but leaves out a record whose body is over the limit in that parameter.
func columnsUpTo(limit string) string {
	ifOver := "CASE WHEN octet_length(body) > " + limit + "::bigint THEN "
	return fmt.Sprintf("%s%d ELSE version END, %s, %[1]sNULL ELSE body END, %[4]s", ifOver, batch.LeftOut, timeColumns, labelColumns)
}

// labelFields returns the fields of l in the order of labelColumns.
func labelFields(l *store.Labels) [labelCount]*string {
	return [...]*string{&l.Group, &l.State, &l.Reference, &l.ProviderID, &l.Status, &l.Merchant, &l.Provider, &l.Route, &l.Caller, &l.Type}
}

// recordFields returns where to scan a row that has some leading columns and then [columns].
func recordFields(r *store.Record, leading ...any) []any {
	fields := append(slices.Grow(leading, 6+labelCount), (*zeronull.Int8)(&r.Version),
		(*zeronull.Timestamptz)(&r.Created), (*zeronull.Timestamptz)(&r.Updated),
		(*zeronull.Timestamptz)(&r.Due), (*zeronull.Timestamptz)(&r.Expires), &r.Body)
	for _, label := range labelFields(&r.Labels) {
		fields = append(fields, (*zeronull.Text)(label))
	}
	return fields
}

// forEachRecord reads rows that have one column, which goes to first, and then
// [columns]. It calls found with each row's record, which has no key.
func forEachRecord[T any](rows pgx.Rows, found func(first T, r store.Record)) error {
	var first T
	var r store.Record
	_, err := pgx.ForEachRow(rows, recordFields(&r, &first), func() error {
		found(first, r)
		return nil
	})
	return err
}

// collect returns a reader that adds records of a kind to a list, from rows that begin with an ID.
func collect(kind store.Kind, records *[]store.Record) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		return forEachRecord(rows, func(id string, r store.Record) {
			r.Key = store.Key{Kind: kind, ID: id}
			*records = append(*records, r)
		})
	}
}

// scanInto returns a reader of at most one row.
func scanInto(fields ...any) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, fields, func() error { return nil })
		return err
	}
}

// contentArgs returns what a write and a rewrite both set: the values of contentColumns.
func contentArgs(w *store.Write) []any {
	args := append(make([]any, 0, 2*labelCount), (*zeronull.Timestamptz)(&w.Created), w.Body)
	for _, label := range labelFields(&w.Labels) {
		args = append(args, (*text)(label))
	}
	return args
}
