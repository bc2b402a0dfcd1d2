package reconcile

import (
	"iter"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

const (
	listingName = "the provider's API"
	// listingLag is how long a provider may take to list something. PayPal says three hours.
	listingLag = 3 * time.Hour
	// clockSlack allows for a provider whose clock differs from the store's.
	clockSlack = 5 * time.Minute
)

// listingLayout takes from the provider's report how it names payments, and which it leaves out.
func listingLayout(adapter provider.Adapter) report.Layout {
	own := report.LayoutsOf(adapter)[0]
	return report.Layout{Name: listingName, CaptureHandle: own.CaptureHandle, OmitsSellers: own.OmitsSellers}
}

// listedPeriod returns the part of a period whose records a listing must have.
func listedPeriod(since, until time.Time) days {
	end := until.Add(-clockSlack)
	if settled := time.Now().Add(-listingLag); settled.Before(end) {
		end = settled
	}
	return days{from: since.Add(clockSlack), until: end}
}

// rowTypes has the rows that a report would show for something in each state. What has moved no money has none.
var rowTypes = map[provider.Subject]map[provider.State][]report.Type{
	provider.OfPayment: {provider.StateSucceeded: {report.Payment}, provider.StateReversed: {report.Payment, report.Reversal}},
	provider.OfCapture: {provider.StateSucceeded: {report.Payment}},
	provider.OfRefund:  {provider.StateSucceeded: {report.Refund}, provider.StateFailed: {report.RefundReturned}},
	provider.OfDispute: {
		provider.StatePending: {report.Chargeback}, provider.StateSucceeded: {report.Chargeback},
		provider.StateFailed: {report.Chargeback, report.ChargebackReturned},
	},
	provider.OfPayout: {provider.StateSucceeded: {report.Transfer}, provider.StateReversed: {report.TransferReturned}},
}

// listingInput turns what an adapter lists into rows.
func listingInput(adapter provider.Adapter, listed iter.Seq2[provider.News, error]) input {
	in := input{layout: listingLayout(adapter), openDisputes: map[string]provider.News{}}
	in.rows = rowsOf(listed, in.openDisputes)
	return in
}

// rowsOf numbers the rows as they come, and adds each open dispute to openDisputes.
func rowsOf(listed iter.Seq2[provider.News, error], openDisputes map[string]provider.News) iter.Seq2[report.Row, error] {
	return func(yield func(report.Row, error) bool) {
		line := 0
		for item, err := range listed {
			if err != nil {
				yield(report.Row{}, err)
				return
			}
			if item.Subject == provider.OfDispute && item.State == provider.StatePending && item.ID != "" {
				openDisputes[item.ID] = item
			}
			for _, rowType := range rowTypes[item.Subject][item.State] {
				line++
				row := report.Row{
					Line: line, Type: rowType, Time: item.At, Money: item.Money,
					PaymentID: item.PaymentID, PaymentReference: item.PaymentReference, ID: item.ID, Reference: item.Reference,
				}
				if item.Money.Amount > 0 && !yield(row, nil) {
					return
				}
			}
		}
	}
}
