package idemstripe

import (
	"cmp"
	"strings"
	"time"

	"github.com/idem/idem/provider/report"
)

const createdColumn = "created_utc|created"

// Report implements [report.Source], for the itemized payout reconciliation and balance reports.
func (*Adapter) Report() report.Layout {
	return report.Layout{
		Name:    "Stripe's itemized report",
		Columns: []string{"reporting_category", "source_id", "payment_intent_id", "gross", "currency", createdColumn},
		Read:    readRow,
	}
}

var categories = map[string]report.Type{
	"charge": report.Payment, "partialcapturereversal": report.Release, "chargefailure": report.Failure,
	"refund": report.Refund, "refundfailure": report.RefundReturned,
	"dispute": report.Chargeback, "disputereversal": report.ChargebackReturned,
	"transfer": report.Transfer, "transferreversal": report.TransferReturned,
	"fee": report.Fee, "networkcost": report.Fee, "payout": report.Payout, "payoutreversal": report.Payout,
}

func readRow(c *report.Cells) report.Row {
	row := report.Row{
		Type: cmp.Or(categories[c.Word("reporting_category")], report.Other), Entry: c.Text("balance_transaction_id"),
		Credit: c.Amount("gross", "currency"), Fee: c.Amount("fee", "currency"),
	}
	if !row.Type.Moves() {
		return row
	}
	// The buyer's amount is that of the whole charge or dispute, even where the row is only a fee.
	if row.Credit.IsZero() && c.Text("gross") != "" {
		row.Type = report.Other
		return row
	}
	if row.Credit.IsNegative() == row.Type.Credits() {
		c.Wrong("gross", "has the wrong sign for its reporting_category")
	}
	row.PaymentID, row.PaymentReference = c.ID("payment_intent_id"), c.ID("payment_metadata["+referenceKey+"]")
	row.ID, row.Reference = c.ID("source_id"), cmp.Or(c.ID("refund_metadata["+referenceKey+"]"), c.ID("transfer_metadata["+referenceKey+"]"))
	row.Time = c.Time(createdColumn, time.UTC)
	if row.Type == report.Transfer || row.Type == report.TransferReturned {
		// The transfer of a destination charge names that payment too, but is no part of it.
		row.PaymentID, row.PaymentReference = "", ""
		row.Money = c.Money("gross", row.Credit)
		return row
	}
	// A bank debit enters the balance before it has cleared, but is not paid out.
	row.Tentative = c.Text("automatic_payout_id") == "" && !strings.EqualFold(c.Text("payment_method_type"), "card")

	const facing = "customer_facing_amount"
	row.Converted = c.Text(facing) == "" || c.Text("customer_facing_currency") == ""
	if row.Converted {
		row.Money = c.Money("gross", row.Credit)
	} else {
		row.Money = c.Money(facing, c.Amount(facing, "customer_facing_currency"))
	}
	return row
}
