// Package listing turns a [store.Query] into SQL, for every SQL store.
package listing

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/idem/idem/store"
)

// Dialect gives the SQL for a value, which is usually a new numbered parameter.
type Dialect interface {
	Text(string) string
	Time(time.Time) string
	// Now is the store's clock.
	Now() string
}

// Clauses returns what follows the table's name in the SELECT that answers q.
// The table must compare text byte by byte.
func Clauses(q *store.Query, d Dialect) string {
	return " WHERE " + Where(q, d) + " ORDER BY " + Order(q) + " LIMIT " + strconv.Itoa(q.Limit)
}

// Order returns the columns that sort the records of q.
func Order(q *store.Query) string {
	switch {
	case q.Newest:
		return "created DESC, id DESC"
	case q.Overdue:
		return "due, id"
	}
	return "id"
}

// Where returns the condition that the records of q meet, from its cursor on.
func Where(q *store.Query, d Dialect) string {
	now := d.Now()
	terms := []string{"kind = " + d.Text(string(q.Kind)), "(expires IS NULL OR expires > " + now + ")"}
	for _, filter := range []struct{ comparison, value string }{
		{"group_id = ", q.Group}, {"state = ", q.State}, {"reference = ", q.Reference}, {"provider_id = ", q.ProviderID},
		{"status = ", q.Status}, {"merchant = ", q.Merchant}, {"provider = ", q.Provider},
		{"route = ", q.Route}, {"caller = ", q.Caller}, {"type = ", q.Type},
		{"id < ", successor(q.IDPrefix)},
	} {
		if filter.value != "" {
			terms = append(terms, filter.comparison+d.Text(filter.value))
		}
	}
	if q.Attention || q.Reason != "" {
		terms = append(terms, "state IS NOT NULL")
	}
	if q.Reason != "" {
		terms = append(terms, HasReason("state", q.Reason, d))
	}
	if q.Overdue && q.OrLater {
		terms = append(terms, "due IS NOT NULL")
	} else if q.Overdue {
		terms = append(terms, "due <= "+now)
	}
	return strings.Join(slices.Concat(terms, timeRange(q, d), position(q, d)), " AND ")
}

// HasReason returns the condition that a State has reason among its reasons. It
// uses replace, which is the only search for text that every SQL engine spells alike.
func HasReason(state, reason string, d Dialect) string {
	padded := "',' || " + state + " || ','"
	return "replace(" + padded + ", " + d.Text(","+reason+",") + ", '') <> " + padded
}

func timeRange(q *store.Query, d Dialect) (terms []string) {
	if q.Newest {
		terms = append(terms, "created IS NOT NULL")
	}
	if !q.Since.IsZero() {
		terms = append(terms, "created >= "+d.Time(roundUp(q.Since)))
	}
	if !q.Until.IsZero() {
		terms = append(terms, "created < "+d.Time(roundUp(q.Until)))
	}
	return terms
}

// roundUp moves a bound to a whole microsecond without passing any stored time.
func roundUp(t time.Time) time.Time { return t.Add(time.Microsecond - 1).Truncate(time.Microsecond) }

// position returns the bounds that the cursor and the ID prefix set.
func position(q *store.Query, d Dialect) (terms []string) {
	switch {
	case q.Newest && !q.After.Created.IsZero():
		terms = append(terms, "(created, id) < ("+d.Time(q.After.Created)+", "+d.Text(q.After.ID)+")")
	case !q.Newest && q.Overdue:
		terms = append(terms, "(due, id) > ("+d.Time(q.After.Due)+", "+d.Text(q.After.ID)+")")
	case !q.Newest && q.After.ID != "" && q.After.ID >= q.IDPrefix:
		// SQLite seeks to only one lower bound, so it is given the higher.
		return []string{"id > " + d.Text(q.After.ID)}
	}
	if q.IDPrefix != "" {
		terms = append(terms, "id >= "+d.Text(q.IDPrefix))
	}
	return terms
}

// successor returns the least text above all that begins with prefix, or "" if
// there is none.
func successor(prefix string) string {
	stem := strings.TrimRight(prefix, string(utf8.MaxRune))
	if stem == "" {
		return ""
	}
	last, size := utf8.DecodeLastRuneInString(stem)
	next := last + 1
	for !utf8.ValidRune(next) { // a surrogate
		next++
	}
	return stem[:len(stem)-size] + string(next)
}
