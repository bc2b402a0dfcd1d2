package order

import (
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
)

// Event tells the application of one change.
type Event struct {
	// ID names the change. It is the same however often, and by whichever way, the store learns of
	// it, so it also survives a restore from a backup.
	ID   string
	Type string
	// Record is the ID of the payment or the refund.
	Record string
	// Subject names a capture, a dispute or a duplicate charge. It is empty for the record itself.
	Subject string
	// Capture and Dispute are set if the subject is one. They index the attempt's own lists.
	Capture, Dispute *int
	// Position is the event's place among its order's, from 1.
	Position int
}

// once reports whether this is the first time that the record meets name.
func (m *Metadata) once(name string) bool {
	before := len(m.Emitted)
	m.Emitted = with(m.Emitted, name)
	return len(m.Emitted) > before
}

// emit adds an event about a change that happens to its subject for the first time.
func (d *decision) emit(record *Metadata, e Event) { d.emitSuperseding(record, e, "") }

// emitAgain adds an event about a change that can recur. name stands for that change in the record.
func (d *decision) emitAgain(record *Metadata, e Event, name string) {
	if record.once(name) {
		d.emit(record, e)
		return
	}
	d.emitSuperseding(record, e, "after "+record.LastEvents[e.Subject])
}

func (d *decision) emitSuperseding(record *Metadata, e Event, superseded string) {
	if d.silent {
		return
	}
	put(&record.LastEvents, e.Subject, d.queue(e, superseded))
}

// queue gives an event its ID and its position, and returns the ID.
func (d *decision) queue(e Event, superseded string) string {
	d.Order.Record.Events++
	e.Position = d.Order.Record.Events
	e.ID = d.rules.eventID(e, superseded)
	d.Events = append(d.Events, e)
	return e.ID
}

func (r *Rules) eventID(e Event, superseded string) string {
	return downstream.Origin(nil, r.Prefix, e.Record, e.Type, e.Subject, superseded)[:32]
}

// statusEvent returns the event that tells of a record's status.
func statusEvent(summary *Summary) Event {
	target, prefix := summary.Target(), "payment."
	if target.Payout {
		prefix = "payout."
	} else if target.Refund != "" {
		prefix = "refund."
	}
	return Event{Type: prefix + string(summary.Status), Record: summary.ID}
}

// IsStale reports whether a record has left the status that it had when an event was emitted. An
// event that ships goods is not stale while their money may still come, since no second event would.
func (s *Summary) IsStale(eventType string, then Status) bool {
	if eventType == event.PaymentCaptured || then == Succeeded && s.hasReason(ReasonLateFailure) {
		return false
	}
	return s.Status != then
}
