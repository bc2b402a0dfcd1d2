package adyensim

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// Settle authorises pending payments and carries out or refuses each modification,
// in the order in which they came. It then expires authorizations of 28 days, and closes
// checkouts of 12 hours.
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
	for _, p := range a.offers {
		a.closeOffer(p)
	}
	a.offers = slices.DeleteFunc(a.offers, func(p *payment) bool { return p.result != redirectShopper })
}

var _ sim.Expirer = (*Adyen)(nil)

// ExpireAuthorization implements [sim.Expirer], with EXPIRE.
func (a *Adyen) ExpireAuthorization(id string) error {
	return a.withPayment(id, func(p *payment) error {
		if p.capturable == 0 {
			return sim.ErrWrongState
		}
		a.lapse(p)
		return nil
	})
}

// Refund gives back part of a payment, as staff do in the Customer Area.
func (a *Adyen) Refund(id string, value int64) (refund string, err error) {
	err = a.withPayment(id, func(p *payment) error {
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

var _ sim.Undoer = (*Adyen)(nil)

// Undo is Adyen's reversal, which CANCEL_OR_REFUND reports. It takes a payment that is wholly
// authorised or wholly captured.
func (a *Adyen) Undo(id string) error {
	return a.withPayment(id, func(p *payment) error {
		if p.capturable != p.amount.Value && p.balance != p.amount.Value {
			return sim.ErrWrongState
		}
		m := a.newModification(eventCancelOrRefund, p, p.amount, "", "")
		if p.balance > 0 {
			a.move(sim.Refund, m)
		}
		p.capturable = 0
		a.emit(m.notification(eventCancelOrRefund), "")
		return nil
	})
}

// FailRefund refuses a refund that was only received, with a REFUND that has
// success "false", or undoes one that succeeded, with REFUND_FAILED.
func (a *Adyen) FailRefund(id string) error {
	return a.withRefund(id, func(m *modification) error {
		switch m.state {
		case received:
			m.state = failed
			a.emit(m.notification(eventRefund), "The refund was refused")
		case succeeded:
			m.state = failedLate
			a.move(sim.RefundFailure, m)
			a.emit(m.notification(eventRefundFailed), "")
		default:
			return sim.ErrWrongState
		}
		return nil
	})
}

func (a *Adyen) withPayment(id string, act func(*payment) error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	p := a.payments[id]
	if p == nil {
		return sim.ErrNotFound
	}
	return act(p)
}

func (a *Adyen) withRefund(id string, act func(*modification) error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	m := a.modifications[id]
	if m == nil || m.event != eventRefund {
		return sim.ErrNotFound
	}
	return act(m)
}
