package adyensim

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// Settle authorises pending payments and carries out or refuses each modification,
// in the order in which they came. It then expires authorizations of 28 days.
func (a *Adyen) Settle() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, finish := range a.unsettled {
		finish()
	}
	a.unsettled = nil
	for _, p := range a.authorizations {
		a.expire(p)
	}
	a.authorizations = slices.DeleteFunc(a.authorizations, func(p *payment) bool { return p.capturable == 0 })
}

// Reverse charges back all that the merchant holds of a payment, with CHARGEBACK.
func (a *Adyen) Reverse(id string) error {
	return a.withBalance(id, func(p *payment) error {
		m := a.newModification(eventChargeback, p, amount{p.amount.Currency, p.balance}, "", "")
		m.state = succeeded
		a.move(sim.Reversal, m)
		a.emit(m.notification(eventChargeback), "")
		return nil
	})
}

// Refund gives back part of a payment, as staff do in the Customer Area.
func (a *Adyen) Refund(id string, value int64) (refund string, err error) {
	err = a.withBalance(id, func(p *payment) error {
		if value <= 0 || value > p.balance {
			return sim.ErrWrongState
		}
		m := a.newModification(eventRefund, p, amount{p.amount.Currency, value}, "", "")
		a.finish(m)
		refund = m.id
		return nil
	})
	return refund, err
}

// FailCapture has the card scheme reject a payment's latest capture, automatic or
// not, with CAPTURE_FAILED. The ledger shows a [sim.Reversal], and the export
// leaves the capture out, since it never settled. Its money must still be there.
func (a *Adyen) FailCapture(id string) error {
	return a.withBalance(id, func(p *payment) error {
		last := len(p.captures) - 1
		m := p.captures[last]
		if m.amount.Value > p.balance {
			return sim.ErrWrongState
		}
		m.state, p.captures = failed, p.captures[:last]
		a.move(sim.Reversal, m)
		a.emit(m.notification(eventCaptureFailed), "")
		return nil
	})
}

// withBalance acts on a payment of which the merchant holds some money.
func (a *Adyen) withBalance(id string, act func(*payment) error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch p := a.payments[id]; {
	case p == nil:
		return sim.ErrNotFound
	case p.balance == 0:
		return sim.ErrWrongState
	default:
		return act(p)
	}
}

// FailRefund refuses a refund that was only received, with a REFUND that has
// success "false", or undoes one that succeeded, with REFUND_FAILED.
func (a *Adyen) FailRefund(id string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	m := a.modifications[id]
	switch {
	case m == nil || m.event != eventRefund:
		return sim.ErrNotFound
	case m.state == failed:
		return sim.ErrWrongState
	case m.state == received:
		a.emit(m.notification(eventRefund), "The refund was refused")
	default:
		a.move(sim.RefundFailure, m)
		a.emit(m.notification(eventRefundFailed), "")
	}
	m.state = failed
	return nil
}
