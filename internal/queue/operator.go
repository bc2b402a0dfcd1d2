package queue

import (
	"context"
	"slices"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// Retry queues m again under the same event ID, whatever had become of it. It runs at once if that
// is its turn. Like Accept and Discard, Retry returns [operator.ErrChanged] if the message has changed
// since m was read, and [operator.ErrRefused] while a handler is running it.
func (q *Queue) Retry(ctx context.Context, m *Message, by, reason string) error {
	if m.IsForgotten() {
		return operator.Refuse(whyNotRetried)
	}
	return q.requeue(ctx, m, operator.Retried, by, reason)
}

// Accept is Retry for a message that its handler set aside for an operator's verdict. The caller has
// put that verdict in the Note.
func (q *Queue) Accept(ctx context.Context, m *Message, by, reason string) error {
	return q.requeue(ctx, m, string(operator.Accepted), by, reason)
}

func (q *Queue) requeue(ctx context.Context, m *Message, what, by, reason string) error {
	return q.act(ctx, m, func(m *Message) error {
		if m.End != "" {
			m.Waiting = m.OrderingKey != ""
			m.state.Replayed = true
		}
		m.End = ""
		m.Ended = time.Time{}
		m.Attention = ""
		m.Failures = 0
		m.state = state{Followed: m.state.Followed, Replayed: m.state.Replayed}
		m.addHistory(what, by, reason)
		return nil
	})
}

// Discard ends m without handling it.
func (q *Queue) Discard(ctx context.Context, m *Message, by, reason string) error {
	return q.act(ctx, m, func(m *Message) error {
		if m.End != "" && m.End != Dead {
			return operator.Refuse("it is " + string(m.End) + " already, so there is nothing to discard")
		}
		m.end(Discarded, by, reason)
		return nil
	})
}

const whyNotRetried = "its payload has been erased"

// Forget replaces the payload of a message that has ended by what may be kept of it, which may be nothing.
// The caller may have changed its Note too.
func (q *Queue) Forget(ctx context.Context, m *Message, kept []byte, by, reason string) error {
	return q.act(ctx, m, func(m *Message) error {
		m.Event.Data = kept
		m.addHistory(operator.Forgotten, by, reason)
		return nil
	})
}

// IsForgotten reports whether an operator has erased the message's payload.
func (m *Message) IsForgotten() bool {
	return slices.ContainsFunc(m.History, func(e Entry) bool { return e.What == operator.Forgotten })
}

// act stores an operator's change to m, and leaves m as it was if that fails.
func (q *Queue) act(ctx context.Context, m *Message, change func(*Message) error) error {
	stored, err := q.config.DB.Get(ctx, m.Record.Key)
	if err != nil {
		return err
	}
	if !stored.Found() {
		return operator.ErrNotFound
	}
	if stored.Version != m.Record.Version {
		return operator.ErrChanged
	}
	changed := *m
	changed.Record.Due = stored.Due
	// Nothing can call back a delivery that has left, so its record must say how that ends.
	if changed.isRunning(stored.Now) {
		return operator.Refuse("it is being handled now; look again when that try has ended")
	}
	if err := change(&changed); err != nil {
		return err
	}

	b := q.newBatch()
	if changed.OrderingKey != "" {
		b.remind(nextMessage, changed.line(), store.AtOnce)
	}
	if err := b.add(&changed, 0); err != nil {
		return err
	}
	saved, err := b.save(ctx)
	if err != nil {
		return err
	}
	if !saved {
		return operator.ErrChanged
	}
	*m = changed
	return nil
}
