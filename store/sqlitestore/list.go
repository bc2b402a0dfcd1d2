package sqlitestore

import (
	"context"
	"database/sql"
	"strconv"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/listing"
)

// querier is the pool of readers, or the writer's connection.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func list(ctx context.Context, db querier, q *store.Query, now time.Time) ([]store.Record, error) {
	query, args := listSQL(q, now)
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var page []store.Record
	for rows.Next() {
		r, err := scanRecord(q.Kind, rows.Scan)
		if err != nil {
			return nil, err
		}
		page = append(page, r)
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	return page, nil
}

func listSQL(q *store.Query, now time.Time) (query string, args []any) {
	d := dialect{now: now}
	query = selectSQL + " INDEXED BY " + indexFor(q) + listing.Clauses(q, &d)
	return query, d.args
}

// dialect is a [listing.Dialect] that collects a query's arguments.
type dialect struct {
	now  time.Time
	args []any
}

func (d *dialect) Text(s string) string    { return d.bind(s) }
func (d *dialect) Time(t time.Time) string { return d.bind(t.UnixMicro()) }
func (d *dialect) Now() string             { return d.Time(d.now) }

func (d *dialect) bind(value any) string {
	d.args = append(d.args, value)
	return "?" + strconv.Itoa(len(d.args))
}

// indexFor names the index that narrows q most. The planner has no statistics
// to tell it that a reference is rare and a state is common.
func indexFor(q *store.Query) string {
	switch {
	case q.Reference != "":
		return "by_reference"
	case q.ProviderID != "":
		return "by_provider_id"
	case q.Group != "":
		return "by_group_id"
	case q.Overdue:
		return "by_due"
	case q.State != "":
		return "by_state"
	default:
		return "by_key"
	}
}
