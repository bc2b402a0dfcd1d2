// Package report reads providers' settlement reports, as they are downloaded or as a spreadsheet
// saves them again. It finds the header, the delimiter, the decimal mark and the order of dates;
// a [Layout] says what one provider's columns mean.
package report

import (
	"fmt"
	"time"

	"github.com/bojanz/currency"

	"github.com/idem/idem/provider"
)

// Type is what a row stands for.
type Type string

// The types of row that belong to a payment, a refund or a payout.
const (
	Payment Type = "payment"
	// Release gives back the part of a Payment row that was never captured.
	Release Type = "release"
	// Failure undoes a Payment row whose money has not come, and still may.
	Failure        Type = "failure"
	Refund         Type = "refund"
	RefundReturned Type = "refund_returned"
	// Chargeback is money that the buyer has taken back in a dispute. The payment itself stands.
	Chargeback Type = "chargeback"
	// ChargebackReturned gives the merchant back the money of a Chargeback.
	ChargebackReturned Type = "chargeback_returned"
	// Reversal says that the provider has undone the payment, so that the buyer has not paid.
	Reversal Type = "reversal"
	// Transfer is money that was sent to a seller, as idem's payouts are. TransferReturned brings some back.
	Transfer         Type = "transfer"
	TransferReturned Type = "transfer_returned"
)

// The types of row that are only added up.
const (
	Fee Type = "fee"
	// Payout is money that was sent to the merchant's own bank.
	Payout Type = "payout"
	Other  Type = "other"
	// Heading is a title, a footer, or the header once more.
	Heading Type = "heading"
)

// Moves reports whether a row of this type can belong to a record.
func (t Type) Moves() bool { return t != Fee && t != Payout && t != Other && t != Heading }

// Credits reports whether a row that Moves adds to the merchant's balance.
func (t Type) Credits() bool {
	return t == Payment || t == RefundReturned || t == ChargebackReturned || t == TransferReturned
}

// Row is one line of a report.
type Row struct {
	Line int
	Type Type
	// Time is in the zone that the file gives, or else UTC.
	Time time.Time

	// PaymentID is the provider's ID of the payment, and PaymentReference is idem's.
	PaymentID, PaymentReference string `json:",omitempty"`
	// ID is the provider's for the capture, refund, dispute or transfer, and Reference is idem's for a
	// refund or a transfer.
	ID, Reference string `json:",omitempty"`
	// Entry tells rows apart that are otherwise alike, if the provider numbers them.
	Entry string `json:"-"`
	// Damage says which ID a spreadsheet has ruined. That one is left empty.
	Damage string `json:",omitempty"`

	// Money is the gross amount of a row that Moves, and is above zero.
	Money provider.Money
	// Converted says that Money is in the currency of settlement, which may not be the buyer's.
	Converted bool `json:",omitzero"`
	// Tentative says that the provider also lists such a row while its payment is pending.
	Tentative bool `json:",omitzero"`

	// Credit is what any other row adds to the balance, and Fee is what a row costs on top.
	Credit, Fee currency.Amount `json:"-"`
}

// Layout describes one kind of report.
type Layout struct {
	// Name is for people, such as "Stripe's itemized report".
	Name string
	// Columns must all be in the header. "a|b" asks for either.
	Columns []string
	// Lookalike, if it is set, is another of the provider's downloads, which users give by mistake.
	Lookalike *Lookalike
	// CaptureHandle is set if the report names a payment by its capture. It is the handle under
	// which the adapter keeps that ID.
	CaptureHandle string
	// OmitsSellers says that a payment with a beneficiary, and its refunds, are only in that seller's own report.
	OmitsSellers bool
	// RetriesRefunds says that a returned refund may be paid out after all, under the same ID.
	RetriesRefunds bool
	// Read turns a line into a row. A cell that is wrong fails the line by itself.
	Read func(*Cells) Row
}

// Lookalike is a download that cannot be read in place of a report.
type Lookalike struct {
	Name string
	// Columns are those by which it is known.
	Columns []string
}

// Error is why a file cannot be read.
type Error struct {
	// Line is zero if the cause is not on one line.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

// Plain is the layout that serves for any provider.
func Plain() Layout {
	return Layout{
		Name:    "the plain CSV",
		Columns: []string{"provider_id", "reference", "type", "amount", "currency", "date"},
		Read:    readPlain,
	}
}

// plainTypes is by [Cells.Word], which drops the underscore.
var plainTypes = map[string]Type{
	"payment": Payment, "refund": Refund, "chargeback": Chargeback, "chargebackreturned": ChargebackReturned, "reversal": Reversal,
	"transfer": Transfer, "transferreturned": TransferReturned,
}

func readPlain(c *Cells) Row {
	row := Row{Type: plainTypes[c.Word("type")], PaymentID: c.ID("provider_id"), PaymentReference: c.Reference("reference")}
	if row.Type == Refund || row.Type == Transfer || row.Type == TransferReturned {
		// Such a row has its own record's ID and reference.
		row.ID, row.Reference = row.PaymentID, row.PaymentReference
		row.PaymentID = ""
	}
	if row.Type == "" {
		c.Wrong("type", "is not payment, refund, chargeback, chargeback_returned, reversal, transfer or transfer_returned")
	}
	amount := c.Amount("amount", "currency")
	if !amount.IsPositive() {
		c.Wrong("amount", "is not above zero: the type says which way the money went")
	}
	if c.Text("provider_id") == "" && c.Text("reference") == "" {
		c.Wrong("provider_id", "is needed if there is no reference")
	}
	row.Money, row.Time = c.Money("amount", amount), c.Time("date", time.UTC)
	return row
}
