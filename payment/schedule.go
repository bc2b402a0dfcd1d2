package payment

import (
	"slices"
	"time"

	"github.com/idem/idem/internal/retry"
)

const (
	firstPause   = time.Second
	longestPause = time.Hour
)

// nextRound returns when the resolver must next look at a payment, or zero for never.
func (a *attempt) nextRound(now time.Time) time.Time {
	status := a.View.Status
	unanswered := slices.ContainsFunc(a.Sends, func(s *send) bool { return s.Phase != closed })
	i := slices.IndexFunc(a.Sends, func(s *send) bool { return s.Deadline.After(now) && (s.Busy || s.Phase == closed) })
	switch {
	// Bad news may be waiting for that send's deadline, but a success is not.
	case i >= 0 && (unanswered || status != Succeeded):
		return a.Sends[i].Deadline
	case status == RequiresAction && a.Facts.Approved && a.Rounds == 0:
		return now
	case status == RequiresAction:
		// The buyer's return or a webhook is the usual news, so lookups start slowly.
		return earliest(a.backOff(now, 10*firstPause), later(a.Expires, now.Add(firstPause)))
	case unanswered || a.wantsCancel() || a.awaitsAudit() || status == Pending:
		return a.backOff(now, firstPause)
	default:
		return time.Time{}
	}
}

func (r *refund) nextRound(a *attempt, now time.Time) time.Time {
	s := r.Send
	switch {
	case s != nil && s.Deadline.After(now) && (s.Busy || s.Phase == closed) && (r.View.Status != Succeeded || r.Facts.Failed):
		return s.Deadline
	case r.View.Status == Succeeded || r.View.Status == Failed:
		return time.Time{}
	case s == nil || s.Phase != queued:
		return r.backOff(now, firstPause)
	case !a.hasTurn(r):
		return time.Time{}
	case r.Due.IsZero():
		return now
	default:
		return r.Due
	}
}

func (b *books) plan(next time.Time) {
	if b.Due = next; !next.IsZero() {
		b.Due = later(next, b.held)
	}
}

// backOff keeps a round that is already planned, so that news does not put it off.
func (b *books) backOff(now time.Time, first time.Duration) time.Time {
	if !b.Due.IsZero() && !b.Due.After(now.Add(min(first<<min(b.Rounds, 20), longestPause))) {
		return b.Due
	}
	return now.Add(retry.Backoff(b.Rounds, first, longestPause)).Truncate(time.Millisecond)
}

func earliest(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }
func later(a, b time.Time) time.Time    { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
