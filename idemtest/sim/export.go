package sim

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"strings"
)

// CSV returns rows as a file.
func CSV(rows [][]string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes everything
	return out.Bytes()
}

// Major writes an amount in minor units with so many decimals, as "-12.50".
func Major(amount int64, decimals int) string {
	digits, negative := strings.CutPrefix(fmt.Sprint(amount), "-")
	if decimals > 0 {
		digits = strings.Repeat("0", max(decimals+1-len(digits), 0)) + digits
		digits = digits[:len(digits)-decimals] + "." + digits[len(digits)-decimals:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// Decimals returns a currency's number of decimals in ISO 4217.
func Decimals(currency string) int {
	switch strings.ToUpper(currency) {
	case "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF", "XPF":
		return 0
	case "BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND":
		return 3
	default:
		return 2
	}
}

// PlainExport is the report of a provider that has no CSV layout of its own: the ledger, in the
// plain layout that idem reads from any provider. It leaves out captures and refunds that failed.
func (c *Core) PlainExport() []byte {
	types := map[MovementKind]string{
		Charge: "payment", Refund: "refund", Reversal: "chargeback", ReversalReturn: "chargeback_returned",
		Payout: "transfer", PayoutReversal: "transfer_returned",
	}
	rows := [][]string{{"provider_id", "reference", "type", "amount", "currency", "date"}}
	references := map[string]string{}
	for _, m := range c.Ledger.Without(CaptureFailure, RefundFailure) {
		if m.Kind == Charge {
			references[m.Payment] = m.Reference
		}
		// A refund that was made elsewhere has no reference of its own, and goes by its payment's.
		reference := cmp.Or(m.Reference, references[m.Payment])
		id := m.Payment
		if m.Kind == Refund {
			id = m.ID
		}
		rows = append(rows, []string{id, reference, types[m.Kind], Major(m.Amount, Decimals(m.Currency)), m.Currency, m.Time.UTC().Format("2006-01-02T15:04:05Z")})
	}
	return CSV(rows)
}
