package payment

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Records are JSON, which the SQL views read. Each has its format's number.
const recordFormat = 1

// head is an order. Every change to its attempts, refunds and events rewrites it, so one
// compare-and-set keeps them all consistent.
type head struct {
	Format int `json:"format"`
	// Holders are the attempts that have moved money or may yet, and Paid those that have.
	Holders []string `json:"holders,omitempty"`
	Paid    []string `json:"paid,omitempty"`
	Events  int      `json:"events,omitzero"`
}

// attempt is a stored payment. Its View follows from the rest.
type attempt struct {
	books
	View  Payment        `json:"record"`
	Terms provider.Terms `json:"terms"`
	// Kind is the provider's, and Traits are what its adapter said of it.
	Kind    string    `json:"kind"`
	Traits  traits    `json:"traits,omitzero"`
	Expires time.Time `json:"expires"`

	Facts    facts             `json:"facts,omitzero"`
	Handles  map[string]string `json:"handles,omitempty"`
	Aliases  []string          `json:"aliases,omitempty"`
	Captures []*capture        `json:"captures,omitempty"`
	// Sends are the charge, each continue, each capture and the cancel.
	Sends []*send `json:"sends,omitempty"`

	// Reserved is the sum of the refunds that have neither succeeded nor failed.
	Reserved int64 `json:"reserved,omitzero"`
	// Turns has the places of the refunds that take turns. The first has the turn.
	Turns []string `json:"turns,omitempty"`
}

type traits struct {
	DeclineKeepsOpen      bool           `json:"decline_keeps_open,omitzero"`
	AuthorizationCaptures bool           `json:"authorization_captures,omitzero"`
	RefundTurns           provider.Turns `json:"refund_turns,omitzero"`
}

// refund is a stored refund. Its View follows from the rest.
type refund struct {
	books
	View  Refund   `json:"record"`
	Facts verdicts `json:"facts,omitzero"`
	// Send is nil for a refund that was made elsewhere.
	Send *send `json:"send,omitempty"`
}

type capture struct {
	ID         string   `json:"id,omitempty"`
	Amount     int64    `json:"amount"`
	ProviderID string   `json:"provider_id,omitempty"`
	Facts      verdicts `json:"facts,omitzero"`
}

// books is the bookkeeping that both kinds of record have.
type books struct {
	Format      int    `json:"format"`
	Fingerprint string `json:"fingerprint,omitempty"`
	// Told lists the events that were written, so that none is written twice.
	Told []string `json:"told,omitempty"`
	// Flags stay until an operator accepts them.
	Flags   []Reason `json:"flags,omitempty"`
	History []Entry  `json:"history"`
	// Reply is the provider's last, cut short.
	Reply string `json:"reply,omitempty"`
	// Rounds counts the resolver's since the status changed, at Since. Due is its next.
	Rounds int       `json:"rounds,omitzero"`
	Since  time.Time `json:"since"`
	Due    time.Time `json:"due,omitzero"`

	place  string
	stored []byte
	// held puts the next round off, for a provider that asks for a pause.
	held time.Time
	// notes become history once the status that follows them is known.
	notes []string
}

const (
	longestHistory = 200
	longestReply   = 4 << 10
	longestNote    = 1000
)

func (b *books) note(what string) {
	if what = what[:min(len(what), longestNote)]; !slices.Contains(b.notes, what) {
		b.notes = append(b.notes, what)
	}
}

// write turns the notes into history. A full history loses its middle, sparing operators' entries
// while it can.
func (b *books) write(entry Entry) {
	for _, entry.What = range b.notes {
		if b.History = append(b.History, entry); len(b.History) > longestHistory {
			i := longestHistory / 2
			i += max(0, slices.IndexFunc(b.History[i:longestHistory], func(e Entry) bool { return e.By == "" }))
			b.History = slices.Delete(b.History, i, i+1)
		}
	}
	b.notes = nil
}

// once reports whether this is the first time that name is told.
func (b *books) once(name string) bool {
	if slices.Contains(b.Told, name) {
		return false
	}
	b.Told = append(b.Told, name)
	return true
}

// flag raises a reason once: not again after an operator has accepted it.
func (b *books) flag(reason Reason) {
	if b.once("flag " + string(reason)) {
		b.raise(reason)
	}
}

func (b *books) raise(reason Reason) { b.Flags = withMember(b.Flags, reason, true) }

func (a *attempt) id() ID { return ID{a.View.Merchant, a.View.Order, a.View.Attempt} }

// alias leads to a payment from one more of its IDs at the provider.
type alias struct {
	Format   int    `json:"format"`
	Provider string `json:"provider"`
	Payment  string `json:"payment"`
}

func (h *head) format() int  { return h.Format }
func (b *books) format() int { return b.Format }
func (a *alias) format() int { return a.Format }

// decode returns nil if the record is absent.
func decode[T head | attempt | refund | alias, P interface {
	*T
	format() int
}](stored *store.Record) (P, error) {
	if stored.Version == 0 {
		return nil, nil
	}
	record := P(new(T))
	if err := json.Unmarshal(stored.Body, record, queue.Lenient); err != nil || record.format() != recordFormat {
		return nil, fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, stored.Key)
	}
	if kept, ok := interface{ format() int }(record).(interface{ keep(*store.Record) }); ok {
		kept.keep(stored)
	}
	return record, nil
}

func (b *books) keep(stored *store.Record) { b.place, b.stored = stored.ID, stored.Body }
