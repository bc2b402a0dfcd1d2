package inbox

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

const (
	resourceFormat = 2
	// inlineChanges is how many changes a resource's own record lists. Each later one has a record
	// of its own, so that an event costs the same however many came before it.
	inlineChanges = 16
)

// position is where an event stands in its resource's life.
type position struct {
	At    time.Time `json:"at,omitzero"`
	State string    `json:"state,omitempty"`
	Rank  int       `json:"stage,omitzero"`
	// OldRank is format 1's, whose receivers counted in another way wherever they had times too.
	OldRank int `json:"rank,omitzero"`
}

// before goes by the provider's time, and by the state machine where that is unknown or tied. If
// neither tells two positions apart, then neither is before the other.
func (p position) before(other position) bool {
	lower := func(a, b int) bool { return 0 < a && a < b }
	switch {
	case p.At.IsZero() || other.At.IsZero():
		return lower(cmp.Or(p.Rank, p.OldRank), cmp.Or(other.Rank, other.OldRank))
	case p.At.Equal(other.At):
		return lower(p.Rank, other.Rank) || lower(p.OldRank, other.OldRank)
	default:
		return p.At.Before(other.At)
	}
}

// compare is a total order, for sorting, that agrees with before where both have times or neither has.
func (p position) compare(other position) int {
	return cmp.Or(p.At.Compare(other.At), cmp.Compare(p.Rank, other.Rank))
}

// resource is what is known of one of a provider's objects. Its methods are the rules for order.
type resource struct {
	Format int      `json:"format"`
	Latest position `json:"latest"`
	// Former has the last report of each state other than the latest.
	Former []position `json:"former,omitempty"`
	// Types has the time of the latest event of each type.
	Types map[string]time.Time `json:"types,omitempty"`

	// OrderingKey is new with each record, so that one which has expired leaves its deliveries alone.
	OrderingKey string `json:"lane"`
	// Events counts the events for the handler, and gives each its sequence number under the OrderingKey.
	Events int `json:"events"`
	// Changes are the first. Overflows says that there are more.
	Changes   []change `json:"changes"`
	Overflows bool     `json:"overflows,omitzero"`

	// Direct is the last event whose handler was called straight from its receipt.
	Direct directTry `json:"direct,omitzero"`
	// NoDeliveries says that no event has ever been queued under the OrderingKey.
	NoDeliveries bool `json:"no_deliveries,omitzero"`

	wasFormat1 bool
}

// change says which event first reported a change.
type change struct {
	Digest string `json:"digest"`
	// Receipt is the end of its receipt's record ID.
	Receipt  string `json:"receipt"`
	Sequence int    `json:"event"`
	// First is as in the event's [report].
	First bool `json:"first,omitzero"`
}

// directTry is an event that has a sequence number, but no delivery record.
type directTry struct {
	// Receipt is its receipt's record ID.
	Receipt  string `json:"receipt"`
	Sequence int    `json:"event"`
	// Address is that of its destination.
	Address string `json:"to"`
}

// report is what one event says of its resource.
type report struct {
	Position position `json:"place,omitzero"`
	// First says that it changed the resource's state, or was the first to tell of that state.
	First bool `json:"first,omitzero"`
	// Recurs says that it may stand for a later return to its state, which was taken for a duplicate.
	Recurs bool `json:"recurs,omitzero"`
}

// decodeResource returns a new resource for an absent record.
func decodeResource(stored *store.Result) (*resource, error) {
	if !stored.Found() {
		return &resource{Format: resourceFormat, OrderingKey: fmt.Sprintf("%016x", store.NewVersion()), NoDeliveries: true}, nil
	}
	var r resource
	err := json.Unmarshal(stored.Body, &r, queue.Lenient)
	if err != nil || r.Format < 1 || r.Format > resourceFormat {
		return nil, fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, stored.Key)
	}
	r.wasFormat1 = r.Format == 1
	r.Format = resourceFormat
	return &r, nil
}

// hasLeft reports whether the resource is known to have been in another state since p.
func (r *resource) hasLeft(p position) bool {
	later := func(other position) bool { return other.State != "" && other.State != p.State && p.before(other) }
	return p.State != "" && (later(r.Latest) || slices.ContainsFunc(r.Former, later))
}

// changesState reports whether an event at p would move the resource on from its latest state.
func (r *resource) changesState(p position) bool {
	return p.State != "" && p.State != r.Latest.State && (r.Latest.State == "" || r.Latest.before(p))
}

// observe takes in a report of the resource's state. It reports whether that is the first to tell
// of the state since the resource was last in another.
func (r *resource) observe(p position) (first bool) {
	if p.State == "" {
		return false
	}
	known := r.Former
	if r.Latest.State != "" {
		known = append(known, r.Latest)
	}
	i := slices.IndexFunc(known, func(other position) bool { return other.State == p.State })
	first = i < 0 || r.hasLeft(known[i])
	if i < 0 {
		known = append(known, p)
	} else if !p.before(known[i]) {
		known[i] = p
	}
	if !p.before(r.Latest) && (first || p.State == r.Latest.State || r.Latest.before(p)) {
		r.Latest = p
	}
	r.Former = slices.DeleteFunc(known, func(other position) bool { return other.State == r.Latest.State })
	return first
}

// observeType takes in the time of an event that the handler is to get.
func (r *resource) observeType(eventType string, at time.Time) {
	if !at.After(r.Types[eventType]) {
		return
	}
	if r.Types == nil {
		r.Types = map[string]time.Time{}
	}
	r.Types[eventType] = at
}

// judge returns the state to tell the handler with an event, and whether the event is stale.
func (r *resource) judge(eventType string, e report) (state string, stale bool) {
	p := e.Position
	if e.Recurs && p.State == r.Latest.State {
		return p.State, false
	}
	if r.hasLeft(p) {
		return r.Latest.State, true
	}
	superseded := !e.First && !p.At.IsZero() && p.At.Before(r.Types[eventType])
	return cmp.Or(p.State, r.Latest.State), superseded
}

// describeTransition says what became of a resource's state, for an operator.
func describeTransition(from, to string) string {
	if from == to {
		return "stays " + cmp.Or(from, "as it was")
	}
	return cmp.Or(from, "new") + " to " + to
}
