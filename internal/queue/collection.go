package queue

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// Collection returns the queue's messages for an operator. describe usually starts from [Queue.View].
func (q *Queue) Collection(describe func(context.Context, *Message) (*operator.View, error)) *operator.Collection {
	return &operator.Collection{
		Kind: operator.Event, Store: q.config.DB, Stored: q.config.Kind, HasFormat1: true, Backlogs: q.delayed,
		Labels: operator.ByProvider | operator.ByType | operator.ByDestination,
		Describe: func(ctx context.Context, stored *store.Result) (*operator.View, error) {
			m, err := Decode(stored.Record)
			if err != nil {
				return nil, err
			}
			if q.destinations != nil {
				q.destinations.refresh(ctx)
			}
			return describe(ctx, m)
		},
		Named: func(_ context.Context, eventID string) ([]store.Query, error) {
			return []store.Query{{Labels: store.Labels{ProviderID: eventID}}}, nil
		},
	}
}

// delayed returns an incident for each backlog that has waited too long.
func (q *Queue) delayed(ctx context.Context) (incidents []operator.Incident, err error) {
	backlogs, err := q.Backlogs(ctx, operator.LongWait)
	// Under the wrong key, the rest of the attention list must still show, and say so.
	if errors.Is(err, store.ErrUnreadable) {
		return nil, nil
	}
	for _, b := range backlogs {
		incident := operator.Incident{
			Kind: operator.Event, Reason: operator.Delayed, Why: operator.Delayed.Why(),
			Provider: b.Account, Destination: b.Destination, Count: b.Messages, Since: b.Oldest.UTC(),
			Filter: operator.Filter{Kind: operator.Event, Reason: operator.Delayed, Provider: b.Account, Destination: b.Destination},
		}
		if b.Needs != "" {
			incident.Why += " They wait for an instance that has " + b.Needs + "."
		}
		incidents = append(incidents, incident)
	}
	return incidents, err
}

// View describes a message to an operator.
func (q *Queue) View(m *Message) *operator.View {
	v := &operator.View{Names: []string{m.Event.ID}}
	v.Item = operator.Item{
		ID: m.Record.String(), Kind: operator.Event, Status: m.Status(), What: m.Event.Type, Provider: m.Event.Account,
		Type: m.Event.Type, EventID: m.Event.ID, Destination: q.destinationOf(m), Since: m.Event.Timestamp, Version: m.Record.Version,
	}
	v.Payload = AsJSON(m.Event.Data)
	v.History = append([]operator.Entry{{At: m.Event.Timestamp, Source: "event", What: "queued " + m.Event.Type}}, Entries(m.History)...)
	v.Retries = !m.IsForgotten()
	if !v.Retries {
		v.NoRetry = whyNotRetried
	}
	if m.End == Dead {
		v.AddReason(operator.DeadLetter, m.Error)
	}
	if m.End == Dead || m.End == "" {
		v.Choices = []operator.Choice{{As: operator.Discarded, Effect: "It is given up, and its handler does not get it."}}
		v.AddTime("next try", m.Record.Due)
		v.NoForget = "it has not been delivered"
	}
	if m.End == "" {
		v.AddField("waits for an instance with", m.Needs)
	}
	var others []string
	for _, id := range m.CopyIDs() {
		if id != m.ID {
			others = append(others, store.Key{Kind: m.Record.Kind, ID: id}.String())
		}
	}
	v.AddField("for other destinations", strings.Join(others, ", "))
	if m.End == "" && !m.state.LastFailure.IsZero() {
		v.TryError = m.Error
	}
	if m.Failures > 0 && m.Attention == "" {
		v.AddField("failed tries", strconv.Itoa(m.Failures))
		v.AddField("last error", m.Error)
	}

	v.Resolve = func(ctx context.Context, r *operator.Resolution) error { return q.Discard(ctx, m, r.By, r.Reason) }
	v.Retry = func(ctx context.Context, a operator.Action) error { return q.Retry(ctx, m, a.By, a.Reason) }
	v.RetryLater = v.Retry
	return v
}

// destinationOf returns the destination that gets a message, as far as this process knows.
func (q *Queue) destinationOf(m *Message) string {
	if q.destinations == nil {
		return ""
	}
	return q.destinations.known().nameOf(m.Destination)
}

// Entries describes a message's history to an operator.
func Entries(history []Entry) (entries []operator.Entry) {
	for i, e := range history {
		switch {
		case e.By != "":
			entries = append(entries, operator.Entry{At: e.At, Source: "operator", What: e.What + ": " + e.Reason, By: e.By})
		case e.What == "failed":
			entries = append(entries, operator.Entry{At: e.At, Source: "event", What: "a try failed: " + e.Reason})
		case e.What == string(operator.Quarantined):
			entries = append(entries, operator.Entry{At: e.At, Source: "event", What: "set aside for an operator", Status: e.What})
		// While it is a dead letter, its record gives this reason.
		case e.What == string(Dead) && i < len(history)-1:
			entries = append(entries, operator.Entry{At: e.At, Source: "event", What: "left the queue: " + e.Reason, Status: e.What})
		default:
			entries = append(entries, operator.Entry{At: e.At, Source: "event", What: "left the queue", Status: e.What})
		}
	}
	return entries
}

// AsJSON returns a payload that is not JSON as a JSON string, so that its record still encodes.
func AsJSON(payload []byte) []byte {
	if len(payload) == 0 {
		return nil
	}
	if jsontext.Value(payload).IsValid() {
		return payload
	}
	quoted, _ := jsontext.AppendQuote(nil, strings.ToValidUTF8(string(payload), "\ufffd")) // It fails only on bad UTF-8.
	return quoted
}
