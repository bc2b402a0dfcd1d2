package idempaypal

import (
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

const (
	codeColumn     = "Transaction Event Code"
	wayColumn      = "Transaction Debit or Credit"
	grossColumn    = "Gross Transaction Amount"
	currencyColumn = "Gross Transaction Currency"
	dateColumn     = "Transaction Completion Date"
)

// Report implements [report.Source], for the settlement (STL) report.
func (*Adapter) Report() report.Layout {
	return report.Layout{
		Name:    "PayPal's settlement (STL) report",
		Columns: []string{"CH", "Transaction ID", "Invoice ID", "PayPal Reference ID", codeColumn, wayColumn, grossColumn, currencyColumn, dateColumn},
		// Its dates, numbers and types of transaction follow the user's locale, so it cannot be read safely.
		Lookalike:     &report.Lookalike{Name: "PayPal's activity download", Columns: []string{"Date", "Time", "Time Zone", "Currency"}},
		CaptureHandle: string(aCapture),
		OmitsSellers:  true,
		Read:          readRow,
	}
}

// headingRows are the headers, footers and counts of the report, its files and its sections.
var headingRows = []string{"rh", "fh", "sh", "ch", "sf", "sc", "rf", "rc", "ff"}

func readRow(c *report.Cells) report.Row {
	rowType := c.Word("CH")
	if slices.Contains(headingRows, rowType) {
		return report.Row{Type: report.Heading}
	}
	if rowType != "sb" {
		c.Wrong("CH", "is not a type of row")
	}
	way := c.Word(wayColumn)
	if way != "cr" && way != "dr" {
		c.Wrong(wayColumn, "is not CR or DR")
	}
	row := report.Row{
		Type:   typeOf(c.Word(codeColumn), way == "cr"),
		Entry:  c.Text("Transaction ID") + c.Word(codeColumn) + way,
		Credit: c.Hundredths(grossColumn, currencyColumn), Fee: c.Hundredths("Fee Amount", "Fee Currency"),
	}
	if way == "dr" {
		row.Credit = report.Negate(row.Credit)
	}
	if strings.EqualFold(c.Text("Fee Debit or Credit"), "CR") {
		row.Fee = report.Negate(row.Fee)
	}
	if transfer, reference := transferTypeOf(c.Word(codeColumn), way == "cr"), provider.AsReference(c.Text("Custom Field")); transfer != "" && reference != "" {
		// The transaction's ID is not the batch's, so only the reference names the payout. One that nobody
		// has claimed yet has left the balance too.
		row.Type, row.Reference, row.Tentative = transfer, reference, true
		row.Money, row.Time = c.Money(grossColumn, row.Credit), c.Time(dateColumn, time.UTC)
		return row
	}
	if !row.Type.Moves() {
		return row
	}
	row.Money, row.Time = c.Money(grossColumn, row.Credit), c.Time(dateColumn, time.UTC)
	row.ID, row.PaymentReference = c.ID("Transaction ID"), c.Reference("Invoice ID")
	row.PaymentID = row.ID
	if row.Type != report.Payment {
		// A refund shows its own invoice ID, or else its capture's.
		row.PaymentID, row.Reference = c.ID("PayPal Reference ID"), row.PaymentReference
	}
	return row
}

// transferTypeOf returns "" for a code that is not about a payout to a seller.
func transferTypeOf(code string, credit bool) report.Type {
	switch {
	case code == "t0001" && !credit:
		return report.Transfer
	case (code == "t1114" || code == "t1115") && credit:
		return report.TransferReturned
	default:
		return ""
	}
}

// typeOf goes by the direction too: an account that buys has the same codes the other way round.
// The hold on a disputed payment is not yet a chargeback, and a chargeback that PayPal makes good
// (T1205) may still be with the buyer. PayPal's own reversal (T1106) also pays out a buyer's claim,
// so it is a chargeback, as its webhook is.
func typeOf(code string, credit bool) report.Type {
	switch {
	case strings.HasPrefix(code, "t00") && credit:
		return report.Payment
	case code == "t1107" && !credit:
		return report.Refund
	case (code == "t1106" || code == "t1201" || code == "t1207") && !credit:
		return report.Chargeback
	case (code == "t1201" || code == "t1202" || code == "t1208") && credit:
		return report.ChargebackReturned
	case strings.HasPrefix(code, "t01"), code == "t1108", code == "t1109":
		return report.Fee
	case strings.HasPrefix(code, "t04"), code == "t1101":
		return report.Payout
	default:
		return report.Other
	}
}
