package flutterwavesim

import (
	"fmt"

	"github.com/idem/idem/idemtest/sim"
)

// Settle implements [sim.Simulator]. It leaves the charges that wait for a buyer.
func (f *Flutterwave) Settle() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, t := range f.transactions {
		if t.status == validating || t.status == pending && !t.awaitsBuyer() {
			f.approve(t)
		}
	}
	for _, r := range f.refunds {
		if r.status == accepted {
			f.payOut(r)
		}
	}
}

// Refund implements [sim.Simulator]. The refund is paid out at once.
func (f *Flutterwave) Refund(payment string, amount int64) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.byName[payment]
	if t == nil {
		return "", sim.ErrNotFound
	}
	if complaint := t.whyNoRefund(amount); complaint != "" {
		return "", fmt.Errorf("%w: %s", sim.ErrWrongState, complaint)
	}
	r := f.accept(t, amount, "")
	f.payOut(r)
	return itoa(r.id), nil
}

// FailRefund implements [sim.Simulator]. One that was not yet paid out first shows
// as "completed" with a failed disburse_status, as in Flutterwave's sample webhook.
func (f *Flutterwave) FailRefund(id string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	r := f.findRefund(id)
	switch {
	case r == nil:
		return sim.ErrNotFound
	case r.status == failed:
		return sim.ErrWrongState
	case r.status == accepted:
		f.updateRefund(r, accepted, failed)
	default:
		f.moveRefund(sim.RefundFailure, r)
	}
	r.of.refunded -= r.amount
	f.updateRefund(r, failed, failed)
	return nil
}
