// Package admin is what an operator can see and do: list, find, resolve and retry records of every
// kind. The commands, /v1, the console and the metrics are all built on it.
package admin

import (
	"slices"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Source is an *idem.Guard, a *payment.Service, an *inbox.Inbox, or another of idem's services that
// keeps records. A nil one has none.
type Source = operator.Source

// Service works on the records of one application. It is safe for concurrent use.
type Service struct {
	collections []*operator.Collection
}

// New returns a service for the records of these sources. They need not be running.
func New(sources ...Source) *Service {
	s := &Service{}
	for _, source := range sources {
		if source != nil {
			s.collections = append(s.collections, source.Collections()...)
		}
	}
	slices.SortStableFunc(s.collections, func(a, b *operator.Collection) int { return a.Kind.Compare(b.Kind) })
	return s
}

// Collections makes the service a [Source] that has the records of all of its own.
func (s *Service) Collections() []*operator.Collection {
	if s == nil {
		return nil
	}
	return slices.Clone(s.collections)
}

// Kinds lists the kinds of record that the sources have, with money first.
func (s *Service) Kinds() []Kind {
	var kinds []Kind
	for _, c := range s.collections {
		kinds = append(kinds, c.Kind)
	}
	return slices.Compact(kinds)
}

// Any other error of a [Service] is the store's or a provider's.
var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = operator.ErrNotFound
	// ErrChanged means that the record is no longer at the version that the operator saw.
	ErrChanged = operator.ErrChanged
	// ErrRefused means that a filter is wrong, or that an action is not complete or does not fit the record.
	ErrRefused = operator.ErrRefused
)

// Kind is a type of record.
type Kind = operator.Kind

// The kinds.
const (
	Payment = operator.Payment
	Refund  = operator.Refund
	Payout  = operator.Payout
	// Difference is one between a provider and the records, which reconciliation could not settle.
	Difference = operator.Difference
	// Call is a call to a provider that went through the outbound proxy.
	Call    = operator.Call
	Request = operator.Request
	// Observed is a request that ran only because its route is in observe mode.
	Observed = operator.Observed
	// Event is a provider's webhook, or one of idem's own events.
	Event = operator.Event
)

// Kinds lists every kind, with money first.
func Kinds() []Kind { return operator.Kinds() }

// Reason is why a record needs an operator. Each value of payment.Reason is one too.
type Reason = operator.Reason

// The reasons that are not only a payment's.
const (
	Unknown      = operator.Unknown
	Quarantined  = operator.Quarantined
	DeadLetter   = operator.DeadLetter
	Unreadable   = operator.Unreadable
	Unreconciled = operator.Unreconciled
	// Delayed is the reason of a backlog as a whole, and of no single record.
	Delayed = operator.Delayed
)

// Reasons lists every reason, gravest first.
func Reasons() []Reason { return operator.Reasons() }

type (
	// Item is a record in a list.
	Item = operator.Item
	// Record is an [Item] with all that is known of it.
	Record = operator.Record
	// Field is one of a record's facts.
	Field = operator.Field
	// Entry is one line of a history or a timeline.
	Entry = operator.Entry
	// Choice is a finding that a record would take, and what it would do.
	Choice = operator.Choice
	// Money is an amount in a currency's minor units.
	Money = operator.Money
	// Totals say what has become of the money of a payment or an order.
	Totals = operator.Totals
	// Part is a payment's capture, dispute or further charge.
	Part = operator.Part
	// RefusedAttempt is an attempt that idem refused, because its order had no room.
	RefusedAttempt = operator.RefusedAttempt
	// Version changes whenever its record does.
	Version = store.Version
)

// FormatMoney writes an amount in major units, as "12.50 USD". It is empty for a record that has none.
func FormatMoney(m Money) string {
	if m.Currency == "" {
		return ""
	}
	return provider.Money(m).String()
}
