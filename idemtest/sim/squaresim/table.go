package squaresim

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// ListLag is how long a new or changed payment or refund takes to show in a list.
// Square says "several seconds".
const ListLag = 10 * time.Second

const maxPage = 100

// object is what payments, refunds, disputes and payouts have in common.
type object struct {
	ID         string `json:"id"`
	LocationID string `json:"location_id"`
	CreatedAt  string `json:"created_at"`
	UpdatedAt  string `json:"updated_at"`

	created, updated time.Time
}

func newObject(id, location string, now time.Time) object {
	o := object{ID: id, LocationID: location, CreatedAt: timestamp(now), created: now}
	o.touch(now)
	return o
}

func (o *object) touch(now time.Time) {
	o.updated = now
	o.UpdatedAt = timestamp(now)
}

func (o object) common() object { return o }

type resource interface {
	common() object
	state() string
}

// row is an object with every version that it has had, for lists that lag.
type row[T resource] struct {
	now      T
	versions []T
}

func (r *row[T]) save() T {
	r.versions = append(r.versions, r.now)
	return r.now
}

func (r *row[T]) asOf(t time.Time) (version T, existed bool) {
	for _, version := range slices.Backward(r.versions) {
		if !version.common().updated.After(t) {
			return version, true
		}
	}
	return version, false
}

// table is all objects of one kind, oldest first.
type table[T resource] struct {
	name string
	lag  time.Duration
	// defaultLocation is empty where a list covers them all.
	defaultLocation string
	rows            []*row[T]
	byID            map[string]*row[T]
}

func (t *table[T]) add(made T) *row[T] {
	if t.byID == nil {
		t.byID = map[string]*row[T]{}
	}
	r := &row[T]{now: made, versions: []T{made}}
	t.rows = append(t.rows, r)
	t.byID[made.common().ID] = r
	return r
}

func (t *table[T]) reply(v T) sim.Reply { return sim.JSON(http.StatusOK, map[string]T{t.name: v}) }

func (t *table[T]) read(req *request) sim.Reply {
	if r := t.byID[req.id]; r != nil {
		return t.reply(r.now)
	}
	return notFound(t.name + " " + req.id)
}

func (t *table[T]) list(req *request) sim.Reply {
	begin, end, updatedBegin, updatedEnd := req.now.AddDate(-1, 0, 0), req.now, time.Time{}, req.now
	for _, bound := range []struct {
		name  string
		value *time.Time
	}{{"begin_time", &begin}, {"end_time", &end}, {"updated_at_begin_time", &updatedBegin}, {"updated_at_end_time", &updatedEnd}} {
		if text := req.query.Get(bound.name); text != "" && bound.value.UnmarshalText([]byte(text)) != nil {
			return invalid("INVALID_TIME", bound.name, "The time must be in RFC 3339 format.").reply()
		}
	}
	location := cmp.Or(req.query.Get("location_id"), t.defaultLocation)
	if refusal := checkLocation(location); location != "" && refusal != nil {
		return refusal.reply()
	}
	state := cmp.Or(req.query.Get("status"), req.query.Get("states"))
	return page(req, t.name+"s", len(t.rows), func(i int) (T, bool) {
		v, existed := t.rows[i].asOf(req.now.Add(-t.lag))
		o := v.common()
		return v, existed && within(o.created, begin, end) && within(o.updated, updatedBegin, updatedEnd) &&
			(location == "" || location == o.LocationID) && (state == "" || state == v.state())
	})
}

func within(t, begin, end time.Time) bool { return !t.Before(begin) && !t.After(end) }

// page answers with one page of n items, of which get says which match. As at
// Square, an empty page has no array.
func page[T any](req *request, name string, n int, get func(int) (T, bool)) sim.Reply {
	i, step := n-1, -1
	if req.query.Get("sort_order") == "ASC" {
		i = 0
		step = 1
	}
	if cursor := req.query.Get("cursor"); cursor != "" {
		position, ours := strings.CutPrefix(cursor, name+"+")
		var err error
		i, err = strconv.Atoi(position)
		if !ours || err != nil || i < 0 || i >= n {
			return invalid("INVALID_CURSOR", "cursor", "This cursor is not from this list.").reply()
		}
	}
	limit, err := strconv.Atoi(cmp.Or(req.query.Get("limit"), strconv.Itoa(maxPage)))
	if err != nil || limit < 1 {
		return invalid("INVALID_VALUE", "limit", "The limit must be a number above zero.").reply()
	}

	body := map[string]json.RawMessage{}
	var items []T
	for ; i >= 0 && i < n; i += step {
		item, matches := get(i)
		if !matches {
			continue
		}
		if len(items) == min(limit, maxPage) {
			// The plus exposes a client that does not escape the cursor.
			body["cursor"] = sim.JSON(http.StatusOK, name+"+"+strconv.Itoa(i)).Body
			break
		}
		items = append(items, item)
	}
	if items != nil {
		body[name] = sim.JSON(http.StatusOK, items).Body
	}
	return sim.JSON(http.StatusOK, body)
}
