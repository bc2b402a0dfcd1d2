package adyensim

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	linkPath = "/checkoutshopper/redirect/"
	// offerLife is how long a buyer has to finish a checkout, which nothing can cancel before then.
	offerLife = 12 * time.Hour
)

// resultCode is how far a payment's authorization has come. What happens to the
// payment afterwards does not change it.
type resultCode string

const (
	redirectShopper resultCode = "RedirectShopper"
	pending         resultCode = "Pending"
	authorised      resultCode = "Authorised"
	refused         resultCode = "Refused"
	cancelled       resultCode = "Cancelled"
)

// merchantReference need not be unique.
type merchantReference struct{ merchant, reference string }

type payment struct {
	merchantReference
	id, key, method, returnURL string
	amount                     amount
	manual                     bool
	result                     resultCode
	created, authorisedAt      time.Time

	captures []*modification
	// failedCapture may yet be retried.
	failedCapture *modification
	chargeback    *modification
	// disputeStage is the latest event of the chargeback.
	disputeStage string
	// capturable is what is left of the authorization, and balance what the
	// merchant has taken and not given back.
	capturable, balance int64
}

type paymentResponse struct {
	ResultCode        resultCode `json:"resultCode"`
	PSPReference      string     `json:"pspReference,omitempty"`
	MerchantReference string     `json:"merchantReference,omitempty"`
	Amount            *amount    `json:"amount,omitempty"`
	RefusalReason     string     `json:"refusalReason,omitempty"`
	RefusalReasonCode string     `json:"refusalReasonCode,omitempty"`
	Action            *action    `json:"action,omitempty"`
}

type action struct {
	Type              string `json:"type"`
	Method            string `json:"method"`
	PaymentMethodType string `json:"paymentMethodType"`
	URL               string `json:"url"`
}

func (a *Adyen) createPayment(req *request) sim.Reply {
	instrument, unusable := req.instrument()
	if refusal := cmp.Or(req.paymentRefusal(), unusable); refusal != nil {
		return *refusal
	}
	p := &payment{
		merchantReference: merchantReference{req.MerchantAccount, req.Reference},
		id:                a.newID(), key: req.key, method: "visa", returnURL: req.ReturnURL,
		amount: req.Amount, manual: req.AdditionalData.ManualCapture == "true", created: a.Clock.Now(),
	}
	if slices.Contains(bankMethods, req.PaymentMethod.Type) {
		p.method = req.PaymentMethod.Type
		p.manual = false
	}
	a.lastPayment = req
	a.payments[p.id] = p
	a.latest[p.merchantReference] = p

	switch instrument {
	case Pays:
		a.authorise(p)
	case Declines:
		a.refuse(p)
	case Pending:
		p.result = pending
		a.unsettled = append(a.unsettled, func() { a.authorise(p) })
	case NeedsAction:
		token := strconv.Itoa(len(a.links) + 1)
		p.result = redirectShopper
		a.links[token] = p
		a.offers = append(a.offers, p)
		// Adyen may send no pspReference with an action, so the simulator never does.
		return sim.JSON(http.StatusOK, paymentResponse{ResultCode: p.result, Action: &action{
			Type: "redirect", Method: http.MethodGet, PaymentMethodType: cmp.Or(req.PaymentMethod.Type, "scheme"), URL: req.origin + linkPath + token,
		}})
	}
	return p.reply()
}

func (p *payment) reply() sim.Reply {
	response := paymentResponse{ResultCode: p.result, PSPReference: p.id, MerchantReference: p.reference}
	switch p.result {
	case authorised:
		response.Amount = &p.amount
	case refused:
		response.RefusalReason = "Refused"
		response.RefusalReasonCode = "2"
	default:
	}
	return sim.JSON(http.StatusOK, response)
}

func (a *Adyen) authorise(p *payment) {
	p.result = authorised
	p.authorisedAt = a.Clock.Now()
	p.capturable = p.amount.Value
	a.emit(p.notification(eventAuthorisation), "")
	if p.manual {
		a.authorizations = append(a.authorizations, p)
	} else {
		// An automatic capture has an ID of its own, and sends no CAPTURE.
		a.capture(a.newModification(eventCapture, p, p.amount, "", p.key))
	}
}

func (a *Adyen) refuse(p *payment) {
	p.result = refused
	a.emit(p.notification(eventAuthorisation), "Refused")
}

// closeOffer ends a checkout that has waited too long for its buyer.
func (a *Adyen) closeOffer(p *payment) {
	if p.result != redirectShopper || a.Clock.Now().Sub(p.created) < offerLife {
		return
	}
	p.result = cancelled
	if a.OfferClosed {
		a.emit(p.notification(eventOfferClosed), "")
	}
}

// playBuyer decides a payment at its link. Money moves now, as it may at Adyen,
// whether or not the merchant goes on to call /payments/details.
func (a *Adyen) playBuyer(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	token := r.PathValue("token")
	p := a.links[token]
	if p == nil {
		http.NotFound(w, r)
		return
	}
	a.closeOffer(p)
	switch {
	case p.result == redirectShopper && r.URL.Query().Get("result") == "fail":
		a.refuse(p)
	case p.result == redirectShopper:
		a.authorise(p)
	}

	// Adyen's results are base64, so they too must be unescaped before use.
	result := "X6X+result/" + token + "=="
	a.results[result] = p
	back, _ := url.Parse(p.returnURL) // checked when the payment was made
	if back.RawQuery != "" {
		back.RawQuery += "&"
	}
	back.RawQuery += "redirectResult=" + url.QueryEscape(result)
	http.Redirect(w, r, back.String(), http.StatusFound)
}

func (a *Adyen) paymentDetails(req *request) sim.Reply {
	p := a.results[req.Details.RedirectResult]
	if p == nil {
		return invalid("14_018", "Field 'details.redirectResult' is not one that a buyer came back with")
	}
	return p.reply()
}
