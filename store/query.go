package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
)

const (
	// MaxPage is the most records that one List returns.
	MaxPage = 1000

	usualPage = 100
)

// Query selects records of one kind. A record must match every field that is
// set. Pages run in the byte order of IDs, unless Newest or Overdue is set.
type Query struct {
	Kind Kind
	Labels
	IDPrefix string
	// Attention keeps only records that have a State.
	Attention bool
	// Reason keeps only records whose State has this among its reasons.
	Reason string
	// Since and Until keep only records created at or after Since, and before Until.
	Since, Until time.Time
	// Newest keeps only records that have a Created time, and orders them by that
	// time and then by ID, both descending.
	Newest bool
	// Overdue keeps only records whose due time has come. Unless Newest is set, the
	// longest due come first.
	Overdue bool
	// OrLater, with Overdue, also keeps those whose due time is still to come.
	OrLater bool
	// After is the cursor of the previous page's last record.
	After Cursor
	// Limit is the page size, from 1 to [MaxPage]. A shorter page is the last.
	Limit int
}

// Cursor is a record's position in a listing. The zero value is the start.
type Cursor struct {
	Created time.Time
	Due     time.Time
	ID      string
}

// Cursor returns the position from which a listing goes on after r.
func (r *Record) Cursor() Cursor { return Cursor{Created: r.Created, Due: r.Due, ID: r.ID} }

// All yields every record that matches q, a page at a time. It ends at the first
// error.
func All(ctx context.Context, st Store, q Query) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		q := q
		q.Limit = cmp.Or(q.Limit, usualPage)
		for {
			page, err := st.List(ctx, q)
			if err != nil {
				yield(Record{}, err)
				return
			}
			for _, record := range page {
				if !yield(record, nil) {
					return
				}
			}
			if len(page) < q.Limit {
				return
			}
			q.After = page[len(page)-1].Cursor()
		}
	}
}

// Validate returns an [ErrInvalid] if q cannot be answered.
func (q *Query) Validate() error {
	switch {
	case q.Limit < 1 || q.Limit > MaxPage:
		return fmt.Errorf("%w: a page holds 1 to %d records, not %d", ErrInvalid, MaxPage, q.Limit)
	case !indexable(q.IDPrefix) || !indexable(q.After.ID):
		return fmt.Errorf("%w: an ID is at most %d bytes of UTF-8 without NUL", ErrInvalid, MaxText)
	case !indexable(q.Reason) || strings.Contains(q.Reason, reasonSeparator):
		return fmt.Errorf("%w: a reason is at most %d bytes of UTF-8 without NUL or a comma", ErrInvalid, MaxText)
	}
	return cmp.Or(q.Kind.Validate(), q.validate())
}

// Matches reports whether r belongs in the listing at now. With [Query.Page] it
// serves stores that have no query language.
func (q *Query) Matches(r *Record, now time.Time) bool {
	return r.Kind == q.Kind && !r.ExpiredBy(now) && strings.HasPrefix(r.ID, q.IDPrefix) &&
		q.matchesLabels(&r.Labels) && q.matchesCreated(r.Created) &&
		(!q.Overdue || r.DueBy(now) || q.OrLater && !r.Due.IsZero()) &&
		(q.Newest && q.After.Created.IsZero() || q.compare(r.Cursor(), q.After) > 0)
}

func (q *Query) matchesLabels(labels *Labels) bool {
	got := labels.values()
	for i, want := range q.values() {
		if want != "" && want != got[i] {
			return false
		}
	}
	return (!q.Attention || labels.State != "") && (q.Reason == "" || slices.Contains(labels.Reasons(), q.Reason))
}

func (q *Query) matchesCreated(created time.Time) bool {
	if created.IsZero() {
		return !q.Newest && q.Since.IsZero() && q.Until.IsZero()
	}
	return !created.Before(q.Since) && (q.Until.IsZero() || created.Before(q.Until))
}

// Page sorts matching records in place and returns the first page of them.
func (q *Query) Page(matches []Record) []Record {
	slices.SortFunc(matches, func(a, b Record) int { return q.compare(a.Cursor(), b.Cursor()) })
	return matches[:min(len(matches), q.Limit)]
}

func (q *Query) compare(a, b Cursor) int {
	if q.Newest {
		return cmp.Or(b.Created.Compare(a.Created), strings.Compare(b.ID, a.ID))
	}
	if q.Overdue && !a.Due.Equal(b.Due) {
		return a.Due.Compare(b.Due)
	}
	return strings.Compare(a.ID, b.ID)
}
