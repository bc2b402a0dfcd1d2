package idemadyen

import (
	"cmp"
	"strings"
	"time"

	"github.com/idem/idem/provider/report"
)

const (
	grossCredit = "Gross Credit (GC)"
	grossDebit  = "Gross Debit (GC)"
)

// Report implements [report.Source], for the settlement details report.
func (*Adapter) Report() report.Layout {
	return report.Layout{
		Name: "Adyen's settlement details report",
		Columns: []string{
			"Psp Reference", "Merchant Reference", "Modification Reference", "Type", "Creation Date", "Gross Currency", grossDebit, grossCredit,
		},
		RetriesRefunds: true,
		Read:           readRow,
	}
}

// journalTypes are without their "Externally" and "WithInfo", which say who pays the money out.
var journalTypes = map[string]report.Type{
	"settled": report.Payment, "settledreversed": report.Failure,
	"refunded": report.Refund, "refundedreversed": report.RefundReturned,
	"chargeback": report.Chargeback, "secondchargeback": report.Chargeback, "chargebackreversed": report.ChargebackReturned,
	"fee": report.Fee, "misccosts": report.Fee, "paymentcost": report.Fee, "invoicededuction": report.Fee,
	"merchantpayout": report.Payout,
}

// zones are the hours east of UTC of the names that mean one thing. Any other is read as UTC.
var zones = map[string]int{
	"PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CDT": -5, "EST": -5, "EDT": -4, "BRT": -3, "BST": 1, "WEST": 1,
	"CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "SGT": 8, "HKT": 8, "JST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}

func readRow(c *report.Cells) report.Row {
	journal := strings.TrimSuffix(strings.TrimSuffix(c.Word("Type"), "withinfo"), "externally")
	row := report.Row{Type: cmp.Or(journalTypes[journal], report.Other)}
	if !row.Type.Moves() {
		// Its costs are in the net amount already.
		row.Credit, _ = c.Amount("Net Credit (NC)", "Net Currency").Sub(c.Amount("Net Debit (NC)", "Net Currency")) // one currency
		return row
	}
	row.Fee = c.Sum("Net Currency", "Commission (NC)", "Markup (NC)", "Scheme Fees (NC)", "Interchange (NC)")
	row.PaymentID, row.PaymentReference = c.ID("Psp Reference"), c.Reference("Merchant Reference")
	row.ID, row.Reference = c.ID("Modification Reference"), c.Reference("Modification Merchant Reference")
	row.Time = c.Time("Creation Date", time.FixedZone("", zones[strings.ToUpper(c.Text("TimeZone"))]*60*60))

	column := grossDebit
	if row.Type.Credits() {
		column = grossCredit
	}
	gross := c.Amount(column, "Gross Currency")
	if gross.IsNegative() {
		c.Wrong(column, "is below zero: the column says which way the money went")
	}
	row.Money = c.Money(column, gross)
	return row
}
