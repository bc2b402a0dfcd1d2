package flutterwavesim

import (
	"encoding/json"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	initiated = "initiated"
	won       = "won"
	lost      = "lost"

	responsePeriod = 48 * time.Hour
)

// chargeback names its transaction by flw_ref alone in a webhook, whose shape is unconfirmed.
type chargeback struct {
	ID        int64       `json:"id"`
	FlwRef    string      `json:"flw_ref"`
	Amount    json.Number `json:"amount"`
	Status    string      `json:"status"`
	Comment   string      `json:"comment"`
	DueDate   string      `json:"due_date"`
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

var _ sim.Disputer = (*Flutterwave)(nil)

// Reverse opens a chargeback and loses it.
func (f *Flutterwave) Reverse(payment string) error {
	if err := f.OpenDispute(payment); err != nil {
		return err
	}
	return f.LoseDispute(payment)
}

// OpenDispute charges back a transaction's whole amount. It still verifies as successful.
func (f *Flutterwave) OpenDispute(payment string) error {
	return f.withTransaction(payment, func(t *transaction) error {
		if t.status != successful || t.chargeback != nil {
			return sim.ErrWrongState
		}
		now := f.Clock.Now()
		t.chargeback = &chargeback{
			ID: f.newID(), FlwRef: t.flwRef, Amount: major(t.amount, t.currency), Comment: "Product/service not received",
			DueDate: timestamp(now.Add(responsePeriod)), CreatedAt: timestamp(now), of: t, created: now,
		}
		f.chargebacks = append(f.chargebacks, t.chargeback)
		f.move(sim.Reversal, t, t.chargeback.ID, t.amount, t.txRef)
		f.setChargeback(t, initiated)
		return nil
	})
}

// LoseDispute implements [sim.Disputer].
func (f *Flutterwave) LoseDispute(payment string) error {
	return f.withTransaction(payment, func(t *transaction) error {
		if t.chargeback == nil || t.chargeback.Status != initiated {
			return sim.ErrWrongState
		}
		f.setChargeback(t, lost)
		return nil
	})
}

// WinDispute implements [sim.Disputer]. Its webhook, and that a lost chargeback can still be
// won, are unconfirmed.
func (f *Flutterwave) WinDispute(payment string) error {
	return f.withTransaction(payment, func(t *transaction) error {
		if !t.chargedBack() {
			return sim.ErrWrongState
		}
		f.move(sim.ReversalReturn, t, t.chargeback.ID, t.amount, t.txRef)
		f.setChargeback(t, won)
		return nil
	})
}

// chargedBack reports whether a chargeback holds the transaction's money.
func (t *transaction) chargedBack() bool { return t.chargeback != nil && t.chargeback.Status != won }

func (f *Flutterwave) setChargeback(t *transaction, status string) {
	t.chargeback.Status = status
	emitEvent(f, "chargeback."+status, t, t.chargeback)
}

func (f *Flutterwave) withTransaction(payment string, act func(*transaction) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.byName[payment]
	if t == nil {
		return sim.ErrNotFound
	}
	return act(t)
}
