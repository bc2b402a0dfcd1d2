package stripesim

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// intent is a PaymentIntent. What Stripe sends as null is a pointer.
type intent struct {
	ID               string            `json:"id"`
	Object           string            `json:"object"`
	Amount           int64             `json:"amount"`
	AmountCapturable int64             `json:"amount_capturable"`
	AmountReceived   int64             `json:"amount_received"`
	CaptureMethod    string            `json:"capture_method"`
	ClientSecret     string            `json:"client_secret"`
	Created          int64             `json:"created"`
	Currency         string            `json:"currency"`
	Customer         *string           `json:"customer"`
	Description      *string           `json:"description"`
	LastPaymentError *apiError         `json:"last_payment_error"`
	LatestCharge     *string           `json:"latest_charge"`
	Livemode         bool              `json:"livemode"`
	Metadata         map[string]string `json:"metadata"`
	PaymentMethod    *string           `json:"payment_method"`
	Status           string            `json:"status"`

	account string
}

func (s *Stripe) createIntent(req *request) sim.Reply {
	form := form{values: req.params}
	pi := &intent{
		Object: "payment_intent", Created: s.Clock.Now().Unix(), account: req.Account,
		Amount:        form.amount("amount"),
		Currency:      form.currency("currency"),
		CaptureMethod: cmp.Or(form.oneOf("capture_method", "automatic", "automatic_async", "manual"), "automatic_async"),
		Customer:      form.optional("customer"),
		Description:   form.optional("description"),
		Metadata:      form.metadata(),
		PaymentMethod: form.paymentMethod("payment_method"),
	}
	confirm := form.oneOf("confirm", "true", "false") == "true"
	if confirm && pi.PaymentMethod == nil {
		form.refuse("payment_intent_unexpected_state", "payment_method", "A PaymentIntent cannot be confirmed without a payment method.")
	}
	if form.refusal != nil {
		return *form.refusal
	}

	pi.ID = s.newID("pi")
	pi.ClientSecret = pi.ID + "_secret_simulated"
	s.intents[pi.ID] = pi
	switch {
	case confirm:
		return s.confirm(req, pi)
	case pi.PaymentMethod == nil:
		pi.Status = "requires_payment_method"
	default:
		pi.Status = "requires_confirmation"
	}
	return sim.JSON(http.StatusOK, pi)
}

// confirm tries the intent's card.
func (s *Stripe) confirm(req *request, pi *intent) sim.Reply {
	charge := s.newID("ch")
	pi.LatestCharge = &charge
	switch card := cards[*pi.PaymentMethod]; {
	case card.declines():
		decline := apiError{Type: "card_error", Code: card.code, DeclineCode: card.declineCode, Message: card.message, Charge: charge}
		pi.Status, pi.PaymentMethod, pi.LastPaymentError = "requires_payment_method", nil, new(decline)
		decline.PaymentIntent = pi
		return decline.reply(http.StatusPaymentRequired)
	case pi.CaptureMethod == "manual":
		pi.Status, pi.AmountCapturable = "requires_capture", pi.Amount
	default:
		pi.Status, pi.AmountReceived = "succeeded", pi.Amount
		s.Move(sim.Movement{
			Kind: sim.Charge, Account: pi.account, ID: charge, Payment: pi.ID,
			Amount: pi.Amount, Currency: strings.ToUpper(pi.Currency), Key: req.Key,
		})
	}
	return sim.JSON(http.StatusOK, pi)
}

func (s *Stripe) readIntent(req *request) sim.Reply {
	pi := s.intents[req.id]
	if pi == nil || pi.account != req.Account {
		return invalid(http.StatusNotFound, "resource_missing", "intent", "No such payment_intent: '"+req.id+"'")
	}
	return sim.JSON(http.StatusOK, pi)
}
