package sqlitestore

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/idem/idem/store"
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
	var terms []string
	where := func(term string, values ...any) {
		terms, args = append(terms, term), append(args, values...)
	}
	label := func(column, want string) {
		if want != "" {
			where(column+" = ?", want)
		}
	}

	where("kind = ?", string(q.Kind))
	where("(expires IS NULL OR expires > ?)", now.UnixMicro())
	label("group_id", q.Group)
	label("state", q.State)
	label("reference", q.Reference)
	label("provider_id", q.ProviderID)
	if q.IDPrefix != "" {
		where("id < ?", q.IDPrefix+"\xff") // a byte above any in UTF-8
	}
	order := "id"
	switch {
	case q.Overdue:
		order = "due, id"
		where("due <= ? AND (due, id) > (?, ?)", now.UnixMicro(), q.After.Due.UnixMicro(), q.After.ID)
		where("id >= ?", q.IDPrefix)
	// SQLite seeks to only one lower bound, so it is given the higher.
	case q.After.ID < q.IDPrefix:
		where("id >= ?", q.IDPrefix)
	default:
		where("id > ?", q.After.ID)
	}
	query = selectSQL + " INDEXED BY " + indexFor(q) + " WHERE " + strings.Join(terms, " AND ") + " ORDER BY " + order + " LIMIT ?"
	return query, append(args, q.Limit)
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
