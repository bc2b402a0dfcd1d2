// Package queue is the one loop that leases due records, and the durable queue of
// events on top of it, with backoff and dead letters.
package queue

import (
	"context"
	"crypto/sha256"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// poll is how soon work is seen that another instance wrote, or whose time has come.
const poll = 250 * time.Millisecond

// Loop runs a task for each due record of one kind. Any number of loops, in any
// number of processes, may share the work.
type Loop struct {
	DB   store.Database
	Kind store.Kind
	// Lease is how long a record is left alone if its task does not rewrite it.
	Lease time.Duration
	// Tasks is how many run at once.
	Tasks int
	// Task must rewrite the record with its next due time, or with none. Its context
	// does not end with Run's.
	Task   func(context.Context, store.Record) error
	Logger *slog.Logger

	once        sync.Once
	wake        chan struct{}
	pausedUntil atomic.Int64
}

func (l *Loop) woken() chan struct{} {
	l.once.Do(func() { l.wake = make(chan struct{}, 1) })
	return l.wake
}

// Wake says that a record has just become due.
func (l *Loop) Wake() {
	select {
	case l.woken() <- struct{}{}:
	default:
	}
}

// Pause starts no task for d.
func (l *Loop) Pause(d time.Duration) { l.pausedUntil.Store(time.Now().Add(d).UnixNano()) }

// Run works until ctx ends, and returns when its tasks have.
func (l *Loop) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	free := make(chan struct{}, l.Tasks)
	for range l.Tasks {
		free <- struct{}{}
	}

	for failures := 0; sleep(ctx, time.Until(time.Unix(0, l.pausedUntil.Load())), nil); {
		select {
		case <-ctx.Done():
			return
		case <-free:
			free <- struct{}{}
		}
		// Only this goroutine takes from free, so it can only grow meanwhile.
		room := len(free)
		records, err := l.DB.Lease(context.WithoutCancel(ctx), l.Kind, []store.Quota{{Limit: room}}, l.Lease)
		for _, record := range records {
			<-free
			running.Go(func() {
				defer func() { free <- struct{}{} }()
				if err := l.Task(context.WithoutCancel(ctx), record); err != nil {
					l.Logger.Error("background work failed, and will be tried again", "id", record.String(), "error", err)
				}
			})
		}
		if err != nil {
			l.Logger.Error("could not look for due work", "kind", string(l.Kind), "error", err)
			l.Pause(retry.Backoff(failures, time.Second, 5*time.Second))
			failures++
		} else if failures = 0; len(records) < room {
			sleep(ctx, poll, l.woken())
		}
	}
}

// sleep reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-wake:
		case <-time.After(d):
		}
	}
	return ctx.Err() == nil
}

// KindFor returns the kind under which an application with this prefix keeps a family
// of records, so that applications that share a store never lease each other's work.
func KindFor(family store.Kind, prefix string) store.Kind {
	if prefix == "" {
		return family
	}
	digest := sha256.Sum256([]byte(prefix))
	for i := range digest {
		digest[i] = 'a' + digest[i]%26
	}
	return family + store.Kind(digest[:10])
}
