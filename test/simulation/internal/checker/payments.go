package checker

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

func (r *Record) movedNothing() bool { return r.Status == "failed" || r.Status == "canceled" }

// sightings returns every state of a record that anyone was shown.
func (j *judge) sightings() []Record {
	seen := slices.Clone(j.Records)
	for _, c := range j.Commands {
		if c.Reply != nil {
			seen = append(seen, *c.Reply)
		}
	}
	for _, e := range j.Events {
		if e.About != nil {
			seen = append(seen, *e.About)
		}
	}
	return seen
}

// honestRecords is promises 4 and 5 for payments and refunds.
func (j *judge) honestRecords() {
	for _, seen := range j.sightings() {
		last, moved := j.record(seen.ID), len(j.Moved(&seen)) > 0
		switch {
		case last == nil:
			j.broken(4, "%s was acknowledged, and is gone", seen.ID)
		case seen.movedNothing() && moved:
			j.broken(5, "%s was called %s, and it moved money", seen.ID, seen.Status)
		case seen.Status == "succeeded" && !moved:
			j.broken(5, "%s was called succeeded, and it moved no money", seen.ID)
		case seen.Status == "succeeded" && last.Status != seen.Status, seen.movedNothing() && !last.movedNothing():
			j.broken(4, "%s was acknowledged as %s, and ends as %s", seen.ID, seen.Status, last.Status)
		}
	}
	for _, a := range j.Accounts {
		for _, m := range a.Ledger {
			known := slices.ContainsFunc(j.Records, func(r Record) bool { return r.Reference == m.Reference })
			if len(j.Commands) > 0 && m.Kind == sim.Charge && !known {
				j.broken(4, "charge %s has no record", m.ID)
			}
		}
	}
}

// oneAttempt is promise 6.
func (j *judge) oneAttempt() {
	for _, first := range j.Records {
		if first.Payment != "" {
			continue
		}
		charges := len(j.Moved(&first))
		if charges > 1 {
			j.broken(6, "%s was charged %d times", first.ID, charges)
		}
		for _, next := range j.Records {
			follows := next.Payment == "" && next.Order == first.Order && next.ID != first.ID && !next.Created.Before(first.Created)
			if follows && (charges > 0 || !first.movedNothing()) {
				j.broken(6, "%s was started after %s, which is %s and has %d charges", next.ID, first.ID, first.Status, charges)
			}
		}
	}
}

// refundsWithinCap is promise 7. A provider refuses most refunds past the cap, so the ledger alone
// would hide them: each one is judged as of its start.
func (j *judge) refundsWithinCap() {
	for _, r := range j.Records {
		payment := j.record(r.Payment)
		if r.Case == "" || payment == nil {
			continue
		}
		if n := len(j.Moved(&r)); n > 1 {
			j.broken(7, "%s was paid out %d times", r.ID, n)
		}
		sum := r.Amount
		for _, earlier := range j.Records {
			if earlier.Payment == r.Payment && earlier.Created.Before(r.Created) && len(j.Moved(&earlier)) > 0 {
				sum += earlier.Amount
			}
		}
		if charged := total(j.Moved(payment)); max(sum, total(j.refundsOf(payment))) > charged {
			j.broken(7, "%s took the refunds to %d, of %d captured", r.ID, sum, charged)
		}
	}
}

// recordsSettle allows a record to stay open only while an operator is being asked about it.
func (j *judge) recordsSettle() {
	for _, r := range j.Records {
		moved := total(j.Moved(&r))
		switch {
		case r.Attention == "unknown" || r.Attention == "stuck":
			if moved > 0 && r.Status != "succeeded" {
				j.broken(Settling, "%s moved money, and no operator could settle it", r.ID)
			}
		case r.Attention != "":
			j.broken(Settling, "%s needs attention as %s, though nobody lied", r.ID, r.Attention)
		case r.Status != "succeeded" && !r.movedNothing() && (r.Status != "authorized" || moved > 0):
			j.broken(Settling, "%s is still %s, having moved %d", r.ID, r.Status, moved)
		case r.Payment == "" && r.Captured != moved:
			j.broken(Settling, "%s shows %d captured, of %d", r.ID, r.Captured, moved)
		}
		if r.Payment == "" && r.Status == "succeeded" && j.account(r.Provider).allAcknowledged() && r.Refunded < total(j.refundsOf(&r)) {
			j.broken(4, "every webhook was acknowledged, and %s shows %d refunded, of %d", r.ID, r.Refunded, total(j.refundsOf(&r)))
		}
	}
}
