package paypalsim

import (
	"cmp"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	intentCapture   = "CAPTURE"
	intentAuthorize = "AUTHORIZE"
	buyerPath       = "/checkoutnow"
	// orderLife is the time for the buyer's step, and then again for the merchant's.
	orderLife = 3 * time.Hour
)

type order struct {
	dispute *dispute
	terms
	id, intent, status string
	amount             int64
	currency           string
	instrument         string
	card               bool
	// issue is what completing it is refused with, and refused says that this has happened since the
	// buyer last approved it.
	issue   string
	refused bool
	// authentication is a card's result of 3-D Secure, once the buyer has been there.
	authentication    *authentication
	origin, returnURL string
	created, updated  time.Time
	transactions      []*transaction
}

type experience struct {
	ReturnURL string `json:"return_url"`
}

type paymentSource struct {
	VaultID    string     `json:"vault_id"`
	Experience experience `json:"experience_context"`
}

type orderRequest struct {
	Intent string  `json:"intent"`
	Units  []terms `json:"purchase_units"`
	Source *struct {
		PayPal *paymentSource `json:"paypal"`
		Card   *paymentSource `json:"card"`
	} `json:"payment_source"`
	Application experience `json:"application_context"`
}

func (s *PayPal) createOrder(req *request) sim.Reply {
	in, ok := decode[orderRequest](req)
	switch {
	case !ok:
		return invalid("INVALID_PARAMETER_SYNTAX", "")
	case in.Intent != intentCapture && in.Intent != intentAuthorize:
		return invalid("INVALID_PARAMETER_VALUE", "intent")
	case len(in.Units) == 0 || in.Units[0].Amount == nil:
		return invalid("MISSING_REQUIRED_PARAMETER", "purchase_units/0/amount")
	case len(in.Units) > 1: // PayPal takes ten; the simulator, one
		return invalid("INVALID_ARRAY_MAX_ITEMS", "purchase_units")
	}
	amount, refusal := in.Units[0].check()
	if refusal != nil {
		return *refusal
	}
	now := s.Clock.Now()
	o := &order{
		terms: in.Units[0], intent: in.Intent, status: "CREATED", amount: amount, currency: in.Units[0].Amount.Currency,
		origin: req.origin, returnURL: in.Application.ReturnURL, created: now, updated: now,
	}
	if in.Source != nil {
		source := cmp.Or(in.Source.Card, in.Source.PayPal)
		switch {
		case req.Key == "":
			return invalid("PAYPAL_REQUEST_ID_REQUIRED", keyHeader)
		case source == nil || in.Source.Card != nil && source.VaultID == "":
			return invalid("MISSING_REQUIRED_PARAMETER", "payment_source/card/vault_id")
		case !slices.Contains([]string{"", Pays, Declines, NeedsAction, Pending}, source.VaultID):
			return unprocessable("MISMATCHED_VAULT_ID_TO_PAYMENT_SOURCE")
		}
		o.status = "PAYER_ACTION_REQUIRED"
		o.instrument = source.VaultID
		o.card = in.Source.Card != nil
		o.returnURL = cmp.Or(source.Experience.ReturnURL, o.returnURL)
	}

	oneStep := o.instrument != "" && o.instrument != NeedsAction
	if issue := s.whyNotPay(o); oneStep && issue != "" {
		return unprocessable(issue)
	}
	o.id = s.newID("ORD")
	s.orders[o.id] = o
	if oneStep {
		s.pay(o, req.Key)
	}
	if o.status == "PAYER_ACTION_REQUIRED" {
		return s.answer(req, http.StatusOK, o)
	}
	return s.answer(req, http.StatusCreated, o)
}

func (s *PayPal) completeOrder(intent, alreadyDone string) handler {
	return func(req *request) sim.Reply {
		o := s.liveOrder(req.id)
		switch {
		case o == nil:
			return notFound()
		case o.intent != intent:
			return unprocessable("ACTION_DOES_NOT_MATCH_INTENT")
		case o.status == "COMPLETED":
			return unprocessable(alreadyDone)
		case o.status != "APPROVED" && o.card:
			return unprocessable("PAYER_ACTION_REQUIRED")
		case o.status != "APPROVED":
			return unprocessable("ORDER_NOT_APPROVED")
		}
		if issue := s.whyNotPay(o); issue != "" {
			o.refused = true
			return unprocessable(issue)
		}
		s.pay(o, req.Key)
		return s.answer(req, http.StatusCreated, o)
	}
}

// whyNotPay is asked only when money is to move, so two orders with one invoice ID
// can both be created and approved.
func (s *PayPal) whyNotPay(o *order) (issue string) {
	switch {
	case s.invoiced(authorization, o.Invoice), s.invoiced(capture, o.Invoice):
		return "DUPLICATE_INVOICE_ID"
	case o.issue != "":
		return o.issue
	case o.instrument == Declines && !o.card:
		return "INSTRUMENT_DECLINED"
	default:
		return ""
	}
}

func (s *PayPal) pay(o *order, key string) {
	t := &transaction{kind: capture, order: o, amount: o.amount, invoice: o.Invoice, custom: o.Custom, key: key, final: true}
	paid, declined := "COMPLETED", "DECLINED"
	if o.intent == intentAuthorize {
		t.kind = authorization
		t.final = false
		paid = "CREATED"
		declined = "DENIED"
	}
	o.status = "COMPLETED"
	o.updated = s.Clock.Now()
	switch o.instrument {
	case Declines:
		s.open(t, declined)
	case Pending:
		s.open(t, "PENDING")
	default:
		s.open(t, paid)
	}
}

// liveOrder returns nil for an order that was left unfinished for too long.
// Unconfirmed: PayPal then answers as if it had never been.
func (s *PayPal) liveOrder(id string) *order {
	o := s.orders[id]
	if o != nil && o.status != "COMPLETED" && s.Clock.Now().Sub(o.updated) >= orderLife {
		return nil
	}
	return o
}

func (s *PayPal) readOrder(req *request) sim.Reply {
	if o := s.liveOrder(req.id); o != nil {
		return sim.JSON(http.StatusOK, o.view())
	}
	return notFound()
}

// playBuyer approves an order, which moves no money. With result=fail the buyer's
// funds will be declined, and with issue=CODE completing the order is refused with that code.
// Another visit can still mend either. Unconfirmed: it is announced as a second approval.
func (s *PayPal) playBuyer(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.liveOrder(r.URL.Query().Get("token"))
	if o == nil || o.status == "COMPLETED" {
		http.Error(w, "This order is unknown, expired or complete.", http.StatusNotFound)
		return
	}
	o.instrument = Pays
	o.issue = r.URL.Query().Get("issue")
	if r.URL.Query().Get("result") == "fail" {
		o.instrument = Declines
	}
	if o.card {
		o.authentication = newAuthentication(cmp.Or(r.URL.Query().Get("authentication"), "Y,Y,POSSIBLE"))
	}
	if o.status != "APPROVED" || o.refused {
		o.status = "APPROVED"
		o.refused = false
		o.updated = s.Clock.Now()
		emit(s, "CHECKOUT.ORDER.APPROVED", "checkout-order", o.subject(), o.view())
	}

	back, err := url.Parse(o.returnURL)
	if err != nil || o.returnURL == "" {
		_, _ = io.WriteString(w, "The order is approved.\n") // a buyer who has gone changes nothing
		return
	}
	query := back.Query()
	query.Set("token", o.id)
	query.Set("PayerID", "SIMULATEDPAYER")
	back.RawQuery = query.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}
