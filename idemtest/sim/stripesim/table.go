package stripesim

import (
	"math"
	"net/http"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// object is what a PaymentIntent, a charge, a refund and a dispute all have.
type object struct {
	ID       string            `json:"id"`
	Object   string            `json:"object"`
	Amount   int64             `json:"amount"`
	Created  int64             `json:"created"`
	Currency string            `json:"currency"`
	Metadata map[string]string `json:"metadata"`
	Status   string            `json:"status"`

	// payment is the intent that it belongs to, or is.
	payment *intent
}

func (o *object) common() *object { return o }

type resource interface{ common() *object }

func (s *Stripe) newObject(pi *intent, prefix, kind string, amount int64, metadata map[string]string) object {
	return object{
		ID: s.newID(prefix), Object: kind, Amount: amount, Created: s.Clock.Now().Unix(),
		Currency: pi.Currency, Metadata: metadata, payment: pi,
	}
}

// table holds one kind of object, oldest first.
type table[T resource] struct {
	rows []T
	byID map[string]T
}

func (t *table[T]) add(row T) {
	if t.byID == nil {
		t.byID = map[string]T{}
	}
	t.rows = append(t.rows, row)
	t.byID[row.common().ID] = row
}

// get finds an object if the caller may see it.
func (t *table[T]) get(req *request, id string) (T, bool) {
	row, found := t.byID[id]
	return row, found && req.sees(row.common())
}

func (req *request) sees(o *object) bool {
	return o.payment.account == req.Account && (req.clientSecret == "" || req.clientSecret == o.payment.ClientSecret)
}

// with gives run the object that the path names.
func (t *table[T]) with(param string, run func(*request, T) sim.Reply) func(*request) sim.Reply {
	return func(req *request) sim.Reply {
		row, found := t.get(req, req.id)
		if !found {
			return invalid(http.StatusNotFound, "resource_missing", param, "No such "+param+": '"+req.id+"'")
		}
		return run(req, row)
	}
}

func routeReads[T resource](s *Stripe, collection, param string, t *table[T]) {
	s.route("GET /v1/"+collection, sim.OpLookup, t.list)
	s.route("GET /v1/"+collection+"/{id}", sim.OpLookup, t.with(param, func(_ *request, row T) sim.Reply { return sim.JSON(http.StatusOK, row) }))
}

type page[T resource] struct {
	Object   string  `json:"object"`
	Data     []T     `json:"data"`
	HasMore  bool    `json:"has_more"`
	NextPage *string `json:"next_page,omitempty"`
	URL      string  `json:"url"`
}

func (t *table[T]) list(req *request) sim.Reply {
	after, from := req.integer("created[gt]", -1), req.integer("created[gte]", 0)
	before, to := req.integer("created[lt]", math.MaxInt64), req.integer("created[lte]", math.MaxInt64)
	fits := func(param string, value *string) bool {
		return !req.values.Has(param) || value != nil && *value == req.values.Get(param)
	}
	if req.values.Has("ending_before") {
		req.refuse("", "ending_before", "The simulator pages only with starting_after.")
	}
	found := t.page(req, "list", "starting_after", func(o *object) bool {
		return o.Created > after && o.Created >= from && o.Created < before && o.Created <= to &&
			fits("payment_intent", &o.payment.ID) && fits("charge", o.payment.LatestCharge) && fits("customer", o.payment.Customer)
	})
	if req.refusal != nil {
		return *req.refusal
	}
	return sim.JSON(http.StatusOK, found)
}

// page returns the newest matches that are older than the one that cursor names.
func (t *table[T]) page(req *request, kind, cursor string, matches func(*object) bool) page[T] {
	limit := req.integer("limit", 10)
	if limit < 1 || limit > 100 {
		req.refuse("", "limit", "limit must be from 1 to 100.")
	}
	end := len(t.rows)
	if id := req.optional(cursor); id != nil {
		end = slices.IndexFunc(t.rows, func(row T) bool { return row.common().ID == *id })
		if end < 0 {
			req.refuse("resource_missing", cursor, "No such object: '"+*id+"'")
		}
	}
	found := page[T]{Object: kind, Data: []T{}, URL: req.path}
	for _, row := range slices.Backward(t.rows[:max(end, 0)]) {
		if !req.sees(row.common()) || !matches(row.common()) {
			continue
		}
		found.HasMore = int64(len(found.Data)) >= limit
		if found.HasMore {
			break
		}
		found.Data = append(found.Data, row)
	}
	return found
}
