package sqlitestore

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/listing"
)

const (
	// notRequests is the condition of the indexes by group, status, merchant, provider and type.
	notRequests = " AND kind <> '" + string(store.KindRequest) + "'"

	// withoutState is the condition of the index by due time, for a query that names no State.
	withoutState = " AND state IS NULL"

	// fewEntries is the most entries of an index that are counted to see whether a value is rare.
	fewEntries = 500
)

// index is one way to find the records of a query.
type index struct {
	name string
	// seek is the query's condition on the index's columns after the kind, and args are its arguments.
	seek string
	args []value
	// requires is a further condition, without which SQLite cannot use the index.
	requires string
	// ordered says that the entries are in the query's order, so a page reads no further than it must.
	ordered bool
}

// from returns what follows FROM in a statement that finds the records of q by this index, and its arguments.
func (x *index) from(q *store.Query, now time.Time) (sql string, args []value) {
	d := dialect{now: now}
	sql = table + " INDEXED BY " + x.name + " WHERE " + listing.Where(q, &d) + x.requires
	return sql, d.args
}

// chooseIndex returns the index that answers q with the least work. SQLite's planner has no
// statistics to tell it which of two values is rare, so this counts the first entries of each.
func (c *conn) chooseIndex(q *store.Query, now time.Time) (index, error) {
	switch {
	case q.Reference != "":
		return index{name: "by_reference"}, nil
	case q.ProviderID != "":
		return index{name: "by_provider_id"}, nil
	}
	candidates := narrowingIndexes(q, now)
	best := wholeIndex(q)
	if i := slices.IndexFunc(candidates, func(x index) bool { return x.ordered }); i >= 0 {
		best = candidates[i]
		if len(candidates) == 1 {
			return best, nil
		}
	}
	fewest := int64(fewEntries)
	for _, x := range candidates {
		entries := "SELECT 1 FROM " + table + " INDEXED BY " + x.name + " WHERE kind = ? AND " + x.seek + x.requires
		n, err := c.number("SELECT count(*) FROM ("+entries+" LIMIT ?)", slices.Concat([]value{text(q.Kind)}, x.args, []value{integer(fewest)})...)
		if err != nil {
			return index{}, err
		}
		if n < fewest {
			best, fewest = x, n
		}
	}
	return best, nil
}

// wholeIndex returns the index that has every record of the kind that q could match.
func wholeIndex(q *store.Query) index {
	if q.Newest {
		return index{name: "by_created"}
	}
	return index{name: "by_key"}
}

// narrowingIndexes returns the indexes that can seek by one of q's filters. Those that usually
// narrow most come first.
func narrowingIndexes(q *store.Query, now time.Time) (indexes []index) {
	byDue := q.Overdue && !q.Newest
	// The index by due time seeks a State too.
	if q.State != "" && (!byDue || q.Group != "") {
		x := index{name: "by_state", seek: "state = ?", args: []value{text(q.State)}, ordered: !byDue}
		if q.Newest {
			x.name = "by_state_created"
		}
		indexes = append(indexes, x)
	}
	for _, label := range [...]struct{ column, value string }{
		{"merchant", q.Merchant}, {"type", q.Type}, {"status", q.Status}, {"provider", q.Provider},
	} {
		if label.value != "" && q.Kind != store.KindRequest {
			indexes = append(indexes, index{
				name: "by_" + label.column, seek: label.column + " = ?", args: []value{text(label.value)}, requires: notRequests, ordered: q.Newest,
			})
		}
	}
	switch {
	case q.Overdue && q.Group != "" && q.Kind != store.KindRequest:
		return append(indexes, index{
			name: "by_group_due", seek: "group_id = ? AND due IS NOT NULL", args: []value{text(q.Group)}, requires: notRequests, ordered: byDue,
		})
	case q.Overdue:
		return append(indexes, dueIndex(q, now))
	}
	return indexes
}

// dueIndex finds the overdue records that have the State of q. If q names none, those are only the
// records with no State, and the caller must add the others.
func dueIndex(q *store.Query, now time.Time) index {
	x := index{name: "by_due", seek: "state IS ? AND due <= ?", args: []value{textOrNull(q.State), instant(now)}, ordered: !q.Newest}
	if q.OrLater {
		x.args[1] = integer(int64(math.MaxInt64))
	}
	if q.State == "" {
		x.requires = withoutState
	}
	return x
}

// dialect is a [listing.Dialect] that collects a statement's arguments.
type dialect struct {
	now  time.Time
	args []value
}

func (d *dialect) Text(s string) string    { return d.bind(text(s)) }
func (d *dialect) Time(t time.Time) string { return d.bind(instant(t)) }
func (d *dialect) Now() string             { return d.Time(d.now) }

func (d *dialect) bind(v value) string {
	d.args = append(d.args, v)
	return "?" + strconv.Itoa(len(d.args))
}
