package paypalsim

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

var reportZone = time.FixedZone("", -7*60*60)

// payoutReturnCodes are by the status of an item whose money has come back.
var payoutReturnCodes = map[string]string{"RETURNED": "T1114", "REFUNDED": "T1115"}

// Export returns a settlement (STL) report. It leaves out sellers' payments and refunds that failed, and
// ends with a withdrawal of each currency's balance. Its layout is unconfirmed.
func (s *PayPal) Export() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	date := func(t time.Time) string { return t.In(reportZone).Format("2006/01/02 15:04:05 -0700") }
	now, balances := date(s.Clock.Now()), map[string]int64{}

	var body [][]string
	for _, m := range s.Ledger.Movements() {
		t := s.transactions[m.ID]
		if t == nil || t.status == "FAILED" || t.order.Payee != nil { // a dispute has rows of its own
			continue
		}
		var parent, parentType string
		if t.parent != nil {
			parent = t.parent.id
			parentType = "TXN"
		}
		way, kept, net := "DR", int64(0), -m.Amount
		if m.Kind == sim.Charge {
			way = "CR"
			kept = fee(m.Amount)
			net = m.Amount - fee(m.Amount)
		}
		balances[m.Currency] += net
		body = append(body, []string{
			"SB", t.id, t.invoice, parent, parentType, t.eventCode(), date(t.created), date(m.Time),
			way, hundredths(m.Amount, m.Currency), m.Currency, "DR", hundredths(kept, m.Currency), m.Currency, t.custom,
		})
	}
	for _, d := range s.disputes {
		currency := d.capture.order.currency
		for _, e := range d.entries {
			way := "CR"
			if e.credit < 0 {
				way = "DR"
			}
			balances[currency] += e.credit
			body = append(body, []string{
				"SB", e.id, d.capture.invoice, d.capture.id, "TXN", e.code, date(e.at), date(e.at),
				way, hundredths(d.amount, currency), currency, "DR", "0", currency, d.capture.custom,
			})
		}
	}
	for _, item := range s.paidItems {
		currency := item.Amount.Currency
		amount := hundredths(item.amount, currency)
		body = append(body, []string{
			"SB", item.transactionID, "", "", "", "T0001", date(item.paid), date(item.paid), "DR", amount, currency, "DR", "0", currency, item.SenderID,
		})
		if code := payoutReturnCodes[item.status]; code == "" {
			balances[currency] -= item.amount
		} else {
			body = append(body, []string{
				"SB", "R" + item.transactionID[1:], "", item.transactionID, "TXN", code, date(item.updated), date(item.updated),
				"CR", amount, currency, "DR", "0", currency, item.SenderID,
			})
		}
	}
	for i, currency := range slices.Sorted(maps.Keys(balances)) {
		if balance := balances[currency]; balance > 0 {
			body = append(body, []string{
				"SB", fmt.Sprintf("OUT%014d", i+1), "", "", "", "T0400", now, now, "DR", hundredths(balance, currency), currency, "DR", "0", currency, "",
			})
		}
	}

	const account = "SIMULATEDMERCHANT"
	count := strconv.Itoa(len(body))
	return sim.CSV(slices.Concat([][]string{{"RH", now, "A", account, "011"}, {"FH", "01"}, {"SH", "", now, account, ""}, {
		"CH", "Transaction ID", "Invoice ID", "PayPal Reference ID", "PayPal Reference ID Type", "Transaction Event Code",
		"Transaction Initiation Date", "Transaction Completion Date", "Transaction Debit or Credit", "Gross Transaction Amount",
		"Gross Transaction Currency", "Fee Debit or Credit", "Fee Amount", "Fee Currency", "Custom Field",
	}}, body, [][]string{{"SF", count}, {"SC", count}, {"RF", count}, {"RC", count}, {"FF", count}}))
}

// hundredths is the report's unit, even for a currency with no decimals.
func hundredths(amount int64, currency string) string {
	if decimals(currency) == 0 {
		amount *= 100
	}
	return strconv.FormatInt(amount, 10)
}
