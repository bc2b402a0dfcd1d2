package order

import (
	"hash/crc32"
	"time"

	"github.com/idem/idem/internal/operation"
)

// The pause between the resolver's rounds doubles between these two.
const (
	firstPause   = time.Second
	longestPause = time.Hour
)

// nextRound returns when the resolver must next work on a payment, or zero for never.
func (a *Attempt) nextRound(now time.Time) time.Time {
	status := a.Summary.Status
	unfinished := a.unfinishedOperation()
	// A failure may be waiting for an operation's deadline, but a success is not.
	waiting := find(a.Operations, func(op *operation.Operation) bool { return awaitsDeadline(op, now) })
	switch {
	case waiting != nil && (unfinished != nil || status != Succeeded):
		return waiting.Deadline
	case unfinished != nil && unfinished.Phase == operation.Queued && unfinished.NotBefore.After(now):
		return unfinished.NotBefore
	case unfinished != nil && unfinished.Phase == operation.Queued && unfinished.Tries == 0 && !a.mustWait(unfinished):
		return now
	case status == RequiresAction && a.Facts.Approved && a.Rounds == 0:
		return now
	case status == Authorized && unfinished == nil && a.Terms.MultipleCaptures && !a.WantsCancel() && !a.AwaitsAudit():
		// The authorization's expiry completes the payment, and not every provider tells of it.
		return a.recheckAt(now)
	case unfinished != nil || a.WantsCancel() || a.mustReleaseRest() || a.AwaitsAudit() || a.MustCloseLink() || status == Pending:
		return a.backOff(now, firstPause)
	case status == RequiresAction:
		// The buyer's return or a webhook is the usual way to learn more, so lookups start slowly.
		return earlier(a.backOff(now, 10*firstPause), later(a.Expires, now.Add(firstPause)))
	default:
		return time.Time{}
	}
}

func (r *Refund) nextRound(a *Attempt, now time.Time) time.Time {
	if r.Operation != nil && r.Operation.Phase == operation.Queued && !a.isTurnOf(r) {
		return time.Time{}
	}
	return r.nextRoundOfSingle(r.Operation, r.Summary.Status, &r.Outcome, now)
}

// nextRoundOfSingle is for a refund or a payout, which has a single operation at most.
func (m *Metadata) nextRoundOfSingle(op *operation.Operation, status Status, outcome *Outcome, now time.Time) time.Time {
	switch {
	case op != nil && awaitsDeadline(op, now) && (status != Succeeded || outcome.Failed):
		return op.Deadline
	case status == Succeeded || status == Failed || status == Reversed:
		return time.Time{}
	case op == nil || op.Phase != operation.Queued:
		return m.backOff(now, firstPause)
	case op.NotBefore.After(now):
		return op.NotBefore
	case m.Due.IsZero() && m.Rounds == 0:
		return now
	default:
		return m.backOff(now, firstPause)
	}
}

// recheckAt returns when a payment that has only some of its captures is next looked up.
func (a *Attempt) recheckAt(now time.Time) time.Time {
	const pause = 24 * time.Hour
	switch {
	case a.Summary.Captured == 0:
		return time.Time{}
	case a.Due.IsZero() || a.Due.Before(now):
		return now.Add(pause)
	default:
		return a.Due
	}
}

// awaitsDeadline reports whether nothing can be done about an operation until its try has run out.
func awaitsDeadline(op *operation.Operation, now time.Time) bool {
	return op.MayLand(now) && (op.Busy || op.Phase == operation.Closed)
}

func (m *Metadata) schedule(next time.Time) {
	m.Due = next
	if !next.IsZero() {
		m.Due = later(next, m.notBefore)
	}
}

// backOff keeps a round that is planned already, so that updates do not put it off. Each record
// takes a part of up to a quarter off its pauses, so that records which failed together spread out.
func (m *Metadata) backOff(now time.Time, first time.Duration) time.Time {
	pause := min(first<<min(m.Rounds, 20), longestPause)
	if !m.Due.IsZero() && !m.Due.After(now.Add(pause)) {
		return m.Due
	}
	jitter := pause / 4 / 256 * time.Duration(crc32.ChecksumIEEE([]byte(m.StoreID))%256)
	return now.Add(pause - jitter).Truncate(time.Millisecond)
}
