package order

import (
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/provider"
)

// A settlement report shows a dispute only as money that was taken back or returned, and at most
// providers shares no ID with the dispute's updates. So the two are paired by amount and direction.

// applyReportedRow notes one row of a report, which update.ID names.
func (a *Attempt) applyReportedRow(update *provider.News) (changed bool) {
	if _, known := a.Facts.Reported[update.ID]; known {
		return false
	}
	amount := a.disputeAmount(update)
	if update.State == provider.StateFailed {
		amount = -amount
	}
	put(&a.Facts.Reported, update.ID, amount)
	return true
}

// DisputedAfter returns what the provider would withhold once a report had brought these updates.
func (a *Attempt) DisputedAfter(updates []provider.News) int64 {
	trial := a.clone()
	for i := range updates {
		if updates[i].Subject == provider.OfDispute {
			trial.applyReportedRow(&updates[i])
		}
	}
	return disputed(trial.Disputes())
}

// reportedRows has the names of the rows that are not paired yet, by amount and oldest first.
type reportedRows struct{ debits, credits map[int64][]string }

func newReportedRows(reported map[string]int64) reportedRows {
	rows := reportedRows{debits: map[int64][]string{}, credits: map[int64][]string{}}
	for _, name := range slices.Sorted(maps.Keys(reported)) {
		if amount := reported[name]; amount > 0 {
			rows.debits[amount] = append(rows.debits[amount], name)
		} else {
			rows.credits[-amount] = append(rows.credits[-amount], name)
		}
	}
	return rows
}

// pairWith removes the rows that a dispute's own updates account for.
func (r reportedRows) pairWith(dispute DisputeFacts) {
	debits, credits := 1, 0
	if dispute.WasWon {
		credits++
	}
	if dispute.WasWon && dispute.Status != DisputeWon {
		debits++
	}
	r.debits[dispute.Amount] = dropFirst(r.debits[dispute.Amount], debits)
	r.credits[dispute.Amount] = dropFirst(r.credits[dispute.Amount], credits)
}

func dropFirst(names []string, n int) []string { return names[min(n, len(names)):] }

// addTo applies the remaining rows to the disputes that are known from updates.
func (r reportedRows) addTo(disputes []Dispute, known map[string]DisputeFacts) []Dispute {
	for _, amount := range slices.Sorted(maps.Keys(r.debits)) {
		debits := r.debits[amount]
		returned := min(len(debits), len(r.credits[amount]))
		r.credits[amount] = r.credits[amount][returned:]
		hasAmount := slices.ContainsFunc(disputes, func(d Dispute) bool { return d.Amount == amount })
		if returned > 0 && returned == len(debits) && !hasAmount {
			disputes = append(disputes, Dispute{ID: debits[0], Amount: amount, Status: DisputeWon})
		}
		for _, name := range debits[:len(debits)-returned] {
			disputes = append(disputes, Dispute{ID: name, Amount: amount, Status: DisputeLost})
		}
	}
	for _, amount := range slices.Sorted(maps.Keys(r.credits)) {
		for _, name := range r.credits[amount] {
			applyCredit(disputes, known, name, amount)
		}
	}
	return disputes
}

// applyCredit wins the dispute whose money a row returns, or lowers one of which it returns a part.
func applyCredit(disputes []Dispute, known map[string]DisputeFacts, row string, amount int64) {
	mayReturn := func(d Dispute) bool {
		facts, isKnown := known[d.ID]
		return d.Status == DisputeOpen || d.Status == DisputeLost && (!isKnown || isOnOrAfter(row, facts.At))
	}
	if i := slices.IndexFunc(disputes, func(d Dispute) bool { return d.Amount == amount && mayReturn(d) }); i >= 0 {
		disputes[i].Status = DisputeWon
	} else if i := slices.IndexFunc(disputes, func(d Dispute) bool { return d.Amount > amount && mayReturn(d) }); i >= 0 {
		disputes[i].Amount -= amount
	}
}

// isOnOrAfter reports whether a row is known to be from the day of a verdict, or later. An earlier
// return belongs to an earlier stage of the dispute.
func isOnOrAfter(row string, verdict time.Time) bool {
	return !verdict.IsZero() && row >= verdict.UTC().Format(time.DateOnly)
}
