package claim

import (
	"errors"
	"time"
)

func (c *Claim) renew() {
	if c.isFinished() || c.Interrupted() {
		return
	}
	err := c.writeRunning()
	switch {
	case c.isFinished():
		return
	case errors.Is(err, ErrFenced):
		c.Close()
	case err != nil:
		c.manager.Logger.Warn("could not renew a lease", "id", c.index.String(), "error", err)
	default:
		c.announceRenewal()
	}
}

// writeRunning stores the run's effects so far, with a whole lease. It keeps the version, so that
// it cannot get in the way of the completion.
func (c *Claim) writeRunning() error {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := c.record()
	running.effects = c.Run.Effects.Encode()
	stored, err := c.manager.Store.Put(c.detached, c.policy.write(&c.index, &running, c.version, c.version))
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
