package paypalsim

import (
	"cmp"
	"net/http"

	"github.com/idem/idem/idemtest/sim"
)

const (
	authorizationLife = 29 * day
	// overagePercent is how far captures may pass their authorization, by default.
	overagePercent = 15
)

// with finds the transaction that the path names.
func (s *PayPal) with(k kind, run func(*request, *transaction) sim.Reply) handler {
	return func(req *request) sim.Reply {
		if t := s.transactions[req.id]; t != nil && t.kind == k {
			return run(req, t)
		}
		return notFound()
	}
}

func readTransaction(_ *request, t *transaction) sim.Reply { return sim.JSON(http.StatusOK, t.view()) }

func (s *PayPal) captureAuthorization(req *request, auth *transaction) sim.Reply {
	in, ok := decode[struct {
		Amount  *money `json:"amount"`
		Invoice string `json:"invoice_id"`
		Final   bool   `json:"final_capture"`
	}](req)
	amount, refusal := terms{Amount: in.Amount, Invoice: in.Invoice}.check()
	amount = cmp.Or(amount, auth.amount)
	switch {
	case !ok:
		return invalid("INVALID_PARAMETER_SYNTAX", "")
	case refusal != nil:
		return *refusal
	case auth.status == "CAPTURED":
		return unprocessable("AUTHORIZATION_ALREADY_CAPTURED")
	case s.Clock.Now().Sub(auth.created) >= authorizationLife:
		return unprocessable("AUTHORIZATION_EXPIRED")
	case auth.status == "VOIDED", auth.status == "DENIED":
		return unprocessable("AUTHORIZATION_" + auth.status)
	case auth.status == "PENDING": // unconfirmed: the spec names no issue for this
		return unprocessable("TRANSACTION_REFUSED")
	case in.Amount != nil && in.Amount.Currency != auth.order.currency:
		return unprocessable("AUTH_CAPTURE_CURRENCY_MISMATCH")
	case s.invoiced(capture, in.Invoice):
		return unprocessable("DUPLICATE_INVOICE_ID")
	case auth.used+amount > auth.amount+auth.amount*overagePercent/100:
		return unprocessable("MAX_CAPTURE_AMOUNT_EXCEEDED")
	}

	auth.used += amount
	if in.Final || auth.used >= auth.amount {
		s.mark(auth, "CAPTURED")
	} else {
		s.mark(auth, "PARTIALLY_CAPTURED")
	}
	t := &transaction{
		kind: capture, order: auth.order, parent: auth, amount: amount, final: in.Final,
		invoice: cmp.Or(in.Invoice, auth.invoice), custom: auth.custom, key: req.Key,
	}
	s.open(t, "COMPLETED")
	return s.answer(req, http.StatusCreated, t)
}

func (s *PayPal) voidAuthorization(req *request, auth *transaction) sim.Reply {
	switch auth.status {
	case "CAPTURED", "VOIDED":
		return unprocessable("PREVIOUSLY_" + auth.status)
	case "DENIED":
		return unprocessable("CANNOT_BE_VOIDED")
	}
	s.advance(auth, "VOIDED")
	if !req.whole {
		return sim.Reply{Status: http.StatusNoContent}
	}
	return s.answer(req, http.StatusOK, auth)
}

// voidLapsed voids each authorization on its thirtieth day, a day after it can last be captured.
func (s *PayPal) voidLapsed() {
	for len(s.authorizations) > 0 && s.Clock.Now().Sub(s.authorizations[0].created) >= authorizationLife+day {
		s.release(s.authorizations[0])
		s.authorizations = s.authorizations[1:]
	}
}

// release voids an authorization that still holds money, and reports whether t was one.
func (s *PayPal) release(t *transaction) bool {
	holds := t.kind == authorization && (t.status == "CREATED" || t.status == "PARTIALLY_CAPTURED")
	if holds {
		s.advance(t, "VOIDED")
	}
	return holds
}

func (s *PayPal) refundCapture(req *request, of *transaction) sim.Reply {
	in, ok := decode[terms](req)
	amount, refusal := in.check()
	switch {
	case !ok:
		return invalid("INVALID_PARAMETER_SYNTAX", "")
	case refusal != nil:
		return *refusal
	case of.status == "PENDING":
		return unprocessable("PENDING_CAPTURE")
	case of.status == "DECLINED":
		return unprocessable("REFUND_NOT_ALLOWED")
	case of.onHold():
		return unprocessable("REFUND_NOT_PERMITTED_DUE_TO_CHARGEBACK")
	case of.status == "REFUNDED":
		return unprocessable("CAPTURE_FULLY_REFUNDED")
	case in.Amount != nil && in.Amount.Currency != of.order.currency:
		return unprocessable("REFUND_CAPTURE_CURRENCY_MISMATCH")
	case amount > of.refundable():
		return unprocessable("REFUND_AMOUNT_EXCEEDED")
	case s.invoiced(refund, in.Invoice):
		return unprocessable("DUPLICATE_INVOICE_ID")
	}
	r := &transaction{amount: cmp.Or(amount, of.refundable()), invoice: in.Invoice, custom: in.Custom, key: req.Key}
	s.giveBack(of, r)
	defer s.autoSettle(r)
	return s.answer(req, http.StatusCreated, r)
}

func (s *PayPal) autoSettle(r *transaction) {
	if s.AutoSettle && r.status == "PENDING" {
		s.advance(r, "COMPLETED")
	}
}
