package checker

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// payoutLedger returns the movements under a payout's reference, with its reversals.
func (h *History) payoutLedger(r *Record) Movements {
	return Movements(h.account(r.Provider).Ledger).where(func(m *sim.Movement) bool { return m.Reference == r.Reference })
}

// paidOutOnce is promise 7 for a payout.
func (c *checker) paidOutOnce(r *Record) {
	moved := c.Moved(r)
	if len(moved) > 1 && !c.lostSend(r) {
		c.broken(7, "%s was paid out %d times", r.ID, len(moved))
	}
	for _, m := range moved {
		if m.Amount != r.Amount || m.Beneficiary != r.Beneficiary {
			c.broken(7, "%s is of %d to %s, and paid %d to %s", r.ID, r.Amount, r.Beneficiary, m.Amount, m.Beneficiary)
		}
	}
}

// payoutSettles allows a payout to differ from the ledger only while an operator is being asked about it.
func (c *checker) payoutSettles(r *Record) {
	c.reasonsAreExplained(r)
	moved, reversed := c.Moved(r), c.payoutLedger(r).of(sim.PayoutReversal).Net()
	want := "succeeded"
	if len(moved) == 0 {
		want = "failed"
	} else if reversed == r.Amount {
		want = "reversed"
	}
	switch {
	case len(moved) > 1 || reversed > r.Reversed && c.mayBeStale(r):
		return
	case r.Status != want && !r.Unsettled():
		c.broken(Settling, "%s ends as %s, and by the ledger it is %s", r.ID, r.Status, want)
	case r.Reversed != reversed:
		c.broken(10, "%s shows %d reversed, of %d", r.ID, r.Reversed, reversed)
	}
}

// payoutsAreAccountedFor is promise 4 from the ledger's side. A payout whose record was lost must be
// one that reconciliation lists.
func (c *checker) payoutsAreAccountedFor(a *Account) {
	for _, m := range Movements(a.Ledger).of(sim.Payout) {
		recorded := slices.ContainsFunc(c.Records, func(r Record) bool { return r.Reference == m.Reference })
		if !recorded && (c.Loss == nil || !slices.Contains(c.Differences, m.Reference)) {
			c.broken(4, "payout %s has no record, and reconciliation does not list it", m.ID)
		}
	}
}
