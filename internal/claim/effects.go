package claim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/idem/idem/internal/effect"
)

var _ effect.Handler = (*Claim)(nil)

var errEnded = errors.New("nothing was sent, because this run of the request has ended, and another may follow it")

// Record implements [effect.Run].
func (c *Claim) Record(ctx context.Context, name string) error {
	return c.Run.Effects.Record(ctx, name)
}

// saveEffects stores the journal before an effect happens, since a crash may follow.
func (c *Claim) saveEffects() error {
	if c.observed != nil {
		return nil
	}
	err := c.holder.Save(c.detached, c.manager.Store, c.runningWrite)
	if err == nil || c.policy.Observe {
		return nil
	}
	if !c.isFinished() {
		return fmt.Errorf("nothing was sent, because the request's record could not be updated: %w", err)
	}
	// Work may outlive its handler. If the request never runs again, there is no run to bind.
	c.finishing.Lock()
	defer c.finishing.Unlock()
	if c.done {
		return nil
	}
	return errEnded
}

// HasEffects reports whether the run may have had an effect, in this process or another.
func (c *Claim) HasEffects() (bool, error) {
	if c.Run.Effects.HasEffects() {
		return true, nil
	}
	orders, err := readRemoteOrders(c.detached, c.manager.Store, c.Run.Origin, c.FirstSeen())
	if err != nil || len(orders.Recorded) > len(orders.Owed) {
		return err == nil, err
	}
	return hasCalls(c.detached, c.manager.Store, c.Run.Origin, c.FirstSeen())
}

// remoteRefusal says why an operator should look, if another process refused this run an order.
func (c *Claim) remoteRefusal() string {
	if !c.Run.Repeat {
		return ""
	}
	orders, _ := readRemoteOrders(c.detached, c.manager.Store, c.Run.Origin, c.FirstSeen()) // The refusal stands in any case.
	return orders.UnknownReason()
}

// Request implements [effect.Handler].
func (c *Claim) Request() string { return c.index.String() }

// Lease implements [effect.Handler]. It covers the outer run too, to which watchers pass.
func (c *Claim) Lease() time.Duration {
	if c.outer != nil {
		return max(c.policy.Lease, c.outer.Lease())
	}
	return c.policy.Lease
}

// InTransaction implements [effect.Handler].
func (c *Claim) InTransaction() bool {
	return c.session.Begun() || c.outer != nil && c.outer.InTransaction()
}

// Watch implements [effect.Handler].
func (c *Claim) Watch(w effect.Watcher) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.finished {
		return false
	}
	if c.notifying == nil {
		c.notifying = make(chan struct{}, 1)
	}
	c.watchers = append(c.watchers, w)
	return true
}

func (c *Claim) currentWatchers() []effect.Watcher {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.watchers)
}

func (c *Claim) announceRenewal() {
	watchers := c.currentWatchers()
	if len(watchers) == 0 {
		return
	}
	select {
	case c.notifying <- struct{}{}:
	default:
		// Watchers that are still busy with the last renewal skip this one.
		return
	}
	c.manager.later(0, func() {
		defer func() { <-c.notifying }()
		for _, w := range watchers {
			if !c.isFinished() {
				w.Renewed(c.detached)
			}
		}
	})
}

// announceEnd tells the watchers that the run is over. A job that ran inside a handler passes them
// on instead, because that handler's rows have not committed yet.
func (c *Claim) announceEnd(rolledBack bool) {
	watchers := c.currentWatchers()
	if c.outer != nil && c.Run.Effects.HasEffects() {
		c.outer.Run.Effects.Note(effect.Job, "", c.Request())
	}
	if c.outer != nil && !rolledBack {
		watchers = slices.DeleteFunc(watchers, c.outer.Watch)
	}
	if len(watchers) == 0 {
		return
	}
	c.manager.later(0, func() {
		c.notifying <- struct{}{}
		defer func() { <-c.notifying }()
		for _, w := range watchers {
			w.Ended(c.detached, rolledBack)
		}
	})
}
