package sqlitestore

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/listing"
)

// List implements [store.Store].
func (s *Store) List(ctx context.Context, q store.Query) (page []store.Record, err error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	if s.firsts.Answers(q) {
		return s.firsts.List(ctx, q)
	}
	err = s.view(ctx, func(c *conn) (err error) {
		page, err = c.list(q, clock())
		return err
	})
	return page, err
}

// Kinds implements [store.Catalog].
func (s *Store) Kinds(ctx context.Context) (kinds []store.Kind, err error) {
	err = s.view(ctx, func(c *conn) error {
		names, err := c.distinct("kind", table+" INDEXED BY by_key WHERE true")
		for _, name := range names {
			kinds = append(kinds, store.Kind(name))
		}
		return err
	})
	return kinds, err
}

func (c *conn) list(q store.Query, now time.Time) ([]store.Record, error) {
	if q.Newest && !q.After.Created.IsZero() && q.After.Created.Before(q.Until) {
		q.Until = time.Time{} // SQLite seeks to only one upper bound, so it is given the lower.
	}
	if q.State == "" && (q.Attention || q.Reason != "") {
		return c.listEachState(q, now)
	}
	x, err := c.chooseIndex(&q, now)
	if err != nil {
		return nil, err
	}
	var page []store.Record
	if x.name == "by_created" && q.Overdue {
		x.requires = withoutState
		page, err = c.listNewestOverdue(&x, q, now)
	} else {
		page, err = c.listBy(&x, &q, now)
	}
	if err != nil || x.requires != withoutState {
		return page, err
	}
	others, err := c.listEachState(q, now)
	return q.Page(append(page, others...)), err
}

// listNewestOverdue is for a kind that has many overdue records with no State, which no index orders by time. They
// may lie behind any number of newer ones, so it tries only the newest before it sorts them all.
func (c *conn) listNewestOverdue(byCreated *index, q store.Query, now time.Time) ([]store.Record, error) {
	from, args := (&index{name: byCreated.name}).from(&store.Query{Kind: q.Kind, Newest: true, Since: q.Since, Until: q.Until, After: q.After}, now)
	sql := "SELECT created FROM " + from + " ORDER BY created DESC LIMIT 1 OFFSET ?" + strconv.Itoa(len(args)+1)
	newest := q
	err := c.query(sql, append(args, integer(4*q.Limit)), func(row *sqlite3.Stmt) { newest.Since = timeAt(row, 0) })
	if err != nil {
		return nil, err
	}
	page, err := c.listBy(byCreated, &newest, now)
	if err != nil || len(page) == q.Limit || newest.Since.Equal(q.Since) {
		return page, err
	}
	return c.listBySorting(new(dueIndex(&q, now)), &q, now)
}

// listBySorting is [conn.listBy] for an index that has many matches in another order. It sorts
// without their bodies, and reads only those of the page.
func (c *conn) listBySorting(x *index, q *store.Query, now time.Time) ([]store.Record, error) {
	from, args := x.from(q, now)
	order := " ORDER BY " + listing.Order(q)
	page := "SELECT rowid FROM " + from + order + " LIMIT ?" + strconv.Itoa(len(args)+1)
	return c.records(q.Kind, "SELECT "+withBody+", id FROM "+table+" WHERE rowid IN ("+page+")"+order, append(args, integer(q.Limit))...)
}

// listEachState merges a page for each State that q allows. States are few, so a rare reason is
// found without reading the records of a common one.
func (c *conn) listEachState(q store.Query, now time.Time) (page []store.Record, err error) {
	states, err := c.distinct("state", table+" INDEXED BY by_state WHERE kind = ?", text(q.Kind))
	if err != nil {
		return nil, err
	}
	for _, q.State = range states {
		if q.Reason != "" && !slices.Contains(q.Reasons(), q.Reason) {
			continue
		}
		more, err := c.list(q, now)
		if err != nil {
			return nil, err
		}
		page = q.Page(append(page, more...))
	}
	return page, nil
}

func (c *conn) listBy(x *index, q *store.Query, now time.Time) ([]store.Record, error) {
	from, args := x.from(q, now)
	sql := "SELECT " + withBody + ", id FROM " + from + " ORDER BY " + listing.Order(q) + " LIMIT ?" + strconv.Itoa(len(args)+1)
	return c.records(q.Kind, sql, append(args, integer(q.Limit))...)
}

// records returns the rows of a query that selects [withBody] and then the ID.
func (c *conn) records(kind store.Kind, sql string, args ...value) (found []store.Record, err error) {
	err = c.query(sql, args, func(row *sqlite3.Stmt) {
		found = append(found, scanRecord(store.Key{Kind: kind, ID: row.ColumnText(afterBody)}, row))
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}
