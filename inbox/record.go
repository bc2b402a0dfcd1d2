package inbox

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// receipt is the note on a stored webhook.
type receipt struct {
	Kind     string `json:"kind"`
	Type     string `json:"type"`
	Identity string `json:"identity"`
	Stable   string `json:"stable"`
	Hash     string `json:"sha256"`

	// Quarantine is why an operator must judge it, and First is the payload that it conflicts with.
	Quarantine string `json:"quarantine,omitempty"`
	First      string `json:"first,omitempty"`
	Accepted   bool   `json:"accepted,omitzero"`

	Effect     Effect `json:"effect,omitempty"`
	Resource   string `json:"resource,omitempty"`
	Transition string `json:"transition,omitempty"`
	// Delivery is the record ID of what was handed on.
	Delivery string `json:"delivery,omitempty"`
}

// Effect is what an event did.
type Effect string

// The effects.
const (
	// HandedOn: it is, or was, queued for the handler.
	HandedOn Effect = "handed on"
	// FedPayments: it went to one of idem's own records.
	FedPayments Effect = "fed payments"
	// SameChange: an earlier event had reported its change.
	SameChange Effect = "same change"
	// Unmatched: it is of no record of idem's, and there is no handler.
	Unmatched Effect = "unmatched"
)

// place is where an event stands in its resource's life.
type place struct {
	At    time.Time `json:"at,omitzero"`
	Rank  int       `json:"rank,omitzero"`
	State string    `json:"state,omitempty"`
}

// before goes by time, and by the state machine where that is unknown or tied.
func (p place) before(other place) bool {
	if p.At.IsZero() || other.At.IsZero() || p.At.Equal(other.At) {
		return p.Rank < other.Rank
	}
	return p.At.Before(other.At)
}

// delivery is the note on an event for the handler.
type delivery struct {
	Receipt string `json:"receipt"`
	// Resource is the record ID of its resource, if it has one.
	Resource string `json:"resource,omitempty"`
	Place    place  `json:"place,omitzero"`
}

const resourceFormat = 1

// resource is what is known of one of a provider's objects.
type resource struct {
	Format int   `json:"format"`
	Latest place `json:"latest"`
	// Lane is new with each record, so that one which has expired leaves its deliveries alone.
	Lane   string `json:"lane"`
	Events int    `json:"events"`
	// Changes are the latest, oldest first.
	Changes []change `json:"changes"`
}

type change struct {
	Digest  string `json:"digest"`
	Receipt string `json:"receipt"`
	Event   int    `json:"event"`
}

func noteOf[T receipt | delivery](m *queue.Message) (*T, error) {
	note := new(T)
	if err := json.Unmarshal(m.Note, note, queue.Lenient); err != nil {
		return nil, fmt.Errorf("%w: %s is damaged", store.ErrUnreadable, m.Record.Key)
	}
	return note, nil
}

func setNote[T receipt | delivery](m *queue.Message, note *T) (err error) {
	m.Note, err = json.Marshal(note, queue.Lenient)
	return err
}

// decodeResource returns a new resource for an absent record.
func decodeResource(stored *store.Result) (*resource, error) {
	r := &resource{Format: resourceFormat}
	if !stored.Found() {
		r.Lane = fmt.Sprintf("%016x", store.NewVersion())
	} else if err := json.Unmarshal(stored.Body, r, queue.Lenient); err != nil || r.Format != resourceFormat {
		return nil, fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, stored.Key)
	}
	return r, nil
}
