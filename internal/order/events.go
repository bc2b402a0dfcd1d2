package order

import (
	"github.com/idem/idem/downstream"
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
func (d *decision) emit(record *Metadata, event Event) { d.emitSuperseding(record, event, "") }

// emitAgain adds an event about a change that can recur. name stands for that change in the record.
func (d *decision) emitAgain(record *Metadata, event Event, name string) {
	if record.once(name) {
		d.emit(record, event)
		return
	}
	d.emitSuperseding(record, event, "after "+record.LastEvents[event.Subject])
}

func (d *decision) emitSuperseding(record *Metadata, event Event, superseded string) {
	if d.silent {
		return
	}
	event.ID = d.rules.eventID(event, superseded)
	put(&record.LastEvents, event.Subject, event.ID)
	d.Order.Record.Events++
	event.Position = d.Order.Record.Events
	d.Events = append(d.Events, event)
}

func (r *Rules) eventID(event Event, superseded string) string {
	return downstream.Origin(nil, r.Prefix, event.Record, event.Type, event.Subject, superseded)[:32]
}

// statusEvent returns the event that tells of a record's status.
func statusEvent(summary *Summary) Event {
	if summary.Target().Refund != "" {
		return Event{Type: "refund." + string(summary.Status), Record: summary.ID}
	}
	return Event{Type: "payment." + string(summary.Status), Record: summary.ID}
}

// IsStale reports whether a record that had a status when an event was emitted has left it. A
// success that the provider may still repair has not, since no second event would tell of it.
func (s *Summary) IsStale(then Status) bool {
	if then == Succeeded && s.hasReason(ReasonLateFailure) {
		return false
	}
	return s.Status != then
}
