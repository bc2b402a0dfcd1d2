package queue

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

const (
	// The pauses between 30 tries add up to about three days.
	defaultTries = 30
	firstPause   = 2 * time.Second
	longestPause = 5 * time.Hour

	// DefaultRetention is how long a message is kept after it is done.
	DefaultRetention = 90 * 24 * time.Hour

	messageLease = 12 * time.Second
	longestError = 500
)

// ErrForOperator is for a handler to wrap. It makes its message a dead letter at once.
var ErrForOperator = errors.New("it waits for an operator")

// QueueConfig sets up a [Queue].
type QueueConfig struct {
	DB   store.Database
	Kind store.Kind
	// Handle acts on a message, and may change its Note. If it is nil, messages end as
	// [Unclaimed], so that none piles up.
	Handle func(context.Context, *Message) error
	// Deriver is set if Handle may derive downstream keys, which costs one more write.
	Deriver *downstream.Deriver
	// The defaults are 64 tasks, 30 tries, 5 minutes for each, and [DefaultRetention].
	Tasks, Tries       int
	Timeout, Retention time.Duration
	Logger             *slog.Logger
	// Observer, if set, is told of each try under Name.
	Observer observe.Observer
	Name     string
}

// Queue handles each stored message until it is done or dead.
type Queue struct {
	Loop
	config QueueConfig
	// unavailable counts such failures since the last success.
	unavailable atomic.Int64
}

// NewQueue returns a queue, which works once it is Run.
func NewQueue(config QueueConfig) *Queue {
	config.Tries, config.Timeout = cmp.Or(config.Tries, defaultTries), cmp.Or(config.Timeout, 5*time.Minute)
	config.Retention = cmp.Or(config.Retention, DefaultRetention)
	q := &Queue{config: config}
	q.Loop = Loop{DB: config.DB, Kind: config.Kind, Lease: messageLease, Tasks: cmp.Or(config.Tasks, 64), Task: q.work, Logger: config.Logger}
	return q
}

// Add returns the write that queues m under id, for the caller to commit. Call Wake after.
func (q *Queue) Add(id string, m *Message) (store.Write, error) {
	m.Record = store.Record{Key: store.Key{Kind: q.Kind, ID: id}, Labels: m.Record.Labels}
	return q.rewrite(m, store.AtOnce)
}

// rewrite returns the write that stores m as it now is. While it is queued, it is due
// after pause. Unfinished work never expires.
func (q *Queue) rewrite(m *Message, pause time.Duration) (store.Write, error) {
	body, err := m.encode()
	w := store.Write{Key: m.Record.Key, Labels: m.Record.Labels, Expect: m.Record.Version, Version: store.NewVersion(), Body: body}
	switch w.State = ""; m.End {
	case "":
		w.DueIn = pause
	case Dead:
		w.State = StateDead
	default:
		w.TTL = q.config.Retention
	}
	return w, err
}

// save reports false if someone else has changed the message.
func (q *Queue) save(ctx context.Context, m *Message, pause time.Duration) (bool, error) {
	w, err := q.rewrite(m, pause)
	if err != nil {
		return false, err
	}
	stored, err := retry.Commit(ctx, q.DB, w)
	if err != nil || stored.Version != w.Version {
		return false, err
	}
	m.Record.Version = w.Version
	return true, nil
}

func (q *Queue) work(ctx context.Context, record store.Record) error {
	m, err := Decode(record)
	if err != nil {
		return err
	}
	if waits, err := q.awaitTurn(ctx, m); waits || err != nil {
		return err
	}
	var ended bool
	if q.config.Handle == nil {
		m.End, m.Ended = Unclaimed, time.Now().UTC()
		ended, err = q.save(ctx, m, 0)
	} else {
		tryCtx, end := observe.Begin(ctx, q.config.Observer, observe.Event, q.config.Name)
		var outcome string
		outcome, err = q.try(tryCtx, m)
		end(outcome)
		ended = outcome == observe.Done || outcome == observe.DeadLetter
	}
	if !ended || err != nil {
		return err
	}
	return q.wakeNext(ctx, m)
}

// awaitTurn puts m off while the one before it in its lane is queued. That one wakes
// it when it ends; the due time set here only covers a crash in between.
func (q *Queue) awaitTurn(ctx context.Context, m *Message) (waits bool, err error) {
	previous, ok := neighbour(m.Record.Key, -1)
	for parked := false; ok; parked = true {
		before, err := q.DB.Get(ctx, previous)
		switch {
		case err != nil:
			return true, err
		case before.Due.IsZero() && !parked:
			m.Waiting = false
			return false, nil
		case before.Due.IsZero(): // it ended before it could see this one wait
			return true, q.wake(ctx, m)
		case parked:
			return true, nil
		}
		m.Waiting = true
		if saved, err := q.save(ctx, m, max(before.Due.Sub(before.Now), 0)+messageLease); !saved {
			return true, err
		}
	}
	return false, nil
}

func (q *Queue) wakeNext(ctx context.Context, m *Message) error {
	key, ok := neighbour(m.Record.Key, 1)
	if !ok {
		return nil
	}
	next, err := q.Get(ctx, key.ID)
	if err != nil || next == nil || !next.Waiting {
		return err
	}
	return q.wake(ctx, next)
}

func (q *Queue) wake(ctx context.Context, m *Message) error {
	m.Waiting = false
	_, err := q.save(ctx, m, store.AtOnce)
	q.Wake()
	return err
}

// fail notes a failed try, and returns its outcome.
func (q *Queue) fail(ctx context.Context, m *Message, cause error) (string, error) {
	// One event that gets a 503 must not hold up the others.
	if errors.Is(cause, event.ErrUnavailable) && q.unavailable.Add(1) >= int64(q.Tasks) {
		q.Pause(time.Second)
	}
	pause, text := retry.Backoff(m.Failures, firstPause, longestPause), cause.Error()
	m.Error, m.End, m.Ended = text[:min(len(text), longestError)], "", time.Time{}
	if m.Failures++; m.Failures >= q.config.Tries || errors.Is(cause, ErrForOperator) {
		m.End, m.Ended = Dead, time.Now().UTC()
		q.Logger.Error("an event needs an operator", "id", m.Record.String(), "type", m.Event.Type, "error", m.Error)
	} else if m.Failures == 1 {
		q.Logger.Warn("an event failed, and will be tried again", "id", m.Record.String(), "type", m.Event.Type, "error", m.Error)
	}
	outcome := observe.Retried
	if m.End == Dead {
		outcome = observe.DeadLetter
	}
	saved, err := q.save(ctx, m, pause)
	return ifSaved(outcome, saved, err)
}
