package flutterwavesim

import (
	"encoding/json"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// Export implements [sim.Simulator]. Flutterwave publishes no CSV layout, so it is
// the plain one.
func (f *Flutterwave) Export() []byte { return f.PlainExport() }

// settlement is all that has moved in one currency. It has its first charge's ID.
type settlement struct {
	ID           json.Number          `json:"id"`
	Status       string               `json:"status"`
	Currency     string               `json:"currency"`
	GrossAmount  json.Number          `json:"gross_amount"`
	AppFee       json.Number          `json:"app_fee"`
	Refund       json.Number          `json:"refund"`
	Chargeback   json.Number          `json:"chargeback"`
	NetAmount    json.Number          `json:"net_amount"`
	Transactions []settledTransaction `json:"transactions,omitempty"`
}

type settledTransaction struct {
	transactionView
	SettlementAmount json.Number `json:"settlement_amount"`
}

func (f *Flutterwave) settlements() []settlement {
	var all []settlement
	movements := f.Ledger.Movements()
	for _, m := range movements {
		if !slices.ContainsFunc(all, func(s settlement) bool { return s.Currency == m.Currency }) {
			all = append(all, f.total(settlement{ID: json.Number(m.ID), Status: "completed", Currency: m.Currency}, movements))
		}
	}
	return all
}

func (f *Flutterwave) total(s settlement, movements []sim.Movement) settlement {
	var fees int64
	sums := map[sim.MovementKind]int64{}
	for _, m := range movements {
		if m.Currency != s.Currency {
			continue
		}
		sums[m.Kind] += m.Amount
		if m.Kind == sim.Charge {
			t := f.byName[m.Payment]
			fees += t.fee()
			s.Transactions = append(s.Transactions, settledTransaction{t.view(), major(t.amount-t.fee(), t.currency)})
		}
	}
	refunds := sums[sim.Refund] - sums[sim.RefundFailure]
	chargebacks := sums[sim.Reversal] - sums[sim.ReversalReturn]
	s.GrossAmount = major(sums[sim.Charge], s.Currency)
	s.AppFee = major(fees, s.Currency)
	s.Refund = major(refunds, s.Currency)
	s.Chargeback = major(chargebacks, s.Currency)
	s.NetAmount = major(sums[sim.Charge]-fees-refunds-chargebacks, s.Currency)
	return s
}

func (f *Flutterwave) listSettlements(req *request) sim.Reply {
	return list(req, "Settlements fetched", f.settlements(), func(s settlement) (settlement, bool) {
		s.Transactions = nil
		return s, true
	})
}

func (f *Flutterwave) readSettlement(req *request) sim.Reply {
	for _, s := range f.settlements() {
		if string(s.ID) == req.id {
			return success("Settlement fetched", s)
		}
	}
	return refuse("No settlement was found for this id")
}
