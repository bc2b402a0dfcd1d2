package order

import (
	"strings"

	"github.com/idem/idem/provider"
)

// Format is the format of the records that this release writes.
const Format = 2

// Upgrade turns an attempt of format 1 into one of this format, and reports whether it was one.
// Before a decision on it, pass each of its refunds to [Attempt.TrackIdentity].
func (a *Attempt) Upgrade() bool {
	if a.Format == Format {
		return false
	}
	a.upgrade(&a.Summary.Summary)
	for _, c := range a.Captures {
		c.Status = c.Outcome.status(a.operation(provider.Capture, c.ID), a.Summary.UpdatedAt)
	}

	// Format 1 claimed no ID, and did not note where one had come from.
	if id := a.Summary.ProviderID; id != "" {
		a.Unclaimed = append([]string{id}, a.Aliases...)
		a.Facts.IDUnconfirmed = a.Facts.MarkedSucceeded
	}
	if strings.Contains(strings.ReplaceAll(a.Reply, " ", ""), `"livemode":true`) {
		a.Mode = provider.Live
	}

	for id, dispute := range a.Facts.Disputes {
		dispute.Status = DisputeOpen
		if dispute.WasLost {
			dispute.Status = DisputeLost
		} else if dispute.WasWon {
			dispute.Status = DisputeWon
		}
		a.Facts.Disputes[id] = dispute
	}
	for _, dispute := range a.Disputes() {
		a.Announced = append(a.Announced, AnnouncedDispute{Dispute: dispute})
	}
	return true
}

// HasOutdatedStatus reports whether format 1 gave the payment a status that these rules would not,
// as it freed the order after a failed capture.
func (a *Attempt) HasOutdatedStatus() bool { return a.Summary.Status == Reversed && !a.isReversed() }

// Upgrade turns a refund of format 1 into one of this format.
func (r *Refund) Upgrade() {
	if r.Format != Format {
		r.upgrade(&r.Summary.Summary)
	}
}

func (m *Metadata) upgrade(summary *Summary) {
	m.Format = Format
	summary.Reasons = m.activeFlags(summary.Status)
	if summary.Attention != "" {
		summary.Reasons = with(summary.Reasons, summary.Attention)
	}
}
