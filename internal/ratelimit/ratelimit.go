// Package ratelimit paces the HTTP calls that one instance makes to one account at a provider.
//
// A caller marks its context with [Limiter.Foreground] or [Limiter.Background], and
// provider.Transport then calls [Wait] before every HTTP call, including each retry and each page
// of a list. A foreground call, for which a buyer is waiting, never waits. Background calls share
// what the foreground leaves of the rate, and stop altogether for a while after a 429.
package ratelimit

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	// interval lies between the starts of two background calls, and keeps them under 20 a second.
	interval = 55 * time.Millisecond
	// maxYield is how far foreground calls can put off one background call. It leaves about five
	// background calls a second on the busiest account, so that unknown payments still resolve.
	maxYield = 150 * time.Millisecond
	// maxWait is the longest that a background call waits for its turn before it gives up.
	maxWait = 2 * time.Second

	shortestPause = time.Second
	longestPause  = time.Hour
)

// Limiter is the limit of one account. Its zero value is ready to use.
type Limiter struct {
	mu sync.Mutex
	// next is the first turn that no background call has taken.
	next time.Time
	// yield is what the next background call owes to the foreground calls since the last one.
	yield          time.Duration
	lastForeground time.Time
	pausedUntil    time.Time
	// lastReturn is when the work that was last turned away has been told to come back.
	lastReturn time.Time
}

// BusyError means that a background call was not sent, because its turn is too far away.
type BusyError struct {
	// RetryAfter is when to come back. Callers that are turned away get different times, so that a
	// backlog returns at the rate at which it can be served.
	RetryAfter time.Duration
}

func (e *BusyError) Error() string {
	return fmt.Sprintf("the account's rate limit leaves no room for %s", e.RetryAfter.Round(time.Millisecond))
}

type callerKey struct{}

type caller struct {
	limiter             *Limiter
	background, patient bool
}

// Foreground returns a context for calls that someone is waiting for.
func (l *Limiter) Foreground(ctx context.Context) context.Context {
	return context.WithValue(ctx, callerKey{}, caller{limiter: l})
}

// Background returns a context for lookups and resends.
func (l *Limiter) Background(ctx context.Context) context.Context {
	return context.WithValue(ctx, callerKey{}, caller{limiter: l, background: true})
}

// Delay returns zero if a background call would get a turn now, and otherwise when to come back.
// It takes no turn. It lets a caller put work off before it stores a send that could not leave.
func (l *Limiter) Delay() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if turn := l.nextTurn(now); turn.Sub(now) > maxWait/2 || now.Before(l.pausedUntil) {
		return l.turnAway(now, turn).RetryAfter
	}
	return 0
}

// Wait returns when the next HTTP call of ctx may start. Its error is a [*BusyError] or the
// context's. A context that has no limiter never waits.
func Wait(ctx context.Context) error {
	c, limited := ctx.Value(callerKey{}).(caller)
	if !limited {
		return nil
	}
	if !c.background {
		c.limiter.countForeground()
		return nil
	}
	for {
		err := c.waitForTurn(ctx)
		busy, isBusy := errors.AsType[*BusyError](err)
		if !isBusy || !c.patient {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(busy.RetryAfter):
		}
	}
}

// Patient is [Limiter.Background] for calls that wait as long as it takes, and are never turned away.
func (l *Limiter) Patient(ctx context.Context) context.Context {
	return context.WithValue(ctx, callerKey{}, caller{limiter: l, background: true, patient: true})
}

func (c caller) waitForTurn(ctx context.Context) error {
	patience := maxWait
	if deadline, ok := ctx.Deadline(); ok {
		// The call itself needs the other half.
		patience = min(patience, time.Until(deadline)/2)
	}
	wait, err := c.limiter.takeTurn(patience)
	if err != nil || wait == 0 {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return c.limiter.checkPause()
	}
}

// Pause stops the background calls of ctx's account, after the provider has answered 429.
func Pause(ctx context.Context, retryAfter time.Duration) {
	c, limited := ctx.Value(callerKey{}).(caller)
	if !limited {
		return
	}
	l := c.limiter
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pausedUntil = later(l.pausedUntil, time.Now().Add(min(max(retryAfter, shortestPause), longestPause)))
}

func (l *Limiter) countForeground() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.yield = min(l.yield+interval, maxYield)
	l.lastForeground = time.Now()
}

func (l *Limiter) takeTurn(patience time.Duration) (time.Duration, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	turn := l.nextTurn(now)
	if turn.Sub(now) > max(patience, 0) || now.Before(l.pausedUntil) {
		return 0, l.turnAway(now, turn)
	}
	l.next = turn.Add(interval)
	l.yield = 0
	return turn.Sub(now), nil
}

// checkPause stops a call that was already waiting for its turn when a 429 came.
func (l *Limiter) checkPause() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); now.Before(l.pausedUntil) {
		return l.turnAway(now, l.pausedUntil)
	}
	return nil
}

func (l *Limiter) nextTurn(now time.Time) time.Time {
	turn := later(l.next, l.lastForeground).Add(l.yield)
	return later(later(turn, l.pausedUntil), now)
}

func (l *Limiter) turnAway(now, turn time.Time) *BusyError {
	l.lastReturn = later(l.lastReturn.Add(interval), turn)
	return &BusyError{RetryAfter: l.lastReturn.Sub(now)}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
