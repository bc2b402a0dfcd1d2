package squaresim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

const maxRefunds = 20

type refund struct {
	object
	Status      string `json:"status"`
	PaymentID   string `json:"payment_id"`
	AmountMoney money  `json:"amount_money"`
	Reason      string `json:"reason,omitempty"`

	key string
}

func (r refund) state() string { return r.Status }

func (s *Square) createRefund(req *request) sim.Reply {
	in := &req.body
	if refusal := cmp.Or(checkKey(req.Key), required("payment_id", in.PaymentID), atMost(192, "reason", in.Reason)); refusal != nil {
		return refusal.reply()
	}
	p := s.payments.byID[in.PaymentID]
	if p == nil {
		return notFound("payment " + in.PaymentID)
	}
	if refusal := s.checkRefund(&p.now, in.AmountMoney); refusal != nil {
		return refusal.reply()
	}
	r := s.startRefund(p, in.AmountMoney, in.Reason, req.Key)
	reply := s.refunds.reply(r.now)
	if s.AutoSettle {
		s.completeRefund(r)
	}
	return reply
}

func (s *Square) checkRefund(p *payment, amount money) *apiError {
	if refusal := amount.check(p.AmountMoney.Currency); refusal != nil {
		return refusal
	}
	refuse := func(code, detail string) *apiError {
		return &apiError{Category: "REFUND_ERROR", Code: code, Detail: detail}
	}
	switch {
	case p.Status == statusApproved:
		return refuse("REFUND_ERROR_PAYMENT_NEEDS_COMPLETION", "The payment has not been completed.")
	case p.Status != statusCompleted:
		return refuse("PAYMENT_NOT_REFUNDABLE", "The payment is "+p.Status+".")
	case p.chargedBack():
		return refuse("PAYMENT_NOT_REFUNDABLE_DUE_TO_DISPUTE", "The payment is disputed.")
	case s.now().After(p.created.AddDate(1, 0, 0)):
		return refuse("PAYMENT_NOT_REFUNDABLE", "The payment is over a year old.")
	case len(p.RefundIDs) == maxRefunds:
		return refuse("PAYMENT_NOT_REFUNDABLE", fmt.Sprintf("A payment has at most %d refunds.", maxRefunds))
	// Square does not say when it gives this error, so here any pending refund does.
	case slices.ContainsFunc(p.RefundIDs, func(id string) bool { return s.refunds.byID[id].now.Status == statusPending }):
		return refuse("REFUND_ALREADY_PENDING", "Another refund of this payment is pending.")
	case amount.Amount > p.AmountMoney.Amount-p.RefundedMoney.Amount:
		return refuse("REFUND_AMOUNT_INVALID", "That is more than is left to refund.")
	}
	return nil
}

// startRefund counts the refund in refunded_money at once. That is unconfirmed, and
// it exposes a client that takes the field for proof.
func (s *Square) startRefund(p *row[payment], amount money, reason, key string) *row[refund] {
	r := s.refunds.add(refund{
		object: newObject(s.newID(p.now.ID+"_refund"), p.now.LocationID, s.now()),
		Status: statusPending, PaymentID: p.now.ID, AmountMoney: amount, Reason: reason, key: key,
	})
	announce(s, "refund.created", p.now.ID, r.now)
	p.now.RefundIDs = append(p.now.RefundIDs, r.now.ID)
	s.addRefunded(p, amount.Amount)
	return r
}

func (s *Square) addRefunded(p *row[payment], amount int64) {
	p.now.RefundedMoney = money{p.now.RefundedMoney.Amount + amount, p.now.AmountMoney.Currency}
	s.setPayment(p, p.now.Status)
}

func (s *Square) completeRefund(r *row[refund]) {
	s.moveRefund(sim.Refund, &r.now)
	s.setRefund(r, statusCompleted)
}

// moveRefund takes the reason for the reference, as a refund has no other free text.
func (s *Square) moveRefund(kind sim.MovementKind, r *refund) {
	s.Move(sim.Movement{
		Kind: kind, ID: r.ID, Payment: r.PaymentID, Amount: r.AmountMoney.Amount, Currency: r.AmountMoney.Currency, Reference: r.Reason, Key: r.key,
	})
}

func (s *Square) setRefund(r *row[refund], status string) {
	r.now.Status = status
	r.now.touch(s.now())
	announce(s, "refund.updated", r.now.PaymentID, r.save())
}

// Refund implements [sim.Simulator]. Staff meet the same rules as the API, but
// their refund completes at once.
func (s *Square) Refund(payment string, amount int64) (string, error) {
	defer s.lock()()
	p := s.payments.byID[payment]
	if p == nil {
		return "", sim.ErrNotFound
	}
	part := money{amount, p.now.AmountMoney.Currency}
	if refusal := s.checkRefund(&p.now, part); refusal != nil {
		return "", fmt.Errorf("%w: %s", sim.ErrWrongState, refusal.Detail)
	}
	r := s.startRefund(p, part, "", "")
	s.completeRefund(r)
	return r.now.ID, nil
}

// FailRefund implements [sim.Simulator].
func (s *Square) FailRefund(refund string) error {
	defer s.lock()()
	r := s.refunds.byID[refund]
	switch {
	case r == nil:
		return sim.ErrNotFound
	case r.now.Status == statusFailed:
		return sim.ErrWrongState
	case r.now.Status == statusCompleted:
		s.moveRefund(sim.RefundFailure, &r.now)
	}
	s.setRefund(r, statusFailed)
	s.addRefunded(s.payments.byID[r.now.PaymentID], -r.now.AmountMoney.Amount)
	return nil
}
