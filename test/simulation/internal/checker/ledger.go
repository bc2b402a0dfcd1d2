package checker

import (
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// Movements are entries of a provider's ledger, oldest first.
type Movements []sim.Movement

func (ms Movements) where(keep func(*sim.Movement) bool) Movements {
	var kept Movements
	for i := range ms {
		if keep(&ms[i]) {
			kept = append(kept, ms[i])
		}
	}
	return kept
}

func (ms Movements) of(kinds ...sim.MovementKind) Movements {
	return ms.where(func(m *sim.Movement) bool { return slices.Contains(kinds, m.Kind) })
}

func (ms Movements) until(t time.Time) Movements {
	return ms.where(func(m *sim.Movement) bool { return !m.Time.After(t) })
}

// Net returns how much money they moved in all, whichever way it went.
func (ms Movements) Net() int64 {
	var sum int64
	for _, m := range ms {
		sum += m.Credit()
	}
	return max(sum, -sum)
}

func (ms Movements) charged() int64  { return ms.of(sim.Charge, sim.CaptureFailure).Net() }
func (ms Movements) refunded() int64 { return ms.of(sim.Refund, sim.RefundFailure).Net() }
func (ms Movements) disputed() int64 { return ms.of(sim.Reversal, sim.ReversalReturn).Net() }

// failures returns the captures and refunds that failed after they had succeeded.
func (ms Movements) failures() Movements { return ms.of(sim.CaptureFailure, sim.RefundFailure) }

// standing counts the charges and refunds that have not failed.
func (ms Movements) standing() int { return len(ms.of(sim.Charge, sim.Refund)) - len(ms.failures()) }

// Charges returns the money that was taken under a reference.
func (h *History) Charges(reference string) Movements {
	var charges Movements
	for _, a := range h.Accounts {
		charges = append(charges, Movements(a.Ledger).where(func(m *sim.Movement) bool { return m.Kind == sim.Charge && m.Reference == reference })...)
	}
	return charges
}

// providerIDs returns the provider's IDs of the payment that a record is, or refunds.
func (h *History) providerIDs(r *Record) []string {
	if r.IsRefund() {
		r = h.record(r.Payment)
	}
	if r == nil {
		return nil
	}
	ids := []string{r.ProviderID, h.Adoptions[r.ID]}
	for _, charge := range h.Charges(r.Reference) {
		ids = append(ids, charge.Payment)
	}
	return ids
}

// ledgerOf returns every movement of the payment that a record is, or refunds, whoever caused it.
func (h *History) ledgerOf(r *Record) Movements {
	ids := h.providerIDs(r)
	return Movements(h.account(r.Provider).Ledger).where(func(m *sim.Movement) bool { return slices.Contains(ids, m.Payment) })
}

// Moved returns a record's own charges, refunds or payouts, and their failures. No two refunds in a run have
// the same amount, so a refund is known by it, whatever idem has matched it with.
func (h *History) Moved(r *Record) Movements {
	if r.isPayout() {
		return h.payoutLedger(r).of(sim.Payout)
	}
	if r.IsRefund() {
		return h.ledgerOf(r).of(sim.Refund, sim.RefundFailure).where(func(m *sim.Movement) bool { return m.Amount == r.Amount })
	}
	if r.MultipleCaptures {
		// At PayPal, each of several captures has a reference of its own.
		return h.ledgerOf(r).of(sim.Charge, sim.CaptureFailure)
	}
	own := h.Charges(r.Reference)
	return h.ledgerOf(r).of(sim.Charge, sim.CaptureFailure).where(func(m *sim.Movement) bool {
		return m.Payment == h.Adoptions[r.ID] || slices.ContainsFunc(own, func(charge sim.Movement) bool { return charge.Payment == m.Payment })
	})
}

// undoneAt returns when the provider reversed a record's payment with no dispute, if it did.
func (h *History) undoneAt(r *Record) (time.Time, bool) {
	for _, id := range h.providerIDs(r) {
		if at, undone := h.account(r.Provider).Undone[id]; undone {
			return at, true
		}
	}
	return time.Time{}, false
}

// informed reports whether idem has kept every webhook about these payments.
func (h *History) informed(a *Account, payments ...string) bool {
	return !slices.ContainsFunc(a.Webhooks, func(w Webhook) bool { return slices.Contains(payments, w.Payment) && !h.kept(&w) })
}

// informedOf reports whether a record's payment was there to take every webhook about it.
func (h *History) informedOf(r *Record) bool {
	return h.informed(h.account(r.Provider), h.providerIDs(r)...) && !h.erased(r.ID) && !h.erased(r.Payment)
}

func (h *History) account(name string) *Account {
	return &h.Accounts[slices.IndexFunc(h.Accounts, func(a Account) bool { return a.Name == name })]
}

func (h *History) record(id string) *Record {
	i := slices.IndexFunc(h.Records, func(r Record) bool { return r.ID == id })
	if i < 0 {
		return nil
	}
	return &h.Records[i]
}

// ruledFailed reports whether an operator resolved a record as failed.
func (h *History) ruledFailed(r *Record) bool {
	return slices.ContainsFunc(h.Verdicts, func(v Verdict) bool { return v.Record == r.ID && v.As == "failed" })
}
