package claim

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

var errTimeout = fmt.Errorf("the route's timeout passed: %w", context.DeadlineExceeded)

// alarm is the timer that renews a claim's lease and enforces its timeout. Most
// never ring, and go on to serve another claim.
type alarm struct {
	*time.Timer
	claim atomic.Pointer[Claim]
}

// setAlarm rings at once, and before the work starts, if so much of the lease is already spent.
func (c *Claim) setAlarm(spent time.Duration) {
	wait := min(c.policy.Lease/3, c.policy.Timeout) - spent
	a, _ := c.manager.alarms.Get().(*alarm)
	if a == nil {
		a = new(alarm)
		a.Timer = time.AfterFunc(time.Hour, func() { a.claim.Load().tick() })
	}
	c.alarm = a
	a.claim.Store(c)
	if wait <= 0 {
		c.tick()
		return
	}
	a.Reset(wait)
}

func (c *Claim) tick() {
	left := time.Until(c.deadline)
	c.mu.Lock()
	if left <= 0 {
		c.stopLocked(errTimeout)
	}
	renew := c.cause == nil && !c.finished
	if c.cause == nil {
		c.alarm.Reset(min(c.policy.Lease/3, left))
	}
	c.mu.Unlock()
	if renew {
		c.renew()
	}
}

// renew keeps the version, so that it cannot get in the way of the completion.
func (c *Claim) renew() {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := decodeOwn(c.body, c.firstSeen)
	stored, err := c.manager.Store.Put(&c.detached, c.policy.write(c.key, &running, c.version, c.version))
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.finished:
	case err != nil:
		c.manager.Logger.Warn("could not renew a lease", "id", c.key.String(), "error", err)
	case stored.Version != c.version:
		c.stopLocked(ErrFenced)
	}
}

// stopLocked ends the work's context, and with it the renewals.
func (c *Claim) stopLocked(cause error) {
	if c.cause != nil {
		return
	}
	c.cause = cause
	if c.cancel != nil {
		c.cancel(cause)
	}
	// An alarm that has rung may not have looked up its claim yet.
	if c.alarm.Stop() {
		c.alarm.claim.Store(nil)
		c.manager.alarms.Put(c.alarm)
	}
}

func (c *Claim) stopCause() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.cause
}

// Interrupted reports whether the work's context has ended, so that a failure
// which the work reports now may be no more than that.
func (c *Claim) Interrupted() bool { return c.stopCause() != nil }

// Close ends the work's context. Call it when the work has returned.
func (c *Claim) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopLocked(context.Canceled)
}
