package queue

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

// concurrentWrites lets a store sync many writes of one pass together.
const concurrentWrites = 32

// Get returns the message under a record ID, or nil.
func (q *Queue) Get(ctx context.Context, id string) (*Message, error) {
	stored, err := q.config.DB.Get(ctx, store.Key{Kind: q.config.Kind, ID: id})
	if err != nil || !stored.Found() {
		return nil, err
	}
	return Decode(stored.Record)
}

// Find returns the message that has an event's ID, or nil.
func (q *Queue) Find(ctx context.Context, eventID string) (*Message, error) {
	if eventID == "" || clip(eventID, store.MaxText) != eventID {
		return nil, nil
	}
	for m, err := range q.List(ctx, store.Query{Labels: store.Labels{ProviderID: eventID}, Limit: 1}) {
		return m, err
	}
	id, ok := strings.CutPrefix(eventID, string(q.config.Kind)+":")
	if !ok || id == "" {
		return nil, nil
	}
	m, err := q.Get(ctx, id)
	if m == nil || m.Event.ID != eventID {
		return nil, err
	}
	return m, nil
}

// WillCome reports whether every destination that gets an event is sure of another try at it. A try
// that has begun may be the last, even if its lease has lapsed.
func (q *Queue) WillCome(ctx context.Context, eventID string) (bool, error) {
	m, err := q.Find(ctx, eventID)
	if m == nil {
		return false, err
	}
	for _, id := range m.CopyIDs() {
		other := m
		if id != m.ID {
			other, err = q.Get(ctx, id)
		}
		if other == nil || other.End != "" || other.wasLeased() {
			return false, err
		}
	}
	return true, nil
}

// List yields the messages that match a query of the queue's kind. It goes on after
// one that cannot be read.
func (q *Queue) List(ctx context.Context, query store.Query) iter.Seq2[*Message, error] {
	query.Kind = q.config.Kind
	return func(yield func(*Message, error) bool) {
		for record, err := range store.All(ctx, q.config.DB, query) {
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

// each calls do for every readable message that matches a query, several at a time, until one fails.
func (q *Queue) each(ctx context.Context, query store.Query, do func(context.Context, *Message) error) error {
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(concurrentWrites)
	for m, err := range q.List(ctx, query) {
		if ctx.Err() != nil {
			return cmp.Or(calls.Wait(), ctx.Err())
		}
		if err == nil {
			calls.Go(func() error { return do(ctx, m) })
		} else if !errors.Is(err, store.ErrUnreadable) {
			return cmp.Or(calls.Wait(), err)
		}
	}
	return calls.Wait()
}
