package checker

import (
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// Unsettled reports whether a record waits for an operator to say how it ended.
func (r *Record) Unsettled() bool {
	return slices.Contains(r.Reasons, "unknown") || slices.Contains(r.Reasons, "stuck")
}

// mayBeStale reports whether a record may end with less than the truth. That is so only if a
// webhook about it never came or was lost, and reconciliation, if it ran, lists the record.
func (c *checker) mayBeStale(r *Record) bool {
	return !c.informedOf(r) && (!c.Reconciled || slices.Contains(c.Differences, r.ID) || c.escapesReports(r))
}

// escapesReports reports whether the report may not show that a capture or a refund failed late. Most
// leave those out. idem then misses the row only if it knows its day, and the report covers that day.
func (c *checker) escapesReports(r *Record) bool {
	a := c.account(r.Provider)
	if len(c.Moved(r).failures()) == 0 || r.IsRefund() && (a.Kind == "stripe" || a.Kind == "adyen") {
		return false
	}
	failed := Movements(a.Ledger).of(sim.CaptureFailure)
	rows := Movements(a.Ledger).of(sim.Charge, sim.Reversal, sim.ReversalReturn).where(func(m *sim.Movement) bool {
		return !slices.ContainsFunc(failed, func(failure sim.Movement) bool { return failure.ID == m.ID })
	})
	covered := slices.ContainsFunc(rows, func(m sim.Movement) bool { return a.reportDay(m.Time) == a.reportDay(r.Created) })
	_, adopted := c.Adoptions[r.ID]
	hasNoDay := adopted || r.MultipleCaptures || r.IsRefund() && r.Case == ""
	return hasNoDay || !covered
}

// reportDay returns the day of a time in the zone of the provider's report.
func (a *Account) reportDay(t time.Time) string {
	if a.Kind == "paypal" {
		t = t.Add(-7 * time.Hour)
	}
	return t.UTC().Format(time.DateOnly)
}

// countedElsewhere reports whether a refund was lost, and its money then recorded as another's. A
// repeat of it, which the provider refused, then truly failed.
func (c *checker) countedElsewhere(r *Record) bool {
	return c.lostSend(r) && slices.ContainsFunc(c.Records, func(other Record) bool {
		return other.ID != r.ID && other.IsRefund() && other.Payment == r.Payment && other.Amount == r.Amount && other.Status == "succeeded"
	})
}

// settles allows a record to stay open only while an operator is being asked about it.
func (c *checker) settles(r *Record) {
	moved := c.Moved(r)
	_, undone := c.undoneAt(r)
	c.reasonsAreExplained(r)
	switch {
	case c.undoneBy(r, endOfRun) && c.mayBeStale(r), c.lostCaptures(r):
		return
	case undone && !r.IsRefund():
		if r.Status != "reversed" && c.informedOf(r) {
			c.broken(10, "%s was reversed, and ends as %s", r.ID, r.Status)
		}
	case moved.Net() > 0:
		mayCaptureMore := r.MultipleCaptures && r.Status == "authorized" && moved.Net() < r.Amount
		// The money is that of a lost first charge, which the record lists, and its own is still only authorized.
		isListedTwin := r.Status == "authorized" && c.lostSend(r) && slices.Contains(r.Reasons, "duplicate")
		if r.Status != "succeeded" && !mayCaptureMore && !isListedTwin && !c.countedElsewhere(r) {
			c.broken(Settling, "%s has moved %d, and ends as %s", r.ID, moved.Net(), r.Status)
		}
	case len(moved) > 0:
		mayCaptureAgain := r.MultipleCaptures && r.Status == "authorized" && r.Captured == 0 && c.ruledFailed(r)
		if !r.movedNothing() && r.Status != "reversed" && len(r.Reasons) == 0 && !mayCaptureAgain {
			c.broken(10, "%s failed late, and ends as %s with no call for attention", r.ID, r.Status)
		}
	case !r.movedNothing() && r.Status != "authorized" && !r.Unsettled():
		c.broken(Settling, "%s is still %s", r.ID, r.Status)
	}
}

func (c *checker) reasonsAreExplained(r *Record) {
	for _, reason := range r.Reasons {
		if !c.explains(r, reason) {
			c.broken(Settling, "%s needs attention as %s, though nobody lied", r.ID, reason)
		}
	}
}

// explains reports whether something happened that gives a record this reason for attention.
func (c *checker) explains(r *Record, reason string) bool {
	switch reason {
	case "unknown", "stuck":
		return true
	case "duplicate":
		return slices.ContainsFunc(c.Records, func(other Record) bool { return !other.IsRefund() && c.lostSend(&other) })
	case "contradicted":
		return c.undoneBy(r, endOfRun) || c.lostSend(r)
	case "mismatched":
		return c.overCaptured(r)
	case "late_failure":
		return len(c.Moved(r).failures()) > 0
	case "rolled_back":
		return c.interrupted(r.Order)
	default:
		return false
	}
}

// amountsAreTrue is promise 8 where a payment counts too much, and promise 10 where it has not
// taken in what idem acknowledged.
func (c *checker) amountsAreTrue(r *Record) {
	_, undone := c.undoneAt(r)
	if r.IsRefund() || undone || c.lostCaptures(r) {
		return
	}
	ledger := c.ledgerOf(r)
	if r.Refunded > ledger.of(sim.Refund).Net() || r.Disputed > ledger.of(sim.Reversal).Net() {
		c.broken(8, "%s counts %d refunded and %d disputed, which is more than ever was", r.ID, r.Refunded, r.Disputed)
	}
	if n := c.Moved(r).standing(); n == 0 || !r.MultipleCaptures && (r.Status != "succeeded" || n > 1) {
		return
	}
	if r.Captured != c.Moved(r).Net() && (len(c.Moved(r).failures()) == 0 || !c.mayBeStale(r)) {
		c.broken(Settling, "%s shows %d captured, of %d", r.ID, r.Captured, c.Moved(r).Net())
	}
	if c.Reconciled && c.informedOf(r) && len(r.Reasons) == 0 && slices.Contains(c.Differences, r.ID) {
		c.broken(Settling, "%s has had every webhook, and still differs from the report", r.ID)
	}
	if c.mayBeStale(r) {
		return
	}
	if r.Refunded != ledger.refunded()-c.listedRefunds(r) && !c.hasStaleRefund(r) {
		c.broken(10, "%s shows %d refunded, of %d", r.ID, r.Refunded, ledger.refunded())
	}
	if c.informedOf(r) {
		c.disputeIsTrue(r, ledger)
	} else if ledger.disputed() > r.Disputed && c.disputeStatus(r) == "lost" {
		c.broken(10, "%s shows %d disputed, of %d in the report", r.ID, r.Disputed, ledger.disputed())
	}
}

// listedRefunds returns the amount of a payment's refunds that reconciliation lists and cannot apply. The
// plain CSV names a refund by idem's reference for it or for its payment. A restore can lose the first,
// and an adopted payment lacks the second.
func (c *checker) listedRefunds(payment *Record) int64 {
	_, adopted := c.Adoptions[payment.ID]
	kind := c.account(payment.Provider).Kind
	lostOwn := c.rolledBack(payment.ID) && (kind == "square" || kind == "flutterwave")
	if !adopted && !lostOwn || c.informedOf(payment) {
		return 0
	}
	return c.ledgerOf(payment).where(func(m *sim.Movement) bool {
		recorded := slices.ContainsFunc(c.Records, func(r Record) bool { return r.ProviderID == m.ID })
		return !recorded && slices.Contains(c.Differences, m.ID)
	}).refunded()
}

func (c *checker) hasStaleRefund(payment *Record) bool {
	return slices.ContainsFunc(c.Records, func(r Record) bool { return r.Payment == payment.ID && c.mayBeStale(&r) })
}

// disputeStatus returns the provider's last word on a payment's dispute, or "" if it has none.
func (c *checker) disputeStatus(r *Record) string {
	for _, id := range c.providerIDs(r) {
		if status := c.account(r.Provider).Disputes[id]; status != "" {
			return status
		}
	}
	return ""
}

// disputeIsTrue checks a payment that has had every webhook.
func (c *checker) disputeIsTrue(r *Record, ledger Movements) {
	if r.Disputed != ledger.disputed() {
		c.broken(10, "%s shows %d disputed, of %d", r.ID, r.Disputed, ledger.disputed())
	}
	var statuses []string
	for _, dispute := range r.Disputes {
		statuses = append(statuses, dispute.Status)
	}
	// A report lists a chargeback as soon as its money is taken, and idem reads that as lost.
	shown, want := strings.Join(statuses, " and "), c.disputeStatus(r)
	if shown != want && (!c.Reconciled || shown != "lost" || want != "open") {
		c.broken(10, "%s shows its dispute as %q, and it is %q", r.ID, shown, want)
	}
	left := max(r.Captured-r.Disputed-r.Refunded, 0)
	reserved := slices.ContainsFunc(c.Records, func(refund Record) bool { return refund.Payment == r.ID && len(refund.Reasons) > 0 })
	if r.Refundable > left || r.Refundable < left && !reserved {
		c.broken(7, "%s shows %d refundable, and %d is left", r.ID, r.Refundable, left)
	}
}

// mayNoLongerFit reports whether, while a refund waited, the money for it may have gone elsewhere.
func (c *checker) mayNoLongerFit(refund *Record) bool {
	// The store may have lost the capture that it was to come from.
	if c.rolledBack(refund.Payment) && c.erased(refund.ID) && refund.Failure.Code == "over_cap" {
		return true
	}
	ledger := c.ledgerOf(refund)
	taken := ledger.of(sim.Refund, sim.Reversal, sim.CaptureFailure).Net()
	for _, other := range c.Records {
		if other.Payment == refund.Payment && len(c.Moved(&other)) == 0 {
			taken += other.Amount
		}
	}
	return taken > c.mostCaptured(refund)
}

// failsOnlyByVerdict is promise 10 for refunds, captures and payouts: a refused connection or a 429 only
// puts one off.
func (c *checker) failsOnlyByVerdict(r *Record) {
	judged := func(operation, naming string) bool {
		return c.ruledFailed(r) || slices.ContainsFunc(c.account(r.Provider).Calls, func(call sim.Call) bool {
			return call.Status == 401 || call.Ran && call.Operation == operation && strings.Contains(call.Params, naming)
		})
	}
	if r.isPayout() && r.Status == "failed" && !judged(sim.OpPayout, r.Reference) {
		c.broken(10, "%s has failed, and the provider never refused it", r.ID)
	}
	if r.IsRefund() && r.Case != "" && r.Status == "failed" && !judged(sim.OpRefund, r.Reference) && !c.mayNoLongerFit(r) {
		c.broken(10, "%s has failed, and the provider never refused it", r.ID)
	}
	for _, capture := range r.Captures {
		if capture.ID != "" && capture.Status == "failed" && r.Status == "authorized" && !judged(sim.OpCapture, "") && !c.lostRival(r) {
			c.broken(10, "capture %s of %s has failed, and the provider never refused it", capture.ID, r.ID)
		}
	}
}
