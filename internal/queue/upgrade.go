package queue

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/store"
)

// readFormat1 fills in what format 1 left to the record's ID, or did not keep.
func (m *Message) readFormat1(actions []Entry) {
	m.isFormat1 = true
	key, place, _ := strings.Cut(m.ID, "-")
	if sequence, err := strconv.Atoi(place); err == nil {
		m.OrderingKey = key
		m.Sequence = sequence
	}
	m.Record.Created = m.Event.Timestamp
	m.state.Replayed = len(actions) > 0
	m.History = slices.Clone(actions)
	if m.End != "" && m.End != Discarded {
		m.History = append(m.History, Entry{At: m.Ended, What: string(m.End), Reason: m.Error})
	}
}

// completeFormat1 adds what only the queue and its producer know of a format 1 message.
func (q *Queue) completeFormat1(m *Message) {
	if !m.isFormat1 {
		return
	}
	m.isFormat1 = false
	if q.destinations != nil {
		m.Destination = DefaultDestination
	}
	if q.config.Upgrade != nil {
		q.config.Upgrade(m)
	}
	// A provider chose this time, and a store cannot hold every time.
	if year := m.Record.Created.Year(); year <= 1970 || year >= 2200 {
		m.Record.Created = m.Record.Updated
	}
}

// upgradeQueued labels every unfinished message of format 1. No message may run before that,
// because an earlier one of its key would not be seen.
func (q *Queue) upgradeQueued(ctx context.Context) error {
	// Format 1 did not record whether any instance had a handler, so its events wait for one.
	if q.destinations != nil {
		if err := q.destinations.rememberDefault(ctx); err != nil {
			return err
		}
	}
	return q.each(ctx, store.Query{Overdue: true, OrLater: true}, func(ctx context.Context, m *Message) error {
		if !m.isFormat1 {
			return nil
		}
		return q.upgrade(ctx, m)
	})
}

func (q *Queue) upgrade(ctx context.Context, m *Message) error {
	if m.Waiting {
		return q.park(ctx, m)
	}
	// The old process may still hold its lease.
	_, err := q.save(ctx, m, min(time.Until(m.Record.Due), messageLease))
	return err
}

// backfill brings the finished messages of format 1 into the lists.
func (q *Queue) backfill(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-q.upgraded:
		backfill.Run(ctx, q.config.DB, q.config.Logger, backfill.Job{Kind: q.config.Kind, Upgrade: q.relabel})
	}
}

func (q *Queue) relabel(_ context.Context, record store.Record) (store.Record, error) {
	m, err := Decode(record)
	if err != nil {
		return record, err
	}
	w, err := q.write(m, record.Version, 0)
	record.Labels = w.Labels
	record.Created = w.Created
	record.Body = w.Body
	return record, err
}
