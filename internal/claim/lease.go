package claim

import (
	"errors"
	"time"

	"github.com/idem/idem/internal/lease"
	"github.com/idem/idem/store"
)

func (c *Claim) renew() {
	if c.isFinished() || c.Interrupted() {
		return
	}
	if c.observed != nil {
		c.announceRenewal()
		return
	}
	err := c.holder.Renew(c.detached, c.manager.Store, c.runningWrite)
	switch {
	case c.isFinished():
		return
	case errors.Is(err, lease.ErrLost):
		c.Close()
	case err != nil:
		c.manager.Logger.Warn("could not renew a lease", "id", c.index.String(), "error", err)
	default:
		c.announceRenewal()
	}
}

// runningWrite returns the write that stores the run's effects so far, with a whole lease.
func (c *Claim) runningWrite() (store.Write, error) {
	running := c.record()
	running.effects = c.Run.Effects.Encode()
	return c.policy.write(&c.index, &running, 0, 0), nil
}

func (c *Claim) isFinished() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.finished
}

// Interrupted reports whether the work's context has ended, so that a failure
// which the work reports now may be no more than that.
func (c *Claim) Interrupted() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed || time.Until(c.session.Deadline) <= 0
}

// Close ends the work's context, and with it the renewals. Call it when the work has returned.
func (c *Claim) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	if c.cancel != nil {
		c.cancel()
	}
	c.renewals.Stop()
}
