package flutterwavesim

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// Settle implements [sim.Simulator]. It leaves the charges that wait for a buyer.
func (f *Flutterwave) Settle() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, t := range f.transactions {
		if t.status == pending && !t.awaitsBuyer() {
			f.approve(t)
		}
	}
	for _, r := range f.refunds {
		if r.status == accepted {
			f.payOut(r)
		}
	}
}

// chargeback names its transaction by flw_ref alone in a webhook, whose shape is unconfirmed.
type chargeback struct {
	ID        int64       `json:"id"`
	FlwRef    string      `json:"flw_ref"`
	Amount    json.Number `json:"amount"`
	Status    string      `json:"status"`
	CreatedAt string      `json:"created_at"`

	of      *transaction
	created time.Time
}

// listedChargeback names its transaction in full, as in the sample of Flutterwave's guide.
type listedChargeback struct {
	chargeback
	TransactionID int64  `json:"transaction_id"`
	TxRef         string `json:"tx_ref"`
}

// Reverse implements [sim.Simulator], as a chargeback that is lost at once. The
// transaction still verifies as successful.
func (f *Flutterwave) Reverse(payment string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.byName[payment]
	switch {
	case t == nil:
		return sim.ErrNotFound
	case t.status != successful || t.reversed:
		return sim.ErrWrongState
	}
	now := f.Clock.Now()
	c := &chargeback{ID: f.newID(), FlwRef: t.flwRef, Amount: major(t.amount, t.currency), CreatedAt: timestamp(now), of: t, created: now}
	t.reversed, f.chargebacks = true, append(f.chargebacks, c)
	f.move(sim.Reversal, t, c.ID, t.amount, t.txRef)
	for _, c.Status = range []string{"initiated", "lost"} {
		emitEvent(f, "chargeback."+c.Status, t, c)
	}
	return nil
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
