package queue

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const (
	messageFormat = 2

	// StateDead is the attention label of a dead letter, unless its handler chose another.
	StateDead = operator.DeadLabel
	// StatusQueued is the status of a message that has not ended.
	StatusQueued = operator.StatusQueued
)

// Message is an event in a [Queue]. Its producer sets the fields down to Fresh.
type Message struct {
	// Event is what the handler gets. If its ID is empty, it becomes the record's key.
	Event event.Event `json:"event"`
	// ID is the record's ID. A producer sets it only for a message with no ordering key.
	ID string `json:"-"`
	// The messages of one OrderingKey come to each destination one at a time, by their Sequence. The producer
	// counts that from 1, in a record that it writes in the same commit. There may be gaps.
	OrderingKey string `json:"key,omitempty"`
	Sequence    int    `json:"sequence,omitzero"`
	// Audience says which destinations may get it, in a queue that has them.
	Audience Audience `json:"audience,omitzero"`
	// Needs, if set, names something that an instance must have to handle it. See [Config.Accepts].
	Needs string `json:"needs,omitempty"`
	// Origin is what a handler's downstream keys derive from.
	Origin   string `json:"origin,omitempty"`
	Merchant string `json:"merchant,omitempty"`
	// Note is its producer's own.
	Note jsontext.Value `json:"note,omitempty"`
	// Delay puts off the first try, as [Postpone] would.
	Delay time.Duration `json:"-"`
	// Fresh says that a try which starts with the commit needs no read to be up to date. It is not
	// stored, so any later try finds it unset.
	Fresh bool `json:"-"`

	// Destination is the address of the destination that gets it, if any does. Copies has the address
	// of each copy of its event, if there are several.
	Destination string   `json:"destination,omitempty"`
	Copies      []string `json:"copies,omitempty"`

	// Attention is for a handler to set before it returns [ErrForOperator], in place of [StateDead].
	Attention string `json:"attention,omitempty"`

	// Started is when a handler that derives keys was first called.
	Started time.Time `json:"started,omitzero"`
	// Effects are the provider calls and the orders of earlier tries, to which later ones are held.
	Effects []byte `json:"effects,omitempty"`
	// Failures counts since it was queued, or last retried by an operator.
	Failures int    `json:"failures,omitzero"`
	Error    string `json:"error,omitempty"`
	// Waiting says that it has no due time, because an earlier message of its key is unfinished.
	Waiting bool `json:"waiting,omitzero"`
	// End is empty while it is queued.
	End   End       `json:"end,omitempty"`
	Ended time.Time `json:"ended,omitzero"`
	// History has what has happened since it was first queued, oldest first. It only grows.
	History []Entry `json:"history,omitempty"`

	// Record is where it is stored, and Body is unset.
	Record store.Record `json:"-"`

	state state
	// isFormat1 says that the record has yet to be rewritten in the present format.
	isFormat1 bool
	// leasedAt is about when this process won its lease.
	leasedAt time.Time
	// startedNow says that the write which leased it also set Started.
	startedNow bool
}

// state is the part of a message that only the queue reads.
type state struct {
	// Idle is the version at which it was last stored with nobody running it. A lease changes the version.
	Idle store.Version `json:"idle,omitzero"`
	// Followed says that a later message waits for it, so the commit that ends it must leave a reminder.
	Followed bool `json:"followed,omitzero"`
	// Replayed says that it had ended once, so a later message of its key may have started.
	Replayed  bool `json:"replayed,omitzero"`
	Postponed bool `json:"postponed,omitzero"`
	// Probe says that it is tried often, to find out when its destination is back.
	Probe        bool      `json:"probe,omitzero"`
	FirstFailure time.Time `json:"first_failure,omitzero"`
	LastFailure  time.Time `json:"last_failure,omitzero"`
}

// End is how a message left the queue.
type End string

// The ends.
const (
	Done End = "done"
	// Unclaimed means that the store knew no destination for it.
	Unclaimed End = "unclaimed"
	Dead      End = "dead"
	Discarded End = "discarded"
)

// Entry is one line of a message's history.
type Entry struct {
	At time.Time `json:"at"`
	// By is the operator who acted, if one did.
	By string `json:"by,omitempty"`
	// What is an [End], "failed", "retried" or "accepted".
	What string `json:"what"`
	// Reason is the operator's, or the error of a failed try.
	Reason string `json:"reason,omitempty"`
}

