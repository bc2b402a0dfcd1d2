package idempaypal

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
	"github.com/idem/idem/provider/report"
)

// longestSearch is the span that one search may cover.
const longestSearch = 31 * 24 * time.Hour

// searchRow is a transaction as PayPal's transaction search shows it.
type searchRow struct {
	ID        string `json:"transaction_id"`
	ParentID  string `json:"paypal_reference_id"`
	Code      string `json:"transaction_event_code"`
	Status    string `json:"transaction_status"`
	Initiated string `json:"transaction_initiation_date"`
	Amount    amount `json:"transaction_amount"`
	Invoice   string `json:"invoice_id"`
	// Custom is a payout's sender_item_id.
	Custom string `json:"custom_field"`
}

type searchPage struct {
	Details []struct {
		Row searchRow `json:"transaction_info"`
	} `json:"transaction_details"`
	Pages int `json:"total_pages"`
}

// search reads a page of the account's transactions, from 1. PayPal answers 404 for a time that it
// has not caught up with, which gives an empty page.
func (a *Adapter) search(ctx context.Context, from, to time.Time, number int) (*searchPage, error) {
	query := url.Values{
		"start_date": {from.UTC().Format(time.RFC3339)}, "end_date": {to.UTC().Format(time.RFC3339)},
		"balance_affecting_records_only": {"N"}, "page_size": {"500"}, "page": {strconv.Itoa(number)},
	}
	var page searchPage
	return &page, get(ctx, a.api, a.url+"/v1/reporting/transactions?"+query.Encode(), &page)
}

// transaction is a capture or an authorization.
type transaction struct {
	kind kind
	id   string
}

// transactionKinds is by how an event code starts.
var transactionKinds = map[string]kind{"T00": aCapture, "T13": anAuthorization}

// readTransactions indexes a page of captures and authorizations by their references.
func (a *Adapter) readTransactions(ctx context.Context, from, to time.Time, cursor string) (scan.Page[transaction], error) {
	number, _ := strconv.Atoi(cursor) // The first page has no cursor.
	number = max(number, 1)
	var page scan.Page[transaction]
	found, err := a.search(ctx, from, to, number)
	if err != nil {
		return page, err
	}
	for _, detail := range found.Details {
		t := &detail.Row
		if k := transactionKinds[t.Code[:min(len(t.Code), 3)]]; k != "" {
			page.Entries = append(page.Entries, scan.Entry[transaction]{Reference: t.Invoice, ID: transaction{k, t.ID}})
		}
	}
	if number < found.Pages {
		page.Next = strconv.Itoa(number + 1)
	}
	return page, nil
}

var _ report.Lister = (*Adapter)(nil)

// List implements [report.Lister]. It yields captures in place of their payments. A dispute is
// listed once it has become a chargeback.
func (a *Adapter) List(ctx context.Context, since, until time.Time) iter.Seq2[provider.News, error] {
	return func(yield func(provider.News, error) bool) {
		// Chargebacks come last, since a later row may return their money.
		var chargebacks, returns []provider.News
		for row, err := range a.searchAll(ctx, since, until) {
			if err != nil {
				yield(provider.News{}, err)
				return
			}
			n := row.news()
			switch {
			case n.Subject == provider.OfDispute && n.State == provider.StateFailed:
				returns = append(returns, n)
			case n.Subject == provider.OfDispute:
				chargebacks = append(chargebacks, n)
			case n.State != "" && !yield(n, nil):
				return
			}
		}
		markReturned(chargebacks, returns)
		for _, n := range chargebacks {
			if !yield(n, nil) {
				return
			}
		}
	}
}

// markReturned marks as won each chargeback whose money has come back. A return names the
// chargeback, or its capture.
func markReturned(chargebacks, returns []provider.News) {
	for _, returned := range returns {
		i := slices.IndexFunc(chargebacks, func(n provider.News) bool {
			return n.State != provider.StateFailed && n.Money == returned.Money && (returned.PaymentID == n.ID || returned.PaymentID == n.PaymentID)
		})
		if i >= 0 {
			chargebacks[i].State = provider.StateFailed
		}
	}
}

// searchAll yields each transaction from since up to until. It halves a span that has more of them
// than PayPal will list at once.
func (a *Adapter) searchAll(ctx context.Context, since, until time.Time) iter.Seq2[*searchRow, error] {
	return func(yield func(*searchRow, error) bool) {
		from, span := since.Truncate(time.Second), longestSearch
		for number := 1; from.Before(until); {
			span = min(span, until.Add(time.Second-1).Sub(from)).Truncate(time.Second)
			to := from.Add(span)
			page, err := a.search(ctx, from, to, number)
			if isTooLarge(err) && number == 1 && span > time.Second {
				span /= 2
				continue
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range page.Details {
				// PayPal includes the end of a span, with which the next one starts.
				if row := &page.Details[i].Row; row.time().Before(to) && !yield(row, nil) {
					return
				}
			}
			number++
			if number > page.Pages {
				from = to
				number = 1
				span = min(2*span, longestSearch)
			}
		}
	}
}

func isTooLarge(err error) bool {
	refusal, ok := errors.AsType[*provider.StatusError](err)
	return ok && bytes.Contains(refusal.Body, []byte("RESULTSET_TOO_LARGE"))
}

// time is zero if it cannot be read. PayPal writes the zone with no colon.
func (r *searchRow) time() time.Time {
	t, _ := time.Parse("2006-01-02T15:04:05Z0700", r.Initiated)
	return t
}

// news is empty for a transaction that is pending, or that belongs to no record.
func (r *searchRow) news() provider.News {
	code, credit := strings.ToLower(r.Code), !strings.HasPrefix(r.Amount.Value, "-")
	rowType := typeOf(code, credit)
	n := provider.News{ID: r.ID, PaymentID: r.ParentID, PaymentReference: r.Invoice, State: provider.StateSucceeded, Money: r.Amount.money(), At: r.time()}
	// V says that the money moved, and that another transaction has since given it back.
	moved := r.Status == "S" || r.Status == "V"
	switch {
	case rowType == report.Refund && r.Status == "D":
		n.Subject, n.State, n.Reference = provider.OfRefund, provider.StateFailed, r.Invoice
	case !moved:
		return provider.News{}
	case rowType == report.Payment:
		n.Subject, n.PaymentID = provider.OfCapture, r.ID
	case rowType == report.Refund:
		n.Subject, n.Reference = provider.OfRefund, r.Invoice
	case rowType == report.Chargeback:
		n.Subject = provider.OfDispute
	case rowType == report.ChargebackReturned:
		n.Subject, n.State = provider.OfDispute, provider.StateFailed
	case code == "t0001" && r.Status == "S":
		// The transaction's ID is not the batch's, so only the reference names the payout.
		return provider.News{Subject: provider.OfPayout, State: provider.StateSucceeded, Reference: r.Custom, Money: n.Money, At: n.At}
	case code == "t0001":
		return provider.News{Subject: provider.OfPayout, State: provider.StateReversed, Reference: r.Custom, Money: n.Money, At: n.At}
	default:
		return provider.News{}
	}
	return n
}
