package squaresim

import "github.com/idem/idem/idemtest/sim"

type dispute struct {
	object
	State           string     `json:"state"`
	Reason          string     `json:"reason"`
	Version         int        `json:"version"`
	AmountMoney     money      `json:"amount_money"`
	DisputedPayment paymentRef `json:"disputed_payment"`
}

func (d dispute) state() string { return d.State }

type paymentRef struct {
	PaymentID string `json:"payment_id"`
	RefundID  string `json:"refund_id,omitempty"`
}

// Reverse implements [sim.Simulator], with a dispute that is opened and lost. The
// payment itself stays COMPLETED, and shows no sign of it.
func (s *Square) Reverse(payment string) error {
	defer s.lock()()
	p := s.payments.byID[payment]
	if p == nil {
		return sim.ErrNotFound
	}
	if p.now.Status != statusCompleted || p.now.disputed {
		return sim.ErrWrongState
	}
	p.now.disputed = true
	amount := p.now.AmountMoney
	d := s.disputes.add(dispute{
		object: newObject(s.newID("dispute"), p.now.LocationID, s.now()),
		State:  "EVIDENCE_REQUIRED", Version: 1, Reason: "NO_KNOWLEDGE", AmountMoney: amount, DisputedPayment: paymentRef{PaymentID: payment},
	})
	announce(s, "dispute.created", payment, d.now)

	s.Move(sim.Movement{
		Kind: sim.Reversal, ID: d.now.ID, Payment: payment, Amount: amount.Amount, Currency: amount.Currency, Reference: p.now.ReferenceID,
	})
	d.now.State, d.now.Version = "LOST", 2
	d.now.touch(s.now())
	announce(s, "dispute.state.updated", payment, d.save())
	return nil
}
