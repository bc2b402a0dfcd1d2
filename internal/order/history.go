package order

import (
	"slices"
	"strings"
	"time"
)

const (
	longestHistory = 200
	longestNote    = 4000
	longestReply   = 4 << 10
)

// Source is what brought a change.
type Source string

// The sources.
const (
	FromRequest  Source = "request"
	FromReply    Source = "reply"
	FromLookup   Source = "lookup"
	FromWebhook  Source = "webhook"
	FromReport   Source = "report"
	FromResolver Source = "resolver"
	FromOperator Source = "operator"
)

// Entry is one line of a record's history.
type Entry struct {
	At     time.Time `json:"at"`
	Source Source    `json:"source"`
	What   string    `json:"what"`
	// Status is the record's, afterwards.
	Status Status `json:"status"`
	By     string `json:"by,omitempty"`
}

func (m *Metadata) note(what string) { m.notes = with(m.notes, shorten(what)) }

// shorten cuts text to the length of a note, and leaves no part of a character behind.
func shorten(text string) string { return strings.ToValidUTF8(text[:min(len(text), longestNote)], "") }

// writeHistory turns each note into an entry like this one.
func (m *Metadata) writeHistory(entry Entry) {
	for _, note := range m.notes {
		entry.What = note
		m.History = append(m.History, entry)
		if len(m.History) > longestHistory {
			m.trimHistory()
		}
	}
	m.notes = nil
}

// trimHistory drops an entry from the middle, and spares operators' entries while it can.
func (m *Metadata) trimHistory() {
	i := longestHistory / 2
	i += max(0, slices.IndexFunc(m.History[i:longestHistory], func(e Entry) bool { return e.By == "" }))
	m.History = slices.Delete(m.History, i, i+1)
}
