package paypalsim

import "github.com/idem/idem/idemtest/sim"

// Settle completes the pending authorizations, captures, refunds and payouts.
func (s *PayPal) Settle() {
	defer s.lock()()
	s.processBatches()
	for _, c := range s.history {
		if c.status != "PENDING" {
			continue
		}
		if c.kind == authorization {
			s.advance(c.transaction, "CREATED")
		} else {
			s.advance(c.transaction, "COMPLETED")
		}
	}
}

var _ sim.Expirer = (*PayPal)(nil)

// ExpireAuthorization implements [sim.Expirer].
func (s *PayPal) ExpireAuthorization(payment string) error {
	return s.eachTransaction(payment, s.release)
}

// Deny fails a payment's pending capture, as when an eCheck bounces.
func (s *PayPal) Deny(payment string) error {
	return s.eachCapture(payment, func(t *transaction) bool {
		if t.status != "PENDING" {
			return false
		}
		s.advance(t, "DECLINED")
		return true
	})
}

// Reverse takes back all that is not yet refunded of each of a payment's captures,
// with PAYMENT.CAPTURE.REVERSED. To a lookup, the capture is then REFUNDED.
func (s *PayPal) Reverse(payment string) error {
	return s.eachCapture(payment, func(t *transaction) bool {
		if t.refundable() == 0 {
			return false
		}
		s.giveBack(t, &transaction{amount: t.refundable(), reversal: true})
		return true
	})
}

// Refund gives back part of the capture that payment names, or else of the
// payment's first capture that has so much left.
func (s *PayPal) Refund(payment string, amount int64) (string, error) {
	r := &transaction{amount: amount}
	err := s.eachCapture(payment, func(t *transaction) bool {
		named := s.transactions[payment]
		if r.id != "" || amount <= 0 || amount > t.refundable() || named != nil && named.kind == capture && named != t {
			return false
		}
		s.giveBack(t, r)
		s.autoSettle(r)
		return true
	})
	return r.id, err
}

// FailRefund fails a refund that is pending or complete.
func (s *PayPal) FailRefund(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.transactions[id]
	switch {
	case r == nil || r.kind != refund:
		return sim.ErrNotFound
	case r.reversal || r.status == "FAILED":
		return sim.ErrWrongState
	}
	s.countRefund(r.parent, -r.amount)
	s.advance(r, "FAILED")
	return nil
}

func (s *PayPal) eachCapture(payment string, act func(*transaction) bool) error {
	return s.eachTransaction(payment, func(t *transaction) bool { return t.kind == capture && act(t) })
}

// eachTransaction offers act the transactions of the payment that an order's, an
// authorization's or a capture's ID names. It fails if act takes none.
func (s *PayPal) eachTransaction(payment string, act func(*transaction) bool) error {
	defer s.lock()()
	o := s.orders[payment]
	if t := s.transactions[payment]; t != nil && t.kind != refund {
		o = t.order
	}
	if o == nil {
		return sim.ErrNotFound
	}
	err := sim.ErrWrongState
	for _, t := range o.transactions {
		if act(t) {
			err = nil
		}
	}
	return err
}
