package queue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/lease"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// start marks a message whose handler is about to get keys for the first time. A run that dies must
// leave that mark, or the next would take its keys for new.
func (q *Queue) start(m *Message) {
	if q.config.Deriver != nil && m.Started.IsZero() {
		m.Started = time.Now().UTC()
		m.startedNow = true
	}
}

// unstart takes back the mark of a try that had no effect.
func (m *Message) unstart() {
	if m.startedNow {
		m.Started = time.Time{}
		m.startedNow = false
	}
}

// try calls the handler once and stores how that went. It returns the outcome for an observer.
func (q *Queue) try(ctx context.Context, m *Message, handle Handler) (string, error) {
	m.state.Postponed = false
	if q.config.Deriver != nil && m.Started.IsZero() {
		if saved, err := q.saveStart(ctx, m); !saved {
			return ifSaved("", saved, err)
		}
	}
	session := &store.Session{Store: q.config.DB}
	run := &downstream.Run{Origin: m.origin(), Deriver: q.config.Deriver, Repeat: !m.startedNow, FirstSeen: m.Started}
	failure := q.call(context.WithValue(ctx, store.SessionKey{}, session), m, run, handle)
	m.Effects = run.Effects.Encode()
	if unsettled := run.Unsettled(); failure == nil && unsettled != "" {
		failure = errors.New("a call's outcome is unknown: " + unsettled)
	}
	tx := session.End()
	if failure == nil {
		return q.finish(ctx, m, tx)
	}
	if tx != nil {
		tx.Rollback(ctx)
	}
	if !run.Effects.HasEffects() {
		m.unstart()
	}
	return q.fail(ctx, m, failure)
}

func (q *Queue) saveStart(ctx context.Context, m *Message) (bool, error) {
	q.start(m)
	w, err := q.write(m, store.NewVersion(), messageLease)
	if err != nil {
		return false, err
	}
	stored, err := retry.Commit(ctx, q.config.DB, w)
	m.Record.Version = w.Version
	return err == nil && stored.Version == w.Version, err
}

// finish marks a message as done, in its handler's transaction if there is one.
func (q *Queue) finish(ctx context.Context, m *Message, tx store.Tx) (string, error) {
	b := q.newBatch()
	if q.destinations != nil && q.outages.succeeded(m) {
		b.remind(recovered, m.Destination, store.AtOnce)
	}
	done := *m
	done.Error = ""
	done.end(Done, "", "")
	if err := b.add(&done, 0); err != nil {
		if tx != nil {
			tx.Rollback(ctx)
		}
		return observe.Error, err
	}
	if tx == nil {
		saved, err := b.save(ctx)
		return ifSaved(observe.Done, saved, err)
	}
	saved, err := b.commit(ctx, tx.Commit)
	if err != nil { // If it did commit, the write of this failure is refused.
		return q.fail(ctx, m, fmt.Errorf("the handler's transaction did not commit: %w", err))
	}
	return ifSaved(observe.Done, saved, nil)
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

// call calls the handler, and renews the lease until it returns or times out.
func (q *Queue) call(ctx context.Context, m *Message, run *downstream.Run, handle Handler) error {
	work, stop := context.WithTimeout(ctx, q.config.Timeout)
	defer stop()
	work, fence := context.WithCancelCause(work)
	defer fence(nil)

	h := &holder{q: q, leased: *m, effects: &run.Effects, fence: fence}
	h.Hold(m.Record.Version)
	defer func() {
		h.End(ctx, q.config.DB, h.runningWrite)
		m.Record.Version = h.Version()
	}()
	run.Effects.Open(m.Effects, func() error { return h.check(h.Save(ctx, q.config.DB, h.runningWrite)) })
	var renewals lease.Renewals
	// After a failed renewal there are others, and a lost lease has ended the work's context.
	renewals.Start(work, messageLease, time.Since(m.leasedAt), func() { _ = h.check(h.Renew(ctx, q.config.DB, h.runningWrite)) })
	defer renewals.Stop()
	if work.Err() != nil {
		return context.Cause(work)
	}

	handlerCtx := context.WithValue(work, effect.ContextKey{}, &run.Effects)
	if q.config.Deriver != nil {
		handlerCtx = downstream.NewContext(handlerCtx, run)
	}
	return recovering(q.config.Logger, m.Record.Key, func() error { return handle(handlerCtx, m) })
}
