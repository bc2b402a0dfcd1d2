package queue

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

const (
	// DefaultRetention is how long a message is kept after it is done.
	DefaultRetention = 90 * 24 * time.Hour

	defaultTimeout = 5 * time.Minute
	messageLease   = 12 * time.Second
)

// Handler acts on a message. What it changes in the message, such as its Note, is stored with the outcome.
type Handler func(context.Context, *Message) error

// Config sets up a [Queue].
type Config struct {
	DB     store.Database
	Kind   store.Kind
	Prefix string
	// Name tells the queue from the others of its prefix, in the store and to the Observer.
	Name string

	// Destinations are those that this instance can deliver to, if any. The store remembers them, and
	// their messages wait for such an instance.
	Destinations []Destination
	// Handle is for a queue of idem's own work, which has no destinations. Accepts, if set, reports
	// whether this instance can do a group's messages.
	Handle  Handler
	Accepts func(context.Context, Group) bool

	// Deriver is set if handlers may derive downstream keys.
	Deriver *downstream.Deriver
	// Upgrade, if set, fills in what a message of format 1 lacks and only its producer knows.
	Upgrade func(*Message)

	// Limit is as in [WorkerConfig].
	Limit int
	// The defaults are 30 tries, 5 minutes for each, and [DefaultRetention].
	Tries              int
	Timeout, Retention time.Duration
	Logger             *slog.Logger
	// Observer, if set, is told of each try.
	Observer observe.Observer
}

// Queue handles each stored message until it is done or dead.
type Queue struct {
	config Config
	// messages runs the handlers, and reminders does the work that makes other messages due.
	messages, reminders *Worker
	// destinations is nil in a queue that has none.
	destinations *destinations
	outages      outages
	// upgraded is closed once no unfinished message is in format 1.
	upgraded     chan struct{}
	markUpgraded func()
}

// New returns a queue, which works once it is Run. Messages can be added before that.
func New(config Config) *Queue {
	config.Limit = cmp.Or(config.Limit, defaultLimit)
	config.Tries = cmp.Or(config.Tries, defaultTries)
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	config.Retention = cmp.Or(config.Retention, DefaultRetention)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	q := &Queue{config: config, upgraded: make(chan struct{})}
	q.markUpgraded = sync.OnceFunc(func() { close(q.upgraded) })
	if config.Handle == nil {
		q.destinations = newDestinations(&q.config)
	}
	q.messages = NewWorker(WorkerConfig{
		DB: config.DB, Kind: config.Kind, Lease: messageLease, Limit: config.Limit,
		Accepts: q.accepts, Task: q.workOnRecord, Logger: config.Logger, prepare: q.prepare,
	})
	q.reminders = NewWorker(WorkerConfig{
		DB: config.DB, Kind: KindFor(reminderFamily, config.Prefix), Lease: messageLease,
		Accepts: q.acceptsReminders, Task: q.workOnReminder, Logger: config.Logger,
	})
	return q
}

// Name returns the queue's name.
func (q *Queue) Name() string { return q.config.Name }

// Run works until ctx ends, and then waits for the work under way.
func (q *Queue) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { q.messages.Run(ctx) })
	workers.Go(func() { q.reminders.Run(ctx) })
	workers.Go(func() { q.backfill(ctx) })
	if q.destinations != nil {
		workers.Go(func() { q.destinations.keepRegistered(ctx) })
	}
	workers.Wait()
}

func (q *Queue) prepare(ctx context.Context, hasFormat1 bool) error {
	if hasFormat1 {
		if err := q.upgradeQueued(ctx); err != nil {
			return err
		}
	}
	q.markUpgraded()
	if q.destinations == nil {
		return nil
	}
	return q.destinations.start(ctx)
}

func (q *Queue) accepts(ctx context.Context, g Group) bool {
	// A message with no group is of format 1, and could not be read when the queue started.
	if g == (Group{}) {
		return true
	}
	if q.destinations != nil {
		q.destinations.refresh(ctx)
	}
	return q.canDo(ctx, g)
}

// canDo is accepts by what is already known.
func (q *Queue) canDo(ctx context.Context, g Group) bool {
	if q.destinations != nil {
		return q.destinations.canDo(g.Destination)
	}
	return q.config.Accepts == nil || q.config.Accepts(ctx, g)
}

func (q *Queue) workOnRecord(ctx context.Context, record store.Record) error {
	m, err := Decode(record)
	if err != nil {
		return err
	}
	if m.isFormat1 {
		return q.upgrade(ctx, m)
	}
	m.leasedAt = time.Now()
	return q.work(ctx, m)
}

// work does whatever a leased message needs.
func (q *Queue) work(ctx context.Context, m *Message) error {
	if ready, err := q.awaitTurn(ctx, m); !ready {
		return err
	}
	handle := q.config.Handle
	if q.destinations != nil {
		var remembered bool
		var err error
		handle, remembered, err = q.destinations.handler(ctx, m.Destination)
		if err != nil {
			return err
		}
		if handle == nil {
			return q.leave(ctx, m, remembered)
		}
		if q.destinations.known().isRedundant(m) {
			return q.skip(ctx, m, Discarded, "the destination that took it over has its own copy")
		}
		if ready, err := q.awaitMovedLines(ctx, m); !ready {
			return err
		}
	}

	tryCtx, endTry := observe.Begin(ctx, q.config.Observer, observe.Event, q.config.Name)
	outcome, err := q.try(tryCtx, m, handle)
	endTry(outcome)
	if err != nil {
		return err
	}
	if outcome == observe.Done || outcome == observe.DeadLetter {
		return q.startNext(ctx, m)
	}
	// Holding on to the worker limits how fast a receiver that is down is tried.
	if outcome == observe.Retried && q.outages.isRefusingAll(m.Destination, q.config.Limit) {
		time.Sleep(time.Second)
	}
	return nil
}

// leave gives up a message that this instance has no handler for.
func (q *Queue) leave(ctx context.Context, m *Message, remembered bool) error {
	m.unstart()
	if remembered {
		_, err := q.save(ctx, m, 0)
		return err
	}
	if claimed, err := q.readdress(ctx, m); claimed {
		return err
	}
	return q.skip(ctx, m, Unclaimed, "")
}

// skip ends a leased message without handling it.
func (q *Queue) skip(ctx context.Context, m *Message, how End, reason string) error {
	m.unstart()
	m.end(how, "", reason)
	saved, err := q.save(ctx, m, 0)
	if !saved {
		return err
	}
	return q.startNext(ctx, m)
}
