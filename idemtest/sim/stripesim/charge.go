package stripesim

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// charge is one try at paying an intent.
type charge struct {
	object
	AmountCaptured int64   `json:"amount_captured"`
	AmountRefunded int64   `json:"amount_refunded"`
	Captured       bool    `json:"captured"`
	Disputed       bool    `json:"disputed"`
	FailureCode    *string `json:"failure_code"`
	Livemode       bool    `json:"livemode"`
	Paid           bool    `json:"paid"`
	PaymentIntent  string  `json:"payment_intent"`
	PaymentMethod  string  `json:"payment_method"`
	Refunded       bool    `json:"refunded"`

	dispute *dispute
}

// attempt is what one confirmation asks for.
type attempt struct {
	method     *string
	returnURL  *url.URL
	offSession bool
}

// confirm tries a payment method on an intent that is payable.
func (s *Stripe) confirm(pi *intent, try attempt) sim.Reply {
	card := cards[*try.method]
	authenticated := pi.authenticated && *pi.PaymentMethod == *try.method
	pi.PaymentMethod = try.method
	pi.returnURL = try.returnURL
	pi.LastPaymentError = nil
	pi.NextAction = nil
	pi.authenticated = false
	if card.challenges && !authenticated {
		if !try.offSession {
			s.challenge(pi)
			return sim.JSON(http.StatusOK, pi)
		}
		card = buyerAbsent
	}

	pi.charge = &charge{object: s.newObject(pi, "ch", "charge", pi.Amount, pi.Metadata), PaymentIntent: pi.ID, PaymentMethod: *try.method}
	pi.LatestCharge = &pi.charge.ID
	s.charges.add(pi.charge)
	if card.slow {
		pi.Status = processing
		pi.charge.Status = pending
		s.emit("charge.pending", pi.charge)
		s.emit("payment_intent.processing", pi)
	} else {
		s.decide(pi, card)
	}
	if pi.LastPaymentError == nil {
		return sim.JSON(http.StatusOK, pi)
	}
	refusal := *pi.LastPaymentError
	refusal.PaymentIntent = pi
	return refusal.reply(http.StatusPaymentRequired)
}

// decide gives the bank's answer to the intent's latest charge.
func (s *Stripe) decide(pi *intent, card card) {
	ch := pi.charge
	if card.failure != nil {
		failure := *card.failure
		failure.Charge = ch.ID
		ch.Status = failed
		ch.FailureCode = &failure.Code
		s.emit("charge.failed", ch)
		s.fail(pi, failure)
		return
	}
	ch.Status = succeeded
	ch.Paid = true
	if pi.CaptureMethod != "manual" {
		s.capture(pi, pi.Amount, "charge.succeeded")
		return
	}
	pi.Status = requiresCapture
	pi.AmountCapturable = pi.Amount
	pi.expires = s.Clock.Now().Add(authorizationLife)
	s.authorized = append(s.authorized, pi)
	s.emit("charge.succeeded", ch)
	s.emit("payment_intent.amount_capturable_updated", pi)
}

// fail ends a try, and leaves the intent open to another.
func (s *Stripe) fail(pi *intent, failure apiError) {
	pi.Status = requiresPaymentMethod
	pi.LastPaymentError = &failure
	pi.PaymentMethod = nil
	pi.NextAction = nil
	s.emit("payment_intent.payment_failed", pi)
}

func (s *Stripe) capture(pi *intent, amount int64, event string) {
	pi.Status = succeeded
	pi.AmountReceived = amount
	pi.AmountCapturable = 0
	pi.charge.Captured = true
	pi.charge.AmountCaptured = amount
	s.move(sim.Charge, &pi.charge.object, amount)
	s.emit(event, pi.charge)
	s.emit("payment_intent.succeeded", pi)
}

func (s *Stripe) move(kind sim.MovementKind, o *object, amount int64) {
	metadata := o.Metadata
	if kind == sim.Reversal || kind == sim.ReversalReturn {
		metadata = o.payment.Metadata
	}
	s.Move(sim.Movement{
		Kind: kind, Account: o.payment.account, ID: o.ID, Payment: o.payment.ID, Amount: amount, Currency: strings.ToUpper(o.Currency),
		Reference: cmp.Or(metadata["idem_reference"], metadata["reference"]), Key: s.cause.key,
	})
}

// Settle completes the bank debits and the refunds that are pending.
func (s *Stripe) Settle() {
	s.lock()
	defer s.mu.Unlock()
	for _, pi := range s.intents.rows {
		if pi.Status == processing {
			s.decide(pi, cards[*pi.PaymentMethod])
		}
	}
	for _, re := range s.refunds.rows {
		s.settleRefund(re)
	}
}
