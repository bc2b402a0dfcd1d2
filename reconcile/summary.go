package reconcile

import (
	"cmp"
	"slices"
	"time"

	"github.com/bojanz/currency"

	"github.com/idem/idem/provider/report"
)

// Summary accounts for every row: each is a finding, or is counted in one of the Totals.
type Summary struct {
	// Layout names the kind of report that the file was read as.
	Layout string `json:"layout"`
	// Rows counts the lines that are not empty, other than the header.
	Rows int `json:"rows"`
	// From is the start of the first day on which the file has a payment, refund or reversal, and
	// Until is the end of the last.
	From   time.Time       `json:"from,omitzero"`
	Until  time.Time       `json:"until,omitzero"`
	Counts map[Outcome]int `json:"counts"`
	// Differences counts the findings that are not Matched, and Applied those that changed a record.
	Differences int     `json:"differences"`
	Applied     int     `json:"applied"`
	Totals      []Total `json:"totals"`
}

// Total adds up rows that belong to no record.
type Total struct {
	// Name is fees, payouts, other, not idem's, repeated or headings. The last two have no sum.
	Name     string `json:"name"`
	Currency string `json:"currency,omitempty"`
	// Rows does not count the findings whose fees are in Sum.
	Rows int `json:"rows"`
	// Sum is in major units, because fees can be finer than a currency's minor unit. It is what
	// fees cost, what was paid out, and what other rows added to the balance.
	Sum string `json:"sum,omitempty"`
}

type tally struct {
	Summary
	sums map[[2]string]sum
	// paymentDays are those of the payments alone. A payout has payments from days before its refunds.
	allDays, paymentDays days
	// transferDays is empty for a report that does not list transfers.
	transferDays days
	// listed is set for a listing, which has all that was made in this period.
	listed days
	// ignoresAbsence says that no record is to be found missing there.
	ignoresAbsence bool
}

type sum struct {
	rows   int
	amount currency.Amount
}

func newTally(layout string) *tally {
	t := &tally{Summary: Summary{Layout: layout, Counts: map[Outcome]int{}, Totals: []Total{}}, sums: map[[2]string]sum{}}
	for _, outcome := range Outcomes() {
		t.Counts[outcome] = 0
	}
	return t
}

func (t *tally) add(name string, rows int, amount currency.Amount) {
	key := [2]string{name, amount.CurrencyCode()}
	s := t.sums[key]
	s.rows += rows
	s.amount, _ = s.amount.Add(amount) // the key has the currency
	t.sums[key] = s
}

func (t *tally) take(row *report.Row) {
	if !row.Fee.IsZero() {
		t.add("fees", 0, row.Fee)
	}
	switch row.Type {
	case report.Fee:
		t.add("fees", 1, report.Negate(row.Credit))
	case report.Payout:
		t.add("payouts", 1, report.Negate(row.Credit))
	case report.Other:
		t.add("other", 1, row.Credit)
	case report.Heading:
		t.add("headings", 1, currency.Amount{})
	case report.Transfer, report.TransferReturned:
		t.transferDays.add(row.Time)
	default:
		t.allDays.add(row.Time)
		if row.Type == report.Payment {
			t.paymentDays.add(row.Time)
		}
	}
}

// addUnrelated counts a row that moves money, and that idem has nothing to do with.
func (t *tally) addUnrelated(total string, row *report.Row) {
	credit, _ := currency.NewAmountFromInt64(row.Money.Amount, row.Money.Currency) // The row's currency is known.
	if !row.Type.Credits() {
		credit = report.Negate(credit)
	}
	t.add(total, 1, credit)
}

func (t *tally) isListing() bool { return !t.listed.from.IsZero() }

// covers reports whether the file would list a payment, a refund or a transfer that was made at this time.
func (t *tally) covers(at time.Time, rowType report.Type) bool {
	span := map[report.Type]days{report.Payment: t.paymentDays, report.Refund: t.allDays, report.Transfer: t.transferDays}[rowType]
	if t.isListing() {
		span = t.listed
	}
	return !t.ignoresAbsence && !at.Before(span.from) && at.Before(span.until)
}

// days is a span of whole days, so that a spreadsheet which drops the times changes nothing.
type days struct{ from, until time.Time }

func (d *days) add(at time.Time) {
	year, month, day := at.Date()
	start := time.Date(year, month, day, 0, 0, 0, 0, at.Location())
	if d.from.IsZero() || start.Before(d.from) {
		d.from = start
	}
	if end := start.Add(24 * time.Hour); end.After(d.until) {
		d.until = end
	}
}

func (t *tally) count(f *Finding) {
	t.Counts[f.Outcome]++
	if f.Outcome != Matched {
		t.Differences++
	}
	if f.Applied {
		t.Applied++
	}
}

func (t *tally) finish() Summary {
	t.From, t.Until = t.allDays.from, t.allDays.until
	for key, s := range t.sums {
		total := Total{Name: key[0], Currency: key[1], Rows: s.rows}
		if total.Currency != "" {
			total.Sum = s.amount.Number()
			if rounded := s.amount.Round(); rounded.Equal(s.amount) {
				total.Sum = rounded.Number()
			}
		}
		t.Totals = append(t.Totals, total)
	}
	slices.SortFunc(t.Totals, func(a, b Total) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Currency, b.Currency)) })
	return t.Summary
}
