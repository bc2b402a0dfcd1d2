package queue

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/event"
	"github.com/idem/idem/store"
)

const (
	messageFormat = 1

	// StateDead labels the messages that wait for an operator.
	StateDead = "dead"
)

// Message is an event in a [Queue]. It is stored as a line of JSON, and then the
// event's data as it came.
type Message struct {
	Format int `json:"format"`
	// EventID is the event's ID, if that is not the record's own key.
	EventID string      `json:"event_id,omitempty"`
	Event   event.Event `json:"event"`
	// Origin is what a handler's downstream keys derive from.
	Origin string `json:"origin,omitempty"`
	// Note is its producer's own.
	Note jsontext.Value `json:"note,omitempty"`

	// Started is when a handler that derives keys was first called.
	Started time.Time `json:"started,omitzero"`
	// Failures counts since it was queued, or last retried by an operator.
	Failures int    `json:"failures,omitzero"`
	Error    string `json:"error,omitempty"`
	// Waiting says that it found the one before it unfinished.
	Waiting bool `json:"waiting,omitzero"`
	// End is empty while it is queued.
	End     End       `json:"end,omitempty"`
	Ended   time.Time `json:"ended,omitzero"`
	Actions []Action  `json:"actions,omitempty"`

	// Record is where it is stored, and Body is unset.
	Record store.Record `json:"-"`
}

// End is how a message left the queue.
type End string

// The ends.
const (
	Done End = "done"
	// Unclaimed means that the application has no handler.
	Unclaimed End = "unclaimed"
	Dead      End = "dead"
	Discarded End = "discarded"
)

// Action is something that an operator did.
type Action struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	What   string    `json:"what"`
	Reason string    `json:"reason,omitempty"`
}

// Lenient reads and writes text that is not UTF-8, which providers and errors may hold.
var Lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

func (m *Message) encode() ([]byte, error) {
	head := *m
	head.Format, head.Event.Data = messageFormat, nil
	line, err := json.Marshal(&head, Lenient)
	return append(append(line, '\n'), m.Event.Data...), err
}

// Decode reads a queue's record.
func Decode(record store.Record) (*Message, error) {
	var m Message
	line, data, _ := bytes.Cut(record.Body, []byte{'\n'})
	if err := json.Unmarshal(line, &m, Lenient); err != nil || m.Format != messageFormat {
		return nil, fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, record.Key)
	}
	if m.Event.ID, m.Event.Data = m.EventID, data; m.EventID == "" {
		m.Event.ID = record.String()
	}
	record.Body = nil
	m.Record = record
	return &m, nil
}

// Place returns the record ID of a lane's nth message, from 1. The messages of one
// lane are handled in turn. Any ID without a dash is in no lane.
func Place(lane string, n int) string { return fmt.Sprintf("%s-%08d", lane, n) }

// neighbour returns the key of the message so many places on in key's lane.
func neighbour(key store.Key, step int) (store.Key, bool) {
	lane, place, _ := strings.Cut(key.ID, "-")
	n, err := strconv.Atoi(place)
	key.ID = Place(lane, n+step)
	return key, err == nil && n+step > 0
}
