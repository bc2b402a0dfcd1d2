package queue

import (
	"context"
	"errors"
	"time"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/observe"
)

const (
	// The pauses between 30 tries add up to about three days.
	defaultTries   = 30
	firstPause     = 2 * time.Second
	longestPause   = 5 * time.Hour
	longestFailing = 3 * 24 * time.Hour

	longestError = 500
)

// ErrForOperator is for a handler to wrap. It makes its message a dead letter at once.
var ErrForOperator = errors.New("it waits for an operator")

// Postpone returns the error by which a handler asks for its message again after d, or when
// [Queue.Resume] is called. That is no failure.
func Postpone(d time.Duration) error { return postponed(d) }

type postponed time.Duration

func (p postponed) Error() string { return "postponed for " + time.Duration(p).String() }

// fail stores a try that did not finish its message, and returns the try's outcome.
func (q *Queue) fail(ctx context.Context, m *Message, cause error) (string, error) {
	if errors.Is(cause, errLeaseLost) {
		return observe.LeaseLost, nil
	}
	if pause, ok := errors.AsType[postponed](cause); ok {
		m.state.Postponed = true
		saved, err := q.save(ctx, m, time.Duration(pause))
		return ifSaved(observe.Postponed, saved, err)
	}

	now := time.Now().UTC()
	forOperator := errors.Is(cause, ErrForOperator)
	pause := retry.Backoff(m.Failures, firstPause, longestPause)
	m.state.Probe = q.destinations != nil && !forOperator && q.outages.failed(m, cause, pause > probePause)
	m.Error = clip(cause.Error(), longestError)
	m.state.LastFailure = now
	if m.state.FirstFailure.IsZero() {
		m.state.FirstFailure = now
	}
	// A probe is tried more often than its backoff allows, so time ends it and not its tries.
	if m.state.Probe {
		pause = probePause
	} else {
		m.Failures++
	}

	outcome := observe.Retried
	if forOperator || m.Failures >= q.config.Tries || m.state.Probe && now.Sub(m.state.FirstFailure) > longestFailing {
		outcome = observe.DeadLetter
		m.end(Dead, "", m.Error)
		q.config.Logger.Error("an event needs an operator", "id", m.Event.ID, "type", m.Event.Type, "error", m.Error)
	} else if !m.state.Probe {
		m.addHistory("failed", "", m.Error)
	}
	if m.Failures == 1 && m.End == "" {
		q.config.Logger.Warn("an event failed, and will be tried again", "id", m.Event.ID, "type", m.Event.Type, "error", m.Error)
	}
	saved, err := q.save(ctx, m, pause)
	return ifSaved(outcome, saved, err)
}
