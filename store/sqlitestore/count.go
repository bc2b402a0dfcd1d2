package sqlitestore

import (
	"context"
	"time"

	"github.com/ncruces/go-sqlite3"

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
	if err := s.view(ctx, func(c *conn) error { return c.count(&sum, q, clock()) }); err != nil {
		return nil, err
	}
	return sum.Sorted(), nil
}

func (c *conn) count(sum *store.Tallies, q store.Query, now time.Time) error {
	x, err := c.countIndex(q, now)
	if err != nil {
		return err
	}
	sql, args := countSQL(&x, &q, now)
	err = c.query(sql, args, func(row *sqlite3.Stmt) {
		bucket := store.Bucket{State: row.ColumnText(0), Group: row.ColumnText(1), Provider: row.ColumnText(2), Route: row.ColumnText(3)}
		sum.Add(store.Tally{Bucket: bucket, Records: row.ColumnInt64(4), Oldest: timeAt(row, 5), FirstID: row.ColumnText(6)})
	})
	if err != nil || x.requires != withoutState {
		return err
	}
	q.Attention = true
	return c.count(sum, q, now)
}

// countIndex is [conn.chooseIndex] for a query whose order does not matter.
func (c *conn) countIndex(q store.Query, now time.Time) (index, error) {
	if q.State != "" || q.Attention || q.Reason != "" {
		return index{name: "by_bucket"}, nil
	}
	// An index that narrows at all beats one that does not, and these are the orders in which each is chosen.
	q.Newest = !q.Overdue && (len(narrowingIndexes(&q, now)) > 0 || q.Newest || !q.Since.IsZero() || !q.Until.IsZero())
	return c.chooseIndex(&q, now)
}

func countSQL(x *index, q *store.Query, now time.Time) (sql string, args []value) {
	from, args := x.from(q, now)
	return "SELECT " + bucketColumns + ", count(*), min(created), min(id) FROM " + from + " GROUP BY " + bucketColumns, args
}
