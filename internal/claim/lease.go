package claim

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var errTimeout = fmt.Errorf("the route's timeout passed: %w", context.DeadlineExceeded)

func (c *Claim) renew() {
	if c.isFinished() || c.Interrupted() {
		return
	}
	err := c.writeRunning()
	switch {
	case c.isFinished():
		return
	case errors.Is(err, ErrFenced):
		c.cancel()
	case err != nil:
		c.manager.Logger.Warn("could not renew a lease", "id", c.key.String(), "error", err)
	default:
		c.announceRenewal()
	}
}

// writeRunning stores the run's effects so far, with a whole lease. It keeps the version, so that
// it cannot get in the way of the completion.
func (c *Claim) writeRunning() error {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := c.record
	running.effects = c.Run.Effects.Encode()
	stored, err := c.manager.Store.Put(c.detached, c.policy.write(c.key, &running, c.version, c.version))
	if err == nil && stored.Version != c.version {
		return ErrFenced
	}
	return err
}

func (c *Claim) isFinished() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.finished
}

// Interrupted reports whether the work's context has ended, so that a failure
// which the work reports now may be no more than that.
func (c *Claim) Interrupted() bool { return c.work.Err() != nil || time.Until(c.session.Deadline) <= 0 }

// Close ends the work's context, and with it the renewals. Call it when the work has returned.
func (c *Claim) Close() {
	c.cancel()
	c.renewals.Stop()
}