// Status returns how the message ended, or [StatusQueued].
func (m *Message) Status() string { return cmp.Or(string(m.End), StatusQueued) }

// Inherit makes a new message carry on the work of another, whose handler may have had its first
// tries. Like a replayed message, it lets any later one of its key that has started finish first.
func (m *Message) Inherit(from *Message) {
	if !from.startedNow {
		m.Started = from.Started
	}
	m.Effects = from.Effects
	m.Failures = from.Failures
	m.Error = from.Error
	m.state.Replayed = true
}

// RecordID returns the ID of the record that has this place among the messages of an ordering key.
// Such IDs sort in the order of their messages.
func RecordID(orderingKey string, sequence int) string {
	return fmt.Sprintf("%s-%08d", orderingKey, sequence)
}

// line names the messages that take turns with m: those with its ordering key and its address.
func (m *Message) line() string { return lineOf(m.OrderingKey, m.Destination) }

func lineOf(orderingKey, address string) string {
	if orderingKey == "" || address == "" || address == DefaultDestination {
		return orderingKey
	}
	return orderingKey + "@" + address
}

func (m *Message) group() Group {
	return Group{Destination: m.Destination, Account: m.Event.Account, Type: clip(m.Event.Type, longestType), Needs: m.Needs, Retry: m.Failures > 0}
}

// wasLeased reports whether a worker has taken the message since it was last stored as idle. That
// lease may have lapsed.
func (m *Message) wasLeased() bool { return m.Record.Version != m.state.Idle }

// isRunning reports whether a worker holds the message's lease, by the store's clock.
func (m *Message) isRunning(now time.Time) bool {
	return m.Record.Due.After(now) && m.wasLeased() && !m.isFormat1
}

func (m *Message) end(how End, by, reason string) {
	m.End = how
	m.Ended = time.Now().UTC()
	m.Waiting = false
	m.addHistory(string(how), by, reason)
}

func (m *Message) addHistory(what, by, reason string) {
	m.History = append(m.History, Entry{At: time.Now().UTC(), By: by, What: what, Reason: reason})
}

func (m *Message) labels() store.Labels {
	labels := store.Labels{
		Status: m.Status(), Merchant: m.Merchant,
		Provider: clip(m.Event.Account, store.MaxText), Type: clip(m.Event.Type, store.MaxText),
	}
	if m.Event.ID != m.Record.String() {
		labels.ProviderID = m.Event.ID
	}
	if m.Merchant == "" && m.IsFurtherCopy() {
		labels.Merchant = FurtherCopy
	}
	if m.End == "" {
		labels.Group = m.group().String()
		labels.Reference = m.line()
	}
	if m.End == Dead {
		labels.State = cmp.Or(m.Attention, StateDead)
	}
	return labels
}

// Lenient reads and writes text that is not UTF-8, which providers and errors may hold.
var Lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

// header is the first line of a message's record. The event's data follows it, as it came.
type header struct {
	Format int `json:"format"`
	// EventID is the event's ID, if that is not the record's own key.
	EventID string `json:"event_id,omitempty"`
	Message
	state
	// Actions are what operators did to a message of format 1.
	Actions []Entry `json:"actions,omitempty"`
}

func (m *Message) encode() ([]byte, error) {
	h := header{Format: messageFormat, Message: *m, state: m.state}
	h.Event.Data = nil
	if m.Event.ID != m.Record.String() {
		h.EventID = m.Event.ID
	}
	const usualHeader = 640
	body := bytes.NewBuffer(make([]byte, 0, usualHeader+len(m.Note)+len(m.Event.Data)))
	err := json.MarshalWrite(body, &h, Lenient)
	return append(append(body.Bytes(), '\n'), m.Event.Data...), err
}

// Decode reads a queue's record.
func Decode(record store.Record) (*Message, error) {
	var h header
	line, data, _ := bytes.Cut(record.Body, []byte{'\n'})
	if err := json.Unmarshal(line, &h, Lenient); err != nil || h.Format < 1 || h.Format > messageFormat {
		return nil, fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, record.Key)
	}
	m := &h.Message
	m.state = h.state
	m.Event.ID = cmp.Or(h.EventID, record.String())
	m.Event.Data = data
	m.ID = record.ID
	m.Record = record
	m.Record.Body = nil
	if h.Format == 1 {
		m.readFormat1(h.Actions)
	}
	return m, nil
}
