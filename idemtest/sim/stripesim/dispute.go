package stripesim

import (
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	needsResponse = "needs_response"
	won           = "won"
	lost          = "lost"

	evidencePeriod = 14 * 24 * time.Hour
)

type dispute struct {
	object
	BalanceTransactions []balanceTransaction `json:"balance_transactions"`
	Charge              string               `json:"charge"`
	EvidenceDetails     evidenceDetails      `json:"evidence_details"`
	IsChargeRefundable  bool                 `json:"is_charge_refundable"`
	Livemode            bool                 `json:"livemode"`
	PaymentIntent       string               `json:"payment_intent"`
	Reason              string               `json:"reason"`
}

type evidenceDetails struct {
	DueBy int64 `json:"due_by"`
}

type balanceTransaction struct {
	ID       string `json:"id"`
	Object   string `json:"object"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	Category string `json:"reporting_category"`
}

var _ sim.Disputer = (*Stripe)(nil)

// Reverse opens a dispute and loses it.
func (s *Stripe) Reverse(payment string) error {
	if err := s.OpenDispute(payment); err != nil {
		return err
	}
	return s.LoseDispute(payment)
}

// OpenDispute disputes all of a payment that is not refunded. The PaymentIntent stays
// "succeeded": only its charge and its disputes tell.
func (s *Stripe) OpenDispute(payment string) error {
	return s.withCharge(payment, func(ch *charge) error {
		if ch.Disputed || ch.left() == 0 {
			return sim.ErrWrongState
		}
		dp := &dispute{
			object: s.newObject(ch.payment, "dp", "dispute", ch.left(), map[string]string{}),
			Charge: ch.ID, PaymentIntent: ch.PaymentIntent, Reason: "fraudulent",
			EvidenceDetails: evidenceDetails{DueBy: s.Clock.Now().Add(evidencePeriod).Unix()},
		}
		dp.Status = needsResponse
		s.disputes.add(dp)
		ch.Disputed = true
		ch.dispute = dp
		s.moveDisputed(sim.Reversal, dp, -dp.Amount)
		s.emit("charge.dispute.created", dp)
		s.emit("charge.dispute.funds_withdrawn", dp)
		return nil
	})
}

// LoseDispute implements [sim.Disputer].
func (s *Stripe) LoseDispute(payment string) error {
	return s.withCharge(payment, func(ch *charge) error {
		if ch.dispute == nil || ch.dispute.Status != needsResponse {
			return sim.ErrWrongState
		}
		ch.dispute.Status = lost
		s.emit("charge.dispute.closed", ch.dispute)
		return nil
	})
}

// WinDispute implements [sim.Disputer]. A late win closes the dispute a second time.
func (s *Stripe) WinDispute(payment string) error {
	return s.withCharge(payment, func(ch *charge) error {
		dp := ch.dispute
		if dp == nil || dp.Status == won {
			return sim.ErrWrongState
		}
		dp.Status = won
		dp.IsChargeRefundable = true
		s.moveDisputed(sim.ReversalReturn, dp, dp.Amount)
		s.emit("charge.dispute.closed", dp)
		s.emit("charge.dispute.funds_reinstated", dp)
		return nil
	})
}

func (s *Stripe) moveDisputed(kind sim.MovementKind, dp *dispute, credit int64) {
	dp.BalanceTransactions = append(dp.BalanceTransactions, balanceTransaction{s.newID("txn_dp"), "balance_transaction", credit, dp.Currency, categories[kind]})
	s.move(kind, &dp.object, dp.Amount)
}

func (s *Stripe) withCharge(payment string, act func(*charge) error) error {
	s.lock()
	defer s.mu.Unlock()
	ch, err := s.findCharge(payment)
	if err != nil {
		return err
	}
	return act(ch)
}
