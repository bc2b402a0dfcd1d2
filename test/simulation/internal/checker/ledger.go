package checker

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// Charges returns the money that was taken under a reference.
func (h *History) Charges(reference string) (charges []sim.Movement) {
	for _, a := range h.Accounts {
		for _, m := range a.Ledger {
			if m.Kind == sim.Charge && m.Reference == reference {
				charges = append(charges, m)
			}
		}
	}
	return charges
}

// refundsOf returns all the money that went back from a payment, whoever asked.
func (h *History) refundsOf(payment *Record) (refunds []sim.Movement) {
	charges := h.Charges(payment.Reference)
	for _, m := range h.account(payment.Provider).Ledger {
		if m.Kind == sim.Refund && slices.ContainsFunc(charges, func(c sim.Movement) bool { return c.Payment == m.Payment }) {
			refunds = append(refunds, m)
		}
	}
	return refunds
}

// Moved returns the money that really moved for a record. No two refunds in a run have the same
// amount, so a refund is known by it, whatever idem has matched it with.
func (h *History) Moved(r *Record) []sim.Movement {
	if r.Payment == "" {
		return h.Charges(r.Reference)
	}
	payment := h.record(r.Payment)
	if payment == nil {
		return nil
	}
	return slices.DeleteFunc(h.refundsOf(payment), func(m sim.Movement) bool { return m.Amount != r.Amount })
}

func (h *History) account(name string) *Account {
	return &h.Accounts[slices.IndexFunc(h.Accounts, func(a Account) bool { return a.Name == name })]
}

func (h *History) record(id string) *Record {
	if i := slices.IndexFunc(h.Records, func(r Record) bool { return r.ID == id }); i >= 0 {
		return &h.Records[i]
	}
	return nil
}

func (a *Account) allAcknowledged() bool {
	return !slices.ContainsFunc(a.Webhooks, func(w Webhook) bool { return !w.Acknowledged })
}

func total(movements []sim.Movement) (sum int64) {
	for _, m := range movements {
		sum += m.Amount
	}
	return sum
}
