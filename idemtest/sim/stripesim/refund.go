package stripesim

import (
	"net/http"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

type refund struct {
	object
	Charge             string  `json:"charge"`
	FailureReason      string  `json:"failure_reason,omitempty"`
	PaymentIntent      string  `json:"payment_intent"`
	Reason             *string `json:"reason"`
	BalanceTransaction string  `json:"balance_transaction"`

	// isRelease says that it only stands for a part of an authorization that was never captured.
	isRelease bool
}

// left is what has not been refunded. A pending refund counts.
func (ch *charge) left() int64 { return ch.AmountCaptured - ch.AmountRefunded + ch.released }

func (ch *charge) addRefunded(amount int64) {
	ch.AmountRefunded += amount
	ch.Refunded = ch.left() == 0 && ch.payment.Status != requiresCapture
}

// refuseRefund says why a charge, if there is one, cannot have this refund.
func refuseRefund(ch *charge, amount int64) *apiError {
	switch {
	case ch == nil || ch.AmountCaptured == 0:
		return &apiError{Message: "There is no captured charge to refund."}
	case ch.Disputed && !ch.dispute.IsChargeRefundable:
		return &apiError{Code: "charge_disputed", Message: "Charge " + ch.ID + " has been charged back."}
	case ch.Refunded:
		return &apiError{Code: "charge_already_refunded", Message: "Charge " + ch.ID + " has already been refunded."}
	case amount < 1 || amount > ch.left():
		// No code is confirmed for this, so a client gets none to rely on.
		return &apiError{Param: "amount", Message: "The amount is more than is left to refund."}
	default:
		return nil
	}
}

func (s *Stripe) createRefund(req *request) sim.Reply {
	var ch *charge
	if req.values.Has("charge") {
		ch, _ = s.charges.named(req, "charge")
	} else if pi, found := s.intents.named(req, "payment_intent"); found {
		ch = pi.charge
	}
	var amount int64
	if ch != nil {
		amount = req.amountOr("amount", ch.Currency, ch.left())
	}
	req.oneOf("reason", "duplicate", "fraudulent", "requested_by_customer")
	metadata := req.metadata()
	reversesTransfer := req.flag("reverse_transfer")
	if req.refusal != nil {
		return *req.refusal
	}
	if refusal := refuseRefund(ch, amount); refusal != nil {
		return impossible(*refusal)
	}
	if reversesTransfer && ch.payment.destination != nil && ch.allowsMulticapture() && amount < ch.left() {
		return impossible(apiError{Param: "reverse_transfer", Message: "A partial refund of a multicapture payment cannot reverse its transfer."})
	}

	re := s.refund(ch, amount, metadata, req.optional("reason"))
	reply := sim.JSON(http.StatusOK, re)
	if s.AutoSettle {
		s.cause = cause{}
		s.settleRefund(re)
	}
	return reply
}

func (s *Stripe) addRefund(ch *charge, amount int64, metadata map[string]string) *refund {
	re := &refund{object: s.newObject(ch.payment, "re", "refund", amount, metadata), Charge: ch.ID, PaymentIntent: ch.PaymentIntent}
	re.BalanceTransaction = transactionPrefix + re.ID
	s.refunds.add(re)
	ch.addRefunded(amount)
	return re
}

func (s *Stripe) refund(ch *charge, amount int64, metadata map[string]string, reason *string) *refund {
	re := s.addRefund(ch, amount, metadata)
	re.Reason = reason
	re.Status = pending
	if !cards[ch.PaymentMethod].slowToRefund {
		re.Status = succeeded
		s.move(sim.Refund, &re.object, amount)
	}
	s.emit("refund.created", re)
	s.emit("charge.refunded", ch)
	return re
}

const transactionPrefix = "txn_"

// getRefundTransaction reads a balance transaction. Only those of refunds can be read.
func (s *Stripe) getRefundTransaction(req *request) sim.Reply {
	re, found := s.refunds.get(req, strings.TrimPrefix(req.id, transactionPrefix))
	if !found {
		return notFound("balance_transaction", req.id)
	}
	category := "refund"
	if re.isRelease {
		category = "partial_capture_reversal"
	}
	return sim.JSON(http.StatusOK, balanceTransaction{re.BalanceTransaction, "balance_transaction", -re.Amount, re.Currency, category})
}

func (s *Stripe) settleRefund(re *refund) {
	if re.Status == pending {
		re.Status = succeeded
		s.move(sim.Refund, &re.object, re.Amount)
		s.emit("refund.updated", re)
	}
}

// findCharge returns the charge with this ID, or the latest of the intent or the session with it.
func (s *Stripe) findCharge(id string) (*charge, error) {
	if ch := s.charges.byID[id]; ch != nil {
		return ch, nil
	}
	if cs := s.sessions.byID[id]; cs != nil && cs.payment != nil {
		id = cs.payment.ID
	}
	switch pi := s.intents.byID[id]; {
	case pi == nil:
		return nil, sim.ErrNotFound
	case pi.charge == nil:
		return nil, sim.ErrWrongState
	default:
		return pi.charge, nil
	}
}

// Refund gives back part of a payment, as staff do in the Dashboard.
func (s *Stripe) Refund(payment string, amount int64) (string, error) {
	s.lock()
	defer s.mu.Unlock()
	ch, err := s.findCharge(payment)
	if err != nil {
		return "", err
	}
	if _, step := units(ch.Currency); amount%step != 0 || refuseRefund(ch, amount) != nil {
		return "", sim.ErrWrongState
	}
	return s.refund(ch, amount, map[string]string{}, new("requested_by_customer")).ID, nil
}

// FailRefund fails a refund that is pending or has succeeded, which frees its amount.
func (s *Stripe) FailRefund(id string) error {
	s.lock()
	defer s.mu.Unlock()
	re := s.refunds.byID[id]
	switch {
	case re == nil:
		return sim.ErrNotFound
	case re.Status == failed, re.isRelease:
		return sim.ErrWrongState
	case re.Status == succeeded:
		s.move(sim.RefundFailure, &re.object, re.Amount)
	}
	re.Status = failed
	re.FailureReason = "expired_or_canceled_card"
	re.payment.charge.addRefunded(-re.Amount)
	s.emit("refund.updated", re)
	s.emit("refund.failed", re)
	return nil
}
