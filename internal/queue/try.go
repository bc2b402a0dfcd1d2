package queue

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

var errLeaseLost = errors.New("another instance or an operator has taken the event")

// try calls the handler once and stores how that went. It returns the outcome for an observer.
func (q *Queue) try(ctx context.Context, m *Message) (string, error) {
	session := &store.Session{Store: q.DB}
	work := context.WithValue(ctx, store.SessionKey{}, session)
	var run downstream.Run
	if q.config.Deriver != nil {
		run.Origin, run.Deriver, run.Repeat, run.FirstSeen = m.Origin, q.config.Deriver, !m.Started.IsZero(), m.Started
		// A run that dies must leave a mark, or the next would take its keys for new.
		if !run.Repeat {
			m.Started = time.Now().UTC()
			run.FirstSeen = m.Started
			if saved, err := q.save(ctx, m, messageLease); !saved {
				return ifSaved("", saved, err)
			}
		}
		work = downstream.NewContext(work, &run)
	}

	failure := q.handle(work, m)
	if unsettled := run.Unsettled(); failure == nil && unsettled != "" {
		failure = errors.New("a call's outcome is unknown: " + unsettled)
	}
	if !run.Repeat && !run.Effects.HasEffects() && failure != nil {
		m.Started = time.Time{}
	}
	tx := session.End()
	if failure != nil {
		if tx != nil {
			tx.Rollback(ctx)
		}
		return q.fail(ctx, m, failure)
	}

	q.unavailable.Store(0)
	m.End, m.Ended, m.Error = Done, time.Now().UTC(), ""
	if tx == nil {
		saved, err := q.save(ctx, m, 0)
		return ifSaved(observe.Done, saved, err)
	}
	w, err := q.rewrite(m, 0)
	if err != nil {
		tx.Rollback(ctx)
		return observe.Error, err
	}
	stored, err := tx.Commit(ctx, w)
	if err != nil { // if it did commit, this write is refused
		return q.fail(ctx, m, fmt.Errorf("the handler's transaction did not commit: %w", err))
	}
	return ifSaved(observe.Done, stored.Version == w.Version, nil)
}

// ifSaved returns outcome if the write that records it went through.
func ifSaved(outcome string, saved bool, err error) (string, error) {
	switch {
	case err != nil:
		return observe.Error, err
	case !saved:
		return observe.LeaseLost, nil
	}
	return outcome, nil
}

// handle calls the handler, and renews the lease until it returns or times out.
func (q *Queue) handle(ctx context.Context, m *Message) (err error) {
	ctx, stop := context.WithTimeout(ctx, q.config.Timeout)
	defer stop()
	ctx, fence := context.WithCancelCause(ctx)
	defer fence(nil)

	leased := *m
	defer time.AfterFunc(messageLease/3, func() { q.renew(ctx, &leased, fence) }).Stop()
	defer func() {
		if panicked := recover(); panicked != nil {
			q.Logger.Error("an event handler panicked", "id", m.Record.String(), "panic", panicked, "stack", string(debug.Stack()))
			err = fmt.Errorf("the handler panicked: %v", panicked)
		}
	}()
	return q.config.Handle(ctx, m)
}

func (q *Queue) renew(ctx context.Context, m *Message, fence context.CancelCauseFunc) {
	w, err := q.rewrite(m, messageLease)
	w.Version = w.Expect
	for live := err == nil; live; live = sleep(ctx, messageLease/3, nil) {
		if stored, err := q.DB.Put(ctx, w); err == nil && stored.Version != w.Version {
			fence(errLeaseLost)
		}
	}
}
