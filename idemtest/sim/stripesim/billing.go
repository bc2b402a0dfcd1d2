package stripesim

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// billing is as much of Stripe Billing as it takes to send a webhook handler the usual events. A
// subscription has one price. There are no trials, prorations, taxes or automatic retries.
type billing struct {
	customers     table[*customer]
	prices        table[*price]
	subscriptions table[*subscription]
	invoices      table[*invoice]
}

type customer struct {
	header
	Email           *string `json:"email"`
	InvoiceSettings struct {
		DefaultPaymentMethod *string `json:"default_payment_method"`
	} `json:"invoice_settings"`
	Livemode bool    `json:"livemode"`
	Name     *string `json:"name"`
}

type price struct {
	header
	Currency  string  `json:"currency"`
	LookupKey *string `json:"lookup_key"`
	Recurring struct {
		Interval string `json:"interval"`
	} `json:"recurring"`
	UnitAmount int64 `json:"unit_amount"`
}

// periodEnd returns the end of a period that starts at a Unix time.
func (p *price) periodEnd(start int64) int64 {
	step := map[string][3]int{"day": {0, 0, 1}, "week": {0, 0, 7}, "month": {0, 1, 0}, "year": {1, 0, 0}}[p.Recurring.Interval]
	return time.Unix(start, 0).UTC().AddDate(step[0], step[1], step[2]).Unix()
}

func (s *Stripe) routeBilling() {
	s.route("POST /v1/customers", sim.OpOther, s.createCustomer)
	s.route("POST /v1/customers/{id}", sim.OpOther, s.customers.with("customer", s.updateCustomer))
	s.route("POST /v1/prices", sim.OpOther, s.createPrice)
	s.route("POST /v1/subscriptions", sim.OpCharge, s.createSubscription)
	s.route("POST /v1/subscriptions/{id}", sim.OpOther, s.subscriptions.with("subscription", s.updateSubscription))
	s.route("DELETE /v1/subscriptions/{id}", sim.OpCancel, s.subscriptions.with("subscription", s.deleteSubscription))
	s.route("POST /v1/invoices/{id}/pay", sim.OpCharge, s.invoices.with("invoice", s.payInvoice))
	routeReads(s, "customers", "customer", &s.customers)
	routeReads(s, "prices", "price", &s.prices)
	routeReads(s, "subscriptions", "subscription", &s.subscriptions)
	routeReads(s, "invoices", "invoice", &s.invoices)
}

// withParams returns a copy of the customer that has the request's values.
func (c *customer) withParams(req *request) *customer {
	changed := *c
	changed.Email = cmp.Or(req.optional("email"), c.Email)
	changed.Name = cmp.Or(req.optional("name"), c.Name)
	settings := &changed.InvoiceSettings
	settings.DefaultPaymentMethod = cmp.Or(req.paymentMethod("invoice_settings[default_payment_method]"), settings.DefaultPaymentMethod)
	changed.Metadata = req.metadataOver(c.Metadata)
	return &changed
}

// metadataOver returns existing metadata with the request's added.
func (f *form) metadataOver(existing map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, existing)
	maps.Copy(merged, f.metadata())
	return merged
}

func (s *Stripe) createCustomer(req *request) sim.Reply {
	c := new(customer).withParams(req)
	if req.refusal != nil {
		return *req.refusal
	}
	c.header = s.newHeader(req.Account, "cus", "customer", c.Metadata)
	s.customers.add(c)
	s.emit("customer.created", c)
	return req.show(c)
}

func (s *Stripe) updateCustomer(req *request, c *customer) sim.Reply {
	changed := c.withParams(req)
	if req.refusal != nil {
		return *req.refusal
	}
	s.update("customer.updated", c, func() { *c = *changed })
	return req.show(c)
}

func (s *Stripe) createPrice(req *request) sim.Reply {
	p := &price{Currency: req.currency("currency"), LookupKey: req.optional("lookup_key")}
	p.UnitAmount = req.amount("unit_amount", p.Currency)
	req.required("recurring[interval]")
	p.Recurring.Interval = req.oneOf("recurring[interval]", "day", "week", "month", "year")
	metadata := req.metadata()
	if req.refusal != nil {
		return *req.refusal
	}
	p.header = s.newHeader(req.Account, "price", "price", metadata)
	s.prices.add(p)
	s.emit("price.created", p)
	return req.show(p)
}

// update makes a change to an object, and emits an event if any field differs afterwards.
func (s *Stripe) update(event string, about resource, change func()) {
	previous := fieldsOf(about)
	change()
	current := fieldsOf(about)
	maps.DeleteFunc(previous, func(name string, value json.RawMessage) bool { return bytes.Equal(value, current[name]) })
	if len(previous) > 0 {
		s.emitChange(event, about, previous)
	}
}

func fieldsOf(about resource) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(encode(about), &fields) // It has just been encoded as an object.
	return fields
}
