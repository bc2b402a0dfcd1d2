package stripesim

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	checkoutPath = "/checkout/"

	shortestSession = 30 * time.Minute
	longestSession  = 24 * time.Hour
)

// The statuses of a Checkout Session and of its payment. Invoices have open and paid too.
const (
	open     = "open"
	complete = "complete"
	expired  = "expired"
	paid     = "paid"
	unpaid   = "unpaid"
)

// session is a Checkout Session. Its PaymentIntent is made when the buyer first tries to pay.
type session struct {
	header
	AmountTotal       int64   `json:"amount_total"`
	ClientReferenceID *string `json:"client_reference_id"`
	Currency          string  `json:"currency"`
	Customer          *string `json:"customer"`
	ExpiresAt         int64   `json:"expires_at"`
	Livemode          bool    `json:"livemode"`
	Mode              string  `json:"mode"`
	PaymentIntent     *string `json:"payment_intent"`
	PaymentStatus     string  `json:"payment_status"`
	Status            string  `json:"status"`
	SuccessURL        string  `json:"success_url"`
	URL               *string `json:"url"`

	// planned is the PaymentIntent to come.
	planned *intent
}

func (s *Stripe) routeSessions() {
	s.route("POST /v1/checkout/sessions", sim.OpCharge, s.createSession)
	s.route("POST /v1/checkout/sessions/{id}/expire", sim.OpCancel, s.sessions.with("session", s.expireSessionNow))
	routeReads(s, "checkout/sessions", "session", &s.sessions)
	s.mux.HandleFunc("GET "+checkoutPath+"{id}", s.visitCheckout)
}

func (s *Stripe) createSession(req *request) sim.Reply {
	now := s.Clock.Now()
	cs := &session{
		ClientReferenceID: req.optional("client_reference_id"), Customer: req.optional("customer"), Mode: req.required("mode"),
		ExpiresAt: req.integer("expires_at", now.Add(longestSession).Unix()), PaymentStatus: unpaid, Status: open, SuccessURL: req.required("success_url"),
	}
	if cs.Mode != "payment" {
		req.refuse("", "mode", "The simulator has only sessions whose mode is payment.")
	}
	if cs.ExpiresAt < now.Add(shortestSession).Unix() || cs.ExpiresAt > now.Add(longestSession).Unix() {
		req.refuse("", "expires_at", "expires_at must be from 30 minutes to 24 hours away.")
	}
	req.address("success_url")
	cs.AmountTotal, cs.Currency = req.lineItems()
	cs.planned = &intent{
		object: object{
			header:   header{account: req.Account, Metadata: req.metadataIn("payment_intent_data[metadata]")},
			Currency: cs.Currency, Status: requiresPaymentMethod,
		},
		CaptureMethod:      req.captureMethod("payment_intent_data[capture_method]"),
		ConfirmationMethod: "automatic", Customer: cs.Customer, site: req.site, session: cs,
		wantsMulticapture: req.wantsMulticapture(), destination: req.account("payment_intent_data[transfer_data][destination]"),
	}
	metadata := req.metadata()
	if req.refusal != nil {
		return *req.refusal
	}

	cs.header = s.newHeader(req.Account, "cs", "checkout.session", metadata)
	cs.URL = new(req.site + checkoutPath + cs.ID)
	s.sessions.add(cs)
	s.at(time.Unix(cs.ExpiresAt, 0), func() { s.expireSession(cs) })
	return req.show(cs)
}

// lineItems adds up a session's lines, each of which must give its price in place.
func (f *form) lineItems() (total int64, currency string) {
	for i := 0; i == 0 || f.values.Has(indexed("line_items", i)+"[quantity]"); i++ {
		line := indexed("line_items", i)
		currency = f.currency(line + "[price_data][currency]")
		if !f.values.Has(line + "[price_data][product]") {
			f.required(line + "[price_data][product_data][name]")
		}
		total += f.amount(line+"[price_data][unit_amount]", currency) * f.amount(line+"[quantity]", "")
	}
	f.checkMinimum("line_items", total, currency)
	return total, currency
}

func (s *Stripe) expireSessionNow(req *request, cs *session) sim.Reply {
	if cs.Status != open {
		return impossible(apiError{Message: "Only an open Checkout Session can be expired. This one is " + cs.Status + "."})
	}
	s.expireSession(cs)
	return req.show(cs)
}

func (s *Stripe) expireSession(cs *session) {
	if cs.Status != open {
		return
	}
	cs.Status = expired
	cs.URL = nil
	if cs.payment != nil {
		s.cancel(cs.payment, new("automatic"))
	}
	s.emit("checkout.session.expired", cs)
}

// updateSession follows a change to the session's PaymentIntent. A session is complete as soon as the
// buyer is done with the page, which may be days before the money comes.
func (s *Stripe) updateSession(cs *session) {
	pi := cs.payment
	if pi.Status == succeeded {
		cs.PaymentStatus = paid
	}
	switch {
	case cs.Status == open && (!pi.payable() || pi.awaitsOfflineBuyer()):
		cs.Status = complete
		cs.URL = nil
		s.emit("checkout.session.completed", cs)
	case cs.Status == complete && pi.Status == succeeded && pi.CaptureMethod != "manual":
		s.emit("checkout.session.async_payment_succeeded", cs)
	case cs.Status == complete && pi.LastPaymentError != nil:
		s.emit("checkout.session.async_payment_failed", cs)
	}
}

// visitCheckout plays the buyer, who pays with the query's payment_method, or else with a card that
// works. With result=fail the card is declined.
func (s *Stripe) visitCheckout(w http.ResponseWriter, r *http.Request) {
	s.lock()
	defer s.mu.Unlock()
	cs, query := s.sessions.byID[r.PathValue("id")], r.URL.Query()
	method := cmp.Or(query.Get("payment_method"), Pays)
	if query.Get("result") == "fail" {
		method = Declines
	}
	if _, known := cards[method]; !known {
		http.Error(w, "That is not a test payment method.", http.StatusBadRequest)
		return
	}
	if cs == nil || cs.Status != open {
		http.Error(w, deadLink, http.StatusGone)
		return
	}

	if cs.payment == nil {
		s.addIntent(cs.planned, cs.AmountTotal, cs.planned.Metadata)
		cs.payment = cs.planned
		cs.PaymentIntent = &cs.payment.ID
	}
	pi := cs.payment
	s.confirm(pi, attempt{method: &method})
	switch {
	case cs.Status == complete:
		http.Redirect(w, r, strings.ReplaceAll(cs.SuccessURL, "{CHECKOUT_SESSION_ID}", cs.ID), http.StatusFound)
	case pi.Status == requiresAction:
		http.Redirect(w, r, challengePath+pi.challenge, http.StatusFound)
	default:
		fmt.Fprintln(w, pi.LastPaymentError.Message)
	}
}
