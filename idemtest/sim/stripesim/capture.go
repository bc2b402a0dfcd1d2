package stripesim

import (
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	authorizationLife  = 7 * 24 * time.Hour
	maxPartialCaptures = 50
	available          = "available"
	// basil is the first API version that books no refund for what an authorization leaves uncaptured.
	basil = "2025-03-31"
)

func (ch *charge) allowsMulticapture() bool {
	card := ch.PaymentMethodDetails.Card
	return card != nil && card.Multicapture.Status == available
}

// captureIntent releases the rest of the authorization, unless final_capture is false.
func (s *Stripe) captureIntent(req *request, pi *intent) sim.Reply {
	isFinal := req.oneOf("final_capture", "true", "false") != "false"
	var amount int64
	if onlyReleases := isFinal && pi.AmountReceived > 0 && req.values.Get("amount_to_capture") == "0"; !onlyReleases {
		amount = req.amountOr("amount_to_capture", pi.Currency, pi.AmountCapturable)
	}
	switch {
	case req.refusal != nil:
		return *req.refusal
	case pi.Status != requiresCapture:
		return unexpectedState(pi, "captured")
	case amount > pi.AmountCapturable:
		return impossible(apiError{Code: "amount_too_large", Param: "amount_to_capture", Message: "That is more than was authorized."})
	case !isFinal && (!pi.charge.allowsMulticapture() || pi.charge.captures >= maxPartialCaptures):
		return impossible(apiError{Param: "final_capture", Message: "This PaymentIntent allows no further partial capture."})
	}

	s.receive(pi, amount)
	rest := pi.Amount - pi.AmountReceived
	if isFinal || rest == 0 {
		s.succeed(pi, "charge.captured")
		s.bookRelease(req, pi, rest)
	} else {
		pi.AmountCapturable = rest
		s.emit("charge.updated", pi.charge)
		s.emit("payment_intent.amount_capturable_updated", pi)
	}
	return req.show(pi)
}

func (s *Stripe) receive(pi *intent, amount int64) {
	if amount == 0 {
		return
	}
	pi.AmountReceived += amount
	pi.charge.AmountCaptured += amount
	pi.charge.captures++
	s.move(sim.Charge, &pi.charge.object, amount)
}

// succeed ends an intent with what it has received.
func (s *Stripe) succeed(pi *intent, chargeEvent string) {
	pi.Status = succeeded
	pi.AmountCapturable = 0
	pi.charge.Captured = true
	pi.charge.Refunded = pi.charge.left() == 0
	s.emit(chargeEvent, pi.charge)
	s.announce("payment_intent.succeeded", pi)
}

// bookRelease shows a released amount as a refund, if the call names an API version that did so. No money moves.
func (s *Stripe) bookRelease(req *request, pi *intent, amount int64) {
	if amount == 0 || req.version == "" || req.version >= basil {
		return
	}
	pi.charge.released = amount
	re := s.addRefund(pi.charge, amount, map[string]string{})
	re.Status = succeeded
	re.isRelease = true
	s.emit("refund.created", re)
	s.emit("charge.refunded", pi.charge)
}

// ExpireAuthorization implements [sim.Expirer].
func (s *Stripe) ExpireAuthorization(payment string) error {
	return s.withCharge(payment, func(ch *charge) error {
		if ch.payment.Status != requiresCapture {
			return sim.ErrWrongState
		}
		s.expireAuthorization(ch.payment)
		return nil
	})
}

func (s *Stripe) expireAuthorization(pi *intent) {
	if pi.Status != requiresCapture {
		return
	}
	if pi.AmountReceived > 0 {
		s.succeed(pi, "charge.captured")
		return
	}
	s.emit("charge.expired", pi.charge)
	s.cancel(pi, new("expired"))
}
