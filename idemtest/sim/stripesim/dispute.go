package stripesim

import "github.com/idem/idem/idemtest/sim"

type dispute struct {
	object
	Charge             string `json:"charge"`
	IsChargeRefundable bool   `json:"is_charge_refundable"`
	Livemode           bool   `json:"livemode"`
	PaymentIntent      string `json:"payment_intent"`
	Reason             string `json:"reason"`
}

// Reverse opens a dispute over all of a payment that is not refunded, and loses it.
// The PaymentIntent stays "succeeded": only its charge and its disputes tell.
func (s *Stripe) Reverse(payment string) error {
	s.lock()
	defer s.mu.Unlock()
	ch, err := s.findCharge(payment)
	if err != nil {
		return err
	}
	if ch.Disputed || ch.left() == 0 {
		return sim.ErrWrongState
	}
	dp := &dispute{
		object: s.newObject(ch.payment, "dp", "dispute", ch.left(), map[string]string{}),
		Charge: ch.ID, PaymentIntent: ch.PaymentIntent, Reason: "fraudulent",
	}
	s.disputes.add(dp)
	ch.Disputed, dp.Status = true, "needs_response"
	s.emit("charge.dispute.created", dp)
	s.move(sim.Reversal, &dp.object, dp.Amount)
	s.emit("charge.dispute.funds_withdrawn", dp)
	dp.Status = "lost"
	s.emit("charge.dispute.closed", dp)
	return nil
}
