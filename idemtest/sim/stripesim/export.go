package stripesim

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// Fees, in minor units of any currency.
const (
	chargeFeePerMille = 29
	chargeFee         = 30
	disputeFee        = 1500
)

var reportColumns = []string{
	"balance_transaction_id", "created_utc", "currency", "gross", "fee", "net", "reporting_category",
	"source_id", "payment_intent_id", "customer_facing_amount", "customer_facing_currency", "automatic_payout_id",
}

var categories = map[sim.MovementKind]string{
	sim.Charge: "charge", sim.Refund: "refund", sim.RefundFailure: "refund_failure", sim.Reversal: "dispute", sim.ReversalReturn: "dispute_reversal",
	sim.Payout: "transfer", sim.PayoutReversal: "transfer_reversal",
}

// entry is a row of the report: a balance transaction.
type entry struct {
	time                                time.Time
	currency, category, source, payment string
	gross, fee                          int64
	// metadata is by column.
	metadata map[string]string
}

// Export returns the itemized payout reconciliation report, with a column for each
// metadata key. It ends with a payout for each currency.
func (s *Stripe) Export() []byte {
	s.lock()
	defer s.mu.Unlock()
	var entries []entry
	balances, metadata := map[string]int64{}, map[string]string{}
	for _, m := range s.Ledger.Movements() {
		e := s.entry(m)
		entries = append(entries, e)
		balances[e.currency] += e.gross - e.fee
		maps.Copy(metadata, e.metadata)
	}
	payouts := map[string]string{}
	for i, currency := range slices.Sorted(maps.Keys(balances)) {
		payouts[currency] = fmt.Sprint("po_", i+1)
		entries = append(entries, entry{time: s.Clock.Now(), currency: currency, category: "payout", source: payouts[currency], gross: -balances[currency]})
	}

	metadataColumns := slices.Sorted(maps.Keys(metadata))
	rows := [][]string{slices.Concat(reportColumns, metadataColumns)}
	for i, e := range entries {
		decimals, _ := units(e.currency)
		gross, facingAmount, facingCurrency := sim.Major(e.gross, decimals), "", ""
		if e.payment != "" {
			facingAmount = gross
			facingCurrency = e.currency
		}
		row := []string{
			fmt.Sprint("txn_", i+1), e.time.UTC().Format(time.DateTime), e.currency, gross, sim.Major(e.fee, decimals), sim.Major(e.gross-e.fee, decimals),
			e.category, e.source, e.payment, facingAmount, facingCurrency, payouts[e.currency],
		}
		for _, column := range metadataColumns {
			row = append(row, e.metadata[column])
		}
		rows = append(rows, row)
	}
	return sim.CSV(rows)
}

func (s *Stripe) entry(m sim.Movement) entry {
	e := entry{
		time: m.Time, currency: strings.ToLower(m.Currency), category: categories[m.Kind], source: m.ID, payment: m.Payment,
		gross: m.Credit(), metadata: map[string]string{},
	}
	switch m.Kind {
	case sim.Payout, sim.PayoutReversal:
		e.payment = ""
		e.addMetadata("transfer", s.transfers.byID[m.Payment].Metadata)
		return e
	case sim.Charge:
		e.fee = m.Amount*chargeFeePerMille/1000 + chargeFee
	case sim.Reversal:
		e.fee = disputeFee
	default:
	}
	_, step := units(e.currency)
	e.fee -= e.fee % step

	e.addMetadata("payment", s.intents.byID[m.Payment].Metadata)
	if re := s.refunds.byID[m.ID]; re != nil {
		e.addMetadata("refund", re.Metadata)
	}
	return e
}

func (e *entry) addMetadata(of string, metadata map[string]string) {
	for key, value := range metadata {
		e.metadata[of+"_metadata["+key+"]"] = value
	}
}
