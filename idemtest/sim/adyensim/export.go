package adyensim

import (
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

var exportHeader = []string{
	"Company Account", "Merchant Account", "Psp Reference", "Merchant Reference", "Payment Method", "Creation Date", "TimeZone",
	"Type", "Modification Reference", "Gross Currency", "Gross Debit (GC)", "Gross Credit (GC)", "Exchange Rate",
	"Net Currency", "Net Debit (NC)", "Net Credit (NC)", "Commission (NC)", "Markup (NC)", "Scheme Fees (NC)", "Interchange (NC)",
	"Payment Method Variant", "Modification Merchant Reference", "Batch Number",
}

var journalTypes = map[sim.MovementKind]string{
	sim.Charge: "Settled", sim.Refund: "Refunded", sim.Reversal: "Chargeback", sim.RefundFailure: "RefundedReversed",
	sim.ReversalReturn: "ChargebackReversed",
}

// invoiceFee is charged once for each merchant account and currency, in minor units.
const invoiceFee = 10

// batch is one merchant account's money in one currency.
type batch struct{ merchant, currency string }

// line is a row of the report. Credits are positive.
type line struct {
	batch
	time                                time.Time
	kind, payment, reference, method    string
	modification, modificationReference string
	gross, net, commission              int64
}

// Export returns the settlement details report. Each charge bears a commission of
// 1%, and each merchant account and currency ends with a Fee and a MerchantPayout,
// which is a credit if the account is in debt.
func (a *Adyen) Export() []byte {
	a.mu.Lock()
	defer a.mu.Unlock()
	rows := [][]string{exportHeader}
	var batches []batch
	totals := map[batch]int64{}
	chargedBack := map[string]bool{}
	for _, movement := range a.Ledger.Without(sim.CaptureFailure) {
		m := a.modifications[movement.ID]
		l := line{
			batch: batch{movement.Account, movement.Currency}, time: movement.Time, kind: journalTypes[movement.Kind],
			payment: movement.Payment, reference: m.payment.reference, method: m.payment.method,
			modification: m.id, modificationReference: m.reference, gross: movement.Credit(),
		}
		if movement.Kind == sim.Charge {
			l.commission = l.gross / 100
		}
		if movement.Kind == sim.Reversal {
			if chargedBack[m.id] {
				l.kind = "SecondChargeback"
			}
			chargedBack[m.id] = true
		}
		l.net = l.gross - l.commission
		if !slices.Contains(batches, l.batch) {
			batches = append(batches, l.batch)
		}
		totals[l.batch] += l.net
		rows = append(rows, l.row())
	}
	for _, b := range batches {
		fee := line{batch: b, time: a.Clock.Now(), kind: "Fee", modification: "Transaction Fees", net: -invoiceFee}
		payout := line{batch: b, time: fee.time, kind: "MerchantPayout", modification: "Payout of batch 1", net: invoiceFee - totals[b]}
		rows = append(rows, fee.row(), payout.row())
	}
	return sim.CSV(rows)
}

func (l line) row() []string {
	ifPositive := func(value int64) string {
		if value <= 0 {
			return ""
		}
		return sim.Major(value, decimals(l.currency))
	}
	var grossCurrency, rate string
	if l.gross != 0 {
		grossCurrency = l.currency
		rate = "1"
	}
	return []string{
		"SimulatedCompany", l.merchant, l.payment, l.reference, l.method, l.time.In(zone).Format(time.DateTime), zone.String(),
		l.kind, l.modification, grossCurrency, ifPositive(-l.gross), ifPositive(l.gross), rate,
		l.currency, ifPositive(-l.net), ifPositive(l.net), ifPositive(l.commission), "", "", "",
		l.method, l.modificationReference, "1",
	}
}

// decimals is Adyen's, which for four currencies is not that of ISO 4217.
func decimals(currency string) int {
	switch currency {
	case "CLP", "ISK":
		return 2
	case "CVE", "IDR":
		return 0
	default:
		return sim.Decimals(currency)
	}
}
