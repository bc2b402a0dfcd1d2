package reconcile

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// verdict is what some rows say of a record.
type verdict struct {
	rows    []*row
	outcome Outcome
	note    string
	here    provider.Money
	updates []provider.News
	// source is that of the updates. The default is a report.
	source payment.Source
}

// compare goes through the records, and leaves a finding for each row that names one. Refunds come
// after payments, and replace the findings that took their rows for refunds made elsewhere.
func (r *run) compare(ctx context.Context) error {
	done := 0
	r.sellersPayments = map[payment.ID]bool{}
	for detail, err := range r.payments.All(ctx) {
		done++
		if err := cmp.Or(err, r.advance(ctx, "records compared", done)); err != nil {
			return err
		}
		if detail.Common().Provider != r.provider {
			continue
		}
		compare := r.comparePayment
		if detail.Refund != nil {
			compare = r.compareRefund
		} else if detail.Payout != nil {
			compare = r.comparePayout
		}
		verdicts, err := compare(ctx, &detail)
		if err == nil {
			err = r.record(&detail, verdicts)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) record(detail *payment.Detail, verdicts []verdict) (err error) {
	record := detail.Common()
	paymentID := payment.ID{Merchant: record.Merchant, Order: record.Order, Attempt: record.Attempt}
	if r.input.layout.OmitsSellers && detail.Beneficiary != "" {
		r.sellersPayments[paymentID] = true
	}
	if len(verdicts) == 0 && !r.sellersPayments[paymentID] {
		return r.recordAbsence(detail)
	}
	for _, v := range verdicts {
		s := step{Record: record.ID, Source: cmp.Or(v.source, payment.FromReport), Updates: v.updates}
		for _, w := range v.rows {
			f := w.finding(v.outcome, v.note)
			f.ID, f.Merchant, f.Order, f.Status, f.Here = record.ID, record.Merchant, record.Order, record.Status, v.here
			f.Flagged = len(record.Reasons) > 0
			if s.Finding, err = save(r.spool, &f); err != nil {
				return err
			}
			r.findings[w.number] = s.Finding
			s.Rows = append(s.Rows, w.number)
		}
		if err := r.plan(&s); err != nil {
			return err
		}
	}
	return nil
}

func (w *row) finding(outcome Outcome, note string) Finding {
	f := Finding{
		Outcome: outcome, Note: note, Line: w.Line, Type: w.Type, There: w.Money, Date: w.Time,
		ProviderID: cmp.Or(w.PaymentID, w.ID), Reference: w.PaymentReference,
	}
	if w.isRefund() || w.isTransfer() {
		f.ProviderID, f.Reference = w.ID, w.Reference
	}
	return f
}

func (r *run) recordAbsence(detail *payment.Detail) error {
	record := detail.Common()
	// A connected account's money is not in the platform's reports.
	if record.ConnectedAccount != "" {
		return nil
	}
	rowType := report.Refund
	if detail.Payment != nil {
		rowType = report.Payment
	} else if detail.Payout != nil {
		rowType = report.Transfer
	}
	at := movedAt(detail)
	if r.summary.isListing() && !at.IsZero() {
		at = record.CreatedAt
	}
	// Each of several captures moves money at a time of its own, which the record does not keep.
	if record.Status != payment.Succeeded || detail.MultipleCaptures || !r.summary.covers(at, rowType) {
		return nil
	}
	f := Finding{
		Outcome: MissingThere, Type: rowType, Here: record.Money, Date: at,
		ID: record.ID, Merchant: record.Merchant, Order: record.Order, Status: record.Status,
		ProviderID: record.ProviderID, Reference: record.Reference,
	}
	if detail.Payment != nil {
		f.Here.Amount = cmp.Or(detail.Payment.Captured, record.Amount)
	}
	saved, err := save(r.spool, &f)
	r.findings = append(r.findings, saved)
	return err
}

// movedAt is when a record began or, for a payment that waited for its buyer or a capture, when
// it succeeded. It is zero where the money may have moved long before idem heard of it: for an
// adopted payment, a refund that was made elsewhere, and a success that a report brought.
func movedAt(detail *payment.Detail) time.Time {
	i := slices.IndexFunc(detail.History, func(e payment.Entry) bool { return e.Status == payment.Succeeded })
	foundLater := detail.Adopted || detail.Refund != nil && detail.Refund.Case == "" && i >= 0 && detail.History[i].Source != payment.FromWebhook
	if foundLater || i >= 0 && detail.History[i].Source == payment.FromReport {
		return time.Time{}
	}
	waited := func(e payment.Entry) bool {
		return e.Status == payment.RequiresAction || e.Status == payment.Authorized
	}
	if i >= 0 && slices.ContainsFunc(detail.History[:i], waited) {
		return detail.History[i].At
	}
	return detail.Common().CreatedAt
}

var referencePattern = regexp.MustCompile(`^[0-9a-fA-F]{32}$`)

// findUnmatched finds the rows that name no record. A damaged one might have, so it fails the file.
func (r *run) findUnmatched(ctx context.Context) error {
	for number, at := range r.rows {
		if r.findings[number] != 0 {
			continue
		}
		parsed, err := load[report.Row](r.spool, at)
		if err := cmp.Or(err, r.advance(ctx, "rows without a record", number+1)); err != nil {
			return err
		}
		w := row{parsed, number}
		if w.isTransfer() && !referencePattern.MatchString(w.Reference) {
			// Providers make transfers by themselves too, as for a payment with a beneficiary.
			r.summary.addUnrelated("other", &w.Row)
			continue
		}
		if damage := cmp.Or(w.Damage, r.damagedIDs[number]); damage != "" {
			return w.damaged(damage, "no other column names a record")
		}
		if r.options.OnlyOwn && !referencePattern.MatchString(w.PaymentReference) && !referencePattern.MatchString(w.Reference) {
			r.summary.addUnrelated("not idem's", &w.Row)
			continue
		}
		f := w.finding(MissingHere, "idem has no record of it")
		if r.findings[number], err = save(r.spool, &f); err != nil {
			return err
		}
		if update, ok := r.lostUpdate(&w); ok {
			s := step{Source: payment.FromReport, Updates: []provider.News{update}, Rows: []int{number}, Finding: r.findings[number]}
			if err := r.plan(&s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *row) damaged(damage, why string) error {
	return &report.Error{Line: w.Line, Cause: damage + ", and " + why + ": use the file as it was downloaded, or import that column as text"}
}

// net adds up rows, less those that undo others. It fails if they differ in currency.
func net(rows []*row) (sum provider.Money, ok bool) {
	undoing := []report.Type{report.Release, report.Failure, report.RefundReturned, report.ChargebackReturned}
	sum.Currency = rows[0].Money.Currency
	ok = true
	for _, w := range rows {
		ok = ok && w.Money.Currency == sum.Currency
		if slices.Contains(undoing, w.Type) {
			sum.Amount -= w.Money.Amount
		} else {
			sum.Amount += w.Money.Amount
		}
	}
	return sum, ok && sum.Amount <= provider.MaxAmount
}

func count(rows []*row, kind report.Type) (n int) {
	for _, w := range rows {
		if w.Type == kind {
			n++
		}
	}
	return n
}

// unconverted is the verdict on rows whose amounts were changed out of the record's currency.
func unconverted(rows []*row, here provider.Money) (verdict, bool) {
	return verdict{
		rows: rows, outcome: AmountDiffers, here: here, note: "the file has only the converted amount: export it with the buyer's amount and currency",
	}, slices.ContainsFunc(rows, func(w *row) bool { return w.Converted && w.Money.Currency != here.Currency })
}

// groups keeps rows by ID, in the order in which the IDs first came.
type groups [][]*row

func (g groups) with(w *row, id func(*row) string) groups {
	if i := slices.IndexFunc(g, func(rows []*row) bool { return same(id(rows[0]), id(w)) }); i >= 0 {
		g[i] = append(g[i], w)
		return g
	}
	return append(g, []*row{w})
}
