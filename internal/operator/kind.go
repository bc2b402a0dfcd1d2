package operator

import (
	"slices"

	"github.com/idem/idem/observe"
)

// Kind is a type of record.
type Kind string

// The kinds.
const (
	Payment Kind = "payment"
	Refund  Kind = "refund"
	Payout  Kind = "payout"
	// Difference is one between a provider and the records, which reconciliation could not settle.
	Difference Kind = "difference"
	// Call is a call to a provider that went through the outbound proxy.
	Call    Kind = "call"
	Request Kind = "request"
	// Observed is a request that ran only because its route is in observe mode.
	Observed Kind = "observed"
	// Event is a provider's webhook, or one of idem's own events.
	Event Kind = "event"
)

// Kinds lists the kinds in the order of the attention list, which has money first.
func Kinds() []Kind {
	return []Kind{Payment, Refund, Payout, Difference, Call, Request, Observed, Event}
}

// Compare orders kinds as [Kinds] does.
func (k Kind) Compare(other Kind) int { return slices.Index(Kinds(), k) - slices.Index(Kinds(), other) }

// MovesMoney reports whether a record of this kind is itself a movement of money.
func (k Kind) MovesMoney() bool {
	return k != Request && k != Observed && k != Event && k != Difference
}

// StatusQueued is the status of an event that has not ended.
const StatusQueued = "queued"

var statuses = map[Kind][]string{
	Payment:    {"in_progress", "unknown", "requires_action", "pending", "authorized", "succeeded", "failed", "canceled", "reversed"},
	Refund:     {"in_progress", "unknown", "pending", "succeeded", "failed"},
	Payout:     {"in_progress", "unknown", "pending", "succeeded", "failed", "reversed"},
	Difference: {"open", "accepted", "matched"},
	Call:       {"in_progress", "unknown", "succeeded", "declined", "rejected"},
	Request:    {"running", "done", "released", "unknown"},
	Observed:   {observe.WouldReplay, observe.WouldConflict, observe.WouldMismatch, observe.WouldRefuse, observe.Error},
	Event:      {StatusQueued, "done", "dead", "quarantined", "discarded", "unclaimed"},
}

// Statuses lists those that a record of this kind can have.
func (k Kind) Statuses() []string { return slices.Clone(statuses[k]) }
