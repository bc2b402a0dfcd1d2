package stripesim

import (
	"math"
	"net/http"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// header is what every object has.
type header struct {
	ID       string            `json:"id"`
	Object   string            `json:"object"`
	Created  int64             `json:"created"`
	Metadata map[string]string `json:"metadata"`

	// account is the connected account that has it, or empty for the platform.
	account string
	// payment is the intent that it belongs to or is, if there is one.
	payment *intent
}

func (h *header) common() *header { return h }

func (h *header) filters() map[string]*string {
	if h.payment == nil {
		return nil
	}
	return map[string]*string{"payment_intent": &h.payment.ID, "charge": h.payment.LatestCharge, "customer": h.payment.Customer}
}

type resource interface {
	common() *header
	// filters returns its values for the parameters that narrow a list.
	filters() map[string]*string
}

var filterNames = []string{"payment_intent", "charge", "customer", "destination", "subscription"}

func (s *Stripe) newHeader(account, prefix, kind string, metadata map[string]string) header {
	return header{ID: s.newID(prefix), Object: kind, Created: s.Clock.Now().Unix(), Metadata: metadata, account: account}
}

// object is what a PaymentIntent, a charge, a refund and a dispute all have.
type object struct {
	header
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	Status   string `json:"status"`
}

func (s *Stripe) newObject(pi *intent, prefix, kind string, amount int64, metadata map[string]string) object {
	o := object{header: s.newHeader(pi.account, prefix, kind, metadata), Amount: amount, Currency: pi.Currency}
	o.payment = pi
	return o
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

func (req *request) sees(h *header) bool {
	return h.account == req.Account && (req.clientSecret == "" || h.payment != nil && req.clientSecret == h.payment.ClientSecret)
}

// named finds the object that a required parameter names, or else refuses the request.
func (t *table[T]) named(req *request, param string) (T, bool) {
	row, found := t.get(req, req.required(param))
	if !found {
		req.refuse("resource_missing", param, "No such "+param+": '"+req.values.Get(param)+"'")
	}
	return row, found
}

// with gives run the object that the path names.
func (t *table[T]) with(param string, run func(*request, T) sim.Reply) func(*request) sim.Reply {
	return func(req *request) sim.Reply {
		row, found := t.get(req, req.id)
		if !found {
			return notFound(param, req.id)
		}
		return run(req, row)
	}
}

func routeReads[T resource](s *Stripe, collection, param string, t *table[T]) {
	s.route("GET /v1/"+collection, sim.OpLookup, t.list)
	s.route("GET /v1/"+collection+"/{id}", sim.OpLookup, t.with(param, func(req *request, row T) sim.Reply { return req.show(row) }))
}

// show answers with an object. Only a PaymentIntent's latest charge can be expanded.
func (req *request) show(row resource) sim.Reply {
	pi, isIntent := row.(*intent)
	if !isIntent || !slices.Contains(req.list("expand"), "latest_charge") {
		return sim.JSON(http.StatusOK, row)
	}
	return sim.JSON(http.StatusOK, struct {
		*intent
		LatestCharge *charge `json:"latest_charge"`
	}{pi, pi.charge})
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
	excludes := func(row T) bool {
		return slices.ContainsFunc(filterNames, func(name string) bool {
			if !req.values.Has(name) {
				return false
			}
			value := row.filters()[name]
			return value == nil || *value != req.values.Get(name)
		})
	}
	if req.values.Has("ending_before") {
		req.refuse("", "ending_before", "The simulator pages only with starting_after.")
	}
	found := t.page(req, "list", "starting_after", func(row T) bool {
		created := row.common().Created
		return created > after && created >= from && created < before && created <= to && !excludes(row)
	})
	if req.refusal != nil {
		return *req.refusal
	}
	return sim.JSON(http.StatusOK, found)
}

// page returns the newest matches that are older than the one that cursor names.
func (t *table[T]) page(req *request, kind, cursor string, matches func(T) bool) page[T] {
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
		if !req.sees(row.common()) || !matches(row) {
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
