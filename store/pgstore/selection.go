package pgstore

import (
	"bytes"
	"strconv"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/listing"
)

// selection is the rows of one table that match a query.
type selection struct {
	// rows has the columns of the table records.
	rows, where string
	// idOrder is the indexed column that sorts as the ID does.
	idOrder string
	args    []any
}

// selections returns the selections that together have each record of q once.
func (s *Store) selections(q *store.Query) []selection {
	var d dialect
	where := listing.Where(q, &d)
	if q.Group != "" && q.Overdue {
		// This is how the index by group spells it.
		where += " AND coalesce(group_id, '') = " + d.Text(q.Group)
	}
	records := selection{rows: s.records.name, where: where, idOrder: "id", args: d.args}
	if q.Kind != store.KindRequest {
		return []selection{records}
	}
	rows := `(SELECT text 'req' AS kind, encode(key, 'hex') COLLATE "C" AS id, * FROM ` + s.requests.name + ") requests"
	where += keyBounds(q, &d)
	requests := func(condition string) selection {
		return selection{rows: rows, where: where + condition, idOrder: "key", args: d.args}
	}
	if needsBothIndexesByTime(q) {
		return []selection{records, requests(" AND due IS NULL"), requests(" AND due IS NOT NULL")}
	}
	return []selection{records, requests("")}
}

// keyBounds narrows a selection of requests. Its conditions on the ID are exact, but only
// bounds on the key can use an index.
func keyBounds(q *store.Query, d *dialect) (conditions string) {
	least := q.IDPrefix
	if !q.Newest && !q.Overdue {
		least = max(least, q.After.ID)
	}
	if least != "" {
		conditions += " AND key >= " + d.bind(leadingBytes(least))
	}
	if q.IDPrefix != "" {
		conditions += " AND key <= " + d.bind(append(leadingBytes(q.IDPrefix), bytes.Repeat([]byte{0xff}, requestKeySize)...))
	}
	return conditions
}

// needsBothIndexesByTime reports whether q finds finished and unfinished requests by time alone.
func needsBothIndexesByTime(q *store.Query) bool {
	byTime := q.Newest || !q.Since.IsZero() || !q.Until.IsZero()
	return byTime && !q.Overdue && !q.Attention && q.State == "" && q.Reason == "" && q.IDPrefix == ""
}

// dialect is a [listing.Dialect] that collects a query's arguments.
type dialect struct{ args []any }

func (d *dialect) Text(s string) string    { return d.bind(s) + "::text" }
func (d *dialect) Time(t time.Time) string { return d.bind(t) + "::timestamptz" }
func (*dialect) Now() string               { return "now()" }

func (d *dialect) bind(value any) string {
	d.args = append(d.args, value)
	return "$" + strconv.Itoa(len(d.args))
}
