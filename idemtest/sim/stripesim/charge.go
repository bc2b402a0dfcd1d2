package stripesim

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// charge is one try at paying an intent.
type charge struct {
	object
	AmountCaptured       int64         `json:"amount_captured"`
	AmountRefunded       int64         `json:"amount_refunded"`
	Captured             bool          `json:"captured"`
	Disputed             bool          `json:"disputed"`
	FailureCode          *string       `json:"failure_code"`
	Livemode             bool          `json:"livemode"`
	Paid                 bool          `json:"paid"`
	PaymentIntent        string        `json:"payment_intent"`
	PaymentMethod        string        `json:"payment_method"`
	PaymentMethodDetails methodDetails `json:"payment_method_details"`
	Refunded             bool          `json:"refunded"`

	dispute *dispute
	// released is the part of AmountRefunded that was never captured.
	released int64
	captures int
}

type methodDetails struct {
	Type string       `json:"type"`
	Card *cardDetails `json:"card,omitempty"`
}

type cardDetails struct {
	Multicapture struct {
		Status string `json:"status"`
	} `json:"multicapture"`
}

func detailsOf(pi *intent, method card) methodDetails {
	if method.kind != "" {
		return methodDetails{Type: method.kind}
	}
	details := methodDetails{Type: "card", Card: &cardDetails{}}
	details.Card.Multicapture.Status = "unavailable"
	if pi.wantsMulticapture && pi.CaptureMethod == "manual" && !method.oneCapture {
		details.Card.Multicapture.Status = available
	}
	return details
}

// attempt is what one confirmation asks for.
type attempt struct {
	method     *string
	returnURL  *url.URL
	offSession bool
}

// confirm tries a payment method on an intent that is payable.
func (s *Stripe) confirm(pi *intent, try attempt) {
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
			return
		}
		card = buyerAbsent
	}
	if card.instructions != "" {
		s.instruct(pi, card)
		return
	}
	s.charge(pi, card)
}

// charge takes the intent's payment method to the bank.
func (s *Stripe) charge(pi *intent, card card) {
	pi.NextAction = nil
	pi.charge = &charge{
		object: s.newObject(pi, "ch", "charge", pi.Amount, pi.Metadata), PaymentIntent: pi.ID, PaymentMethod: *pi.PaymentMethod,
		PaymentMethodDetails: detailsOf(pi, card),
	}
	pi.LatestCharge = &pi.charge.ID
	s.charges.add(pi.charge)
	if card.slow {
		pi.Status = processing
		pi.charge.Status = pending
		s.emit("charge.pending", pi.charge)
		s.announce("payment_intent.processing", pi)
	} else {
		s.decide(pi, card)
	}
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
		s.receive(pi, pi.Amount)
		s.succeed(pi, "charge.succeeded")
		return
	}
	pi.Status = requiresCapture
	pi.AmountCapturable = pi.Amount
	s.at(s.Clock.Now().Add(authorizationLife), func() { s.expireAuthorization(pi) })
	s.emit("charge.succeeded", ch)
	s.announce("payment_intent.amount_capturable_updated", pi)
}

// fail ends a try, and leaves the intent open to another.
func (s *Stripe) fail(pi *intent, failure apiError) {
	pi.Status = requiresPaymentMethod
	pi.LastPaymentError = &failure
	pi.PaymentMethod = nil
	pi.NextAction = nil
	s.announce("payment_intent.payment_failed", pi)
}

// announce emits an intent's event, and lets the session or the invoice that made it follow.
func (s *Stripe) announce(event string, pi *intent) {
	s.emit(event, pi)
	if pi.session != nil {
		s.updateSession(pi.session)
	}
	if pi.invoice != nil {
		s.updateInvoice(pi.invoice)
	}
}

func (s *Stripe) move(kind sim.MovementKind, o *object, amount int64) {
	metadata := o.Metadata
	if kind == sim.Reversal || kind == sim.ReversalReturn {
		metadata = o.payment.Metadata
	}
	s.Move(sim.Movement{
		Kind: kind, Account: o.account, ID: o.ID, Payment: o.payment.ID, Amount: amount, Currency: strings.ToUpper(o.Currency),
		Reference: referenceIn(metadata), Key: s.cause.key,
	})
}

func referenceIn(metadata map[string]string) string {
	return cmp.Or(metadata["idem_reference"], metadata["reference"])
}

// Settle completes the bank debits and the refunds that are pending, and does what the clock has made due.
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
