package ops

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

const (
	failedTries = "failed tries"
	lastError   = "last error"
)

func (d *Desk) inboxShelves() []*shelf {
	receipts, deliveries := d.Inbox.Queues()[0], d.Inbox.Queues()[1]
	attention := store.Query{Attention: true}
	return []*shelf{
		{
			kind: Event, store: receipts.DB(), stored: receipts.Kind(), attention: attention, read: d.readWebhook,
			named: func(text string) []store.Query { return []store.Query{inbox.WithIdentity(text)} },
		},
		{kind: Event, store: deliveries.DB(), stored: deliveries.Kind(), attention: attention, read: d.readWebhook, hidden: true},
	}
}

func (d *Desk) readOwnEvent(_ context.Context, stored *store.Result) (*file, error) {
	m, err := queue.Decode(stored.Record)
	if err != nil {
		return nil, err
	}
	var about payment.Common
	if json.Unmarshal(m.Event.Data, &about, queue.Lenient) != nil {
		return nil, fmt.Errorf("%w: %s is damaged", store.ErrUnreadable, stored.Key)
	}
	f := messageFile(d.Payments.Events(), m)
	f.Money, f.Merchant, f.Order = Money(about.Money), about.Merchant, about.Order
	f.add("about", about.ID)
	return f, nil
}

func (d *Desk) readWebhook(ctx context.Context, stored *store.Result) (*file, error) {
	r, err := d.Inbox.Get(ctx, stored.Key.String())
	if err != nil {
		return nil, err
	}
	return d.receiptFile(r), nil
}

func (d *Desk) receiptFile(r *inbox.Receipt) *file {
	f := &file{names: []string{r.Identity}}
	f.Item = Item{
		ID: r.Key, Kind: Event, Status: r.Status(), What: strings.TrimSpace(r.Type + " " + r.Identity),
		Provider: r.Account, Since: r.Received, Version: versionText(r.Version),
	}
	f.Payload, f.First = asJSON(r.Payload), asJSON(r.First)
	f.History = append([]Entry{{At: r.Received, Source: "webhook", What: "received " + r.Type}}, actionEntries(r.History)...)
	// Routing a webhook again could only repeat what it did, or quarantine it again.
	f.Retries = !r.Quarantined() && (r.Effect == inbox.ForHandler || r.Status() != string(queue.Done))
	if r.Attention != "" || r.Work.End == "" {
		f.Choices = []Choice{{asDiscarded, "It is given up, and its handler does not get it."}}
		f.add("next try", timeText(r.Work.NextTry))
	}
	if r.Work.Failures > 0 {
		f.add(failedTries, fmt.Sprint(r.Work.Failures))
		f.add(lastError, r.Work.Error)
	}
	if r.Key != r.ID {
		f.add("event ID", r.ID)
	}
	f.add("waits for an instance with", r.Work.Needs)
	f.add("identity", r.Identity)
	f.add("resource", r.Resource)
	f.add("transition", r.Transition)
	f.add("effect", string(r.Effect))
	f.add("SHA-256", r.Hash)

	if r.Attention == inbox.AttentionDead {
		f.Reason, f.Why = reasonDeadLetter, r.Work.Error
	}
	if r.Quarantined() {
		f.Status, f.Reason, f.Why = reasonQuarantined, reasonQuarantined, r.Quarantine
		f.Choices = slices.Insert(f.Choices, 0, Choice{asAccepted, "It acts as an event of its own."})
		f.History[len(f.History)-1].What = "set aside for an operator"
	} else {
		f.add("was quarantined", r.Quarantine)
	}
	f.resolve = func(ctx context.Context, resolution *Resolution) error {
		if resolution.As == asAccepted {
			return d.Inbox.Accept(ctx, r, resolution.By, resolution.Reason)
		}
		return d.Inbox.Discard(ctx, r, resolution.By, resolution.Reason)
	}
	f.retry = func(ctx context.Context, by, reason string) error { return d.Inbox.Retry(ctx, r, by, reason) }
	return f
}

func messageFile(q *queue.Queue, m *queue.Message) *file {
	f := &file{}
	f.Item = Item{
		ID: m.Record.String(), Kind: Event, Status: cmp.Or(string(m.End), "queued"), What: m.Event.Type,
		Provider: m.Event.Account, Since: m.Event.Timestamp, Version: versionText(m.Record.Version),
	}
	f.Payload, f.Retries = asJSON(m.Event.Data), true
	if m.End == queue.Dead {
		f.Reason, f.Why = reasonDeadLetter, m.Error
	}
	if m.End == queue.Dead || m.End == "" {
		f.Choices = []Choice{{asDiscarded, "It is given up, and its handler does not get it."}}
		f.add("next try", timeText(m.Record.Due))
	}
	if m.Failures > 0 {
		f.add(failedTries, fmt.Sprint(m.Failures))
		f.add(lastError, m.Error)
	}

	f.History = append([]Entry{{At: m.Event.Timestamp, Source: "event", What: "queued " + m.Event.Type}}, actionEntries(m.History)...)

	f.resolve = func(ctx context.Context, r *Resolution) error {
		return q.Discard(ctx, m, r.By, r.Reason)
	}
	f.retry = func(ctx context.Context, by, reason string) error {
		return q.Retry(ctx, m, by, reason)
	}
	return f
}

func actionEntries(history []queue.Entry) (entries []Entry) {
	for _, e := range history {
		switch {
		case e.By != "":
			entries = append(entries, Entry{At: e.At, Source: "operator", What: e.What + ": " + e.Reason, By: e.By})
		case e.What == "failed":
			entries = append(entries, Entry{At: e.At, Source: "event", What: "a try failed: " + e.Reason})
		default:
			entries = append(entries, Entry{At: e.At, Source: "event", What: "left the queue", Status: e.What})
		}
	}
	return entries
}

// asJSON returns a payload that is not JSON as a JSON string, so that its record still encodes.
func asJSON(payload []byte) []byte {
	if len(payload) == 0 {
		return nil
	}
	if jsontext.Value(payload).IsValid() {
		return payload
	}
	quoted, _ := jsontext.AppendQuote(nil, strings.ToValidUTF8(string(payload), "\ufffd")) // it fails only on bad UTF-8
	return quoted
}
