package queue

import (
	"context"
	"slices"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/store"
)

// An event is stored once for each destination that gets it, in its producer's commit. The copies
// share the event's ID and nothing else. The first has the message's own record ID, and each further
// one adds its address to that.

// FurtherCopy is the merchant label of a further copy that has no merchant, by which such copies are listed.
const FurtherCopy = "(further copy)"

// Recipients returns the addresses of the destinations that get an event, whether or not this instance
// has them. While the store knows no destination, events are addressed to the default one.
func (q *Queue) Recipients(ctx context.Context, e *event.Event, audience Audience) ([]string, error) {
	r, err := q.destinations.sync(ctx, addressingAge)
	if err != nil {
		return nil, err
	}
	if len(r.Entries) == 0 && new(Filter).Selects(e, audience) {
		return []string{DefaultDestination}, nil
	}
	return q.destinations.selecting(r, e, audience), nil
}

func (d *destinations) selecting(r *registry, e *event.Event, audience Audience) (addresses []string) {
	for _, remembered := range r.Entries {
		// While instances disagree on a filter, this one's counts as well.
		own := d.ownFor(remembered)
		if remembered.Filter.Selects(e, audience) || own != nil && own.Filter.Selects(e, audience) {
			addresses = append(addresses, remembered.Address)
		}
	}
	return addresses
}

// address returns the copies to store of a new message. If no destination gets it, that is one which has ended.
func (q *Queue) address(ctx context.Context, m Message) ([]*Message, error) {
	if q.destinations == nil {
		return []*Message{&m}, nil
	}
	addresses, err := q.Recipients(ctx, &m.Event, m.Audience)
	if len(addresses) > 0 || err != nil {
		return m.copiesFor(addresses), err
	}
	m.end(Unclaimed, "", "")
	return []*Message{&m}, nil
}

func (m *Message) copiesFor(addresses []string) []*Message {
	copies := make([]*Message, len(addresses))
	for i, address := range addresses {
		c := *m
		c.Destination = address
		c.History = slices.Clip(c.History)
		if len(addresses) > 1 {
			c.Copies = addresses
		}
		if i > 0 {
			c.ID += "@" + address
			c.Record = store.Record{Key: store.Key{Kind: m.Record.Kind, ID: c.ID}, Created: m.Record.Created}
		}
		// Only the default destination's handler can have derived keys from the event's own origin.
		if address != DefaultDestination {
			c.Started = time.Time{}
			c.Effects = nil
		}
		copies[i] = &c
	}
	return copies
}

// IsFurtherCopy reports whether an earlier record has the same event, for another destination.
func (m *Message) IsFurtherCopy() bool { return len(m.Copies) > 0 && m.Copies[0] != m.Destination }

// CopyIDs returns the record IDs of all the copies of m's event, with m's own.
func (m *Message) CopyIDs() []string {
	first := m.ID
	if m.IsFurtherCopy() {
		first = first[:len(first)-len("@"+m.Destination)]
	}
	ids := []string{first}
	for i := 1; i < len(m.Copies); i++ {
		ids = append(ids, first+"@"+m.Copies[i])
	}
	return ids
}

// origin keeps two destinations' handlers from deriving the same keys.
func (m *Message) origin() string {
	if m.Destination == "" || m.Destination == DefaultDestination {
		return m.Origin
	}
	return downstream.Origin(nil, "destination", m.Origin, m.Destination)
}

// isRedundant reports whether m has moved to a destination that has another copy of its event.
func (r *registry) isRedundant(m *Message) bool {
	target, moved := r.Moved[m.Destination]
	if !moved || len(m.Copies) == 0 {
		return false
	}
	first := slices.IndexFunc(m.Copies, func(address string) bool { return r.Moved[address] == target })
	return slices.Contains(m.Copies, target) || first >= 0 && m.Copies[first] != m.Destination
}

// readdress gives a leased message, whose address the store does not remember, to the destinations
// that select it now. That is how an unclaimed event is replayed. It reports whether there are any.
func (q *Queue) readdress(ctx context.Context, m *Message) (bool, error) {
	addresses := q.destinations.selecting(q.destinations.known(), &m.Event, m.Audience)
	// The others have had their copies of an event that had several.
	if len(addresses) == 0 || len(m.Copies) > 0 || slices.Contains(addresses, m.Destination) {
		return false, nil
	}
	b := q.newBatch()
	m.state = state{Replayed: true}
	m.Waiting = m.OrderingKey != ""
	copies := m.copiesFor(addresses)
	for _, c := range copies {
		if err := b.add(c, 0); err != nil {
			return true, err
		}
	}
	if m.OrderingKey != "" {
		for _, c := range append(copies, m) {
			b.remind(nextMessage, c.line(), store.AtOnce)
		}
	}
	_, err := b.save(ctx)
	return true, err
}
