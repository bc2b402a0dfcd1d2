package adyensim

import "github.com/idem/idem/idemtest/sim"

var _ sim.Retrier = (*Adyen)(nil)

// FailCapture has the card scheme reject a payment's latest capture, automatic or not, with
// CAPTURE_FAILED. Its money must still be there. The export leaves the capture out, since it
// never settled.
func (a *Adyen) FailCapture(id string) error {
	return a.withPayment(id, func(p *payment) error {
		last := len(p.captures) - 1
		if last < 0 || p.captures[last].amount.Value > p.balance {
			return sim.ErrWrongState
		}
		m := p.captures[last]
		m.state = failedLate
		p.captures = p.captures[:last]
		p.failedCapture = m
		a.move(sim.CaptureFailure, m)
		a.emit(m.notification(eventCaptureFailed), "")
		return nil
	})
}

// RetryCapture repairs a payment's failed capture, as Adyen does by itself after a technical
// failure, and reports it with CAPTURE.
func (a *Adyen) RetryCapture(id string, newID bool) error {
	return a.withPayment(id, func(p *payment) error {
		m := p.failedCapture
		if m == nil {
			return sim.ErrWrongState
		}
		p.failedCapture = nil
		if newID {
			m = a.newModification(eventCapture, p, m.amount, m.reference, m.key)
		}
		a.collect(m)
		a.emit(m.notification(eventCapture), "")
		return nil
	})
}

// RetryRefund repairs a refund after REFUND_FAILED, and reports it with a second REFUND under
// the same pspReference. That Adyen does so is unconfirmed.
func (a *Adyen) RetryRefund(id string) error {
	return a.withRefund(id, func(m *modification) error {
		if m.state != failedLate || m.obstacle() != "" {
			return sim.ErrWrongState
		}
		m.state = received
		a.finish(m)
		return nil
	})
}
