package queue

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/idem/idem/store"
)

// ErrChanged means that a message is no longer as the operator saw it.
var ErrChanged = errors.New("the record has changed since it was shown")

// Get returns the message under a record ID, or nil.
func (q *Queue) Get(ctx context.Context, id string) (*Message, error) {
	stored, err := q.DB.Get(ctx, store.Key{Kind: q.Kind, ID: id})
	if err != nil || !stored.Found() {
		return nil, err
	}
	return Decode(stored.Record)
}

// List yields the messages that match a query of the queue's kind. It goes on after
// one that cannot be read.
func (q *Queue) List(ctx context.Context, query store.Query) iter.Seq2[*Message, error] {
	query.Kind = q.Kind
	return func(yield func(*Message, error) bool) {
		for record, err := range store.All(ctx, q.DB, query) {
			var m *Message
			if err == nil {
				m, err = Decode(record)
			}
			if !yield(m, err) {
				return
			}
		}
	}
}

// Retry queues m at once, under the same event ID, whatever had become of it.
func (q *Queue) Retry(ctx context.Context, m *Message, action Action) error {
	defer q.Wake()
	m.End, m.Ended, m.Failures, m.Waiting = "", time.Time{}, 0, false
	return q.act(ctx, m, action)
}

// Discard ends m without handling it.
func (q *Queue) Discard(ctx context.Context, m *Message, action Action) error {
	if m.End != "" && m.End != Dead {
		return errors.New("it is " + string(m.End) + " already, so there is nothing to discard")
	}
	m.End, m.Ended = Discarded, action.At
	return cmp.Or(q.act(ctx, m, action), q.wakeNext(ctx, m))
}

func (q *Queue) act(ctx context.Context, m *Message, action Action) error {
	m.Actions = append(m.Actions, action)
	saved, err := q.save(ctx, m, store.AtOnce)
	if err == nil && !saved {
		return ErrChanged
	}
	return err
}
