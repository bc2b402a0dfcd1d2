package order

import (
	"slices"
	"time"

	"github.com/idem/idem/internal/operation"
)

// Reason is why a record needs an operator. Package payment describes each.
type Reason string

// These reasons last until their cause is gone. ReasonStuck is also the flag of a lookup that was given up.
const (
	ReasonUnknown     Reason = "unknown"
	ReasonStuck       Reason = "stuck"
	ReasonNotSent     Reason = "not_sent"
	ReasonLateFailure Reason = "late_failure"
)

// These reasons are flags, which an operator can accept.
const (
	ReasonDuplicate    Reason = "duplicate"
	ReasonMismatched   Reason = "mismatched"
	ReasonContradicted Reason = "contradicted"
	ReasonIDConflict   Reason = "id_conflict"
	ReasonRolledBack   Reason = "rolled_back"
)

const (
	// stuckAfter is how long something may be pending before an operator is told.
	stuckAfter = 7 * 24 * time.Hour
	// notSentAfter is how long a provider may turn an operation away.
	notSentAfter = time.Hour
	// cancelRounds is how many rounds a cancel gets.
	cancelRounds = 8
)

func (m *Metadata) flag(reason Reason) { m.Flags = with(m.Flags, reason) }

// flagOnce raises a flag, but not again after an operator has accepted it.
func (m *Metadata) flagOnce(reason Reason) (raised bool) {
	raised = m.once("flag " + string(reason))
	if raised {
		m.flag(reason)
	}
	return raised
}

// activeFlags returns the flags that need an operator while the record has this status.
func (m *Metadata) activeFlags(status Status) []Reason {
	flags := slices.Clone(m.Flags)
	// Where no money has moved, the handler's rows are not missed.
	if status.FreesOrder() {
		return without(flags, ReasonRolledBack)
	}
	return flags
}

func (s *Summary) hasReason(reason Reason) bool { return slices.Contains(s.Reasons, reason) }

// openReason returns why the payment's unfinished work needs an operator, if it does.
func (a *Attempt) openReason(now time.Time) Reason {
	if a.captureAwaitingRepair() != nil {
		return ReasonLateFailure
	}
	for _, op := range a.Operations {
		switch {
		case isTurnedAwayTooLong(op, now):
			return ReasonNotSent
		case op.Phase == operation.Open && !op.AwaitsFirstReply(now):
			return a.reasonFor(Unknown, now)
		case op.Phase == operation.Accepted && now.Sub(op.First) >= stuckAfter:
			return ReasonStuck
		case op.Phase != operation.Closed && op.NotRun > 0:
			return ""
		}
	}
	if a.isCancelOverdue(now) {
		return ReasonStuck
	}
	if now.Before(a.Facts.OfflineUntil) && a.Summary.Status == Pending {
		return ""
	}
	return a.reasonFor(a.Summary.Status, now)
}

// openReasonOfSingle is for a refund or a payout.
func (c Call) openReasonOfSingle(outcome *Outcome, now time.Time) Reason {
	switch {
	case outcome.awaitsRepair():
		return ReasonLateFailure
	case isTurnedAwayTooLong(c.Operation, now):
		return ReasonNotSent
	default:
		return c.Metadata().reasonFor(c.Summary().Status, now)
	}
}

// isTurnedAwayTooLong stays true during each further try, so that the reason does not come and go.
func isTurnedAwayTooLong(op *operation.Operation, now time.Time) bool {
	waiting := op.Phase == operation.Queued || op.Phase == operation.Open && op.AwaitsFirstReply(now)
	return waiting && !op.TurnedAway.IsZero() && now.Sub(op.TurnedAway) >= notSentAfter
}

func (m *Metadata) reasonFor(status Status, now time.Time) Reason {
	switch {
	case status == Unknown && m.Rounds > 0:
		return ReasonUnknown
	case status == Pending && now.Sub(m.Since) >= stuckAfter:
		return ReasonStuck
	default:
		return ""
	}
}
