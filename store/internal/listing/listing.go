// Package listing turns a [store.Query] into SQL, for every SQL store.
package listing

import (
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
	now := d.Now()
	terms := []string{"kind = " + d.Text(string(q.Kind)), "(expires IS NULL OR expires > " + now + ")"}
	ifSet := func(comparison, value string) {
		if value != "" {
			terms = append(terms, comparison+d.Text(value))
		}
	}
	ifSet("group_id = ", q.Group)
	ifSet("state = ", q.State)
	ifSet("reference = ", q.Reference)
	ifSet("provider_id = ", q.ProviderID)
	ifSet("id < ", successor(q.IDPrefix))

	order := "id"
	switch {
	case q.Overdue:
		order = "due, id"
		after := d.Time(q.After.Due)
		due := "due <= " + now
		if q.OrLater {
			due = "due IS NOT NULL"
		}
		terms = append(terms, due, "(due, id) > ("+after+", "+d.Text(q.After.ID)+")", "id >= "+d.Text(q.IDPrefix))
	// SQLite seeks to only one lower bound, so it is given the higher.
	case q.After.ID < q.IDPrefix:
		terms = append(terms, "id >= "+d.Text(q.IDPrefix))
	default:
		terms = append(terms, "id > "+d.Text(q.After.ID))
	}
	return " WHERE " + strings.Join(terms, " AND ") + " ORDER BY " + order + " LIMIT " + strconv.Itoa(q.Limit)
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
