package squaresim

import (
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	stateEvidenceRequired = "EVIDENCE_REQUIRED"
	stateWon              = "WON"
	stateLost             = "LOST"

	evidencePeriod = 7 * 24 * time.Hour
)

type dispute struct {
	object
	State           string     `json:"state"`
	Reason          string     `json:"reason"`
	Version         int        `json:"version"`
	DueAt           string     `json:"due_at"`
	AmountMoney     money      `json:"amount_money"`
	DisputedPayment paymentRef `json:"disputed_payment"`
}

func (d dispute) state() string { return d.State }

type paymentRef struct {
	PaymentID string `json:"payment_id"`
	RefundID  string `json:"refund_id,omitempty"`
}

var _ sim.Disputer = (*Square)(nil)

// Reverse opens a dispute and loses it.
func (s *Square) Reverse(payment string) error {
	if err := s.OpenDispute(payment); err != nil {
		return err
	}
	return s.LoseDispute(payment)
}

// OpenDispute disputes a payment's whole amount. The payment itself stays COMPLETED, and shows
// no sign of it.
func (s *Square) OpenDispute(id string) error {
	return s.withPayment(id, func(p *payment) error {
		if p.Status != statusCompleted || p.dispute != nil {
			return sim.ErrWrongState
		}
		p.dispute = s.disputes.add(dispute{
			object: newObject(s.newID("dispute"), p.LocationID, s.now()),
			State:  stateEvidenceRequired, Version: 1, Reason: "NO_KNOWLEDGE", DueAt: timestamp(s.now().Add(evidencePeriod)),
			AmountMoney: p.AmountMoney, DisputedPayment: paymentRef{PaymentID: id},
		})
		s.moveDisputed(sim.Reversal, p)
		announce(s, "dispute.created", id, p.dispute.now)
		return nil
	})
}

// LoseDispute implements [sim.Disputer].
func (s *Square) LoseDispute(id string) error {
	return s.withPayment(id, func(p *payment) error {
		if p.dispute == nil || p.dispute.now.State != stateEvidenceRequired {
			return sim.ErrWrongState
		}
		s.setDispute(p, stateLost)
		return nil
	})
}

// WinDispute implements [sim.Disputer]. That a LOST dispute can still be won is unconfirmed.
func (s *Square) WinDispute(id string) error {
	return s.withPayment(id, func(p *payment) error {
		if !p.chargedBack() {
			return sim.ErrWrongState
		}
		s.moveDisputed(sim.ReversalReturn, p)
		s.setDispute(p, stateWon)
		return nil
	})
}

// chargedBack reports whether a dispute holds the payment's money.
func (p payment) chargedBack() bool { return p.dispute != nil && p.dispute.now.State != stateWon }

func (s *Square) setDispute(p *payment, state string) {
	d := &p.dispute.now
	d.State = state
	d.Version++
	d.touch(s.now())
	announce(s, "dispute.state.updated", p.ID, p.dispute.save())
}

func (s *Square) moveDisputed(kind sim.MovementKind, p *payment) {
	d := p.dispute.now
	s.Move(sim.Movement{Kind: kind, ID: d.ID, Payment: p.ID, Amount: d.AmountMoney.Amount, Currency: d.AmountMoney.Currency, Reference: p.ReferenceID})
}

func (s *Square) withPayment(id string, act func(*payment) error) error {
	defer s.lock()()
	p := s.payments.byID[id]
	if p == nil {
		return sim.ErrNotFound
	}
	return act(&p.now)
}
