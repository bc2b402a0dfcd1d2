package checker

import (
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// observation is a state that a record had at or before a time.
type observation struct {
	*Record
	at time.Time
}

// endOfRun is later than all that happens.
var endOfRun = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// observe returns every state of a record that anyone was shown, earliest first.
func (h *History) observe() []observation {
	var all []observation
	for _, command := range h.Commands {
		if command.Reply != nil {
			all = append(all, observation{command.Reply, command.To})
		}
	}
	for _, e := range h.Events {
		if e.About != nil {
			all = append(all, observation{e.About, e.At})
		}
	}
	for i := range h.Records {
		all = append(all, observation{&h.Records[i], endOfRun})
	}
	slices.SortStableFunc(all, func(a, b observation) int { return a.at.Compare(b.at) })
	return all
}

// firstSeen returns a time by which a record existed. One that was lost and made again counts from then.
func (c *checker) firstSeen(r *Record) time.Time {
	return c.observations[slices.IndexFunc(c.observations, func(o observation) bool { return o.ID == r.ID && o.Created.Equal(r.Created) })].at
}

// undoneBy reports whether, by a time, the provider had taken back a record's success.
func (c *checker) undoneBy(r *Record, t time.Time) bool {
	if r.isPayout() {
		return c.payoutLedger(r).of(sim.PayoutReversal).until(t).Net() >= r.Amount
	}
	at, undone := c.undoneAt(r)
	return undone && !r.IsRefund() && !at.After(t) || len(c.Moved(r).failures().until(t)) > 0
}

// supersedes reports whether r is a refund of idem's own, which was recorded as made elsewhere while it was lost.
func (r *Record) supersedes(other *Record) bool {
	return other.IsRefund() && other.Case == "" && r.Case != "" && r.Payment == other.Payment && r.ProviderID == other.ProviderID
}

// honestRecords is promises 4 and 5 for payments and refunds.
func (c *checker) honestRecords() {
	for _, seen := range c.observations {
		last := c.record(seen.ID)
		if last == nil {
			if !c.erased(seen.ID) && !slices.ContainsFunc(c.Records, func(r Record) bool { return r.supersedes(seen.Record) }) {
				c.broken(4, "%s was acknowledged, and is gone", seen.ID)
			}
			continue
		}
		moved, undone := len(c.Moved(last)) > 0, c.undoneBy(last, seen.at)
		switch {
		case seen.movedNothing() && moved && !undone && !c.lostSend(last) && !c.lostRefusal(seen):
			c.broken(5, "%s was called %s, and it moved money", seen.ID, seen.Status)
		case seen.Status == "succeeded" && !moved:
			c.broken(5, "%s was called succeeded, and it moved no money", seen.ID)
		case seen.Status == "reversed" && !undone:
			c.broken(5, "%s was called reversed, and the provider had not undone it", seen.ID)
		}
		changed := seen.Status == "succeeded" && last.Status != seen.Status || seen.movedNothing() && !last.movedNothing()
		if changed && !c.undoneBy(last, endOfRun) && !c.rolledBack(seen.ID) {
			c.broken(4, "%s was acknowledged as %s, and ends as %s", seen.ID, seen.Status, last.Status)
		}
	}
}

// chargesAreAccountedFor is promise 4 from the ledger's side. A charge whose record was lost must
// be one that reconciliation lists.
func (c *checker) chargesAreAccountedFor(a *Account) {
	for _, charge := range Movements(a.Ledger).of(sim.Charge) {
		has := func(o observation) bool {
			return o.at.Equal(endOfRun) && (o.Reference == charge.Reference || o.MultipleCaptures && o.ProviderID == charge.Payment)
		}
		if slices.ContainsFunc(c.observations, has) || slices.Contains(a.External, charge.Payment) ||
			slices.ContainsFunc(c.Runs, func(r Run) bool { return r.Reference == charge.Reference }) {
			continue
		}
		stands := Movements(a.Ledger).where(func(m *sim.Movement) bool { return m.Payment == charge.Payment }).charged() > 0
		switch {
		case c.Loss == nil:
			c.broken(4, "charge %s has no record", charge.ID)
		case stands && !slices.Contains(c.Differences, charge.Reference):
			c.broken(10, "charge %s has lost its record, and reconciliation does not list it", charge.ID)
		}
	}
}

// oneAttempt is promise 6. Neither a dispute nor a failed capture frees an order.
func (c *checker) oneAttempt() {
	for i := range c.Records {
		first := &c.Records[i]
		if !first.isPayment() || c.lostSend(first) {
			continue
		}
		moved := c.Moved(first)
		if moved.standing() > 1 && !first.MultipleCaptures {
			c.broken(6, "%s was charged %d times", first.ID, moved.standing())
		}
		for k := range c.Records {
			next := &c.Records[k]
			follows := next.isPayment() && next.OrderTotal == 0 && next.Order == first.Order && next != first && !next.Created.Before(first.Created)
			if follows && !c.freedBy(first, c.firstSeen(next)) {
				c.broken(6, "%s was started after %s, which is %s and has moved %d", next.ID, first.ID, first.Status, moved.Net())
			}
		}
	}
}

// freedBy reports whether an attempt can have freed its order by a time.
func (c *checker) freedBy(attempt *Record, t time.Time) bool {
	if at, undone := c.undoneAt(attempt); undone {
		return !at.After(t)
	}
	moved := c.Moved(attempt)
	if len(moved) == 0 {
		return attempt.movedNothing()
	}
	return moved.Net() == 0 && c.ruledFailed(attempt)
}

// refundsWithinCap is promise 7. A provider refuses most refunds past the cap, so the ledger alone
// would hide them: each one is judged as of its start.
func (c *checker) refundsWithinCap() {
	for i := range c.Records {
		r := &c.Records[i]
		if !r.IsRefund() || r.Case == "" {
			continue
		}
		if n := c.Moved(r).standing(); n > 1 && !c.lostSend(r) {
			c.broken(7, "%s was paid out %d times", r.ID, n)
		}
		sum := r.Amount + c.knownDisputed(r)
		for k := range c.Records {
			earlier := &c.Records[k]
			if earlier.Payment == r.Payment && earlier.Created.Before(r.Created) && c.reserves(earlier, c.firstSeen(r)) {
				sum += earlier.Amount
			}
		}
		if sum > c.mostCaptured(r) {
			c.broken(7, "%s took the refunds and disputes to %d, which is more than was captured", r.ID, sum)
		}
	}
}

// mostCaptured returns what a refund's payment had taken by the refund's start. A capture that was
// tried again counts once.
func (c *checker) mostCaptured(refund *Record) (most int64) {
	ledger := c.ledgerOf(refund).until(c.firstSeen(refund))
	for i := range ledger {
		most = max(most, ledger[:i+1].charged())
	}
	return most
}

// reserves reports whether a refund that moved money must have counted at a time. Adyen may retry
// a failed refund, so there only an operator can free its amount.
func (c *checker) reserves(refund *Record, t time.Time) bool {
	moved := c.Moved(refund)
	freed := len(moved.failures().until(t)) > 0 && (c.account(refund.Provider).Kind != "adyen" || c.ruledFailed(refund))
	return len(moved) > 0 && !freed && !c.lostSend(refund)
}

// knownDisputed returns what idem had shown as disputed before a refund was first asked for, unless
// that money may have come back in time.
func (c *checker) knownDisputed(refund *Record) int64 {
	if len(c.ledgerOf(refund).of(sim.ReversalReturn).until(c.firstSeen(refund))) > 0 || c.rolledBack(refund.Payment) {
		return 0
	}
	asked := endOfRun
	for _, command := range c.Commands {
		if command.Amount == refund.Amount && command.From.Before(asked) {
			asked = command.From
		}
	}
	var disputed int64
	for _, seen := range c.observations {
		if seen.ID == refund.Payment && seen.at.Before(asked) {
			disputed = max(disputed, seen.Disputed)
		}
	}
	return disputed
}
